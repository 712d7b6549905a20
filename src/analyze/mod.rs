//! Why a puzzle is broken and how to mend it, and making new ones.

mod ambiguity;
mod conflict;
mod explain;
mod generate;
mod minimize;
mod oracle;
mod repair;

pub(crate) use ambiguity::candidates;
pub(crate) use explain::{Explanation, Findings, explain};
pub(crate) use generate::generate;
pub(crate) use minimize::{Minimized, Symmetry, minimize};
pub(crate) use oracle::Premise;

use crate::backtrack::Budget;
use crate::deadline::Deadline;
use crate::encode::TooLarge;
use crate::puzzle::{Cell, Digit, Grid, Puzzle, verify};
use crate::sat::SatError;
use crate::solve::{
    Backtracker, GaveUp, Lister, Listing, SatEngine, SolveError, SolveOptions, Stats, Tally,
};

/// A digit in a cell.
pub(crate) type Placement = (Cell, Digit);

/// What long work answers to: a deadline, and someone to tell of its progress.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    pub deadline: Deadline,
    /// Takes the step at hand, and how much of it is left.
    pub progress: &'a dyn Fn(&'static str, usize),
}

impl Watch<'_> {
    /// For a cross-checked solve in the time that is left.
    fn solve_options(self) -> SolveOptions {
        SolveOptions::within(self.deadline.remaining())
    }
}

/// Why an analysis stopped early.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Halt {
    #[error("{}", GaveUp::TimedOut)]
    TimedOut,
    #[error(transparent)]
    Fault(#[from] SolveError),
}

impl From<TooLarge> for Halt {
    fn from(error: TooLarge) -> Self {
        Self::Fault(error.into())
    }
}

impl From<SatError> for Halt {
    /// Analyses use only varisat, which fails in no other way.
    fn from(_: SatError) -> Self {
        Self::TimedOut
    }
}

/// Whether the work was finished. What it found before running out of time or room still holds.
fn finished(result: Result<(), Halt>) -> Result<bool, SolveError> {
    match result {
        Ok(()) => Ok(true),
        Err(Halt::TimedOut | Halt::Fault(SolveError::TooLarge(_))) => Ok(false),
        Err(Halt::Fault(error)) => Err(error),
    }
}

fn verified(puzzle: &Puzzle, grid: Grid) -> Result<Grid, Halt> {
    verify(puzzle, &grid).map_err(SolveError::BadModel)?;
    Ok(grid)
}

/// Up to `limit` solutions from one engine; `None` if its budget of guesses ran out.
fn solutions_by(
    engine: &dyn Lister,
    puzzle: &Puzzle,
    limit: u64,
    budget: Budget,
) -> Result<Option<Tally>, Halt> {
    let tally = Tally::of(engine, puzzle, limit, budget, &mut Stats::default(), |_| ())?;
    match tally.end {
        Listing::GaveUp(GaveUp::OutOfBudget) => Ok(None),
        Listing::GaveUp(_) => Err(Halt::TimedOut),
        _ => Ok(Some(tally)),
    }
}

fn solutions_by_sat(puzzle: &Puzzle, limit: u64, deadline: Deadline) -> Result<Tally, Halt> {
    let options = SolveOptions::default();
    solutions_by(&SatEngine::new(&options), puzzle, limit, Budget::until(deadline))?
        .ok_or(Halt::TimedOut)
}

/// Up to `limit` solutions from whichever engine is faster: the backtracker, unless it is still
/// guessing after about the time that varisat would need.
fn solutions(puzzle: &Puzzle, limit: u64, deadline: Deadline) -> Result<Tally, Halt> {
    if deadline.has_passed() {
        return Err(Halt::TimedOut);
    }
    let budget = Budget { guesses: 200 + puzzle.shape().cell_count() as u64, deadline };
    match solutions_by(&Backtracker, puzzle, limit, budget)? {
        Some(tally) => Ok(tally),
        None => solutions_by_sat(puzzle, limit, deadline),
    }
}
