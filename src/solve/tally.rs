//! Runs one engine, and verifies and counts the grids that it gives.

use std::cell::LazyCell;
use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use super::answer::{SolveError, Stats};
use super::engine::{Backtracker, Lister};
use super::sat_engine::SatEngine;
use crate::backtrack::Budget;
use crate::puzzle::{Grid, Puzzle, Verifier, verify};
use crate::sat::SatSolver;
use crate::stop::{Deadline, GaveUp};

/// How long to wait for a SAT solver that checks work which `took` this long.
pub(super) fn patience(took: Duration, deadline: &Deadline) -> Deadline {
    deadline.or_after(Duration::from_secs(2) + took * 10)
}

/// The verified outcome of one engine's run.
#[derive(Debug)]
pub(crate) struct Tally {
    /// The engine's name.
    by: &'static str,
    pub count: u64,
    pub first: Option<Grid>,
    pub second: Option<Grid>,
    /// Whether there is no further solution.
    pub complete: bool,
    pub gave_up: Option<GaveUp>,
}

impl Tally {
    /// Runs an engine until it has given `limit` solutions. `each` sees them once verified.
    pub fn of(
        engine: &dyn Lister,
        puzzle: &Puzzle,
        limit: u64,
        budget: &mut Budget<'_>,
        stats: &mut Stats,
        mut each: impl FnMut(&Grid),
    ) -> Result<Self, SolveError> {
        let (mut count, mut kept, mut faults) = (0, [None, None], None);
        let verifier = LazyCell::new(|| Verifier::new(puzzle));
        let result = engine.list(puzzle, budget, stats, &mut |grid| {
            // Preparing a verifier pays only for many grids.
            if let Err(violations) =
                if count < 2 { verify(puzzle, &grid) } else { verifier.verify(&grid) }
            {
                faults = Some(violations);
                return ControlFlow::Break(());
            }
            each(&grid);
            if count < 2 {
                kept[count as usize] = Some(grid);
            }
            count += 1;
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if let Some(violations) = faults {
            return Err(SolveError::BadModel(violations));
        }
        let gave_up = match result {
            Ok(()) => None,
            Err(SolveError::GaveUp(why)) => Some(why),
            Err(error) => return Err(error),
        };
        let [first, second] = kept;
        let complete = gave_up.is_none() && count < limit;
        Ok(Self { by: engine.name(), count, first, second, complete, gave_up })
    }

    /// The backtracker's, which may have no budget left even to start with.
    pub fn by_backtracker(
        puzzle: &Puzzle,
        limit: u64,
        budget: Option<&mut Budget<'_>>,
    ) -> Result<Self, SolveError> {
        let Some(budget) = budget else {
            let (by, gave_up) = (Backtracker.name(), Some(GaveUp::OutOfBudget));
            return Ok(Self { by, count: 0, first: None, second: None, complete: false, gave_up });
        };
        Self::of(&Backtracker, puzzle, limit, budget, &mut Stats::default(), |_| ())
    }

    /// This check of what an external solver has ruled out, or varisat's if this one gave up. The
    /// solver `took` this long.
    pub fn or_by_varisat(
        self,
        puzzle: &Puzzle,
        limit: u64,
        took: Duration,
        deadline: &Deadline,
    ) -> Result<Self, SolveError> {
        if self.gave_up.is_none() {
            return Ok(self);
        }
        let (varisat, patience) = (SatSolver::default(), patience(took, deadline));
        let (engine, budget) = (SatEngine::new(&varisat, None), &mut Budget::until(&patience));
        match Self::of(&engine, puzzle, limit, budget, &mut Stats::default(), |_| ()) {
            Err(SolveError::TooLarge(_)) => Ok(self),
            result => result.map(|tally| Self { by: "varisat", ..tally }),
        }
    }

    /// A solution that was found, if it is not this one.
    pub fn other_than(self, known: Option<&Grid>) -> Option<Grid> {
        [self.first, self.second].into_iter().flatten().find(|grid| Some(grid) != known)
    }

    /// Whether this finished run rules out what the other one found.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let other_grid = self.count == 1 && other.count == 1 && self.first != other.first;
        self.complete && (other.count > self.count || other_grid)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} found ", self.by)?;
        let bound = if self.complete { "exactly" } else { "at least" };
        match self.count {
            0 => return f.write_str("no solution"),
            1 => write!(f, "{bound} one solution")?,
            count => write!(f, "{bound} {count} solutions")?,
        }
        [&self.first, &self.second]
            .into_iter()
            .flatten()
            .try_for_each(|grid| write!(f, " ({grid})"))
    }
}
