//! The next step for someone who is stuck, or every step.

use super::deduction::{Candidate, Deduction};
use super::path::{LogicError, SolvingPath, only_solution};
use super::rating::Rating;
use super::words::Words;
use crate::analyze::{AnalysisOptions, Context};
use crate::model::{Var, lower_as_stated};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::solve::SolveError;
use crate::stop::GaveUp;

/// One step of reasoning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Its name, such as `hidden single`.
    pub technique: &'static str,
    /// How hard it is.
    pub rating: Rating,
    /// The reason and the conclusion, in words.
    pub because: String,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    /// The digit that it places.
    pub place: Option<(Cell, Digit)>,
    /// The candidates that it removes.
    pub remove: Vec<(Cell, Digit)>,
}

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
/// count too: marks that lack the right digit are a mistake.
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
    let (context, shape) = (Context::start(options), puzzle.shape());
    let solution = only_solution(puzzle, &context)?;
    let entries = entries.unwrap_or(puzzle);
    let grid =
        Grid::from_fn(shape, |cell| entries.givens().get(cell).or(puzzle.givens().get(cell)));
    let wrong =
        solution.filled().filter(|&(cell, digit)| !entries.candidates(cell).contains(digit));
    let mut hint = Hint {
        grid,
        with_marks: None,
        mistakes: wrong.map(|(cell, _)| cell).collect(),
        steps: Vec::new(),
        gave_up: None,
    };
    if !hint.mistakes.is_empty() {
        return Ok(hint);
    }
    let so_far = puzzle.with_cells(hint.grid.clone(), |cell| {
        puzzle.pencil_marks(cell) & entries.pencil_marks(cell)
    });
    let model = lower_as_stated(&so_far, &context.deadline).map_err(SolveError::from)?;
    let (mut path, words) = (
        SolvingPath::new(&so_far, &model, &solution, &context),
        Words { puzzle, groups: model.groups() },
    );
    let marks = |cell| path.board.marks[Var::of(shape, cell)];
    hint.with_marks = Some(puzzle.with_cells(hint.grid.clone(), marks));
    while !path.is_finished() && (all || hint.steps.is_empty()) {
        match path.step() {
            Ok(deduction) => hint.steps.push(Step::of(&deduction, &words)),
            Err(SolveError::GaveUp(why)) if !hint.steps.is_empty() => {
                return Ok(Hint { gave_up: Some(why), ..hint });
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(hint)
}

impl Step {
    fn of(deduction: &Deduction, words: &Words<'_>) -> Self {
        let placement = |&(var, digit): &Candidate| (words.cell(var), digit);
        let mut cells: Vec<Cell> =
            deduction.cells.iter().map(|&var: &Var| words.cell(var)).collect();
        cells.sort_unstable();
        cells.dedup();
        Self {
            technique: deduction.technique,
            rating: deduction.rating,
            because: deduction.explain(words),
            cells,
            place: deduction.place.as_ref().map(placement),
            remove: deduction.remove.iter().map(placement).collect(),
        }
    }
}
