//! The rules beyond rows, columns and regions. `meaning` says what each one asks.

use super::cell::{Cell, Direction};
use super::digit::{Digit, DigitSet};
use super::pattern::Pattern;
use super::syntax::{Condition, Statement};

/// A variant rule. N is the highest digit, and digits may repeat unless it says otherwise.
///
/// ```
/// use sudoku_sat::{Grid, Line, Puzzle, Rule, Shape, SolveOptions, count};
///
/// let mut puzzle = Puzzle::new(Grid::empty(Shape::with_side(4)?));
/// let (a, b, c) = ("r1c1".parse()?, "r1c2".parse()?, "r2c2".parse()?);
/// puzzle.add_rule(Rule::Cage { cells: vec![a, b], total: Some(3) })?;
/// puzzle.add_rule(Rule::Line(Line::Thermometer, vec![a, b, c]))?;
///
/// assert_eq!(puzzle.describe(&puzzle.rules()[0]).to_string(), "killer cage of 3 (r1c1 r1c2)");
/// assert_eq!(count(&puzzle, &SolveOptions::default(), None, |_| ())?.count, 24);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// No repeat on the diagonal from the bottom left.
    RisingDiagonal,
    /// No repeat on the diagonal from the top left.
    FallingDiagonal,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Cells at the same place in their regions differ.
    DisjointGroups,
    /// Side neighbours with no Kropki dot of either colour do not differ by 1.
    NonConsecutive,
    /// Side neighbours with no Kropki dot of either colour have none of the black dots' ratios,
    /// or not 2 if there are no black dots.
    NegativeRatio,
    /// Side neighbours with no X, V or other total between them add up to neither 5 nor 10.
    NegativeXv,
    /// No repeat in these cells.
    ExtraRegion(Vec<Cell>),
    /// A killer cage.
    Cage {
        /// No digit repeats in them.
        cells: Vec<Cell>,
        /// What they add up to, if that is stated.
        total: Option<u32>,
    },
    /// The digit is odd.
    Odd(Cell),
    /// The digit is even.
    Even(Cell),
    /// Larger than each side neighbour that is not a maximum too.
    Maximum(Cell),
    /// Smaller than each side neighbour that is not a minimum too.
    Minimum(Cell),
    /// The two cells of each pair are equal.
    Clone(Vec<[Cell; 2]>),
    /// A quadruple circle.
    Quadruple {
        /// The cells around it.
        cells: [Cell; 4],
        /// Up to four digits, each among the cells at least as often as it is listed.
        digits: Vec<Digit>,
    },
    /// The shaft adds up to the bulb.
    Arrow {
        /// Several cells spell a decimal number, in this order.
        bulb: Vec<Cell>,
        /// Without the cell of the bulb where it starts.
        shaft: Vec<Cell>,
    },
    /// A clue outside the grid, about the cells in a straight line from it.
    Outside {
        /// What the number means.
        clue: Outside,
        /// The cell next to the clue.
        first: Cell,
        /// The way from the clue through that cell: diagonal for a little killer, else straight.
        direction: Direction,
        /// The number.
        value: u32,
    },
    /// The cell's digit is a position in one of its houses, which holds the cell's own position.
    Indexer(Indexer, Cell),
    /// A Kropki dot, an X or a V between two cells.
    Dot([Cell; 2], Relation),
    /// A line through these cells, in order.
    Line(Line, Vec<Cell>),
    /// A rule about the digits in some cells, whatever their order.
    Area(Area, Vec<Cell>),
    /// Side neighbours do not stand in this relation.
    Ban(Relation, Unless),
    /// Two cells with the digit x are never x steps apart, by rows and columns.
    AntiTaxicab,
    /// The middle digit has the lowest just above it or the highest just below it.
    DutchFlatmates,
    /// No two rows or columns read the same, from either end.
    DistinctLines,
    /// Every 2x2 square has a digit of each of these groups.
    Squares(Vec<DigitSet>),
    /// A line whose digits go round these groups: of k groups, any k digits in a row are in
    /// different ones.
    Cycle(Vec<DigitSet>, Vec<Cell>),
    /// The cell holds one of these digits.
    Among(Cell, DigitSet),
    /// A total of digits that may repeat.
    Sum {
        /// Each cell with the number of times that it counts.
        terms: Vec<(i32, Cell)>,
        /// What they add up to.
        total: i32,
    },
    /// Each digit is among the cells at least as often as it is listed.
    Contains(Vec<Digit>, Vec<Cell>),
    /// Each digit is among the cells exactly as often as the number before it says.
    LookAndSay(Vec<(u32, Digit)>, Vec<Cell>),
    /// These parts hold the same digits as often, in any order.
    SameValues(Vec<Vec<Cell>>),
    /// These parts have the same total.
    EqualSums(Vec<Vec<Cell>>),
    /// The digits of each cell and the next are one of these pairs.
    Steps(Vec<[Digit; 2]>, Vec<Cell>),
    /// The digits of each cell and each later one are one of these pairs.
    Pairs(Vec<[Digit; 2]>, Vec<Cell>),
    /// The digits of these parts, with a break between each two, match the pattern. Some parts
    /// may be empty, so that breaks can meet, or stand at an end.
    Match(Pattern, Vec<Vec<Cell>>),
    /// A condition of one's own.
    Require(Condition),
    /// Any statement of the rule language. It sees the names that earlier ones have declared.
    Statement(Statement),
    /// All the rules of at least one of these branches hold.
    Either(Vec<Vec<Rule>>),
}

