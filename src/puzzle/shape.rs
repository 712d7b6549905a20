//! The geometry of a grid: its side, its boxes and its cells.

use std::fmt;
use std::str::FromStr;

/// A place in the grid. It displays and parses as `r4c7`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    pub(crate) fn new(row: usize, column: usize) -> Self {
        debug_assert!(row < Shape::MAX_SIDE && column < Shape::MAX_SIDE);
        Self { row: row as u8, column: column as u8 }
    }

    /// The row, counting from 0 at the top.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, counting from 0 at the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The first of these cells that is the fewest steps away, by rows and columns.
    pub(crate) fn nearest_of(self, cells: &[Self]) -> Option<Self> {
        let distance = |other: &Self| {
            self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
        };
        cells.iter().copied().min_by_key(distance)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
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
        Shape::LARGEST.cell_named(name).ok_or(CellError)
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
pub(crate) fn join_words(mut words: Vec<String>) -> String {
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} and {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The size of a grid, given by the size of its boxes. It displays and parses as `HxW`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The side is outside the supported range.
    #[error("a side of {0} is outside the limits of 4 to 225")]
    Side(usize),
    /// The text is not of the form `HxW`.
    #[error("expected a box's height and width, such as 2x3")]
    Syntax,
}

impl Shape {
    /// The smallest side.
    pub const MIN_SIDE: usize = 4;
    /// The largest side.
    pub const MAX_SIDE: usize = 225;
    /// The 9x9 grid with 3x3 boxes.
    pub const CLASSIC: Self = Self { box_height: 3, box_width: 3 };
    const LARGEST: Self = Self { box_height: 15, box_width: 15 };

    /// The grid whose boxes are `height` rows by `width` columns.
    pub fn with_boxes(height: usize, width: usize) -> Result<Self, ShapeError> {
        let side = height.saturating_mul(width);
        if !(Self::MIN_SIDE..=Self::MAX_SIDE).contains(&side) {
            return Err(ShapeError::Side(side));
        }
        Ok(Self { box_height: height as u8, box_width: width as u8 })
    }

    /// The usual shape for a side: boxes as square as can be, and no taller than wide.
    /// A prime side has only its rows for boxes.
    pub fn with_side(side: usize) -> Result<Self, ShapeError> {
        let height = (1..=side.min(Self::MAX_SIDE).isqrt()).rfind(|&h| side.is_multiple_of(h));
        let height = height.unwrap_or(1);
        Self::with_boxes(height, side / height)
    }

    /// The number of rows, columns and digits.
    pub fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The rows in a box.
    pub fn box_height(self) -> usize {
        self.box_height.into()
    }

    /// The columns in a box.
    pub fn box_width(self) -> usize {
        self.box_width.into()
    }

    /// The cell at a row and a column that count from 0, if the grid has it.
    pub fn cell(self, row: usize, column: usize) -> Option<Cell> {
        (row < self.side() && column < self.side()).then(|| Cell::new(row, column))
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.row().max(cell.column()) < self.side()
    }

    /// The cell this many rows down and columns to the right, if the grid has it.
    pub(crate) fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        self.cell(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?)
    }

    /// The cells from `first` to the edge of the grid.
    pub(crate) fn ray(self, first: Cell, direction: Direction) -> Vec<Cell> {
        std::iter::successors(Some(first), |&cell| self.step(cell, direction.step())).collect()
    }

    /// The cell for a name such as `r4c7` or `R4C7`.
    pub(crate) fn cell_named(self, name: &str) -> Option<Cell> {
        let (row, column) = parse_cell_name(name)?;
        self.cell(row.checked_sub(1)?, column.checked_sub(1)?)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let side = self.side();
        (0..side).flat_map(move |row| (0..side).map(move |column| Cell::new(row, column)))
    }

    pub(crate) fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// The cell's position in reading order.
    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.row() * self.side() + cell.column()
    }

    pub(crate) fn indices(self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|&cell| self.index(cell)).collect()
    }

    pub(crate) fn cell_at(self, index: usize) -> Cell {
        Cell::new(index / self.side(), index % self.side())
    }

    /// The cell's box, numbered in reading order.
    pub(crate) fn box_of(self, cell: Cell) -> usize {
        cell.row() / self.box_height() * self.box_height() + cell.column() / self.box_width()
    }

    /// The cell at a place in a box. Both count in reading order.
    pub(crate) fn cell_of_box(self, number: usize, place: usize) -> Cell {
        let (height, width) = (self.box_height(), self.box_width());
        Cell::new(number / height * height + place / width, number % height * width + place % width)
    }

    /// Whether the boxes are more than the rows or the columns over again.
    pub(crate) fn has_boxes(self) -> bool {
        self.box_height > 1 && self.box_width > 1
    }

    /// The shape that this side has unless something says otherwise.
    pub(crate) fn usual(self) -> Self {
        Self::with_side(self.side()).unwrap_or(self)
    }

    /// Whether the side alone tells this shape.
    pub(crate) fn is_usual(self) -> bool {
        self.has_boxes() && self.usual() == self
    }

    /// The same side with the boxes turned by a quarter.
    pub(crate) fn turned(self) -> Self {
        Self { box_height: self.box_width, box_width: self.box_height }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_height, self.box_width)
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (height, width) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
        Self::with_boxes(number(height)?, number(width)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_boxes_are_wide_and_near_square() {
        for (side, boxes) in [(4, "2x2"), (6, "2x3"), (7, "1x7"), (12, "3x4"), (225, "15x15")] {
            assert_eq!(Shape::with_side(side).unwrap().to_string(), boxes);
        }
    }

    #[test]
    fn sides_past_the_limits_are_refused() {
        for side in [0, 3, 226, 400, usize::MAX] {
            assert_eq!(Shape::with_side(side), Err(ShapeError::Side(side)));
        }
        assert_eq!("3".parse::<Shape>(), Err(ShapeError::Syntax));
    }

    #[test]
    fn boxes_are_numbered_in_reading_order() {
        let shape = Shape::with_boxes(2, 3).unwrap();
        assert_eq!(shape.box_of(Cell::new(1, 3)), 1);
        assert_eq!(shape.box_of(Cell::new(4, 2)), 4);
        assert_eq!(shape.turned().box_of(Cell::new(3, 4)), 5);
    }
}
