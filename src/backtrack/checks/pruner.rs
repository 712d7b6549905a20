//! One check, made ready to rule out candidates.

use super::scan::Layers;
use super::sum::Sum;
use super::trial::Trial;
use crate::backtrack::board::{Board, CellIndex, DeadEnd};
use crate::puzzle::{Check, Digit, DigitSet, Shape, Test};
use crate::stop::{Deadline, GaveUp};

/// The moves that the scans of one puzzle may have together. Those beyond are tried digit by digit.
const MOST_MOVES: usize = 2_000_000;

pub(super) struct Pruner {
    when: Vec<(CellIndex, Option<Digit>)>,
    cells: Vec<CellIndex>,
    kind: Kind,
}

enum Kind {
    Sum(Sum),
    Trial(Trial),
    Scan(Layers),
    Any(Vec<Vec<Pruner>>),
}

pub(super) struct Setup<'a> {
    shape: Shape,
    board: &'a Board,
    deadline: &'a Deadline,
    made: usize,
    room: usize,
}

impl<'a> Setup<'a> {
    pub fn new(shape: Shape, board: &'a Board, deadline: &'a Deadline) -> Self {
        Self { shape, board, deadline, made: 0, room: MOST_MOVES }
    }

    pub fn pruner(&mut self, Check { when, cells, test, .. }: Check) -> Result<Pruner, GaveUp> {
        self.deadline.check_at(self.made)?;
        self.made += 1;
        let (shape, board) = (self.shape, self.board);
        let when =
            when.iter().map(|&(cell, number)| (shape.index(cell), shape.digit(number))).collect();
        let cells = shape.indices(&cells);
        let trial = |test| Trial::new(test, &cells, shape, board);
        let kind = match test {
            Test::Distinct => {
                Kind::Trial(trial(Box::new(|d| (1..d.len()).all(|k| !d[..k].contains(&d[k])))))
            }
            Test::Holds(test) => Kind::Trial(trial(test)),
            Test::Sum { weights, total } => Kind::Sum(Sum::new(weights, total, shape, trial)),
            Test::Scan(scan) => {
                let candidates: Vec<DigitSet> =
                    cells.iter().map(|&cell| board.candidates(cell)).collect();
                match Layers::new(&scan, &candidates, shape, &mut self.room) {
                    Some(layers) => Kind::Scan(layers),
                    None => Kind::Trial(trial(Box::new(move |digits| scan.passes(digits)))),
                }
            }
            Test::Any(branches) => {
                let branch = |checks: Vec<Check>| {
                    checks.into_iter().map(|check| self.pruner(check)).collect()
                };
                Kind::Any(branches.into_iter().map(branch).collect::<Result<_, _>>()?)
            }
        };
        Ok(Pruner { when, cells, kind })
    }
}

impl Pruner {
    /// The cells whose candidates it depends on.
    pub fn watched(&self) -> impl Iterator<Item = CellIndex> + '_ {
        self.cells.iter().copied().chain(self.when.iter().map(|&(cell, _)| cell))
    }

    pub fn prune(&self, board: &mut Board) -> Result<(), DeadEnd> {
        match self.narrowed(&|cell| board.candidates(cell)) {
            Some(narrowed) => {
                narrowed.into_iter().try_for_each(|(cell, digits)| board.keep(cell, digits))
            }
            None => Err(board.blame(&self.cells)),
        }
    }

    /// The digits that some cells may keep, or `None` if the check cannot pass.
    fn narrowed(
        &self,
        candidates: &dyn Fn(CellIndex) -> DigitSet,
    ) -> Option<Vec<(CellIndex, DigitSet)>> {
        let mut unsure = None;
        for &(cell, digit) in &self.when {
            match digit.filter(|&digit| candidates(cell).contains(digit)) {
                Some(_) if candidates(cell).len() == 1 => {}
                Some(digit) if unsure.is_none() => unsure = Some((cell, DigitSet::only(digit))),
                _ => return Some(Vec::new()),
            }
        }
        let as_if_so = |&cell: &CellIndex| match unsure {
            Some((assumed, digit)) if assumed == cell => digit,
            _ => candidates(cell),
        };
        match (self.usable(self.cells.iter().map(as_if_so).collect()), unsure) {
            (None, Some((cell, digit))) => Some(vec![(cell, candidates(cell) - digit)]),
            (Some(_), Some(_)) => Some(Vec::new()),
            (usable, None) => Some(self.cells.iter().copied().zip(usable?).collect()),
        }
    }

    /// Drops candidates with which the test cannot pass, though perhaps not all of them. `None`
    /// if it cannot pass at all. With one candidate in each cell, the test itself decides.
    fn usable(&self, candidates: Vec<DigitSet>) -> Option<Vec<DigitSet>> {
        match &self.kind {
            Kind::Sum(sum) => sum.usable(candidates),
            Kind::Trial(trial) => trial.usable(candidates),
            Kind::Scan(layers) => layers.usable(&candidates),
            Kind::Any(branches) => {
                let each =
                    branches.iter().filter_map(|branch| self.usable_in(branch, candidates.clone()));
                each.reduce(|some, more| some.into_iter().zip(more).map(|(a, b)| a | b).collect())
            }
        }
    }

    fn usable_in(&self, branch: &[Self], mut candidates: Vec<DigitSet>) -> Option<Vec<DigitSet>> {
        let place = |cell| self.cells.partition_point(|&other| other < cell);
        for check in branch {
            for (cell, digits) in check.narrowed(&|cell| candidates[place(cell)])? {
                let own = &mut candidates[place(cell)];
                *own = Some(*own & digits).filter(|kept| !kept.is_empty())?;
            }
        }
        Some(candidates)
    }
}
