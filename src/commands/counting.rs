//! `count`, exactly or by estimate.

use super::failure::Failure;
use super::options::{Options, Started};
use super::report::{Exit, Messages, Outcome, Report, Severity};
use crate::formats::Entry;
use crate::puzzle::Grid;
use crate::render::record::{CountRecord, EstimateRecord};
use crate::sat::SatSolver;
use crate::seed::Seed;
use crate::solve::{Count, Estimate, count_until, estimate as estimate_count};
use crate::stop::{Deadline, GaveUp};

/// Counts solutions up to `limit`, and shows each to `each`. The solver that counted comes with the count.
///
/// # Errors
/// As for [`solve`](super::solve()).
pub fn count<'a>(
    entry: &'a Entry,
    limit: Option<u64>,
    options: &Options<'_>,
    mut each: impl FnMut(&Grid),
) -> Result<Report<'a, (Count, SatSolver)>, Failure> {
    count_each(entry, limit, options, &mut |grid, _| each(grid))
}

/// The same, for a caller that stops the clock while it waits to print.
pub(crate) fn count_each<'a>(
    entry: &'a Entry,
    limit: Option<u64>,
    options: &Options<'_>,
    each: &mut dyn FnMut(&Grid, &Deadline),
) -> Result<Report<'a, (Count, SatSolver)>, Failure> {
    let (started, deadline) = (options.start(), options.solving.deadline());
    options.confirm(entry)?;
    let each = |grid: &Grid| each(grid, &deadline);
    let counted = count_until(&entry.puzzle, &options.solving, &deadline, limit, each)?;
    let mut messages = Messages::default();
    let outcome = outcome(&counted, entry, &started, &mut messages);
    Ok(messages.report(&entry.puzzle, (counted, options.solving.solver.clone()), outcome))
}

/// Estimates a count that is too large to list.
///
/// # Errors
/// As for [`solve`](super::solve()), and if the work is stopped.
pub fn estimate<'a>(
    entry: &'a Entry,
    seed: Seed,
    options: &Options<'_>,
) -> Result<Report<'a, Estimate>, Failure> {
    let (started, mut messages) = (options.start(), Messages::default());
    options.confirm(entry)?;
    let found = estimate_count(&entry.puzzle, seed, &started.solving())?;
    if found.exact.is_none() && !found.is_close() {
        let doubt = "the samples differ widely, so the count may well lie above the interval";
        messages.say(Severity::Warning, doubt);
    }
    let exact = found.exact.as_ref().map(|it| outcome(it, entry, &started, &mut messages));
    Ok(messages.report(&entry.puzzle, found, exact.unwrap_or(("estimated", Exit::Done))))
}

fn outcome(
    counted: &Count,
    entry: &Entry,
    started: &Started<'_, '_>,
    messages: &mut Messages,
) -> Outcome {
    match &counted.gave_up {
        Some(GaveUp::Cancelled) => ("interrupted", Exit::Interrupted),
        Some(why) => {
            messages.say(Severity::Error, format_args!("gave up: {why}"));
            ("unknown", Exit::GaveUp)
        }
        None if counted.count == 0 => {
            messages.no_solution(entry, started);
            ("unsolvable", Exit::No)
        }
        None if counted.complete => ("counted", Exit::Done),
        None => ("past the limit", Exit::Done),
    }
}

impl Report<'_, (Count, SatSolver)> {
    /// What `count` prints.
    pub fn record(&self) -> CountRecord<'_> {
        CountRecord::new(&self.found.0, &self.found.1)
    }
}

impl Report<'_, Estimate> {
    /// What `count` prints of an estimate.
    pub fn record(&self) -> EstimateRecord {
        EstimateRecord::from(&self.found)
    }
}
