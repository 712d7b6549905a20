//! Cells, their names, and the ways from one to the next.

use std::fmt;
use std::str::FromStr;

/// The most rows, columns and digits.
pub(super) const MAX_SIDE: usize = 225;

/// A place in the grid. It displays and parses as `r4c7`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u16,
    column: u8,
}

/// Extra cells stand in the rows from this one on, with as many to a row.
const EXTRA: usize = 256;

impl Cell {
    pub(crate) const FIRST: Self = Self { row: 0, column: 0 };

    pub(crate) fn new(row: usize, column: usize) -> Self {
        debug_assert!(row < MAX_SIDE && column < MAX_SIDE);
        Self { row: row as u16, column: column as u8 }
    }

    /// A cell outside any grid, which holds a puzzle's k-th variable.
    pub(crate) fn extra(k: usize) -> Self {
        Self { row: (EXTRA + k / EXTRA) as u16, column: (k % EXTRA) as u8 }
    }

    pub(crate) fn extra_index(self) -> Option<usize> {
        Some(self.row().checked_sub(EXTRA)? * EXTRA + self.column())
    }

    pub(crate) fn is_extra(self) -> bool {
        self.row() >= EXTRA
    }

    /// The extra cell that displays so.
    pub(crate) fn extra_named(name: &str) -> Option<Self> {
        name.strip_prefix('$')?.parse().ok().map(Self::extra)
    }

    /// The row, counting from 0 at the top.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, counting from 0 at the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The cell that is to `corner` as this one is to the first.
    pub(crate) fn counted_from(self, corner: Self) -> Self {
        Self::new(corner.row() + self.row(), corner.column() + self.column())
    }

    /// The cells of a block with this one at its top left, in reading order.
    pub(crate) fn block(self, height: usize, width: usize) -> impl Iterator<Item = Self> {
        (0..height * width).map(move |k| Self::new(k / width, k % width).counted_from(self))
    }

    /// The steps to another cell, by rows and columns.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }

    /// The first of these cells that is the fewest steps away.
    pub(crate) fn nearest_of(self, cells: &[Self]) -> Option<Self> {
        cells.iter().copied().min_by_key(|&other| self.distance(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.extra_index() {
            Some(k) => write!(f, "${k}"),
            None => write!(f, "r{}c{}", self.row() + 1, self.column() + 1),
        }
    }
}

/// Why a text names no [`Cell`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a cell from r1c1 to r225c225")]
#[non_exhaustive]
pub struct CellError;

impl FromStr for Cell {
    type Err = CellError;

    fn from_str(name: &str) -> Result<Self, CellError> {
        let index = |number: usize| number.checked_sub(1).filter(|&index| index < MAX_SIDE);
        let cell = |(row, column)| Some(Self::new(index(row)?, index(column)?));
        parse_cell_name(name).and_then(cell).ok_or(CellError)
    }
}

/// The way from a cell to one of its eight neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    pub(crate) const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];

    pub(crate) fn of_step(step: (isize, isize)) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.step() == step)
    }

    /// The rows down and the columns to the right.
    pub(crate) fn step(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
            Self::UpLeft => (-1, -1),
            Self::UpRight => (-1, 1),
            Self::DownLeft => (1, -1),
            Self::DownRight => (1, 1),
        }
    }
}

/// Whether some word of the text is a name such as `r1c7`.
pub(crate) fn has_cell_name(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| parse_cell_name(word).is_some())
}

/// The numbers in a name such as `R0C7`, which may lie outside any grid.
pub(crate) fn parse_cell_name(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    row.parse().ok().zip(column.parse().ok())
}

/// Names cells in a sentence: `r1c1, r1c2 and r1c3`.
pub(crate) fn name_cells(cells: &[Cell]) -> String {
    join_words(cells.iter().map(Cell::to_string).collect())
}

/// Lists cells with spaces between: `r1c1 r1c2 r1c3`.
pub(crate) fn list_cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

/// Joins words as a sentence does: `a, b and c`.
pub(crate) fn join_words(words: Vec<String>) -> String {
    join_with(words, "and")
}

/// `a, b or c`.
pub(crate) fn or_list(words: Vec<String>) -> String {
    join_with(words, "or")
}

fn join_with(mut words: Vec<String>, conjunction: &str) -> String {
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} {conjunction} {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}
