//! `verify`.

use super::failure::Failure;
use super::options::Options;
use super::report::{Exit, Messages, Report};
use crate::analyze::{Marking, mark};
use crate::formats::Entry;
use crate::puzzle::Grid;
use crate::read::Attempt;
use crate::render::record::VerificationRecord;

/// Marks someone's answer, with partial credit.
///
/// # Errors
/// If the puzzle does not pass the gate, the answer has no grid, or the work is stopped.
pub fn verify<'a>(
    entry: &'a Entry,
    attempt: &Attempt,
    options: &Options<'_>,
) -> Result<Report<'a, Marking>, Failure> {
    verify_with(entry, attempt, options, |_| true)
}

/// The same, for a caller that does not show the credit of every grid, which takes a search.
pub(crate) fn verify_with<'a>(
    entry: &'a Entry,
    attempt: &Attempt,
    options: &Options<'_>,
    wants_credit: impl FnOnce(&Grid) -> bool,
) -> Result<Report<'a, Marking>, Failure> {
    let (puzzle, started) = (&entry.puzzle, options.start());
    options.confirm(entry)?;
    let grid = attempt.grid(puzzle).map_err(|error| Failure::UnreadableAnswer(error.into()))?;
    let marked = if wants_credit(&grid) { mark } else { Marking::without_credit };
    let marking = marked(puzzle, &grid, &started.solving())?;
    let outcome =
        if marking.violations.is_empty() { ("correct", Exit::Done) } else { ("wrong", Exit::No) };
    Ok(Messages::default().report(puzzle, marking, outcome))
}

impl Report<'_, Marking> {
    /// What `verify` prints.
    pub fn record(&self) -> VerificationRecord {
        VerificationRecord::from(&self.found)
    }
}
