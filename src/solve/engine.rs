//! What the two engines have in common: each lists a puzzle's solutions.

use super::{GaveUp, SolveError, Stats};
use crate::backtrack::{self, Budget, End, Found};
use crate::puzzle::Puzzle;

/// Why a listing ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Listing {
    Complete,
    /// The caller had enough.
    Stopped,
    GaveUp(GaveUp),
}

pub(crate) trait Lister {
    fn name(&self) -> &'static str;

    /// Reports each solution once. The grids are not yet verified.
    fn list(
        &self,
        puzzle: &Puzzle,
        budget: Budget,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<Listing, SolveError>;
}

pub(crate) struct Backtracker;

impl Lister for Backtracker {
    fn name(&self) -> &'static str {
        "the backtracker"
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        budget: Budget,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<Listing, SolveError> {
        let search = backtrack::search(puzzle, budget, found);
        stats.guesses += search.guesses;
        Ok(match search.end {
            End::Exhausted => Listing::Complete,
            End::Stopped => Listing::Stopped,
            End::OutOfGuesses => Listing::GaveUp(GaveUp::OutOfBudget),
            End::TimedOut => Listing::GaveUp(GaveUp::TimedOut),
        })
    }
}
