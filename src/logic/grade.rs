//! A puzzle's grade is the rating of its hardest step.

use super::path::{LogicError, SolvingPath, digits_of, only_solution};
use super::rating::Rating;
use super::scope_solver::SEVERAL_RULES;
use crate::analyze::{AnalysisOptions, Context};
use crate::model::lower_as_stated;
use crate::puzzle::{Grid, Puzzle};
use crate::solve::SolveError;

/// The result of [`grade`](crate::grade()).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The rating of the hardest step.
    pub rating: Rating,
    /// The technique of that step.
    pub technique: &'static str,
    /// The scale is not made for such a puzzle, or it needs more than the techniques here.
    pub is_estimate: bool,
}

impl Grade {
    /// The level, with a word if it is not sure.
    pub(crate) fn remark(&self) -> String {
        format!(
            "{}{}",
            self.rating.level().name(),
            if self.is_estimate { " (estimate)" } else { "" }
        )
    }
}

/// The scale tells these apart by how long their chains are, which takes minutes to find out.
const NESTED: Grade =
    Grade { rating: Rating::NESTED, technique: "nested chains", is_estimate: true };

/// Rates a puzzle by the hardest step that a person needs to solve it.
///
/// ```
/// use sudoku_sat::{AnalysisOptions, Level, grade};
///
/// let found = grade(&".1....2..3....4.".parse()?, &AnalysisOptions::default())?;
/// assert_eq!((found.rating.level(), found.technique), (Level::Easy, "hidden single"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the puzzle does not have exactly one solution, or the work is stopped.
pub fn grade(puzzle: &Puzzle, options: &AnalysisOptions<'_>) -> Result<Grade, LogicError> {
    let context = Context::start(options);
    Ok(grade_with(puzzle, &only_solution(puzzle, &context)?, Rating::HIGHEST, &context)?)
}

/// Past the `hardest` rating that is of interest, the grade only says that it is higher.
pub(super) fn grade_with(
    puzzle: &Puzzle,
    solution: &Grid,
    hardest: Rating,
    context: &Context<'_>,
) -> Result<Grade, SolveError> {
    let model = lower_as_stated(puzzle, &context.deadline)?;
    let mut path = SolvingPath::new(puzzle, &model, digits_of(solution), context)?;
    let mut grade =
        Grade { rating: Rating(0), technique: "none", is_estimate: !puzzle.has_ordinary_rules() };
    while !path.is_finished() && grade.rating <= hardest {
        path.enough = Some(grade.rating);
        let step = match path.step_within(hardest)? {
            Some(step) => step,
            None if path.clues.is_some() && hardest >= SEVERAL_RULES => path.last_resort()?,
            None => return Ok(NESTED),
        };
        if step.rating > grade.rating {
            (grade.rating, grade.technique) = (step.rating, step.technique);
        }
    }
    Ok(grade)
}
