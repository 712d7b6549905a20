//! The ways in which people number the variables of a Sudoku.

use std::fmt;
use std::str::FromStr;

use super::linear_sum::LinearSum;
use crate::cnf::Lit;
use crate::puzzle::{Cell, Digit, DigitSet, Shape};
use crate::sat::MOST_VARIABLES;

/// Which variable stands for each digit in each cell.
///
/// It parses from `textbook`, `rcd`, or a sum of multiples of `r`, `c` and `d`, which count from 1.
///
/// ```
/// use sudoku_sat::{Cnf, Digit, EncodeOptions, Numbering, Puzzle};
///
/// let puzzle: Puzzle = "size 9".parse()?;
/// let digit_first: Numbering = "81*(d-1)+9*(r-1)+c".parse()?;
/// digit_first.check(puzzle.shape())?;
/// let cnf = Cnf::new(&puzzle, &EncodeOptions::default())?.numbered(digit_first);
/// assert_eq!(cnf.variable("r1c3".parse()?, Digit::new(2).unwrap()), Some(84));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// 1 to 729: cell by cell, and by digit within each.
    Textbook,
    /// 111 to 999: row, column and digit; above 9x9 in base N+1.
    Rcd,
    /// Any other. Its multiples are the same whatever the size of the grid.
    Sum(LinearSum),
}

/// Why a text is no [`Numbering`], or a numbering does not suit a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NumberingError(String);

impl Numbering {
    /// `None` for the textbook numbering of overlapping grids, which skips the gaps between them.
    pub(super) fn sum(self, shape: Shape) -> Option<LinearSum> {
        let (side, columns) = (shape.side() as i64, shape.columns() as i64);
        let base = side.max(columns).max(Shape::CLASSIC.side() as i64) + 1;
        match self {
            Self::Textbook => (shape.cell_count() == shape.rows() * shape.columns())
                .then(|| LinearSum::starting_at(1, [columns * side, side, 1])),
            Self::Rcd => Some(LinearSum { weights: [base * base, base, 1], constant: 0 }),
            Self::Sum(sum) => Some(sum),
        }
    }

    /// By its name, if it has one.
    pub(super) fn of(sum: LinearSum, shape: Shape) -> Self {
        let mut named = [Self::Textbook, Self::Rcd].into_iter();
        named.find(|name| name.sum(shape) == Some(sum)).unwrap_or(Self::Sum(sum))
    }

    fn number(self, shape: Shape, cell: Cell, digit: Digit) -> i64 {
        match self.sum(shape) {
            Some(sum) => sum.at([cell.row(), cell.column(), digit.index()]),
            None => (shape.index(cell) * shape.side() + digit.value()) as i64,
        }
    }

    /// The numbering must have passed [`Self::check`].
    pub(crate) fn lit(self, shape: Shape, cell: Cell, digit: Digit) -> Lit {
        Lit::positive(self.number(shape, cell, digit) as usize)
    }

    /// Auxiliary variables come after it.
    pub(crate) fn highest(self, shape: Shape) -> usize {
        let ends = [0, shape.side() - 1].map(Digit::from_index);
        let of_cell = |cell| ends.map(|digit| self.lit(shape, cell, digit).variable());
        shape.cells().flat_map(of_cell).max().unwrap_or(0)
    }

    /// Checks that it gives each digit of each cell a variable of its own.
    ///
    /// # Errors
    /// If two get the same number, or a number is below 1 or too large.
    pub fn check(self, shape: Shape) -> Result<(), NumberingError> {
        let Self::Sum(_) = self else { return Ok(()) };
        let of_cell = |cell| {
            let digits = DigitSet::up_to(shape.side()).into_iter();
            digits.map(move |digit| (self.number(shape, cell, digit), cell, digit))
        };
        let mut all: Vec<_> = shape.cells().flat_map(of_cell).collect();
        all.sort_unstable();
        let cause = match (&all[..], all.windows(2).find(|pair| pair[0].0 == pair[1].0)) {
            (&[(number @ ..=0, cell, digit), ..], _) => format!(
                "{cell}={digit} gets the number {number}, but variables start at 1; \
                 r, c and d count from 1"
            ),
            (&[.., (number, cell, digit)], _) if number as u64 > MOST_VARIABLES / 2 => {
                format!("{cell}={digit} gets the number {number}, which is too large")
            }
            (_, Some(&[(number, cell, digit), (_, other, its)])) => {
                format!("{cell}={digit} and {other}={its} both get the number {number}")
            }
            _ => return Ok(()),
        };
        Err(NumberingError(format!("in the numbering {self} of a {} grid, {cause}", shape.size())))
    }
}

/// The text that it parses from.
impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Textbook => f.write_str("textbook"),
            Self::Rcd => f.write_str("rcd"),
            Self::Sum(sum) => sum.fmt(f),
        }
    }
}

impl FromStr for Numbering {
    type Err = NumberingError;

    fn from_str(text: &str) -> Result<Self, NumberingError> {
        match text {
            "textbook" => Ok(Self::Textbook),
            "rcd" => Ok(Self::Rcd),
            _ => LinearSum::parse(text).map(Self::Sum).ok_or_else(|| {
                NumberingError(
                    "expected textbook, rcd, or a sum of multiples of r, c and d, \
                     such as '81*(d-1)+9*(r-1)+c'"
                        .to_owned(),
                )
            }),
        }
    }
}
