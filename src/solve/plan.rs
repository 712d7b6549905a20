//! Who decides, who checks, for how long, and what happens if that runs out. `docs/evidence.md`
//! says the same in words, and `run.rs` carries it out.

use std::time::Duration;

use super::options::{CrossCheck, Engine, SolveOptions};
use crate::puzzle::Puzzle;

/// What is wanted of the engines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Task {
    /// A verdict or a count, with the evidence that the options ask for.
    Answer,
    /// A quick answer from one engine, on the way to a result that is checked in the end.
    Step,
    /// Only the check, of a SAT solver's claim that there is no further solution.
    Claim { by_external_solver: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Sat,
    Backtracker,
}

#[derive(Debug)]
pub(super) struct Plan {
    /// The backtracker goes first, with each of these limits on solutions and on guesses in turn.
    pub first_tries: Vec<(u64, u64)>,
    pub decider: Method,
    /// After this long, a second SAT search with other settings starts on another thread.
    pub second_search_after: Option<Duration>,
    pub check: Option<Check>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Check {
    pub by: Method,
    /// It runs on another thread, beside the search.
    pub is_parallel: bool,
    /// For a verdict that says there is no further solution.
    pub allowance: Allowance,
    /// For a verdict that its grids prove already. `None` skips that check.
    pub allowance_with_grids: Option<Allowance>,
    /// What backs the verdict if the check gives up. It gets [`Allowance::FOR_SAT`].
    pub fallback: Option<Fallback>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fallback {
    /// varisat writes a proof of its own verdict, and its checker follows that.
    Proof,
    /// varisat solves the puzzle, to check an external solver.
    Varisat,
}

/// A check gives up when either of these is used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Allowance {
    /// The backtracker's.
    pub guesses: u64,
    /// A fixed time, plus so many times what the verdict took.
    time: Option<(Duration, u32)>,
}

impl Allowance {
    const UNLIMITED: Self = Self::guesses(u64::MAX);
    pub const FOR_SAT: Self = Self { time: Some((Duration::from_secs(2), 10)), ..Self::UNLIMITED };
    /// Twice the time of the verdict is about what a proof would cost.
    const FOR_BACKTRACKER: Self =
        Self { time: Some((Duration::from_millis(500), 2)), ..Self::UNLIMITED };

    const fn guesses(guesses: u64) -> Self {
        Self { guesses, time: None }
    }

    pub fn time_after(self, verdict_took: Duration) -> Option<Duration> {
        self.time.map(|(fixed, times)| fixed + verdict_took * times)
    }
}

/// The backtracker gets this many more guesses for each solution that it must list.
pub(super) const GUESSES_PER_SOLUTION: u64 = 20;
/// A SAT solver lists this many solutions at once, so only a longer count is worth a first try.
const FEW: u64 = 300;
/// The grids of a first try are held back until it is known who counts. They may have this many cells.
const MOST_HELD_CELLS: u64 = 30_000_000;

impl Plan {
    /// For listing up to `limit` solutions.
    pub fn new(task: Task, puzzle: &Puzzle, options: &SolveOptions, limit: u64) -> Self {
        let (side, cells) = (puzzle.shape().side() as u64, puzzle.shape().cell_count() as u64);
        let is_small_classic = side <= 9 && puzzle.has_ordinary_rules();
        let is_default_sat = options.engine == Engine::Sat
            && options.encoding.is_none()
            && !options.solver.is_external();
        // Few enough to cost little beside the SAT solver's work on the same puzzle.
        let guesses = match side {
            _ if is_small_classic => 1_000_000,
            ..=16 => 5_000,
            _ => side * side / 2,
        };

        let decider =
            if options.engine == Engine::Backtrack { Method::Backtracker } else { Method::Sat };
        let by_backtracker = |allowance: Allowance, fallback| Check {
            by: Method::Backtracker,
            is_parallel: false,
            allowance,
            allowance_with_grids: (side <= 25).then_some(Allowance { guesses, ..allowance }),
            fallback,
        };
        let by_other_engine = |allowance| Check {
            by: if decider == Method::Sat { Method::Backtracker } else { Method::Sat },
            allowance_with_grids: Some(allowance),
            ..by_backtracker(allowance, None)
        };
        let fallback =
            if options.solver.is_external() { Fallback::Varisat } else { Fallback::Proof };
        let mut check = match (task, options.cross_check, decider) {
            (Task::Claim { by_external_solver }, ..) => Some(by_backtracker(
                Allowance::guesses(guesses),
                by_external_solver.then_some(Fallback::Varisat),
            )),
            (Task::Step, ..) | (_, CrossCheck::Never, _) => None,
            (_, CrossCheck::Always, Method::Sat) => {
                Some(Check { fallback: Some(fallback), ..by_other_engine(Allowance::UNLIMITED) })
            }
            (_, CrossCheck::Always, _) => Some(by_other_engine(Allowance::UNLIMITED)),
            (.., Method::Backtracker) => Some(by_other_engine(Allowance::FOR_SAT)),
            _ if is_small_classic => {
                Some(by_backtracker(Allowance::guesses(guesses), Some(fallback)))
            }
            _ => Some(by_backtracker(Allowance::FOR_BACKTRACKER, Some(fallback))),
        };

        let is_long_count = (FEW + 1..=MOST_HELD_CELLS / cells).contains(&limit);
        let first_tries = match task {
            // About as long as varisat would need.
            Task::Step => vec![(limit, 200 + cells)],
            // It lists far faster than a SAT solver, and grids alone back a count at its limit.
            Task::Answer
                if is_long_count && is_default_sat && options.cross_check == CrossCheck::Auto =>
            {
                Vec::from([FEW, limit].map(|limit| (limit, guesses + limit * GUESSES_PER_SOLUTION)))
            }
            _ => Vec::new(),
        };

        // A classic 9x9 is done before a thread has started.
        let has_thread = options.two_threads
            && decider == Method::Sat
            && limit <= 2
            && (!is_small_classic || puzzle.has_pencil_marks());
        // Above 16x16 the backtracker seldom finishes, and a second search is the better use of it.
        let checks_beside = has_thread && check.is_some() && limit == 2 && side <= 16;
        check.iter_mut().for_each(|check| check.is_parallel = checks_beside);
        let second_search_after =
            (has_thread && !checks_beside && is_default_sat).then_some(Duration::from_millis(500));
        Self { first_tries, decider, second_search_after, check }
    }
}
