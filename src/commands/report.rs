//! What a command has found, and what it has to say about that.

use std::fmt;

use crate::formats::Override;
use crate::puzzle::Puzzle;

/// The program's exit codes. In a batch the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Exit {
    /// There is a result.
    #[default]
    Done = 0,
    /// There is no solution, or a grid is wrong.
    No = 1,
    /// The input cannot be read, was only partly read, or is too large.
    BadInput = 2,
    /// Time or some other budget ran out.
    GaveUp = 3,
    /// The engines disagree, or a solver's answer is wrong.
    Untrustworthy = 4,
    /// The work was cancelled.
    Interrupted = 130,
}

/// A word that sums up a result, such as `unique`, and its exit code.
pub type Outcome = (&'static str, Exit);

/// How much a [`Message`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The result is missing, or is not all that was asked for.
    Error,
    /// The puzzle is probably not as it was meant.
    Warning,
    /// It may help to know.
    Note,
}

impl Severity {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["error", "warning", "note"][self as usize]
    }
}

/// What a record alone does not show. It displays as `warning: …`.
#[derive(Clone, Debug)]
pub struct Message {
    /// How much it matters.
    pub severity: Severity,
    /// It may quote the input: escape it before showing it.
    pub text: String,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program has flags"))]
    pub(crate) option: Option<Override>,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.severity.name(), self.text)
    }
}

/// A command's result for one puzzle. Its `record` method gives what a [`Writer`](crate::Writer) prints.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report<'a, T> {
    /// The puzzle that was asked about.
    pub puzzle: &'a Puzzle,
    /// The result itself.
    pub found: T,
    /// The same in a word.
    pub outcome: Outcome,
    /// What the program prints on standard error.
    pub messages: Vec<Message>,
}

/// A report's messages, while the work goes on.
#[derive(Default)]
pub(super) struct Messages(pub Vec<Message>);

impl Messages {
    pub fn say(&mut self, severity: Severity, text: impl ToString) {
        self.0.push(Message { severity, text: text.to_string(), option: None });
    }

    /// The outcome of work that has a result, though a limit stopped it. `caveat` says what that lacks.
    pub fn cut_short(&mut self, caveat: &str) -> Outcome {
        let why = "stopped early by the time limit or a size limit";
        self.say(Severity::Warning, format_args!("{why}; {caveat}"));
        ("cut short", Exit::GaveUp)
    }

    pub fn report<T>(self, puzzle: &Puzzle, found: T, outcome: Outcome) -> Report<'_, T> {
        Report { puzzle, found, outcome, messages: self.0 }
    }
}
