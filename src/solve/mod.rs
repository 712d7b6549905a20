//! Runs the engines, verifies, cross-checks, and gives the verdict.

mod answer;
mod engine;
mod estimate;
mod listing;
mod local_search;
mod options;
mod proof;
mod race;
mod run;
mod sat_engine;
mod scout;
mod strategy;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use answer::Faults;
pub use answer::{Agreement, Answer, Count, DecidedBy, Evidence, SolveError, Stats, Verdict};
pub(crate) use engine::{Backtracker, Lister};
pub(crate) use estimate::{Estimate, estimate};
pub use options::{CrossCheck, Engine, SolveOptions};
pub(crate) use sat_engine::SatEngine;
pub(crate) use tally::Tally;

use self::run::Outcome;
use self::strategy::decide;
use crate::puzzle::{Grid, Puzzle};
use crate::stop::Deadline;

/// Solves a puzzle and, unless the options say `first`, tells whether the solution is unique.
///
/// # Errors
/// When no answer can be trusted or the work cannot start. Giving up is [`Verdict::Unknown`].
pub fn solve(puzzle: &Puzzle, options: &SolveOptions) -> Result<Answer, SolveError> {
    solve_until(puzzle, options, &options.deadline())
}

/// As [`solve`], for a step of longer work, whose deadline stands in for the options' own.
pub(crate) fn solve_until(
    puzzle: &Puzzle,
    options: &SolveOptions,
    deadline: &Deadline,
) -> Result<Answer, SolveError> {
    let limit = if options.first { 1 } else { 2 };
    let (Outcome { tally, cross_check, evidence, stats }, decided_by) =
        decide(puzzle, options, deadline, limit, |_| ())?;
    let verdict = match (tally.gave_up, tally.first, tally.second) {
        (Some(why), first, _) => Verdict::Unknown(why, first),
        (_, Some(first), Some(second)) => Verdict::Multiple(first, second),
        (_, Some(first), None) if options.first => Verdict::Solved(first),
        (_, Some(first), None) => Verdict::Unique(first),
        (_, None, _) => Verdict::Unsolvable,
    };
    Ok(Answer { verdict, decided_by, evidence, cross_check, stats })
}

/// Counts solutions up to `limit`, and shows each to `each` as soon as it is verified.
///
/// # Errors
/// As for [`solve`].
pub fn count(
    puzzle: &Puzzle,
    options: &SolveOptions,
    limit: Option<u64>,
    each: impl FnMut(&Grid),
) -> Result<Count, SolveError> {
    count_until(puzzle, options, &options.deadline(), limit, each)
}

/// As [`count`], for a caller that holds the deadline.
pub(crate) fn count_until(
    puzzle: &Puzzle,
    options: &SolveOptions,
    deadline: &Deadline,
    limit: Option<u64>,
    mut each: impl FnMut(&Grid),
) -> Result<Count, SolveError> {
    let (limit, mut seen) = (limit.unwrap_or(u64::MAX), 0);
    // Looking for one more tells a puzzle with exactly `limit` solutions from one with more.
    let (Outcome { tally, cross_check, evidence, stats }, decided_by) =
        decide(puzzle, options, deadline, limit.saturating_add(1), |grid| {
            seen += 1;
            if seen <= limit {
                each(grid);
            }
        })?;
    let Tally { complete, gave_up, .. } = tally;
    Ok(Count {
        count: tally.count.min(limit),
        complete,
        gave_up,
        decided_by,
        evidence,
        cross_check,
        stats,
    })
}
