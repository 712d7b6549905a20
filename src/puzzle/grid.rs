//! The cells of a shape, each blank or holding a digit.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Cell, Digit, PuzzleError, Shape};

/// The givens of a puzzle, or a solution. It displays on one line, with `.` for a blank.
///
/// A solution also carries the values of its puzzle's [unknowns](crate::Puzzle::unknowns). Two solutions that
/// differ only in those are not equal.
#[derive(Clone)]
pub struct Grid {
    shape: Shape,
    /// Reading order, 0 for a blank.
    values: Vec<u8>,
    /// The digits of the unknowns' variables: those that are shown, and those that are hidden.
    unknowns: Option<Box<[Vec<Option<Digit>>; 2]>>,
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, values: vec![0; shape.cell_count()], unknowns: None }
    }

    /// Takes a byte for each cell in reading order: 0 for a blank, and 1 for the first digit, whatever the alphabet.
    ///
    /// ```
    /// use sudoku_sat::{Grid, Shape};
    ///
    /// let grid: Grid = ".1....2..3....4.".parse()?;
    /// assert_eq!(grid.as_bytes()[..4], [0, 1, 0, 0]);
    /// assert_eq!(Grid::from_bytes(Shape::with_side(4)?, grid.as_bytes())?, grid);
    /// assert!(Grid::from_bytes(Shape::with_side(4)?, &[5; 16]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are too few or too many, or one is too large.
    pub fn from_bytes(shape: Shape, bytes: &[u8]) -> Result<Self, PuzzleError> {
        let (cells, side) = (shape.cell_count(), shape.side());
        let cause = match bytes.iter().position(|&byte| usize::from(byte) > side) {
            _ if bytes.len() != cells => format!("found {} cells: expected {cells}", bytes.len()),
            Some(at) => format!("cell {} is {}: expected 0 to {side}", at + 1, bytes[at]),
            None => return Ok(Self::from_values(shape, bytes.to_vec())),
        };
        Err(PuzzleError::new(cause))
    }

    /// Takes values in reading order, 0 for a blank, which the caller has checked for range.
    pub(crate) fn from_values(shape: Shape, values: Vec<u8>) -> Self {
        debug_assert_eq!(values.len(), shape.cell_count());
        debug_assert!(values.iter().all(|&value| usize::from(value) <= shape.side()));
        Self { shape, values, unknowns: None }
    }

    /// Takes each digit by the index of its cell. The unknowns' cells are those that are shown, and those
    /// that are hidden.
    pub(crate) fn solution(
        shape: Shape,
        unknowns: [&[Cell]; 2],
        digit: impl Fn(usize) -> Option<Digit>,
    ) -> Self {
        let digits = |cells: &[Cell]| cells.iter().map(|&cell| digit(shape.index(cell))).collect();
        let has_any = unknowns.iter().any(|cells| !cells.is_empty());
        Self {
            unknowns: has_any.then(|| unknowns.map(digits).into()),
            ..Self::from_digits(shape, (0..shape.cell_count()).map(&digit))
        }
    }

    /// Those that are shown, and those that are hidden.
    pub(crate) fn unknown_digits(&self) -> [&[Option<Digit>]; 2] {
        self.unknowns.as_deref().map_or([&[], &[]], |[shown, hidden]| [shown, hidden])
    }

    /// The digits alone.
    #[must_use]
    pub fn without_unknowns(self) -> Self {
        Self { unknowns: None, ..self }
    }

    pub(crate) fn from_fn(shape: Shape, digit: impl FnMut(Cell) -> Option<Digit>) -> Self {
        Self::from_digits(shape, shape.cells().map(digit))
    }

    /// Takes a digit or a blank for each cell, in reading order.
    pub(crate) fn from_digits(shape: Shape, digits: impl Iterator<Item = Option<Digit>>) -> Self {
        Self::from_values(shape, digits.map(|digit| digit.map_or(0, |d| d.value() as u8)).collect())
    }

    /// The digit or blank in each cell, in reading order.
    pub(crate) fn digits(&self) -> impl Iterator<Item = Option<Digit>> + '_ {
        self.values.iter().map(|&value| Digit::new(value.into()))
    }

    /// The grid's shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The digit in a cell, or `None` for a blank.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[self.checked_index(cell)].into())
    }

    /// Fills or blanks a cell. A solution then loses its unknowns.
    ///
    /// # Panics
    /// If the cell is outside the grid, or the digit is larger than its side.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        let (index, value) = (self.checked_index(cell), digit.map_or(0, Digit::value));
        assert!(value <= self.shape.side(), "{value} is too large for this grid");
        (self.values[index], self.unknowns) = (value as u8, None);
    }

    fn checked_index(&self, cell: Cell) -> usize {
        assert!(self.shape.contains(cell), "{cell} is outside the grid");
        self.shape.index(cell)
    }

    /// The cells that hold a digit, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        let cells = self.shape.cells().zip(&self.values);
        cells.filter_map(|(cell, &value)| Some((cell, Digit::new(value.into())?)))
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.values.contains(&0)
    }

    /// A byte for each cell, as [`Self::from_bytes`] takes them.
    pub fn as_bytes(&self) -> &[u8] {
        &self.values
    }

    /// The values of each row's cells. Rows differ in length where grids overlap.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.shape
            .places()
            .scan(&self.values[..], |rest, row| rest.split_off(..row.flatten().count()))
    }

    /// The same cells under other boxes.
    pub(crate) fn reshaped(&self, shape: Shape) -> Self {
        Self { shape, ..self.clone() }
    }

    /// Hidden unknowns are no part of a solution.
    fn identity(&self) -> (Shape, &[u8], &[Option<Digit>]) {
        (self.shape, &self.values, self.unknown_digits()[0])
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, digit) in self.digits().enumerate() {
            let gap = if index > 0 && self.shape.highest() > 9 { " " } else { "" };
            match digit {
                None => write!(f, "{gap}.")?,
                Some(digit) => write!(f, "{gap}{}", self.shape.number(digit))?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}, {self})", self.shape)
    }
}
