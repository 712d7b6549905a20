//! How far a search may go, and where it reports its solutions.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::puzzle::Grid;
use crate::schedule::TimeShare;
use crate::stop::{Deadline, GaveUp};

/// Takes each solution, and says whether to go on.
pub(crate) type Found<'a> = &'a mut dyn FnMut(Grid) -> ControlFlow<()>;

/// When a search must give up, and what it has spent.
#[derive(Clone, Debug)]
pub(crate) struct Budget<'a> {
    pub deadline: &'a Deadline,
    /// For a search that takes turns with another on one core.
    pub time_share: Option<Arc<TimeShare>>,
    allowed: u64,
    guesses: u64,
}

impl<'a> Budget<'a> {
    pub fn of_guesses(allowed: u64, deadline: &'a Deadline) -> Self {
        Self { deadline, time_share: None, allowed, guesses: 0 }
    }

    /// Any number of guesses.
    pub fn until(deadline: &'a Deadline) -> Self {
        Self::of_guesses(u64::MAX, deadline)
    }

    pub fn in_turns(self, time_share: Option<TimeShare>) -> Self {
        Self { time_share: time_share.map(Arc::new), ..self }
    }

    /// The guesses made so far.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    pub fn is_spent(&self) -> bool {
        self.guesses >= self.allowed
    }

    /// Lets the other search have its turn, if that is due, and then looks at the deadline.
    pub fn pause(&self) -> Result<(), GaveUp> {
        self.time_share.iter().for_each(|share| share.wait_for_turn());
        self.deadline.check()
    }

    /// Counts other work as so many guesses, unless it is too late for any.
    pub fn charge(&mut self, guesses: u64) -> Result<(), GaveUp> {
        self.spend(1)?;
        self.guesses += guesses;
        Ok(())
    }

    /// Counts a guess, unless that would be one too many. Reads the clock once in `period`.
    #[inline]
    pub(super) fn spend(&mut self, period: u64) -> Result<(), GaveUp> {
        if self.is_spent() {
            return Err(GaveUp::OutOfBudget);
        }
        if self.guesses.is_multiple_of(period) {
            self.pause()?;
        }
        self.guesses += 1;
        Ok(())
    }
}
