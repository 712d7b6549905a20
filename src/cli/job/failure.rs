//! The ways in which a job ends without a result.

use std::fmt::Display;

use super::Job;
use crate::cli::advice;
use crate::cli::report::{Exit, Interrupted, Outcome};
use crate::commands::{Failure, Options};
use crate::record::FailureRecord;
use crate::{Entry, Format, GaveUp, Grid, Incomplete, SolveError};

impl Job<'_> {
    /// For work on a formula, which depends on every rule. Answers `incomplete` for a puzzle that does not pass.
    pub fn passes_gate(&mut self, entry: &Entry, options: &Options<'_>) -> bool {
        options.confirm_rules(entry).map_err(|error| self.fail_with(error.into())).is_ok()
    }

    pub fn fail_with(&mut self, failure: Failure) {
        match failure {
            Failure::Incomplete(why, as_read) => self.fail_to_confirm(&why, as_read.as_deref()),
            Failure::Solve(error) => self.fail_to_solve(error),
            Failure::UnreadableAnswer(_) => self.fail_to_mark(failure),
            _ => self.refuse(failure.outcome(), &failure.to_string()),
        }
    }

    pub fn fail_to_mark(&mut self, error: impl Display) {
        self.say("error", &error);
        let outcome = ("unreadable", Exit::BadInput);
        self.answer(&FailureRecord::new("invalid", &error.to_string()), outcome);
    }

    /// `as_read` is the one solution of what was read, if that is known.
    fn fail_to_confirm(&mut self, why: &Incomplete, as_read: Option<&Grid>) {
        let as_read = self.subject.info.puzzle.zip(as_read);
        let mut message = advice::incomplete(why);
        if let Some((puzzle, solution)) =
            as_read.filter(|_| ![Format::Grid, Format::Json].contains(&self.format()))
        {
            message +=
                &format!("; the one solution of what was read is {}", puzzle.spell(solution));
        }
        self.say("error", &message);
        let record = FailureRecord::new("incomplete", &message)
            .with_solution_as_read(as_read.map(|(_, grid)| grid));
        self.answer(&record, ("incomplete", Exit::BadInput));
    }

    pub(super) fn no_result(&mut self, status: &'static str, exit: Exit, error: &str) {
        if self.subject.origin.is_none() {
            self.report.totals.read -= 1;
        }
        self.answer(&FailureRecord::new(status, error), (status, exit));
    }

    /// Answers with a status word in place of a result.
    pub fn fail(&mut self, exit: Exit, error: impl Display) {
        let status = if exit == Exit::BadInput { "invalid" } else { "unknown" };
        self.refuse((status, exit), &error.to_string());
    }

    /// The same for a text of several lines, all of them this program's own.
    pub fn fail_at_length(&mut self, exit: Exit, text: &str) {
        let mut lines = text.lines();
        self.say("error", lines.next().unwrap_or_default());
        self.report.messages.extend(lines.map(str::to_owned));
        self.no_result("unknown", exit, text);
    }

    /// Answers with this outcome's word in place of a result.
    pub fn refuse(&mut self, (status, exit): Outcome, why: &str) {
        self.say("error", why);
        self.no_result(status, exit, why);
    }

    pub fn give_up(&mut self, why: &GaveUp) {
        self.fail(Exit::GaveUp, format_args!("gave up: {why}"));
        self.suggest_after(why, &[]);
    }

    /// Says what to try if time ran out: more of it, and those of the `others` that are untried.
    pub fn suggest_after(&mut self, why: &GaveUp, others: &[&str]) {
        if *why == GaveUp::TimedOut {
            let ways =
                ["a longer --timeout"].iter().chain(others).filter(|it| advice::is_untried(it));
            self.hint(&format!("hint: try {}", Vec::from_iter(ways.copied()).join(", or ")));
        }
    }

    pub fn fail_to_solve(&mut self, error: SolveError) {
        match error {
            SolveError::CannotRun(_) => self.abort(error.into()),
            SolveError::GaveUp(why) => self.give_up(&why),
            SolveError::TooLarge(error) => self.fail(Exit::BadInput, advice::too_large(&error)),
            SolveError::Disagreement(_) | SolveError::BadModel(_) => {
                self.fail(Exit::Untrustworthy, error)
            }
        }
    }

    /// Ends the whole run after this answer, as Ctrl-C would have at once.
    pub fn stop(&mut self) {
        self.abort(Interrupted.into());
    }

    /// Ends the whole run, once the puzzles before this one have been answered.
    pub fn abort(&mut self, error: anyhow::Error) {
        self.report.fatal = Some(error);
    }
}
