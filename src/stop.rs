//! Time limits and cancellation, and the one way to say that work stopped short of an answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Why work stopped short of an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// The timeout passed.
    #[error("the time limit ran out")]
    TimedOut,
    /// A budget of search steps was spent.
    #[error("the search budget ran out")]
    OutOfBudget,
    /// An external solver crashed or printed no answer.
    #[error("{0}")]
    NoAnswer(String),
    /// [`Cancel::cancel`] was called.
    #[error("the work was cancelled")]
    Cancelled,
}

/// Stops work from another thread. Clones share one switch, which cannot be switched back.
///
/// ```
/// use sudoku_sat::{Cancel, GaveUp, Grid, Puzzle, Shape, SolveOptions, count};
///
/// let cancel = Cancel::new();
/// let mut options = SolveOptions::default();
/// options.cancel = Some(cancel.clone());
/// let empty = Puzzle::new(Grid::empty(Shape::CLASSIC));
/// let counting = std::thread::spawn(move || count(&empty, &options, None, |_| ()));
///
/// cancel.cancel();
/// assert_eq!(counting.join().unwrap()?.gave_up, Some(GaveUp::Cancelled));
/// # Ok::<(), sudoku_sat::SolveError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes all work that was given this switch end soon, with [`GaveUp::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// When work must stop: at some moment, on cancellation, or never.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deadline {
    end: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Deadline {
    pub const NEVER: &Self = &Self { end: None, cancel: None };

    pub fn new(timeout: Option<Duration>, cancel: Option<&Cancel>) -> Self {
        let end = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { end, cancel: cancel.cloned() }
    }

    /// This deadline, or `timeout` from now if that comes sooner.
    pub fn or_after(&self, timeout: Duration) -> Self {
        let end = self.end.into_iter().chain(Instant::now().checked_add(timeout)).min();
        Self { end, cancel: self.cancel.clone() }
    }

    pub fn can_pass(&self) -> bool {
        self.end.is_some() || self.cancel.is_some()
    }

    /// Fails once the deadline has passed, and from then on.
    pub fn check(&self) -> Result<(), GaveUp> {
        if self.cancel.as_ref().is_some_and(|cancel| cancel.0.load(Ordering::Relaxed)) {
            Err(GaveUp::Cancelled)
        } else if self.end.is_some_and(|end| Instant::now() >= end) {
            Err(GaveUp::TimedOut)
        } else {
            Ok(())
        }
    }

    pub fn has_passed(&self) -> bool {
        self.check().is_err()
    }
}
