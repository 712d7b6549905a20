//! Statements: what a sentence can be understood to say.

use super::colour::Colour;
use crate::puzzle::{Line, Outside, Relation, Rule};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Statement {
    pub claim: Claim,
    /// That of the marks it is about, if it names one.
    pub colour: Option<Colour>,
    /// It only names its rule, so another sentence may be saying what that means here.
    pub is_name: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Claim {
    /// It changes no solution: the usual rules, fog, that not all dots are given.
    Remark,
    /// Digits may repeat on lines.
    Repeats,
    /// A rule that needs no marks.
    WholeGrid(Rule),
    /// Every 2x2 square has a digit of each of these groups.
    Squares(&'static [[i64; 3]]),
    /// Those that are drawn, and these.
    Diagonals(&'static [Rule]),
    /// The digit in each cell of columns 1, 5 and 9, or of the first alone, says where that digit is in its row.
    IndexColumns(&'static [usize]),
    /// `repeats` is what it says of a digit that comes twice, if it says anything.
    Cages {
        have_totals: bool,
        repeats: Option<bool>,
    },
    Arrows,
    Line(Line),
    ParityLine,
    /// Of dots, or for an X, a V or an inequality, of signs.
    Edges(Relation),
    /// Neighbours without such a mark do not stand in its relation. `None` is every kind of dot.
    AllGiven(Option<Relation>),
    Quadruples,
    Outside(Outside),
    OddCircles,
    EvenSquares,
    CountingCircles,
}

impl Claim {
    /// The colour that a rule has if none is stated.
    pub fn usual_colour(&self) -> Option<Colour> {
        Colour::named(match self {
            Self::Line(Line::Whisper(4)) => "orange",
            Self::Line(Line::Whisper(_)) => "green",
            Self::Line(Line::Renban) => "magenta",
            Self::Line(Line::RegionSum) => "blue",
            Self::Line(Line::Palindrome) => "grey",
            Self::Line(Line::Entropic) => "peach",
            Self::Line(Line::Modular) => "teal",
            Self::Line(Line::Zipper) => "lavender",
            Self::Line(Line::Nabner) => "gold",
            Self::Edges(Relation::Difference(_)) => "white",
            Self::Edges(Relation::Ratio(_)) => "black",
            _ => return None,
        })
    }

    /// Whether only colour can tell which of the two a mark stands for.
    pub fn is_about_same_marks(&self, other: &Self) -> bool {
        let marks = |claim: &Self| match claim {
            Self::Line(Line::Thermometer | Line::SlowThermometer) => Some("thermometer"),
            Self::Line(Line::Between | Line::DoubleArrow) => Some("line between circles"),
            Self::Line(_) | Self::ParityLine => Some("line"),
            Self::Edges(Relation::Difference(_) | Relation::Ratio(_)) => Some("dot"),
            Self::OddCircles | Self::CountingCircles => Some("circle"),
            _ => None,
        };
        marks(self).is_some() && marks(self) == marks(other)
    }
}
