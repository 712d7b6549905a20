//! The moment at which work must stop.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Self = Self(None);

    pub fn after(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    pub fn is_set(self) -> bool {
        self.0.is_some()
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }

    pub fn remaining(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// This deadline, or `timeout` from now if that comes sooner.
    pub fn or_after(self, timeout: Duration) -> Self {
        Self(self.0.into_iter().chain(Self::after(Some(timeout)).0).min())
    }
}
