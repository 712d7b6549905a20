//! A rearrangement of a grid's cells, with new names for its digits.

use crate::puzzle::{Cell, Digit, Grid, Puzzle, Shape};

/// Turns a puzzle, and its solutions, into equivalent ones. Get one from [`canonicalize`](crate::canonicalize)
/// or [`shuffle`](crate::shuffle()).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transformation {
    /// For each row and column of the result, the one that it is taken from, after any transposing.
    pub(super) rows: Vec<u8>,
    pub(super) columns: Vec<u8>,
    pub(super) is_transposed: bool,
    /// The new value for each old one, and 0 for a blank.
    pub(super) digits: Vec<u8>,
}

/// Why a puzzle has no equivalent form here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TransformError {
    /// It has this, which a classic puzzle has not.
    #[error("only a classic puzzle has a canonical form, and this one has {0}")]
    NotClassic(String),
    /// It has this rule, which depends on the digits' values.
    #[error(
        "its {0} would not hold with the digits renamed; only rules that make cells differ can be shuffled"
    )]
    DependsOnValues(String),
    /// The grid is above 16x16, or is above 9x9 and so full that too many arrangements tie.
    #[error(
        "it has too many arrangements to compare; above 9x9, only sparse puzzles up to 16x16 have a canonical form"
    )]
    TooLarge,
}

impl Transformation {
    /// The cell whose digit goes to this one.
    pub(super) fn source(&self, shape: Shape, cell: Cell) -> Option<Cell> {
        let (row, column) = (self.rows[cell.row()].into(), self.columns[cell.column()].into());
        if self.is_transposed { shape.cell(column, row) } else { shape.cell(row, column) }
    }

    /// The same for a grid, such as the puzzle's solution. `None` if it has another shape than the puzzle.
    pub fn apply_to_grid(&self, grid: &Grid) -> Option<Grid> {
        let (shape, values) = (grid.shape(), grid.as_bytes());
        if (shape.rows(), shape.columns(), shape.side() + 1)
            != (self.rows.len(), self.columns.len(), self.digits.len())
        {
            return None;
        }
        let mut moved = Vec::with_capacity(values.len());
        if shape.is_one_grid() {
            let [down, right] =
                if self.is_transposed { [1, shape.columns()] } else { [shape.columns(), 1] };
            for &row in &self.rows {
                moved.extend(
                    self.columns.iter().map(|&column| {
                        values[usize::from(row) * down + usize::from(column) * right]
                    }),
                );
            }
        } else {
            for cell in shape.cells() {
                moved.push(values[shape.index(self.source(shape, cell)?)]);
            }
        }
        moved.iter_mut().for_each(|value| *value = self.digits[usize::from(*value)]);
        Some(Grid::from_values(shape, moved))
    }

    /// Moves and renames the givens and candidates. The rules stay as they are.
    ///
    /// # Panics
    /// If it was made for a puzzle of another shape.
    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        let givens = self.apply_to_grid(puzzle.givens()).expect("it was made for this shape");
        if !puzzle.has_pencil_marks() {
            return puzzle.with_givens(givens);
        }
        let marks = |cell| {
            self.source(puzzle.shape(), cell).into_iter().flat_map(|from| puzzle.pencil_marks(from))
        };
        puzzle.with_cells(givens, |cell| {
            marks(cell).filter_map(|digit| Digit::new(self.digits[digit.value()].into())).collect()
        })
    }
}
