//! The model's variables.

use std::ops::{Index, IndexMut};

use crate::puzzle::{Cell, Shape};

/// What a cell is to the model: it takes one digit. A puzzle's k-th cell in reading order is
/// variable k, and the variables of its unknowns and statements follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(u32);

impl Var {
    /// The first `count` variables.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count as u32).map(Self)
    }

    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn of(shape: Shape, cell: Cell) -> Self {
        Self(shape.index(cell) as u32)
    }

    pub fn cell(self, shape: Shape) -> Cell {
        shape.cell_at(self.index())
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl<T> Index<Var> for Vec<T> {
    type Output = T;
    fn index(&self, var: Var) -> &T {
        &self[var.index()]
    }
}

impl<T> IndexMut<Var> for Vec<T> {
    fn index_mut(&mut self, var: Var) -> &mut T {
        &mut self[var.index()]
    }
}
