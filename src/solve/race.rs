//! Two searches on two threads. The time that a search takes is largely luck, so the quicker of
//! two is well ahead of one.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::answer::{SolveError, Stats};
use super::engine::Lister;
use crate::backtrack::{Budget, Found};
use crate::puzzle::{Grid, Puzzle};
use crate::stop::{Cancel, Deadline};

pub(super) struct Race<'a> {
    pub usual: &'a dyn Lister,
    pub other: &'a dyn Lister,
    /// Whatever takes less than this gives the same grids as on one thread.
    pub head_start: Duration,
    /// How many solutions end the race.
    pub limit: u64,
}

struct Finish {
    grids: Vec<Grid>,
    stats: Stats,
    result: Result<(), SolveError>,
}

impl Race<'_> {
    fn run(&self, engine: &dyn Lister, puzzle: &Puzzle, deadline: &Deadline) -> Finish {
        let (mut grids, mut stats) = (Vec::new(), Stats::default());
        let result = engine.list(puzzle, &mut Budget::until(deadline), &mut stats, &mut |grid| {
            grids.push(grid);
            if (grids.len() as u64) < self.limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        Finish { grids, stats, result }
    }
}

impl Lister for Race<'_> {
    fn name(&self) -> &'static str {
        self.usual.name()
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
                let is_long =
                    watched.recv_timeout(self.head_start) == Err(RecvTimeoutError::Timeout);
                let finish = is_long.then(|| self.run(self.other, puzzle, deadline));
                finish.filter(|finish| finish.result.is_ok()).inspect(|_| over.cancel())
            });
            let usual = self.run(self.usual, puzzle, deadline);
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
