//! Lets two searches share one core. Neither can be suspended from outside, so each has a thread,
//! and one of them always sleeps.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Long enough for most puzzles to be done in the first, and for the caches to warm up.
const TIME_SLICE: Duration = Duration::from_millis(25);

#[derive(Debug)]
struct Schedule {
    /// Whose turn it is; `None` once either search has ended.
    running: Option<usize>,
    since: Instant,
}

/// One search's share of a core. When it is dropped, the other search has the whole core.
#[derive(Debug)]
pub(crate) struct TimeShare {
    search: usize,
    shared: Arc<(Mutex<Schedule>, Condvar)>,
}

impl TimeShare {
    /// The first has the first turn.
    pub fn pair() -> [Self; 2] {
        let schedule = Schedule { running: Some(0), since: Instant::now() };
        let shared = Arc::new((Mutex::new(schedule), Condvar::new()));
        [0, 1].map(|search| Self { search, shared: shared.clone() })
    }

    /// Hands the core over if this turn is used up, and returns when it may run.
    pub fn wait_for_turn(&self) {
        let ((schedule, changed), other) = (&*self.shared, Some(1 - self.search));
        let mut schedule = schedule.lock().unwrap_or_else(PoisonError::into_inner);
        if schedule.running == Some(self.search) && schedule.since.elapsed() > TIME_SLICE {
            *schedule = Schedule { running: other, since: Instant::now() };
            changed.notify_all();
        }
        drop(changed.wait_while(schedule, |schedule| schedule.running == other));
    }
}

impl Drop for TimeShare {
    fn drop(&mut self) {
        self.shared.0.lock().unwrap_or_else(PoisonError::into_inner).running = None;
        self.shared.1.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn both_searches_get_turns_and_never_run_together() {
        let (running, steps) = (&AtomicUsize::new(0), &[0, 0].map(AtomicUsize::new));
        std::thread::scope(|scope| {
            for share in TimeShare::pair() {
                scope.spawn(move || {
                    loop {
                        share.wait_for_turn();
                        if steps.iter().all(|steps| steps.load(SeqCst) > 30) {
                            break;
                        }
                        assert_eq!(running.fetch_add(1, SeqCst), 0);
                        std::thread::sleep(Duration::from_millis(1));
                        steps[share.search].fetch_add(1, SeqCst);
                        running.fetch_sub(1, SeqCst);
                    }
                });
            }
        });
    }
}
