//! The ways in which people number the variables of a Sudoku.

use crate::cnf::Lit;
use crate::puzzle::{Cell, Digit, Shape};

/// Which variable stands for each digit in each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Numbering {
    /// 1 to 729: cell by cell, and by digit within each
    Textbook,
    /// 111 to 999: row, column and digit; above 9x9 in base N+1
    Rcd,
}

impl Numbering {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Textbook => "textbook",
            Self::Rcd => "rcd",
        }
    }

    pub(crate) fn lit(self, shape: Shape, cell: Cell, digit: Digit) -> Lit {
        let base = shape.side().max(shape.columns()).max(Shape::CLASSIC.side()) + 1;
        Lit::positive(match self {
            Self::Textbook => shape.index(cell) * shape.side() + digit.value(),
            Self::Rcd => ((cell.row() + 1) * base + cell.column() + 1) * base + digit.value(),
        })
    }

    /// Auxiliary variables come after it.
    pub(crate) fn highest(self, shape: Shape) -> usize {
        let last = shape.cell_at(shape.cell_count() - 1);
        self.lit(shape, last, Digit::from_index(shape.side() - 1)).variable()
    }
}
