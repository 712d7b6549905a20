//! Who decides, who checks, for how long, and what happens if that runs out. `docs/evidence.md`
//! says the same in words, and `run/` carries it out.

use std::time::Duration;

use super::options::{CrossCheck, Engine, SolveOptions};
use crate::puzzle::Puzzle;
use crate::stop::Deadline;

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

impl Method {
    /// Who checks its verdicts.
    pub fn other(self) -> Self {
        if self == Self::Sat { Self::Backtracker } else { Self::Sat }
    }
}

#[derive(Debug)]
pub(super) struct Plan {
    /// The backtracker goes first, with each of these limits on solutions and on guesses in turn.
    pub first_tries: Vec<(u64, u64)>,
    pub decider: Method,
    /// A SAT search that races the decider.
    pub second_search: Option<SecondSearch>,
    /// By the engine that did not reach the verdict.
    pub check: Option<Check>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SecondSearch {
    /// On a spare core, or else in turns with the decider.
    AtOnce,
    /// With other settings, and only on a spare core. Whatever takes less than this gives the same
    /// grids as one search alone.
    After(Duration),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Check {
    /// It runs beside the search, if a core is spare.
    pub is_parallel: bool,
    /// For a verdict that says there is no further solution.
    pub allowance: Allowance,
    /// For a verdict that its grids prove already. `None` skips that check.
    pub allowance_with_grids: Option<Allowance>,
    /// What backs the verdict if the check gives up.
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
    /// A proof is one search with no cubes, and may have to do without the linear bound.
    pub const FOR_PROOF: Self =
        Self { time: Some((Duration::from_secs(10), 20)), ..Self::UNLIMITED };
    /// Twice the time of the verdict is about what a proof would cost.
    const FOR_BACKTRACKER: Self =
        Self { time: Some((Duration::from_millis(500), 2)), ..Self::UNLIMITED };

    /// With many variables, the backtracker either finishes about as soon as varisat or far later.
    const FOR_VARIABLES: Self =
        Self { time: Some((Duration::from_millis(20), 1)), ..Self::UNLIMITED };

    const fn guesses(guesses: u64) -> Self {
        Self { guesses, time: None }
    }

    pub fn time_after(self, verdict_took: Duration) -> Option<Duration> {
        self.time.map(|(fixed, times)| fixed + verdict_took * times)
    }

    /// For a check that starts now.
    pub fn deadline(self, whole: &Deadline, verdict_took: Duration) -> Deadline {
        self.time_after(verdict_took).map_or_else(|| whole.clone(), |time| whole.or_after(time))
    }
}

/// The backtracker gets this many more guesses for each solution that it must list.
pub(super) const GUESSES_PER_SOLUTION: u64 = 20;
/// A SAT solver lists this many solutions at once, so only a longer count is worth a first try.
const FEW: u64 = 300;

/// The cells of a 6x6.
const SMALL: u64 = 36;

/// How many grids may be held back until it is known who counts.
pub(super) fn most_held(puzzle: &Puzzle) -> u64 {
    const MOST_CELLS: u64 = 30_000_000;
    (MOST_CELLS / puzzle.shape().cell_count() as u64).min(1 << 17)
}

/// On larger grids, most of which have many solutions, one search finds them sooner than cubes do.
pub(super) const LARGEST_FOR_CUBES: u64 = 16;

/// The hardest classic 9x9 takes a few milliseconds.
pub(super) fn may_be_hard(puzzle: &Puzzle) -> bool {
    puzzle.shape().side() > 9 || !puzzle.has_ordinary_rules() || puzzle.has_pencil_marks()
}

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

        let decider = if options.engine == Engine::Sat { Method::Sat } else { Method::Backtracker };
        let is_race = options.engine == Engine::Race;
        let by_backtracker = |allowance: Allowance, fallback| Check {
            is_parallel: false,
            allowance,
            allowance_with_grids: (side <= 25).then_some(Allowance { guesses, ..allowance }),
            fallback,
        };
        let by_other_engine = |allowance| Check {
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
            _ if is_race => None,
            (.., Method::Backtracker) => Some(by_other_engine(Allowance::FOR_SAT)),
            _ if is_small_classic => {
                Some(by_backtracker(Allowance::guesses(guesses), Some(fallback)))
            }
            _ if cells > SMALL && !puzzle.variables().is_empty() => {
                Some(by_backtracker(Allowance::FOR_VARIABLES, Some(fallback)))
            }
            _ => Some(by_backtracker(Allowance::FOR_BACKTRACKER, Some(fallback))),
        };

        // About as long as varisat would need.
        let quick_try = 200 + cells;
        let first_tries = match task {
            Task::Step => vec![(limit, quick_try)],
            // Easy puzzles are done before a second search has started.
            Task::Answer if is_race && check.is_none() => {
                vec![(limit.min(FEW), if is_small_classic { guesses } else { quick_try })]
            }
            // It lists far faster than a SAT solver, which then only has to rule out other grids.
            Task::Answer
                if limit > FEW && is_default_sat && options.cross_check == CrossCheck::Auto =>
            {
                let guesses = if side <= 9 { guesses.max(50_000) } else { guesses };
                Vec::from(
                    [FEW, limit.min(most_held(puzzle))]
                        .map(|limit| (limit, guesses + limit * GUESSES_PER_SOLUTION)),
                )
            }
            _ => Vec::new(),
        };

        // A classic 9x9 is done before a thread has started.
        let has_thread = options.spare_cores.are_any()
            && decider == Method::Sat
            && limit <= 2
            && may_be_hard(puzzle);
        // Above 16x16 the backtracker seldom finishes, and a second search is the better use of it.
        let checks_beside = has_thread && check.is_some() && limit == 2 && side <= 16;
        check.iter_mut().for_each(|check| check.is_parallel = checks_beside);
        let second_search = match is_race {
            true => Some(SecondSearch::AtOnce),
            false => (has_thread && side > LARGEST_FOR_CUBES && is_default_sat)
                .then_some(SecondSearch::After(Duration::from_millis(500))),
        };
        Self { first_tries, decider, second_search, check }
    }
}
