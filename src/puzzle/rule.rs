//! The rules beyond rows, columns and regions. `meaning` says what each one asks.

use super::cell::{Cell, Direction};
use super::digit::Digit;

/// A variant rule. N is the grid's side, and digits may repeat unless it says otherwise.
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
    /// Side neighbours with no X or V total neither 5 nor 10.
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
}

/// What the number of a [`Rule::Outside`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outside {
    /// The total of the diagonal.
    LittleKiller,
    /// The total between the 1 and the N.
    Sandwich,
    /// The total of the first X digits, where X is the first.
    XSum,
    /// How many digits exceed all before them.
    Skyscraper,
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
}

/// A rule's position in its puzzle's list.
pub(crate) type RuleIndex = usize;
