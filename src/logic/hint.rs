//! The next step for someone who is stuck, or every step.

use super::path::{LogicError, SolvingPath, digits_of, only_solution, refuse_unknowns};
use super::step::Step;
use super::words::Words;
use crate::analyze::{AnalysisOptions, Context, candidates};
use crate::model::{Var, lower_as_stated};
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::solve::SolveError;
use crate::stop::GaveUp;

/// The result of [`hint`](crate::hint()).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The givens and the entries.
    pub grid: Grid,
    /// The same with the pencil marks that the first step starts from.
    pub with_marks: Option<Puzzle>,
    /// Entries that are wrong. With any, there are no steps.
    pub mistakes: Vec<Cell>,
    /// The next step, or all of them.
    pub steps: Vec<Step>,
    /// Why the steps end early, if they do.
    pub gave_up: Option<GaveUp>,
}

/// Finds the easiest next step or, with `all`, every step to the end.
///
/// `entries` is the grid as far as the player has got, with or without the givens. Its pencil marks
/// count too: marks that lack the right digit are a mistake. Entries with no pencil marks cannot record
/// that a candidate is gone, so for them the steps go on until one places a digit.
///
/// ```
/// use sudoku_sat::{AnalysisOptions, hint};
///
/// let found = hint(&".1....2..3....4.".parse()?, None, false, &AnalysisOptions::default())?;
/// assert!(found.steps[0].place.is_some() && found.mistakes.is_empty());
/// println!("{}", found.steps[0].because);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the puzzle does not have exactly one solution, or the work is stopped before the first step.
pub fn hint(
    puzzle: &Puzzle,
    entries: Option<&Puzzle>,
    all: bool,
    options: &AnalysisOptions<'_>,
) -> Result<Hint, LogicError> {
    let context = Context::start(options);
    let solution = only_solution(puzzle, &context)?;
    let wants_digit = entries.is_some_and(|entries| !entries.has_pencil_marks());
    let entries = entries.unwrap_or(puzzle);
    let grid = Grid::from_fn(puzzle.shape(), |cell| {
        entries.givens().get(cell).or(puzzle.givens().get(cell))
    });
    let wrong =
        solution.filled().filter(|&(cell, digit)| !entries.candidates(cell).contains(digit));
    let mistakes: Vec<Cell> = wrong.map(|(cell, _)| cell).collect();
    if !mistakes.is_empty() {
        return Ok(Hint { grid, with_marks: None, mistakes, steps: Vec::new(), gave_up: None });
    }
    let so_far =
        puzzle.with_cells(grid, |cell| puzzle.pencil_marks(cell) & entries.pencil_marks(cell));
    let model = lower_as_stated(&so_far, &context.deadline).map_err(SolveError::from)?;
    let path = SolvingPath::new(&so_far, &model, digits_of(&solution), &context)?;
    Ok(follow(&so_far, path, |last| !all && (last.place.is_some() || !wants_digit))?)
}

/// Finds the steps that hold in every solution of a draft, until none is left. No step assumes that there is only one.
///
/// ```
/// use sudoku_sat::{AnalysisOptions, draft_hint};
///
/// let found = draft_hint(&"123.............".parse()?, &AnalysisOptions::default())?;
/// assert_eq!(found.steps[0].because, "In row 1, only one cell can take the 4. So r1c4 is 4.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the puzzle has no solution, or the work is stopped before the first step.
pub fn draft_hint(puzzle: &Puzzle, options: &AnalysisOptions<'_>) -> Result<Hint, LogicError> {
    refuse_unknowns(puzzle)?;
    let (context, found) = (Context::start(options), candidates(puzzle, options)?);
    if !found.is_solvable() {
        return Err(LogicError::Unsolvable);
    }
    let model = lower_as_stated(puzzle, &context.deadline).map_err(SolveError::from)?;
    let mut path = SolvingPath::new(puzzle, &model, found.puzzle.all_candidates(), &context)?;
    path.board.may_use_uniqueness = false;
    Ok(follow(puzzle, path, |_| false)?)
}

fn follow(
    puzzle: &Puzzle,
    mut path: SolvingPath<'_>,
    is_last: impl Fn(&Step) -> bool,
) -> Result<Hint, SolveError> {
    let (grid, words) = (puzzle.givens().clone(), Words { puzzle, groups: path.board.groups });
    let with_marks = Some(
        puzzle.with_cells(grid.clone(), |cell| path.board.marks[Var::of(puzzle.shape(), cell)]),
    );
    let mut hint =
        Hint { grid, with_marks, mistakes: Vec::new(), steps: Vec::new(), gave_up: None };
    while !path.is_finished() && !hint.steps.last().is_some_and(&is_last) {
        match path.step() {
            Ok(deduction) => hint.steps.push(Step::of(&deduction, &words)),
            Err(SolveError::GaveUp(why)) if !hint.steps.is_empty() => {
                return Ok(Hint { gave_up: Some(why), ..hint });
            }
            Err(error) => return Err(error),
        }
    }
    Ok(hint)
}
