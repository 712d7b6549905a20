//! What several commands say about a puzzle that has no solution, several, or needless givens.

use super::job::Job;
use super::report::{Exit, Outcome};
use crate::logic::LogicError;
use crate::puzzle::{cage_faults, clashes};
use crate::solve::Faults;
use crate::{Entry, Minimized, SolveOptions, solve};

/// Names any clashing givens, and any slip in a killer's cages.
pub(super) fn report_unsolvable(job: &mut Job<'_>, entry: &Entry, options: &SolveOptions) {
    let puzzle = &entry.puzzle;
    match &[cage_faults(puzzle), clashes(puzzle, puzzle.givens())].concat()[..] {
        [] => job.say("warning", "no solution"),
        faults => job.say("warning", format_args!("no solution: {}", Faults(faults))),
    }
    suggest_other_boxes(job, entry, options);
}

/// For a puzzle with no solution, tries the boxes the other way round if they were assumed.
pub(super) fn suggest_other_boxes(job: &mut Job<'_>, entry: &Entry, options: &SolveOptions) {
    let puzzle = &entry.puzzle;
    if entry.boxes_assumed {
        let (assumed, turned) = (puzzle.shape(), puzzle.shape().turned());
        let other = puzzle.with_givens(puzzle.givens().reshaped(turned));
        let options = SolveOptions {
            first: true,
            timeout: job.time_left(options.timeout),
            ..SolveOptions::default()
        };
        if solve(&other, &options).is_ok_and(|answer| answer.verdict.solution().is_some()) {
            job.say(
                "note",
                format_args!(
                    "that is with boxes of {assumed}; with --box {turned} it has a solution"
                ),
            );
        }
    }
}

/// Answers that there is no hint or grade, which is `what` was asked for.
pub(super) fn report_no_steps(job: &mut Job<'_>, error: LogicError, what: &str) {
    let status = match error {
        LogicError::Solve(error) => return job.fail_to_solve(error),
        LogicError::HasUnknowns(_) => {
            return job.fail(
                Exit::BadInput,
                format_args!(
                    "{error}, and so no {what}; `sudoku-sat candidates` shows what is settled"
                ),
            );
        }
        LogicError::Unsolvable => "unsolvable",
        LogicError::Multiple => "multiple",
    };
    job.refuse(status, &format!("{error}, and so no {what}"));
    job.hint("hint: give the puzzle as it was printed, without digits of your own; `sudoku-sat explain` shows what is amiss");
}

/// The `word`, unless time ran out while givens were being dropped.
pub(super) fn minimized_outcome(
    job: &mut Job<'_>,
    found: &Minimized,
    word: &'static str,
) -> Outcome {
    match found.complete {
        true => (word, Exit::Done),
        false => job.cut_short("the puzzle has one solution, but may not be minimal"),
    }
}
