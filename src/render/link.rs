//! The solution that goes into a link.

use std::time::Duration;

use crate::formats::Unconfirmed;
use crate::puzzle::{Grid, Puzzle};
use crate::solve::{SolveOptions, Verdict, solve};

/// How long the solution of a link is looked for, unless the caller has a limit.
const USUAL_TIME: Duration = Duration::from_secs(20);

/// The solution that SudokuPad can check a player's digits against, or why there is none.
pub(crate) fn solution_to_publish(
    puzzle: &Puzzle,
    unconfirmed: Unconfirmed<'_>,
    timeout: Option<Duration>,
) -> Result<Grid, String> {
    if !unconfirmed.unread.is_empty() {
        return unconfirmed.stored_solution.cloned().ok_or("some of its rules are unread".into());
    }
    let options = SolveOptions::within(timeout.or(Some(USUAL_TIME)));
    match solve(puzzle, &options).map_err(|error| error.to_string())?.verdict {
        Verdict::Unique(grid)
            if unconfirmed.stored_solution.is_none_or(|it| it.as_bytes() == grid.as_bytes()) =>
        {
            Ok(grid)
        }
        Verdict::Unique(_) => Err("it is not the one that was stored with the puzzle".into()),
        Verdict::Unsolvable => Err("the puzzle has none".into()),
        Verdict::Unknown(why, _) => Err(format!("the search gave up: {why}")),
        _ => Err("the puzzle has more than one".into()),
    }
}
