//! `explain`, `candidates` and `minimize`.

use super::failure::Failure;
use super::options::Options;
use super::report::{Exit, Messages, Outcome, Report};
use crate::analyze::{self, Candidates, Explanation, MinimizeError, Minimized, Symmetry};
use crate::formats::Entry;
use crate::logic::{Rating, minimize_to_rating};
use crate::render::record::{CandidatesRecord, ExplanationRecord, PuzzleRecord};
use crate::seed::Seed;
use crate::solve::Verdict;

/// Says why a puzzle has no solution or several, and how to mend it.
///
/// # Errors
/// If the puzzle does not pass the gate, or the work is stopped before there is a verdict.
pub fn explain<'a>(
    entry: &'a Entry,
    options: &Options<'_>,
) -> Result<Report<'a, Explanation>, Failure> {
    const PARTIAL: &str = "what is shown is right, but a set may have more members than it needs \
        and a list may lack some";
    let (started, mut messages) = (options.start(), Messages::default());
    options.confirm_rules(entry)?;
    let found = analyze::explain(&entry.puzzle, &started.analysis())?;
    let exit = match &found.verdict {
        Verdict::Unknown(why, _) => return Err(Failure::Solve(why.clone().into())),
        Verdict::Unsolvable => {
            messages.try_other_boxes(entry, &started);
            Exit::No
        }
        _ => Exit::Done,
    };
    let outcome =
        if found.complete { (found.verdict.status(), exit) } else { messages.cut_short(PARTIAL) };
    Ok(messages.report(&entry.puzzle, found, outcome))
}

/// Finds the digits that each cell takes in some solution.
///
/// # Errors
/// If the puzzle does not pass the gate, or the work is stopped.
pub fn candidates<'a>(
    entry: &'a Entry,
    options: &Options<'_>,
) -> Result<Report<'a, Candidates>, Failure> {
    let (started, mut messages) = (options.start(), Messages::default());
    options.confirm(entry)?;
    let found = analyze::candidates(&entry.puzzle, &started.analysis())?;
    if !found.is_solvable() {
        messages.no_solution(entry, &started);
    }
    let outcome = (found.status(), if found.is_solvable() { Exit::Done } else { Exit::No });
    Ok(messages.report(&entry.puzzle, found, outcome))
}

/// What [`minimize`] may drop.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MinimizeRequest {
    /// Givens go in groups with this symmetry.
    pub symmetry: Symmetry,
    /// Rules may go too, after the givens.
    pub drop_rules: bool,
    /// Nothing goes that would make the grade higher than this.
    pub max_rating: Option<Rating>,
}

/// Drops givens for as long as the solution stays unique.
///
/// # Errors
/// If the puzzle does not pass the gate, is not unique, or cannot be as requested.
pub fn minimize<'a>(
    entry: &'a Entry,
    MinimizeRequest { symmetry, drop_rules, max_rating }: MinimizeRequest,
    seed: Seed,
    options: &Options<'_>,
) -> Result<Report<'a, Minimized>, Failure> {
    const ONLY_UNIQUE: &str =
        "only a puzzle with exactly one solution can be minimized; `explain` says what is wrong";
    let (puzzle, started, mut messages) = (&entry.puzzle, options.start(), Messages::default());
    options.confirm_rules(entry)?;
    let options = &started.analysis();
    let found = match max_rating {
        Some(highest) => minimize_to_rating(puzzle, symmetry, drop_rules, highest, seed, options),
        None if drop_rules => analyze::minimize_with_rules(puzzle, symmetry, seed, options),
        None => analyze::minimize(puzzle, symmetry, seed, options),
    };
    let found = found.map_err(|error| failure(error, ONLY_UNIQUE))?;
    let outcome = minimized_outcome(&found, "minimal", &mut messages);
    Ok(messages.report(puzzle, found, outcome))
}

pub(super) fn failure(error: MinimizeError, if_not_unique: &str) -> Failure {
    match error {
        MinimizeError::Unsolvable => Failure::Unsolvable(if_not_unique.to_owned()),
        MinimizeError::Multiple => Failure::Multiple(if_not_unique.to_owned()),
        MinimizeError::Asymmetric | MinimizeError::Impossible(_) => Failure::invalid(error),
        MinimizeError::Solve(error) => error.into(),
    }
}

/// The `word`, unless time ran out while givens were being dropped.
pub(super) fn minimized_outcome(
    found: &Minimized,
    word: &'static str,
    messages: &mut Messages,
) -> Outcome {
    match found.complete {
        true => (word, Exit::Done),
        false => messages.cut_short("the puzzle has one solution, but may not be minimal"),
    }
}

impl Report<'_, Explanation> {
    /// What `explain` prints.
    pub fn record(&self) -> ExplanationRecord<'_> {
        ExplanationRecord::new(self.puzzle, &self.found)
    }
}

impl Report<'_, Candidates> {
    /// What `candidates` prints.
    pub fn record(&self) -> CandidatesRecord<'_> {
        (&self.found).into()
    }
}

impl Report<'_, Minimized> {
    /// What `minimize` prints.
    pub fn record(&self) -> PuzzleRecord<'_> {
        (&self.found).into()
    }
}
