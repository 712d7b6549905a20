//! Which literal of a file stands for each digit of each cell.

use std::collections::HashMap;

use super::numbering::Numbering;
use crate::cnf::{Assignment, Lit};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Shape};

/// A cell's digits that are not ruled out, each with its literal, or with true if it is settled.
pub(crate) type Choices = Vec<(Digit, Lit)>;

#[derive(Clone)]
pub(crate) enum CellMap {
    Whole(Numbering),
    /// In reading order.
    Cells(Vec<Choices>),
}

impl CellMap {
    pub fn choices(&self, shape: Shape, cell: Cell) -> Choices {
        match self {
            Self::Whole(numbering) => {
                let digits = DigitSet::up_to(shape.side()).into_iter();
                digits.map(|digit| (digit, numbering.lit(shape, cell, digit))).collect()
            }
            Self::Cells(cells) => cells[shape.index(cell)].clone(),
        }
    }

    /// The variables of all cells, in reading order.
    pub fn variables(&self, shape: Shape) -> impl Iterator<Item = (Lit, Cell, Digit)> + '_ {
        let of = move |cell| {
            self.choices(shape, cell).into_iter().map(move |(digit, lit)| (lit, cell, digit))
        };
        shape.cells().flat_map(of).filter(|(lit, ..)| !lit.is_constant())
    }

    /// The cell and digit that each of those variables stands for.
    pub fn by_variable(&self, shape: Shape) -> HashMap<usize, (Cell, Digit)> {
        self.variables(shape).map(|(lit, cell, digit)| (lit.variable(), (cell, digit))).collect()
    }

    pub fn highest(&self, shape: Shape) -> usize {
        match self {
            Self::Whole(numbering) => numbering.highest(shape),
            Self::Cells(_) => {
                self.variables(shape).map(|(lit, ..)| lit.variable()).max().unwrap_or(0)
            }
        }
    }

    pub fn numbering(&self) -> Option<Numbering> {
        if let Self::Whole(numbering) = self { Some(*numbering) } else { None }
    }

    /// Whether each variable that it has is the numbering's.
    pub fn follows(&self, numbering: Numbering, shape: Shape) -> bool {
        numbering.check(shape).is_ok()
            && self
                .variables(shape)
                .all(|(lit, cell, digit)| numbering.lit(shape, cell, digit) == lit)
    }

    /// Whether the variables count up from 1, and exactly the cells with one digit are settled.
    pub fn is_in_sequence(&self, shape: Shape) -> bool {
        let is_plain = |choices: Choices| {
            choices.iter().all(|(_, lit)| lit.is_constant() == (choices.len() == 1))
        };
        shape.cells().map(|cell| self.choices(shape, cell)).all(is_plain)
            && self.variables(shape).zip(1..).all(|((lit, ..), number)| lit.variable() == number)
    }

    /// The digits that a model puts in a cell. Variables that it leaves out are false.
    pub fn digits(&self, shape: Shape, cell: Cell, model: &Assignment) -> DigitSet {
        let chosen = self.choices(shape, cell).into_iter().filter(|&(_, lit)| model.satisfies(lit));
        chosen.map(|(digit, _)| digit).collect()
    }

    /// A cell without its one digit stays blank for `verify` to catch.
    pub fn decode(&self, shape: Shape, model: &Assignment) -> Grid {
        Grid::from_fn(shape, |cell| self.digits(shape, cell, model).single())
    }
}
