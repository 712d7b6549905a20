//! The cross-check for analyses. A claim that there is a solution comes with a verified grid;
//! here the backtracker checks each claim that there is none.

use std::time::Duration;

use super::watch::Watch;
use crate::backtrack::Budget;
use crate::puzzle::{DigitSet, Grid, Puzzle};
use crate::solve::{Agreement, SolveError, Tally};

/// Setting up a search costs about as much as one guess for every this many cells.
const CELLS_PER_GUESS: u64 = 8;

pub(super) struct Referee<'a> {
    /// For all the claims of one analysis together.
    budget: Budget<'a>,
    agreement: Agreement,
    /// The claims are an external solver's, so varisat checks those that the backtracker cannot.
    doubts_solver: bool,
}

impl<'a> Referee<'a> {
    pub fn new(puzzle: &Puzzle, watch: &'a Watch<'a>) -> Self {
        let searches = puzzle.shape().cell_count() as u64;
        let budget = Budget::for_checking(puzzle, &watch.deadline).with_room_for(searches);
        Self { budget, agreement: Agreement::Agreed, doubts_solver: watch.solver.is_external() }
    }

    /// Whether every claim so far was confirmed.
    pub fn agreement(&self) -> Agreement {
        self.agreement
    }

    /// Takes in what a solve's own cross-check came to.
    pub fn note(&mut self, agreement: Agreement) {
        if agreement != Agreement::Agreed {
            self.agreement = agreement;
        }
    }

    /// Checks that the puzzle has no solution, or none but `known`.
    pub fn confirm_none(
        &mut self,
        puzzle: &Puzzle,
        known: Option<&Grid>,
    ) -> Result<(), SolveError> {
        let limit = 1 + u64::from(known.is_some());
        let cost = puzzle.shape().cell_count() as u64 / CELLS_PER_GUESS;
        let budget = self.budget.charge(cost).is_ok().then_some(&mut self.budget);
        let mut tally = Tally::by_backtracker(puzzle, limit, budget)?;
        if self.doubts_solver {
            tally = tally.or_by_varisat(puzzle, limit, Duration::ZERO, self.budget.deadline)?;
        }
        if tally.gave_up.is_some() {
            self.note(Agreement::Inconclusive);
        }
        tally.other_than(known).map_or(Ok(()), |grid| {
            Err(SolveError::Disagreement(format!(
                "the SAT solver ruled out {grid}, which is a solution"
            )))
        })
    }

    /// Checks that each cell with fewer than `enough` digits in `seen` takes no other.
    pub fn confirm_candidates(
        &mut self,
        puzzle: &Puzzle,
        seen: &[DigitSet],
        enough: usize,
    ) -> Result<(), SolveError> {
        let shape = puzzle.shape();
        if seen.iter().all(|digits| digits.len() <= 1) {
            let only = Grid::from_digits(shape, seen.iter().map(|digits| digits.lowest()));
            return self.confirm_none(puzzle, Some(&only).filter(|grid| grid.is_full()));
        }
        for (cell, &digits) in shape.cells().zip(seen).filter(|(_, digits)| digits.len() < enough) {
            let others = puzzle.candidates(cell) - digits;
            self.budget.deadline.check()?;
            if self.budget.is_spent() && !self.doubts_solver {
                self.note(Agreement::Inconclusive);
            } else if !others.is_empty() {
                let mut narrowed = puzzle.clone();
                narrowed.restrict(cell, others);
                self.confirm_none(&narrowed, None)?;
            }
        }
        Ok(())
    }
}
