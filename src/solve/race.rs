//! Two searches on two threads. The time that a search takes is largely luck, so the quicker of
//! two is well ahead of one.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::answer::{SolveError, Stats};
use super::engine::Enumerator;
use crate::backtrack::{Budget, Found};
use crate::puzzle::{Grid, Puzzle};
use crate::stop::{Cancel, Deadline};

pub(super) struct Portfolio<'a> {
    /// The usual one, and the one for the second thread.
    pub engines: [&'a dyn Enumerator; 2],
    /// Whatever takes less than this gives the same grids as on one thread.
    pub delay: Duration,
    /// How many solutions end both searches.
    pub limit: u64,
}

struct SearchResult {
    grids: Vec<Grid>,
    stats: Stats,
    result: Result<(), SolveError>,
}

impl Portfolio<'_> {
    fn run(&self, engine: &dyn Enumerator, puzzle: &Puzzle, deadline: &Deadline) -> SearchResult {
        let (mut grids, mut stats) = (Vec::new(), Stats::default());
        let result = engine.list(puzzle, &mut Budget::until(deadline), &mut stats, &mut |grid| {
            grids.push(grid);
            if (grids.len() as u64) < self.limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        SearchResult { grids, stats, result }
    }
}

impl Enumerator for Portfolio<'_> {
    fn name(&self) -> &'static str {
        self.engines[0].name()
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<(), SolveError> {
        let over = &Cancel::new();
        let deadline = &budget.deadline.or_when(over);
        let winner = thread::scope(|scope| {
            let (running, watched) = mpsc::channel::<()>();
            let second = thread::Builder::new().spawn_scoped(scope, move || {
                let is_long = watched.recv_timeout(self.delay) == Err(RecvTimeoutError::Timeout);
                let search = is_long.then(|| self.run(self.engines[1], puzzle, deadline));
                search.filter(|search| search.result.is_ok()).inspect(|_| over.cancel())
            });
            let usual = self.run(self.engines[0], puzzle, deadline);
            over.cancel();
            drop(running);
            let joined = second.ok().and_then(|second| {
                second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            let was_stopped = matches!(usual.result, Err(SolveError::GaveUp(_)));
            joined.filter(|_| was_stopped).unwrap_or(usual)
        });
        *stats += winner.stats;
        _ = winner.grids.into_iter().try_for_each(found);
        winner.result
    }
}
