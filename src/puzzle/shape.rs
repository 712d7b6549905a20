//! The geometry of a puzzle: its cells, its boxes and its range of digits.

use std::collections::HashSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::cell::{Cell, Direction, MAX_SIDE};
use super::overlap::Overlap;

/// The cells, boxes and digits of a puzzle. It displays and parses as the size of its boxes, `HxW`.
///
/// An ordinary shape is a square with as many digits, from 1, as it has rows. The others come from
/// [`Self::rectangle`], [`Self::with_digits`] and [`Self::overlapping`].
///
/// ```
/// use sudoku_sat::Shape;
///
/// let shape = Shape::rectangle(4, 6)?.with_digits(0..=6)?;
/// assert_eq!((shape.rows(), shape.columns(), shape.side()), (4, 6, 7));
///
/// let twins = Shape::CLASSIC.overlapping(&["r1c1".parse()?, "r7c7".parse()?])?;
/// assert_eq!((twins.rows(), twins.cells().count()), (15, 153));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
    /// Of each grid, where several overlap.
    grid_height: u8,
    grid_width: u8,
    digits: u8,
    /// The number that the first digit stands for: 0 or 1.
    lowest: u8,
    overlap: Option<&'static Overlap>,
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
    /// The rows, columns, boxes, digits and grids do not go together.
    #[error("{0}")]
    Misfit(String),
}

fn misfit<T>(cause: String) -> Result<T, ShapeError> {
    Err(ShapeError::Misfit(cause))
}

impl Shape {
    /// The smallest side of an ordinary shape.
    pub const MIN_SIDE: usize = 4;
    /// The largest side.
    pub const MAX_SIDE: usize = MAX_SIDE;
    /// The 9x9 grid with 3x3 boxes.
    pub const CLASSIC: Self = Self::square(3, 3);

    const fn square(box_height: u8, box_width: u8) -> Self {
        let side = box_height * box_width;
        Self {
            box_height,
            box_width,
            grid_height: side,
            grid_width: side,
            digits: side,
            lowest: 1,
            overlap: None,
        }
    }

    /// The ordinary grid whose boxes are `height` rows by `width` columns.
    pub fn with_boxes(height: usize, width: usize) -> Result<Self, ShapeError> {
        let side = height.saturating_mul(width);
        if !(Self::MIN_SIDE..=Self::MAX_SIDE).contains(&side) {
            return Err(ShapeError::Side(side));
        }
        Ok(Self::square(height as u8, width as u8))
    }

    /// The usual shape for a side: boxes as square as can be, and no taller than wide.
    /// A prime side has only its rows for boxes.
    pub fn with_side(side: usize) -> Result<Self, ShapeError> {
        Ok(Self::with_boxes(1, side)?.usual())
    }

