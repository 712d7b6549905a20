//! Runs one engine, and verifies and counts the grids that it gives.

use std::cell::LazyCell;
use std::fmt;
use std::ops::ControlFlow;

use super::answer::{SolveError, Stats};
use super::engine::Enumerator;
use crate::backtrack::Budget;
use crate::puzzle::{Grid, Puzzle, Verifier, verify};
use crate::stop::GaveUp;

/// The verified outcome of one engine's run.
#[derive(Debug)]
pub(crate) struct Enumeration {
    /// The engine's name.
    pub(super) by: &'static str,
    pub count: u64,
    pub first: Option<Grid>,
    pub second: Option<Grid>,
    /// Whether there is no further solution.
    pub complete: bool,
    pub gave_up: Option<GaveUp>,
}

impl Enumeration {
    /// Runs an engine until it has given `limit` solutions. `each` sees them once verified.
    pub(super) fn of(
        engine: &dyn Enumerator,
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

    /// For an engine that had no time or budget left to start with.
    pub(super) fn not_started(engine: &dyn Enumerator, why: GaveUp) -> Self {
        Self {
            by: engine.name(),
            count: 0,
            first: None,
            second: None,
            complete: false,
            gave_up: Some(why),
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

impl fmt::Display for Enumeration {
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
