//! Verifies a grid that may lack the values of its puzzle's unknowns, by solving for those.

use super::answer::{SolveError, Verdict};
use super::options::SolveOptions;
use super::verdict::solve_until;
use crate::puzzle::{self, DigitSet, Grid, Puzzle, Violation, faults, join_words};
use crate::stop::Deadline;

/// Checks that `grid` solves `puzzle`. If the puzzle has unknowns, it does if some values of them complete its
/// digits, which may take a search.
///
/// # Errors
/// Every blank, changed given and broken rule.
pub fn verify(puzzle: &Puzzle, grid: &Grid) -> Result<(), Vec<Violation>> {
    or_unchecked(verify_until(puzzle, grid, Deadline::NEVER))
}

/// For a caller that can only tell of violations.
pub(crate) fn or_unchecked<T>(
    result: Result<Result<T, Vec<Violation>>, SolveError>,
) -> Result<T, Vec<Violation>> {
    result.unwrap_or_else(|error| {
        Err(vec![Violation::new(Vec::new(), format!("its unknowns could not be checked: {error}"))])
    })
}

/// As [`verify`], where a search that fails is no verdict.
pub(crate) fn verify_until(
    puzzle: &Puzzle,
    grid: &Grid,
    deadline: &Deadline,
) -> Result<Result<(), Vec<Violation>>, SolveError> {
    match puzzle::verify(puzzle, grid) {
        Err(_) if puzzle.has_unknowns() => {
            Ok(completed(puzzle, grid.clone().without_unknowns(), deadline)?.map(drop))
        }
        verdict => Ok(verdict),
    }
}

/// The solution that has the grid's digits, and the values that it carries for unknowns that are shown.
pub(crate) fn completed(
    puzzle: &Puzzle,
    grid: Grid,
    deadline: &Deadline,
) -> Result<Result<Grid, Vec<Violation>>, SolveError> {
    let violations = faults(puzzle, &grid);
    if !violations.is_empty() {
        return Ok(Err(violations));
    } else if puzzle.has_all_unknowns(&grid) {
        return Ok(Ok(grid));
    }
    let mut filled = puzzle.with_givens(grid.reshaped(puzzle.shape()));
    puzzle.placements(&grid).for_each(|(cell, digit)| filled.restrict(cell, DigitSet::only(digit)));
    let options = SolveOptions { first: true, ..SolveOptions::default() };
    match solve_until(&filled, &options, deadline)?.verdict {
        Verdict::Unknown(why, None) => Err(why.into()),
        verdict => Ok(verdict.solution().cloned().ok_or_else(|| {
            let names = join_words(puzzle.unknown_names(|_| true));
            vec![Violation::new(Vec::new(), format!("no values of {names} go with these digits"))]
        })),
    }
}
