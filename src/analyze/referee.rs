//! The cross-check for analyses. A claim that there is a solution comes with a verified grid;
//! here the backtracker checks each claim that there is none.

use crate::backtrack::Budget;
use crate::puzzle::{DigitSet, Grid, Puzzle};
use crate::solve::{Agreement, Backtracker, SolveError, Stats, Tally};
use crate::stop::Deadline;

/// Setting up a search costs about as much as one guess for every this many cells.
const CELLS_PER_GUESS: u64 = 8;

pub(super) struct Referee<'a> {
    /// For all the claims of one analysis together.
    budget: Budget<'a>,
    agreement: Agreement,
}

impl<'a> Referee<'a> {
    pub fn new(puzzle: &Puzzle, deadline: &'a Deadline) -> Self {
        let searches = puzzle.shape().cell_count() as u64;
        let budget = Budget::for_checking(puzzle, deadline).with_room_for(searches);
        Self { budget, agreement: Agreement::Agreed }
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
        if self.budget.charge(puzzle.shape().cell_count() as u64 / CELLS_PER_GUESS).is_err() {
            self.note(Agreement::Inconclusive);
            return Ok(());
        }
        let limit = 1 + u64::from(known.is_some());
        let tally = Tally::of(
            &Backtracker,
            puzzle,
            limit,
            &mut self.budget,
            &mut Stats::default(),
            |_| (),
        )?;
        if tally.gave_up.is_some() {
            self.note(Agreement::Inconclusive);
        }
        tally.other_than(known).map_or(Ok(()), |grid| {
            Err(SolveError::Disagreement(format!(
                "the SAT solver ruled out {grid}, which the backtracker found"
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
            if self.budget.is_spent() {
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
