//! Time limits and cancellation, and the one way to say that work stopped short of an answer.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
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
    /// An external solver crashed or printed no answer, or there is some other reason in the text.
    #[error("{0}")]
    NoAnswer(String),
    /// [`Cancel::cancel`] was called.
    #[error("the work was cancelled")]
    Cancelled,
    /// The backtracker would need too much memory for the rules.
    #[error(
        "the rules are too large for the backtracker: its checks would name more than \
         {MOST_CHECKED_CELLS} cells; fewer outside clues and long lines, or more givens, make them smaller"
    )]
    TooManyChecks,
}

/// A few hundred megabytes of checks.
pub(crate) const MOST_CHECKED_CELLS: usize = 10_000_000;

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

    /// Whether the switch has been thrown.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// When work must stop: at some moment, on cancellation, or never.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deadline {
    end: Option<Instant>,
    cancels: Vec<Cancel>,
    /// The nanoseconds that were not charged, shared with every clone.
    paused: Option<Arc<AtomicU64>>,
}

impl Deadline {
    pub const NEVER: &Self = &Self { end: None, cancels: Vec::new(), paused: None };

    pub fn new(timeout: Option<Duration>, cancel: Option<&Cancel>) -> Self {
        let end = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self {
            end,
            cancels: cancel.into_iter().cloned().collect(),
            paused: end.map(|_| Arc::default()),
        }
    }

    /// This deadline, or `timeout` from now if that comes sooner.
    pub fn or_after(&self, timeout: Duration) -> Self {
        let end = self.end().into_iter().chain(Instant::now().checked_add(timeout)).min();
        Self { end, paused: None, ..self.clone() }
    }

    /// This deadline, or when `cancel` is cancelled if that comes sooner.
    pub fn or_when(&self, cancel: &Cancel) -> Self {
        let mut sooner = self.clone();
        sooner.cancels.push(cancel.clone());
        sooner
    }

    fn end(&self) -> Option<Instant> {
        let paused = self.paused.as_ref().map_or(0, |paused| paused.load(Ordering::Relaxed));
        self.end?.checked_add(Duration::from_nanos(paused))
    }

    pub fn left(&self) -> Option<Duration> {
        Some(self.end()?.saturating_duration_since(Instant::now()))
    }

    /// Stops the clock while `wait` runs.
    #[cfg(feature = "cli")]
    pub fn pause_for(&self, wait: impl FnOnce()) {
        let start = Instant::now();
        wait();
        if let Some(paused) = &self.paused {
            paused.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        }
    }

    /// A reader or writer that fails once the deadline has passed.
    pub fn guard<T>(&self, stream: T) -> Guarded<T> {
        Guarded { stream, deadline: self.clone() }
    }

    pub fn can_pass(&self) -> bool {
        self.end.is_some() || !self.cancels.is_empty()
    }

    /// Fails once the deadline has passed, and from then on.
    pub fn check(&self) -> Result<(), GaveUp> {
        if self.cancels.iter().any(Cancel::is_cancelled) {
            Err(GaveUp::Cancelled)
        } else if self.end().is_some_and(|end| Instant::now() >= end) {
            Err(GaveUp::TimedOut)
        } else {
            Ok(())
        }
    }

    /// For a loop of quick steps, counted from 0: reads the clock only once in a while.
    pub fn check_at(&self, step: usize) -> Result<(), GaveUp> {
        const PERIOD: usize = 32;
        if step % PERIOD == PERIOD - 1 { self.check() } else { Ok(()) }
    }

    pub fn has_passed(&self) -> bool {
        self.check().is_err()
    }
}

pub(crate) struct Guarded<T> {
    stream: T,
    deadline: Deadline,
}

impl<T: Read> Read for Guarded<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.deadline.check().map_err(io::Error::other)?;
        self.stream.read(buffer)
    }
}

impl<T: Write> Write for Guarded<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.deadline.check().map_err(io::Error::other)?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