/// Which pairs a [`Rule::Ban`] spares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unless {
    /// None.
    Never,
    /// Those with a mark of the ban's own kind: a white dot, a black dot or a sum.
    Marked,
    /// Those with a Kropki dot of either colour.
    Dotted,
}

/// What a [`Rule::Area`] says of its digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Area {
    /// They are distinct, and no one or more of them add up to this.
    Rellik(u32),
    /// They are distinct, as many odd as even and as many low as high, with no middle digit.
    Equality,
    /// Each digit says how often it is among them.
    CountingCircles,
    /// The first says how many different digits the others are.
    CountDistinct,
}

/// What a [`Rule::Dot`] says of its two digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Relation {
    /// A white dot: they differ by this much.
    Difference(u32),
    /// A black dot: one is this many times the other.
    Ratio(u32),
    /// They total 5.
    V,
    /// They total 10.
    X,
    /// They have this total.
    Sum(u32),
    /// The first is the larger.
    Greater,
}

/// What the number of a [`Rule::Outside`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outside {
    /// The total of the diagonal.
    LittleKiller,
    /// The total between the lowest and the highest digit of the line.
    Sandwich,
    /// The total of the first X digits, where X is the first.
    XSum,
    /// How many digits exceed all before them. A 0 is not counted.
    Skyscraper,
    /// The first digit that is smaller than one before it.
    HiddenSkyscraper,
    /// The digit in the X-th cell, where X is the first.
    NumberedRoom,
    /// The line's rank from the smallest, when every row and column is read as a number from both
    /// ends. No other line is equal to it.
    FullRank,
    /// The same where lines may be equal: one more than the number of smaller ones.
    TiedRank,
}

/// What the digit in a [`Rule::Indexer`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Indexer {
    /// A row: digit v at row r, column c puts r at row v, column c.
    Row,
    /// A column: digit v at row r, column c puts c at row r, column v.
    Column,
    /// A place in the cell's own region, in reading order.
    Box,
}

