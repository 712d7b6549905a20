//! `hint` and `grade`.

use super::failure::Failure;
use super::options::Options;
use super::report::{Exit, Messages, Report, Severity};
use crate::formats::Entry;
use crate::logic::{self, Grade, Hint, LogicError};
use crate::puzzle::Puzzle;
use crate::render::record::{GradeRecord, HintRecord};

/// Which steps [`hint`] gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Steps {
    /// The easiest next one.
    #[default]
    Next,
    /// Every one to the end.
    All,
    /// Those that hold in every solution, however many there are. Entries are not looked at.
    Draft,
}

impl Steps {
    /// By the program's two switches, of which `draft` wins.
    pub fn new(all: bool, draft: bool) -> Self {
        match (all, draft) {
            (_, true) => Self::Draft,
            (true, _) => Self::All,
            _ => Self::Next,
        }
    }
}

/// Gives steps with their reasons, or names the `entries` that are wrong. [`read_entries`](crate::read_entries) reads those.
///
/// # Errors
/// If the puzzle does not pass the gate, is not unique or has unknowns, or the work is stopped.
pub fn hint<'a>(
    entry: &'a Entry,
    entries: Option<&Puzzle>,
    steps: Steps,
    options: &Options<'_>,
) -> Result<Report<'a, Hint>, Failure> {
    let (puzzle, started, mut messages) = (&entry.puzzle, options.start(), Messages::default());
    options.confirm(entry)?;
    let found = match steps {
        Steps::Draft => logic::draft_hint(puzzle, &started.analysis()),
        _ => logic::hint(puzzle, entries, steps == Steps::All, &started.analysis()),
    };
    let found = found.map_err(|error| no_steps(error, "hint"))?;
    let outcome = match &found.gave_up {
        Some(why) => {
            messages.say(Severity::Error, format_args!("gave up before the end: {why}"));
            ("cut short", Exit::GaveUp)
        }
        None if found.mistakes.is_empty() => ("hinted", Exit::Done),
        None => ("wrong", Exit::No),
    };
    Ok(messages.report(puzzle, found, outcome))
}

/// Rates a puzzle by its hardest step.
///
/// # Errors
/// As for [`hint`].
pub fn grade<'a>(entry: &'a Entry, options: &Options<'_>) -> Result<Report<'a, Grade>, Failure> {
    let started = options.start();
    options.confirm_rules(entry)?;
    let found = logic::grade(&entry.puzzle, &started.analysis());
    let found = found.map_err(|error| no_steps(error, "grade"))?;
    Ok(Messages::default().report(&entry.puzzle, found, (found.rating.level().name(), Exit::Done)))
}

/// `what` was asked for.
fn no_steps(error: LogicError, what: &str) -> Failure {
    let why = format!("{error}, and so no {what}");
    match error {
        LogicError::Solve(error) => error.into(),
        LogicError::HasUnknowns(_) => {
            Failure::Invalid(why + "; `candidates` shows what is settled")
        }
        LogicError::Unsolvable => Failure::Unsolvable(why),
        LogicError::Multiple => Failure::Multiple(why),
    }
}

impl Report<'_, Hint> {
    /// What `hint` prints.
    pub fn record(&self) -> HintRecord<'_> {
        HintRecord::new(self.puzzle, &self.found)
    }
}

impl Report<'_, Grade> {
    /// What `grade` prints.
    pub fn record(&self) -> GradeRecord {
        self.found.into()
    }
}
