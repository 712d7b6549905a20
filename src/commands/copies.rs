//! `canonicalize` and `shuffle`.

use super::failure::Failure;
use super::options::Options;
use super::report::{Exit, Messages, Report};
use crate::equivalence::{self, Transformation};
use crate::formats::Entry;
use crate::puzzle::{Grid, Puzzle};
use crate::render::record::CopyRecord;
use crate::seed::Seed;

/// An equivalent puzzle.
#[derive(Debug)]
#[non_exhaustive]
pub struct Transformed {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The solution that came with the original, changed in the same way.
    pub solution: Option<Grid>,
}

/// Finds the least equivalent puzzle.
///
/// # Errors
/// If the puzzle does not pass the gate, or has no canonical form.
pub fn canonicalize<'a>(
    entry: &'a Entry,
    options: &Options<'_>,
) -> Result<Report<'a, Transformed>, Failure> {
    options.confirm_rules(entry)?;
    let change = equivalence::canonicalize(&entry.puzzle).map_err(Failure::invalid)?;
    Ok(changed(entry, &change, "canonical"))
}

/// Makes a random equivalent puzzle.
///
/// # Errors
/// If the puzzle does not pass the gate, or its rules cannot be shuffled.
pub fn shuffle<'a>(
    entry: &'a Entry,
    seed: Seed,
    options: &Options<'_>,
) -> Result<Report<'a, Transformed>, Failure> {
    options.confirm_rules(entry)?;
    let change = equivalence::shuffle(&entry.puzzle, seed).map_err(Failure::invalid)?;
    Ok(changed(entry, &change, "shuffled"))
}

fn changed<'a>(
    entry: &'a Entry,
    change: &Transformation,
    word: &'static str,
) -> Report<'a, Transformed> {
    let solution = entry.stated_solution.as_ref().and_then(|grid| change.apply_to_grid(grid));
    let found = Transformed { puzzle: change.apply(&entry.puzzle), solution };
    Messages::default().report(&entry.puzzle, found, (word, Exit::Done))
}

impl Report<'_, Transformed> {
    /// What `canonicalize` and `shuffle` print.
    pub fn record(&self) -> CopyRecord<'_> {
        CopyRecord::new(&self.found.puzzle, self.found.solution.as_ref())
    }
}
