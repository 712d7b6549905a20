//! Which literal says that a cell holds a digit.

use crate::cnf::{Assignment, Lit};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Shape};

/// Numbers the candidates in reading order, and by rising digit within a cell. A cell with one
/// candidate is settled and has no variable. With every digit a candidate everywhere, this is
/// the textbook numbering `(row * N + column) * N + digit`.
#[derive(Clone, Debug)]
pub(crate) struct VarMap {
    shape: Shape,
    candidates: Vec<DigitSet>,
    /// For each cell, and once more at the end: how many variables come before it.
    before: Vec<u32>,
}

impl VarMap {
    pub fn new(shape: Shape, candidates: Vec<DigitSet>) -> Self {
        let mut before = Vec::with_capacity(candidates.len() + 1);
        let mut total = 0;
        before.push(total);
        for count in candidates.iter().map(|digits| digits.len() as u32) {
            total += if count > 1 { count } else { 0 };
            before.push(total);
        }
        Self { shape, candidates, before }
    }

    pub fn textbook(shape: Shape) -> Self {
        Self::new(shape, vec![DigitSet::up_to(shape.side()); shape.cell_count()])
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of cell variables. Helpers come after them.
    pub fn variables(&self) -> usize {
        self.before[self.candidates.len()] as usize
    }

    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.candidates[self.shape.index(cell)]
    }

    pub fn is_settled(&self, cell: Cell) -> bool {
        let index = self.shape.index(cell);
        self.before[index] == self.before[index + 1]
    }

    fn nth(&self, cell: Cell, rank: usize) -> Lit {
        if self.is_settled(cell) {
            return Lit::TRUE;
        }
        Lit::positive(self.before[self.shape.index(cell)] as usize + rank + 1)
    }

    pub fn lit(&self, cell: Cell, digit: Digit) -> Lit {
        let candidates = self.candidates(cell);
        if candidates.contains(digit) { self.nth(cell, candidates.rank(digit)) } else { Lit::FALSE }
    }

    /// The cell's candidates with their literals.
    pub fn choices(&self, cell: Cell) -> impl Iterator<Item = (Digit, Lit)> + '_ {
        let ranked = self.candidates(cell).into_iter().enumerate();
        ranked.map(move |(rank, digit)| (digit, self.nth(cell, rank)))
    }

    /// The grid in a model. A cell with no true digit, or with several, stays blank for
    /// `verify` to catch.
    pub fn decode(&self, model: &Assignment) -> Grid {
        Grid::from_fn(self.shape, |cell| {
            let mut chosen = self.choices(cell).filter(|&(_, lit)| model.satisfies(lit));
            chosen.next().filter(|_| chosen.next().is_none()).map(|(digit, _)| digit)
        })
    }

    /// The clause that every solution but `solution` satisfies.
    pub fn excluding(&self, solution: &Grid) -> Vec<Lit> {
        let lits = solution.filled().map(|(cell, digit)| !self.lit(cell, digit));
        lits.filter(|&lit| lit != Lit::FALSE).collect()
    }
}
