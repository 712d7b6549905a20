//! Two searches for the same puzzle, of which the first to finish answers. How long a search takes
//! is largely luck, so the quicker of two is well ahead of one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use super::answer::{SolveError, Stats};
use super::engine::Enumerator;
use super::plan::{SecondSearch, most_held};
use crate::backtrack::{Budget, Found};
use crate::puzzle::{Grid, Puzzle};
use crate::schedule::{SpareCores, TimeShare};
use crate::stop::{Cancel, GaveUp};

pub(super) struct Race<'a> {
    engines: [&'a dyn Enumerator; 2],
    /// When the second engine runs.
    start: SecondSearch,
    cores: &'a SpareCores,
    /// How many solutions end a search.
    limit: u64,
    second_won: AtomicBool,
}

/// A search whose grids are held back until it is known to have won.
struct EngineRun {
    grids: Vec<Grid>,
    stats: Stats,
    result: Result<(), SolveError>,
}

impl<'a> Race<'a> {
    pub fn new(
        engines: [&'a dyn Enumerator; 2],
        start: SecondSearch,
        cores: &'a SpareCores,
        limit: u64,
    ) -> Self {
        Self { engines, start, cores, limit, second_won: AtomicBool::new(false) }
    }

    pub fn second_won(&self) -> bool {
        self.second_won.load(Ordering::Relaxed)
    }

    /// A search with too many grids to hold back wins: it stops the other, and reports them.
    fn run_first(
        &self,
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
        stop_other: &Cancel,
        found: Found<'_>,
    ) -> (EngineRun, bool) {
        let (mut grids, mut stats, mut count) = (Vec::new(), Stats::default(), 0);
        let result = self.engines[0].list(puzzle, budget, &mut stats, &mut |grid| {
            grids.push(grid);
            count += 1;
            if count > most_held(puzzle) {
                stop_other.cancel();
                grids.drain(..).try_for_each(&mut *found)?;
            }
            if count < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        (EngineRun { grids, stats, result }, count > most_held(puzzle))
    }

    /// `None` if it leaves the puzzle to the first engine.
    fn run_second(&self, puzzle: &Puzzle, budget: &mut Budget<'_>) -> Option<EngineRun> {
        budget.pause().ok()?;
        let (mut grids, mut stats) = (Vec::new(), Stats::default());
        let most = self.limit.min(most_held(puzzle));
        let result = self.engines[1].list(puzzle, budget, &mut stats, &mut |grid| {
            grids.push(grid);
            if (grids.len() as u64) < most {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let is_cut_short = grids.len() as u64 == most && most < self.limit;
        let gave_up = matches!(result, Err(SolveError::GaveUp(_) | SolveError::TooLarge(_)));
        (!is_cut_short && !gave_up).then_some(EngineRun { grids, stats, result })
    }
}

impl Enumerator for Race<'_> {
    fn name(&self) -> &'static str {
        self.engines[usize::from(self.second_won())].name()
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<(), SolveError> {
        let (delay, core) = match self.start {
            SecondSearch::After(delay) => (Some(delay), None),
            SecondSearch::AtOnce => (None, self.cores.take()),
        };
        let shares = (delay.is_none() && core.is_none()).then(TimeShare::pair);
        let [first_share, second_share] = shares.map_or([None, None], |pair| pair.map(Some));
        let (stop_first, stop_second) = (&Cancel::new(), &Cancel::new());
        let deadlines = [stop_first, stop_second].map(|stop| budget.deadline.or_when(stop));
        let mut first_budget = Budget::until(&deadlines[0]).in_turns(first_share);
        let mut second_budget = Budget::until(&deadlines[1]).in_turns(second_share);
        let winner = thread::scope(|scope| {
            let (is_needed, timer) = mpsc::channel::<()>();
            // If no thread can be had, the first engine searches alone.
            let second = thread::Builder::new().spawn_scoped(scope, move || {
                let _core = match delay.map(|delay| timer.recv_timeout(delay)) {
                    None => core,
                    Some(Err(RecvTimeoutError::Timeout)) => Some(self.cores.take()?),
                    Some(_) => return None,
                };
                self.run_second(puzzle, &mut second_budget).inspect(|_| stop_first.cancel())
            });
            let (first, has_reported) =
                self.run_first(puzzle, &mut first_budget, stop_second, found);
            if !matches!(first.result, Err(SolveError::GaveUp(GaveUp::TooManyChecks))) {
                stop_second.cancel();
                drop(is_needed);
            }
            drop(first_budget);
            let second = second.ok().and_then(|second| {
                second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            let second = second
                .filter(|_| !has_reported && matches!(first.result, Err(SolveError::GaveUp(_))));
            self.second_won.store(second.is_some(), Ordering::Relaxed);
            second.unwrap_or(first)
        });
        *stats += winner.stats;
        _ = winner.grids.into_iter().try_for_each(found);
        winner.result
    }
}