    /// A grid with as many digits as its longer side has cells, and boxes of that many cells if
    /// some fill it.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, ShapeError> {
        let longer = rows.max(columns);
        if rows.min(columns) == 0 || !(2..=Self::MAX_SIDE).contains(&longer) {
            return misfit(format!(
                "a size of {rows}x{columns} is outside the limits of 1x2 to 225x225"
            ));
        }
        let (grid_height, grid_width, digits) = (rows as u8, columns as u8, longer as u8);
        Ok(Self { grid_height, grid_width, digits, ..Self::CLASSIC }.usual())
    }

    /// The same cells with these numbers for digits. They start at 0 or 1, and may be more than a
    /// row has cells.
    pub fn with_digits(self, numbers: RangeInclusive<usize>) -> Result<Self, ShapeError> {
        let (lowest, highest) = numbers.into_inner();
        let count = highest.saturating_add(1).saturating_sub(lowest);
        let (needed, name) = (self.longest_house(), format!("the digits {lowest}-{highest}"));
        match () {
            () if lowest > 1 => misfit(format!("{name} start at {lowest}: expected 0 or 1")),
            () if count < needed => {
                misfit(format!("{name} are too few for a house of {needed} cells"))
            }
            () if count > Self::MAX_SIDE => {
                misfit(format!("{name} are more than the limit of 225"))
            }
            () => Ok(Self { digits: count as u8, lowest: lowest as u8, ..self }),
        }
    }

    /// The same cells and digits with boxes of this size. Boxes of one whole row are no boxes.
    pub fn reboxed(self, height: usize, width: usize) -> Result<Self, ShapeError> {
        let (rows, columns) = self.grid_size();
        if !rows.is_multiple_of(height)
            || !columns.is_multiple_of(width)
            || height * width > self.side()
        {
            return misfit(format!(
                "boxes of {height}x{width} do not fit a {rows}x{columns} grid with {} digits",
                self.side()
            ));
        }
        Ok(Self { box_height: height as u8, box_width: width as u8, ..self })
    }

    /// Several grids of this shape, with their top left cells here. Where they overlap, they share
    /// their cells.
    pub fn overlapping(self, corners: &[Cell]) -> Result<Self, ShapeError> {
        let overlap = Overlap::of(corners, self.grid_size()).map_err(ShapeError::Misfit)?;
        Ok(Self { overlap: (corners.len() > 1).then_some(overlap), ..self })
    }

    /// The number of digits. An ordinary shape has as many rows and columns.
    pub fn side(self) -> usize {
        self.digits.into()
    }

    /// The number of rows, of all grids together.
    pub fn rows(self) -> usize {
        self.overlap.map_or(self.grid_height.into(), Overlap::rows)
    }

    /// The number of columns, of all grids together.
    pub fn columns(self) -> usize {
        self.overlap.map_or(self.grid_width.into(), Overlap::columns)
    }

    /// The rows in a box.
    pub fn box_height(self) -> usize {
        self.box_height.into()
    }

    /// The columns in a box.
    pub fn box_width(self) -> usize {
        self.box_width.into()
    }

    /// The rows and columns of each grid.
    pub(crate) fn grid_size(self) -> (usize, usize) {
        (self.grid_height.into(), self.grid_width.into())
    }

    /// The top left cell of each grid, in reading order.
    pub(crate) fn corners(self) -> &'static [Cell] {
        self.overlap.map_or(&[Cell::FIRST], Overlap::corners)
    }

    pub(crate) fn is_one_grid(self) -> bool {
        self.overlap.is_none()
    }

    /// Whether its boxes alone tell it.
    pub(crate) fn is_ordinary(self) -> bool {
        Self::with_boxes(self.box_height(), self.box_width()) == Ok(self)
    }

    /// Whether each row and each column holds every digit.
    pub(crate) fn has_full_lines(self) -> bool {
        self.grid_size() == (self.side(), self.side())
    }

    /// Whether the two have the same cells and digits, whatever their boxes.
    pub(crate) fn is_like(self, other: Self) -> bool {
        Self { box_height: other.box_height, box_width: other.box_width, ..self } == other
    }

    fn longest_house(self) -> usize {
        let (rows, columns) = self.grid_size();
        rows.max(columns).max(self.box_height() * self.box_width())
    }

    /// The number that the first digit stands for in sums.
    pub(crate) fn lowest(self) -> i64 {
        self.lowest.into()
    }

    /// The number that the last digit stands for.
    pub(crate) fn highest(self) -> i64 {
        self.lowest() + i64::from(self.digits) - 1
    }

    /// Its size in a message: `9x9`, `6x6 (digits 0-8)` or `21x21 (5 overlapping)`.
    pub(crate) fn size(self) -> String {
        let mut size = format!("{}x{}", self.rows(), self.columns());
        if !self.is_one_grid() {
            size += &format!(" ({} overlapping)", self.corners().len());
        }
        if !self.has_usual_digits() {
            size += &format!(" (digits {}-{})", self.lowest(), self.highest());
        }
        size
    }

    /// Whether the digits count from 1 to the length of a grid's longer side.
    pub(crate) fn has_usual_digits(self) -> bool {
        self.lowest == 1 && self.digits == self.grid_height.max(self.grid_width)
    }

    /// The cell at a row and a column that count from 0, if the puzzle has it.
    pub fn cell(self, row: usize, column: usize) -> Option<Cell> {
        let cell =
            (row < self.rows() && column < self.columns()).then(|| Cell::new(row, column))?;
        self.overlap.is_none_or(|overlap| overlap.index(cell).is_some()).then_some(cell)
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.cell(cell.row(), cell.column()).is_some()
    }

    /// The cell this many rows down and columns to the right, if the puzzle has it.
    pub(crate) fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        self.cell(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?)
    }

    /// The cells that share a side with this one, in reading order.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// The parts of an area that hang together by their sides.
    pub(crate) fn pieces(self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let (mut left, mut pieces): (HashSet<Cell>, _) =
            (cells.iter().copied().collect(), Vec::new());
        for first in cells {
            let (mut piece, mut seen) = (Vec::from_iter(left.take(first)), 0);
            while let Some(&cell) = piece.get(seen) {
                piece.extend(self.neighbours(cell).filter(|next| left.remove(next)));
                seen += 1;
            }
            pieces.extend(Some(piece).filter(|piece| !piece.is_empty()));
        }
        pieces
    }

    /// The cells from `first` to the edge of the grid.
    pub(crate) fn ray(self, first: Cell, direction: Direction) -> Vec<Cell> {
        std::iter::successors(Some(first), |&cell| self.step(cell, direction.step())).collect()
    }

    /// The cell for a name such as `r4c7` or `R4C7`.
    pub(crate) fn cell_named(self, name: &str) -> Option<Cell> {
        name.parse().ok().filter(|&cell| self.contains(cell))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let columns = self.columns();
        (0..self.rows())
            .flat_map(move |row| (0..columns).filter_map(move |column| self.cell(row, column)))
    }

    /// The rows of the whole figure, with `None` where a place has no cell.
    pub(crate) fn places(self) -> impl Iterator<Item = impl Iterator<Item = Option<Cell>>> {
        (0..self.rows())
            .map(move |row| (0..self.columns()).map(move |column| self.cell(row, column)))
    }

    pub(crate) fn cell_count(self) -> usize {
        self.overlap.map_or(self.rows() * self.columns(), Overlap::cell_count)
    }

    /// The cell's position in reading order. Extra cells follow the grid's.
    pub(crate) fn index(self, cell: Cell) -> usize {
        match (cell.extra_index(), self.overlap) {
            (Some(k), _) => self.cell_count() + k,
            (_, None) => cell.row() * usize::from(self.grid_width) + cell.column(),
            (_, Some(overlap)) => overlap.index(cell).expect("the cell is in one of the grids"),
        }
    }

    pub(crate) fn indices(self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|&cell| self.index(cell)).collect()
    }

    pub(crate) fn cell_at(self, index: usize) -> Cell {
        match (index.checked_sub(self.cell_count()), self.overlap) {
            (Some(k), _) => Cell::extra(k),
            (_, None) => Cell::new(index / self.columns(), index % self.columns()),
            (_, Some(overlap)) => overlap.cell_at(index),
        }
    }

    fn boxes_across(self) -> usize {
        usize::from(self.grid_width / self.box_width)
    }

    /// The box of a cell of a single grid, numbered in reading order.
    pub(crate) fn box_of(self, cell: Cell) -> usize {
        cell.row() / self.box_height() * self.boxes_across() + cell.column() / self.box_width()
    }

    /// The cell at a place in a box of a single grid. Both count in reading order.
    pub(crate) fn cell_of_box(self, number: usize, place: usize) -> Cell {
        let (height, width, across) = (self.box_height(), self.box_width(), self.boxes_across());
        Cell::new(number / across * height + place / width, number % across * width + place % width)
    }

    /// Whether the boxes are more than the rows or the columns over again.
    pub(crate) fn has_boxes(self) -> bool {
        self.box_height > 1 && self.box_width > 1
    }

    /// The same with the squarest boxes of this many cells that fill it, wide before tall, or else
    /// with none.
    pub(crate) fn with_boxes_of(self, cells: usize) -> Self {
        let shorter_sides = (2..=cells.isqrt()).rev().filter(|&short| cells.is_multiple_of(short));
        let mut sizes =
            shorter_sides.flat_map(|short| [(short, cells / short), (cells / short, short)]);
        let boxed = sizes.find_map(|(height, width)| self.reboxed(height, width).ok());
        boxed.unwrap_or(self.without_boxes())
    }

    /// The same with its first digit standing for 1.
    pub(crate) fn counted_from_one(self) -> Self {
        Self { lowest: 1, ..self }
    }

    pub(crate) fn without_boxes(self) -> Self {
        Self { box_height: 1, box_width: self.grid_width, ..self }
    }

    /// The same with the boxes that it has unless something says otherwise.
    pub(crate) fn usual(self) -> Self {
        self.with_boxes_of(self.grid_height.max(self.grid_width).into())
    }

    /// Whether the side alone tells its boxes.
    pub(crate) fn is_usual(self) -> bool {
        self.has_boxes() && self.usual() == self
    }

    /// The same with the boxes turned by a quarter, if they fit that way.
    pub(crate) fn turned(self) -> Self {
        self.reboxed(self.box_width(), self.box_height()).unwrap_or(self)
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

    #[test]
    fn rectangles_get_boxes_that_fill_them() {
        for (rows, columns, boxes) in
            [(4, 6, "2x3"), (6, 4, "3x2"), (5, 10, "5x2"), (4, 7, "1x7"), (1, 2, "1x2")]
        {
            assert_eq!(Shape::rectangle(rows, columns).unwrap().to_string(), boxes);
        }
        assert_eq!(Shape::rectangle(9, 9), Ok(Shape::CLASSIC));
    }

    #[test]
    fn digits_and_boxes_must_fit_the_houses() {
        let six = Shape::with_side(6).unwrap();
        assert!(six.with_digits(1..=5).is_err() && six.with_digits(2..=9).is_err());
        assert!(
            six.reboxed(3, 3).is_err() && six.reboxed(0, 3).is_err() && six.reboxed(4, 1).is_err()
        );
        let nine_digits = six.with_digits(0..=8).unwrap().reboxed(3, 3).unwrap();
        assert_eq!((nine_digits.side(), nine_digits.highest()), (9, 8));
        assert!(nine_digits.with_digits(1..=6).is_err() && !nine_digits.is_ordinary());
    }
}
