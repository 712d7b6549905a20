//! The cross-check for analyses. A claim that there is a solution comes with a verified grid;
//! here the backtracker checks each claim that there is none.

use super::context::Context;
use crate::puzzle::{DigitSet, Grid, Puzzle};
use crate::solve::{Agreement, ClaimChecker, SolveError};
use crate::stop::Deadline;

pub(super) struct CrossChecker<'a> {
    claims: ClaimChecker<'a>,
    deadline: &'a Deadline,
    agreement: Agreement,
}

impl<'a> CrossChecker<'a> {
    pub fn new(puzzle: &Puzzle, Context { solver, deadline, .. }: &'a Context<'a>) -> Self {
        let claims = ClaimChecker::new(
            puzzle,
            puzzle.shape().cell_count() as u64,
            solver.is_external(),
            deadline,
        );
        Self { claims, deadline, agreement: Agreement::Agreed }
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
        let found = self.claims.solutions(puzzle, 1 + u64::from(known.is_some()))?;
        if found.gave_up.is_some() {
            self.note(Agreement::Inconclusive);
        }
        found.other_than(known).map_or(Ok(()), |grid| {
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
        let (shape, [shown, _], domains) =
            (puzzle.shape(), puzzle.declared_variables(), puzzle.domains());
        if seen.iter().all(|digits| digits.len() <= 1) {
            let only = Grid::solution(shape, [shown, &[]], |index| seen[index].lowest());
            return self.confirm_none(puzzle, Some(&only).filter(|grid| grid.is_full()));
        }
        let cells = shape.cells().chain(shown.iter().copied());
        for (cell, index) in cells
            .map(|cell| (cell, shape.index(cell)))
            .filter(|&(_, index)| seen[index].len() < enough)
        {
            let others = domains[index] - seen[index];
            self.deadline.check()?;
            if self.claims.is_spent() {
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
