//! A puzzle's grade is the rating of its hardest step.

use super::board::Board;
use super::deduction::Candidate;
use super::path::{LogicError, Path, only_solution, solution_in};
use super::rating::{Level, Rating};
use super::techniques::SINGLES;
use crate::analyze::{AnalysisOptions, Watch};
use crate::model::lower_as_stated;
use crate::puzzle::{DigitSet, Grid, Puzzle};
use crate::solve::{SolveError, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grade {
    pub rating: Rating,
    pub technique: &'static str,
    /// The scale has no such puzzle, or it needs more than the techniques here.
    pub is_estimate: bool,
}

/// Past the named techniques, most puzzles yield to chains that branch, and the rest need chains
/// within chains. These are usual ratings for each.
const BRANCHING: Grade =
    Grade { rating: Rating(84), technique: "branching chains", is_estimate: true };
const NESTED: Grade = Grade { rating: Rating(100), technique: "nested chains", is_estimate: true };

pub(crate) fn grade(puzzle: &Puzzle, options: &AnalysisOptions<'_>) -> Result<Grade, LogicError> {
    let watch = Watch::start(options);
    Ok(grade_with(puzzle, &only_solution(puzzle, &watch)?, Level::Diabolical, &watch)?)
}

/// The same for a puzzle that has been solved already.
pub(crate) fn grade_solved(
    puzzle: &Puzzle,
    verdict: Verdict,
    options: &AnalysisOptions<'_>,
) -> Result<Grade, LogicError> {
    Ok(grade_with(puzzle, &solution_in(verdict)?, Level::Diabolical, &Watch::start(options))?)
}

/// Past the `hardest` level that is of interest, the grade only says that much.
pub(super) fn grade_with(
    puzzle: &Puzzle,
    solution: &Grid,
    hardest: Level,
    watch: &Watch<'_>,
) -> Result<Grade, SolveError> {
    let model = lower_as_stated(puzzle, &watch.deadline)?;
    let mut path = Path::new(puzzle, &model, solution, watch);
    let mut grade =
        Grade { rating: Rating(0), technique: "none", is_estimate: !puzzle.has_ordinary_rules() };
    while !path.is_finished() && grade.rating.level() <= hardest {
        let step = match path.simple_step()? {
            Some(step) => step,
            None if hardest < Level::Hard => return Ok(BRANCHING),
            None if !path.board.has_only_groups => path.core_step()?,
            None if hardest < Level::Diabolical => return Ok(BRANCHING),
            None => return beyond_techniques(path, watch),
        };
        if step.rating > grade.rating {
            (grade.rating, grade.technique) = (step.rating, step.technique);
        }
    }
    Ok(grade)
}

/// Strikes out each mark from which singles lead to a contradiction.
fn beyond_techniques(
    Path { mut board, solution, .. }: Path<'_>,
    watch: &Watch<'_>,
) -> Result<Grade, SolveError> {
    loop {
        let mut has_changed = false;
        for mark @ (var, digit) in board.marks_among(board.open(), board.all_digits()) {
            watch.deadline.check()?;
            if solution[var] != digit
                && board.marks[var].contains(digit)
                && fails(board.clone(), mark)
            {
                board.strike(mark);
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
