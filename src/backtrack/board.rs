//! The general backtracker's state: each cell's candidates, and a trail to undo their changes.

use super::mask::Mask;
use crate::puzzle::{Digit, Grid, Puzzle};

/// A cell's position in reading order. The puzzle's variables follow, and count as cells here.
pub(super) type CellIndex = usize;

/// A digit that is in one of some cells.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Placement<const W: usize> {
    pub digit: Mask<W>,
    pub cells: Vec<CellIndex>,
}

/// The board has no solution as it stands.
pub(super) struct DeadEnd;

pub(super) type Pruned = Result<(), DeadEnd>;

pub(super) struct Board<const W: usize> {
    /// None is ever empty.
    cells: Vec<Mask<W>>,
    /// Every change, with what the cell had before.
    trail: Vec<(CellIndex, Mask<W>)>,
    /// The cells that are down to one digit, which their peers have yet to lose.
    pub singles: Vec<CellIndex>,
}

/// A point to which [`Board::undo`] can return.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub changes: usize,
    singles: usize,
}

impl<const W: usize> Board<W> {
    pub fn new(cells: Vec<Mask<W>>, singles: Vec<CellIndex>) -> Self {
        Self { cells, trail: Vec::new(), singles }
    }

    #[inline]
    pub fn get(&self, cell: CellIndex) -> Mask<W> {
        self.cells[cell]
    }

    #[inline]
    pub fn keep(&mut self, cell: CellIndex, digits: Mask<W>) -> Pruned {
        let before = self.cells[cell];
        let after = before & digits;
        if after != before {
            if after.is_empty() {
                return Err(DeadEnd);
            } else if after.is_single() {
                self.singles.push(cell);
            }
            self.trail.push((cell, before));
            self.cells[cell] = after;
        }
        Ok(())
    }

    #[inline]
    pub fn remove(&mut self, cell: CellIndex, digits: Mask<W>) -> Pruned {
        self.keep(cell, self.cells[cell] - digits)
    }

    /// The digits that any of these cells can take.
    #[inline]
    pub fn union(&self, cells: &[CellIndex]) -> Mask<W> {
        cells.iter().fold(Mask::EMPTY, |all, &cell| all | self.cells[cell])
    }

    pub fn cells(&self) -> &[Mask<W>] {
        &self.cells
    }

    /// Once every cell is down to one digit.
    pub fn grid(&self, puzzle: &Puzzle) -> Grid {
        let digit = |cell: CellIndex| Some(Digit::from_index(self.cells[cell].first()));
        Grid::solution(puzzle.shape(), puzzle.declared_variables(), digit)
    }

    pub fn mark(&self) -> Mark {
        Mark { changes: self.trail.len(), singles: self.singles.len() }
    }

    /// The cells that have changed after this many changes, once for each.
    pub fn changed_after(&self, changes: usize) -> impl Iterator<Item = CellIndex> + '_ {
        self.trail[changes..].iter().map(|&(cell, _)| cell)
    }

    pub fn undo(&mut self, mark: Mark) {
        self.singles.truncate(mark.singles);
        self.trail.drain(mark.changes..).rev().for_each(|(cell, before)| self.cells[cell] = before);
    }
}
