//! `solve` and `count`: from a list of solutions to a verdict or a number.

use super::answer::{Answer, Count, SolveError, Verdict};
use super::options::SolveOptions;
use super::plan::Task;
use super::run::{Outcome, run};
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
    let Outcome { found, decided_by, cross_check, evidence, stats } =
        run(Task::Answer, puzzle, options, deadline, limit, |_| ())?;
    let verdict = match (found.gave_up, found.first, found.second) {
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
    let Outcome { found, decided_by, cross_check, evidence, stats } =
        run(Task::Answer, puzzle, options, deadline, limit.saturating_add(1), |grid| {
            seen += 1;
            if seen <= limit {
                each(grid);
            }
        })?;

    Ok(Count {
        count: found.count.min(limit),
        complete: found.complete,
        gave_up: found.gave_up,
        decided_by,
        evidence,
        cross_check,
        stats,
    })
}
