//! Joins the fields of one JSON object that each state a part of its puzzle.

use crate::formats::error::Place;
use crate::formats::{Entry, ReadError};
use crate::puzzle::Puzzle;

type Part = Option<Result<Entry, ReadError>>;

/// `variant` is what the field `fpuzzles` holds. It cannot say that a cell has no candidate, and
/// `candidates` cannot tell a given from a lone candidate, so none of the three will do alone.
pub(super) fn join(givens: Part, candidates: Part, variant: Option<Entry>) -> Part {
    let cells = match (givens, candidates) {
        (Some(givens), Some(candidates)) => {
            Some(givens.and_then(|givens| narrow(givens, &candidates?.puzzle)))
        }
        (givens, candidates) => givens.or(candidates),
    };
    match (cells, variant) {
        (Some(cells), Some(variant)) => Some(cells.and_then(|cells| under_rules(cells, variant))),
        (cells, variant) => cells.or(variant.map(Ok)),
    }
}

fn conflict(entry: &Entry, cause: String) -> ReadError {
    Place::start_of(entry.line).error(cause)
}

/// Gives the blanks of `entry` the candidates that they have in `other`.
fn narrow(mut entry: Entry, other: &Puzzle) -> Result<Entry, ReadError> {
    let (own, shape) = (&entry.puzzle, entry.puzzle.shape());
    if !other.shape().counted_from_one().is_like(shape.counted_from_one()) {
        return Err(conflict(&entry, "its fields hold grids of different sizes".to_owned()));
    }
    // Programs list no candidates for a filled cell as often as they list its digit.
    let clash = own.givens().filled().find(|&(cell, given)| {
        let digits = other.candidates(cell);
        !digits.is_empty() && !digits.contains(given)
    });
    if let Some((cell, _)) = clash {
        return Err(conflict(&entry, format!("its fields disagree about the digit in {cell}")));
    }
    entry.puzzle =
        own.with_cells(own.givens().clone(), |cell| own.candidates(cell) & other.candidates(cell));
    Ok(entry)
}

fn under_rules(cells: Entry, variant: Entry) -> Result<Entry, ReadError> {
    let puzzle = narrow(cells, &variant.puzzle)?.puzzle.under_rules_of(&variant.puzzle);
    Ok(Entry { puzzle, ..variant })
}
