//! What every command runs under.

use std::time::{Duration, Instant};

use crate::analyze::AnalysisOptions;
use crate::formats::Entry;
use crate::gate::{ConfirmError, confirm, confirm_rules};
use crate::solve::{Answer, SolveOptions};

type Progress<'a> = &'a (dyn Fn(&str, usize) + Sync);

/// The options that all commands share.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// How to solve. Its time limit and its [`Cancel`](crate::Cancel) hold for the whole command.
    pub solving: SolveOptions,
    /// Skip the gate, and answer for the puzzle as it was read.
    pub as_read: bool,
    /// As in [`AnalysisOptions`].
    pub progress: Option<Progress<'a>>,
}

impl From<SolveOptions> for Options<'_> {
    fn from(solving: SolveOptions) -> Self {
        Self { solving, ..Self::default() }
    }
}

type Confirmed = Result<Option<Answer>, ConfirmError>;

impl<'a> Options<'a> {
    /// The gate for a result that depends only on the solutions.
    pub(crate) fn confirm(&self, entry: &Entry) -> Confirmed {
        if self.as_read { Ok(None) } else { confirm(entry, &self.solving) }
    }

    /// The gate for a result that depends on every rule.
    pub(crate) fn confirm_rules(&self, entry: &Entry) -> Confirmed {
        if self.as_read { Ok(None) } else { confirm_rules(entry, &self.solving) }
    }

    /// Starts the time limit.
    pub(super) fn start(&self) -> Started<'_, 'a> {
        Started { options: self, start: self.solving.timeout.map(|_| Instant::now()) }
    }
}

/// Gives each step of a command what is left of its time.
pub(super) struct Started<'b, 'a> {
    options: &'b Options<'a>,
    start: Option<Instant>,
}

impl<'a> Started<'_, 'a> {
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.options.solving.timeout?.saturating_sub(self.start?.elapsed()))
    }

    pub fn solving(&self) -> SolveOptions {
        SolveOptions { timeout: self.time_left(), ..self.options.solving.clone() }
    }

    /// For a question on the side, which the quickest defaults may answer.
    pub fn for_one_solution(&self) -> SolveOptions {
        let cancel = self.options.solving.cancel.clone();
        SolveOptions { first: true, cancel, ..SolveOptions::within(self.time_left()) }
    }

    pub fn analysis(&self) -> AnalysisOptions<'a> {
        let SolveOptions { solver, cancel, timeout, .. } = self.solving();
        AnalysisOptions { solver, timeout, cancel, progress: self.options.progress }
    }
}
