//! What the two engines have in common: each lists a puzzle's solutions.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::answer::{SolveError, Stats};
use crate::backtrack::{self, Budget, Found};
use crate::puzzle::{Grid, Puzzle};

pub(crate) trait Enumerator: Sync {
    fn name(&self) -> &'static str;

    /// Reports each solution once, until there is no other or `found` has had enough. The grids
    /// are not yet verified.
    fn list(
        &self,
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<(), SolveError>;

    /// The same, but for the `known` solutions.
    fn list_others(
        &self,
        known: Vec<Grid>,
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<(), SolveError> {
        self.list(puzzle, budget, stats, &mut |grid| {
            if known.contains(&grid) { ControlFlow::Continue(()) } else { found(grid) }
        })
    }
}

/// An engine that is handed some solutions, and only has to search for the others.
pub(super) struct WithKnown<'a>(pub &'a dyn Enumerator, pub &'a [Grid]);

impl Enumerator for WithKnown<'_> {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<(), SolveError> {
        // A grid that was listed twice must show as a wrong count.
        let mut seen = HashSet::with_capacity(self.1.len());
        let known: Vec<_> =
            self.1.iter().filter(|grid| seen.insert(grid.as_bytes())).cloned().collect();
        if known.iter().cloned().try_for_each(&mut *found).is_break() {
            return Ok(());
        }
        self.0.list_others(known, puzzle, budget, stats, found)
    }
}

pub(crate) struct Backtracker;

impl Enumerator for Backtracker {
    fn name(&self) -> &'static str {
        "the backtracker"
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<(), SolveError> {
        let before = budget.guesses();
        let result = backtrack::search(puzzle, budget, found);
        stats.guesses += budget.guesses() - before;
        Ok(result?)
    }
}
