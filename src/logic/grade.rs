//! A puzzle's grade is the rating of its hardest step.

use super::board::Board;
use super::deduction::Candidate;
use super::path::{LogicError, SolvingPath, only_solution};
use super::rating::{Level, Rating};
use super::techniques::SINGLES;
use crate::analyze::{AnalysisOptions, Context};
use crate::model::lower_as_stated;
use crate::puzzle::{DigitSet, Grid, Puzzle};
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

/// Past the named techniques, most puzzles yield to chains that branch, and the rest need chains
/// within chains. These are usual ratings for each.
const BRANCHING: Grade =
    Grade { rating: Rating(84), technique: "branching chains", is_estimate: true };
const NESTED: Grade = Grade { rating: Rating(100), technique: "nested chains", is_estimate: true };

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
    Ok(grade_with(puzzle, &only_solution(puzzle, &context)?, Level::Diabolical, &context)?)
}

/// Past the `hardest` level that is of interest, the grade only says that much.
pub(super) fn grade_with(
    puzzle: &Puzzle,
    solution: &Grid,
    hardest: Level,
    context: &Context<'_>,
) -> Result<Grade, SolveError> {
    let model = lower_as_stated(puzzle, &context.deadline)?;
    let mut path = SolvingPath::new(puzzle, &model, solution, context);
    let mut grade =
        Grade { rating: Rating(0), technique: "none", is_estimate: !puzzle.has_ordinary_rules() };
    while !path.is_finished() && grade.rating.level() <= hardest {
        let step = match path.simple_step()? {
            Some(step) => step,
            None if hardest < Level::Hard => return Ok(BRANCHING),
            None if !path.board.has_only_groups => path.core_step()?,
            None if hardest < Level::Diabolical => return Ok(BRANCHING),
            None => return beyond_techniques(path, context),
        };
        if step.rating > grade.rating {
            (grade.rating, grade.technique) = (step.rating, step.technique);
        }
    }
    Ok(grade)
}

/// Strikes out each mark from which singles lead to a contradiction.
fn beyond_techniques(
    SolvingPath { mut board, solution, .. }: SolvingPath<'_>,
    context: &Context<'_>,
) -> Result<Grade, SolveError> {
    loop {
        let mut has_changed = false;
        for mark @ (var, digit) in board.marks_among(board.open(), board.all_digits()) {
            context.deadline.check()?;
            if solution[var] != digit
                && board.marks[var].contains(digit)
                && fails(board.clone(), mark)
            {
                board.eliminate(mark);
                place_singles(&mut board);
                has_changed = true;
            }
        }
        if !has_changed {
            return Ok(if board.open().next().is_none() { BRANCHING } else { NESTED });
        }
    }
}

fn place_singles(board: &mut Board<'_>) {
    while let Some(single) =
        SINGLES.iter().find_map(|technique| technique(board)).filter(|_| !board.is_broken())
    {
        board.apply(&single);
    }
}

fn fails(mut board: Board<'_>, mark: Candidate) -> bool {
    board.place(mark);
    place_singles(&mut board);
    let lacks_a_digit = |house| {
        board.cells(house).iter().fold(DigitSet::EMPTY, |all, &var| all | board.possible(var))
            != board.all_digits()
    };
    board.is_broken() || board.full_groups().any(lacks_a_digit)
}
