//! What a sentence can be understood to say.

use super::colour::Colour;
use super::formula::Formula;
use super::lists::Items;
use crate::puzzle::{Indexer, Line, Outside, Relation, Rule};

/// One thing that a sentence says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Assertion {
    pub meaning: Meaning,
    /// That of the marks it is about, if it names one.
    pub colour: Option<Colour>,
    /// It only names its rule, so another sentence may be saying what that means here.
    pub is_name: bool,
}

/// Kinds of house. `regions` are boxes too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct HouseKinds {
    pub rows: bool,
    pub columns: bool,
    pub regions: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    /// It changes no solution: fog, or that not all dots are given.
    Remark,
    /// The ordinary rule, for these houses.
    Houses(HouseKinds),
    /// The ordinary rules, for whichever houses the puzzle has.
    Sudoku,
    /// The puzzle has a rule with one of these names in puzzle text. This is checked, and never
    /// inferred.
    Has(Vec<&'static str>),
    /// Digits may repeat on lines.
    RepeatsOnLines,
    /// Digits may repeat on the diagonals of little killers.
    RepeatsOnDiagonals,
    /// A rule that needs no marks.
    WholeGrid(Rule),
    /// Every 2x2 square has a digit of each of these groups.
    Squares(&'static [[i64; 3]]),
    /// These diagonals, or if there are none, those that are drawn.
    Diagonals(&'static [Rule]),
    /// The digit in each cell of these columns says where the column's number is in its row.
    IndexColumns(&'static [usize]),
    /// `repeats` is what it says of a digit that comes twice, if it says anything.
    Cages {
        have_totals: bool,
        repeats: Option<bool>,
    },
    Arrows,
    Line(Line),
    ParityLine,
    IndexLines,
    /// Of dots, or for an X, a V or an inequality, of signs.
    Edges(Relation),
    /// Neighbours without such a mark do not stand in its relation. `None` is every kind of dot.
    AllGiven(Option<Relation>),
    Quadruples,
    Outside(Outside),
    OddCircles,
    EvenSquares,
    CountingCircles,
    /// Shaded cells, which are fortresses.
    Extremes {
        are_maxima: bool,
    },
    /// Shaded cells that hold each digit once.
    ExtraRegions,
    /// Two shaded areas.
    Clones,
    Indexers(Indexer),
    Formula(Formula),
    /// A statement of the rule language that needs no marks.
    Statement(String),
    /// Cages with a sign between them compare their totals.
    CageSigns,
    /// One of so many things that must all be said of a rule with this statement.
    Part {
        statement: &'static str,
        number: u8,
        of: u8,
    },
}

pub(super) const WHITE_DOT: Relation = Relation::Difference(1);
pub(super) const BLACK_DOT: Relation = Relation::Ratio(2);

impl Meaning {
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

    /// What its marks look like, if another rule's differ from them only in colour.
    pub fn shared_look(&self) -> Option<&'static str> {
        Some(match self {
            Self::Line(Line::Thermometer | Line::SlowThermometer) => "thermometer",
            Self::Line(Line::Between | Line::DoubleArrow) => "line between circles",
            Self::Line(_) | Self::ParityLine | Self::IndexLines => "line",
            Self::Edges(Relation::Difference(_) | Relation::Ratio(_)) => "dot",
            Self::OddCircles | Self::CountingCircles => "circle",
            Self::Extremes { .. } | Self::ExtraRegions | Self::Clones | Self::Indexers(_) => {
                "shading"
            }
            Self::Formula(formula) => match formula.0.first()?.0 {
                Items::Lines => "line",
                Items::Dots => "dot",
                Items::Circles => "circle",
                Items::Shaded => "shading",
                Items::Quadruples => "circle on a corner",
                _ => return None,
            },
            Self::Quadruples => "circle on a corner",
            _ => return None,
        })
    }

    /// Whether only colour can tell which of the two a mark stands for.
    pub fn is_rival_of(&self, other: &Self) -> bool {
        self != other && self.shared_look().is_some() && self.shared_look() == other.shared_look()
    }

    /// Whether it spells out the rule with this name, perhaps with the setter's own numbers.
    pub fn explains(&self, name: &Self) -> bool {
        match (self, name) {
            (Self::Line(Line::Whisper(_)), Self::Line(Line::Whisper(_))) => true,
            (Self::Cages { have_totals, .. }, Self::Cages { .. }) => *have_totals,
            _ => self == name,
        }
    }

    /// Whether digits cannot repeat on its lines.
    pub fn is_distinct_line(&self) -> bool {
        matches!(self, Self::Line(Line::Renban | Line::Nabner | Line::Thermometer))
    }
}
