//! What the two engines have in common: each lists a puzzle's solutions.

use super::answer::{SolveError, Stats};
use crate::backtrack::{self, Budget, Found};
use crate::puzzle::Puzzle;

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