/// What a [`Rule::Line`] says of the digits along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Line {
    /// They rise.
    Thermometer,
    /// They never fall.
    SlowThermometer,
    /// They are the same from either end.
    Palindrome,
    /// The inner ones lie strictly between the two ends.
    Between,
    /// They are distinct and make one unbroken run, in any order.
    Renban,
    /// Successive ones differ by at least this much.
    Whisper(u32),
    /// Each stretch within one region has the same total.
    RegionSum,
    /// Any three in a row are one low, one middle and one high.
    Entropic,
    /// Any three in a row have different remainders on division by 3.
    Modular,
    /// Mirror-image pairs share one total, which on an odd length is the middle digit.
    Zipper,
    /// The two ends total the same as the inner cells.
    DoubleArrow,
    /// Any two differ by at least 2.
    Nabner,
    /// The ends differ by at least this much, and the inner ones lie strictly outside them.
    Lockout(u32),
    /// They are distinct, and those between the lowest and the highest have this total.
    Lunchbox(u32),
    /// They can be cut into stretches that each have this total.
    Sum(u32),
    /// The same on a closed loop, where a stretch may run from the last cell on to the first.
    SumLoop(u32),
    /// Any this many in a row have different remainders on division by it.
    Modulo(u32),
    /// They go up or down by one constant step, which may be 0.
    Sequence,
    /// The second says which of those after it is equal to the first.
    ValueIndex,
}

impl Rule {
    /// Whether other rules' marks have a say in what it asks.
    pub(crate) fn depends_on_others(&self) -> bool {
        matches!(
            self,
            Self::NonConsecutive
                | Self::NegativeRatio
                | Self::NegativeXv
                | Self::Ban(..)
                | Self::Maximum(_)
                | Self::Minimum(_)
        )
    }

    /// The one number of a rule that has nothing else but cells.
    pub(crate) fn number(&self) -> Option<u32> {
        match *self {
            Self::Cage { total, .. } => total,
            Self::Line(line, _) => line.number(),
            Self::Area(Area::Rellik(total), _) => Some(total),
            Self::Dot(_, relation) | Self::Ban(relation, _) => match relation {
                Relation::Difference(number) | Relation::Ratio(number) | Relation::Sum(number) => {
                    Some(number)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The cells that it names, in order. A rule for the whole grid names none.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        match self {
            Self::RisingDiagonal
            | Self::FallingDiagonal
            | Self::AntiKnight
            | Self::AntiKing
            | Self::DisjointGroups
            | Self::NonConsecutive
            | Self::NegativeRatio
            | Self::NegativeXv
            | Self::Ban(..)
            | Self::AntiTaxicab
            | Self::DutchFlatmates
            | Self::DistinctLines
            | Self::Squares(_) => Vec::new(),
            Self::ExtraRegion(cells)
            | Self::Cage { cells, .. }
            | Self::Line(_, cells)
            | Self::Area(_, cells)
            | Self::Cycle(_, cells)
            | Self::Contains(_, cells)
            | Self::LookAndSay(_, cells)
            | Self::Steps(_, cells)
            | Self::Pairs(_, cells) => cells.clone(),
            Self::Odd(cell)
            | Self::Even(cell)
            | Self::Maximum(cell)
            | Self::Minimum(cell)
            | Self::Indexer(_, cell)
            | Self::Among(cell, _)
            | Self::Outside { first: cell, .. } => vec![*cell],
            Self::Clone(pairs) => pairs.concat(),
            Self::Quadruple { cells, .. } => cells.to_vec(),
            Self::Dot(cells, _) => cells.to_vec(),
            Self::Arrow { bulb, shaft } => [&bulb[..], shaft].concat(),
            Self::Sum { terms, .. } => terms.iter().map(|&(_, cell)| cell).collect(),
            Self::SameValues(parts) | Self::EqualSums(parts) | Self::Match(_, parts) => {
                parts.concat()
            }
            Self::Require(Condition(statement)) | Self::Statement(statement) => {
                statement.cells().to_vec()
            }
            Self::Either(branches) => branches.iter().flatten().flat_map(Self::cells).collect(),
        }
    }

    /// The parts of it that are written in the rule language.
    pub(crate) fn statements(&self) -> Vec<&Statement> {
        match self {
            Self::Require(Condition(statement)) | Self::Statement(statement) => vec![statement],
            Self::Either(branches) => {
                branches.iter().flatten().flat_map(Self::statements).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// A rule's position in its puzzle's list.
pub(crate) type RuleIndex = usize;
