//! Chooses who decides and who checks, and what a second thread does.

use std::time::Duration;

use super::answer::{DecidedBy, SolveError, Stats};
use super::engine::Backtracker;
use super::options::{CrossCheck, Engine, SolveOptions};
use super::race::Race;
use super::run::{Outcome, Run};
use super::sat_engine::SatEngine;
use super::scout::{Scouted, scout};
use crate::puzzle::{Grid, Puzzle};
use crate::stop::Deadline;

/// A search counts as long after this, and gets a second one beside it if a thread is free.
const LONG_SEARCH: Duration = Duration::from_millis(500);
/// Above this side the backtracker gives up early, and a second search is the better use.
const LARGEST_CHECKED_BESIDE: usize = 16;

/// Lists up to `limit` solutions, with the evidence that the options ask for.
pub(super) fn decide(
    puzzle: &Puzzle,
    options: &SolveOptions,
    deadline: &Deadline,
    limit: u64,
    mut each: impl FnMut(&Grid),
) -> Result<(Outcome, DecidedBy), SolveError> {
    let sat = SatEngine::new(&options.solver, options.encoding);
    let run = Run { engines: [&sat, &Backtracker], puzzle, options, deadline, limit };
    if options.engine == Engine::Backtrack {
        let outcome = Run { engines: [&Backtracker, &sat], ..run }.checked(None, each)?;
        return Ok((outcome, DecidedBy::Backtracker));
    }
    let (side, is_checked) = (puzzle.shape().side(), options.cross_check != CrossCheck::Never);
    // An ordinary 9x9 is done before a thread has started.
    let has_helper = options.two_threads
        && limit <= 2
        && (side > 9 || !puzzle.has_ordinary_rules() || puzzle.has_pencil_marks());
    let outcome = if limit > 2 && options.cross_check == CrossCheck::Auto && sat.has_free_hand() {
        match scout(puzzle, limit, deadline, &mut each)? {
            Scouted::Counted(outcome) => return Ok((outcome, DecidedBy::Backtracker)),
            Scouted::Open(opinion) => run.checked(opinion, each)?,
        }
    } else if has_helper && is_checked && !options.first && side <= LARGEST_CHECKED_BESIDE {
        run.checked_beside(each)?
    } else if has_helper && sat.has_free_hand() {
        let race = Race { usual: &sat, other: &sat.varied(), head_start: LONG_SEARCH, limit };
        Run { engines: [&race, &Backtracker], ..run }.checked(None, each)?
    } else {
        run.checked(None, each)?
    };
    let decided_by = match outcome.stats {
        Stats { is_by_local_search: true, .. } => DecidedBy::LocalSearch,
        Stats { solver_runs: 0, .. } => DecidedBy::Presolve,
        _ => DecidedBy::SatSolver,
    };
    Ok((outcome, decided_by))
}
