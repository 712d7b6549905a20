//! New puzzles of a chosen level.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::grade::{Grade, grade_with};
use super::rating::Level;
use crate::analyze::{AnalysisOptions, Context, MinimizeError, Minimized, Symmetry};
use crate::puzzle::{Cell, Puzzle};
use crate::seed::Seed;
use crate::solve::SolveError;
use crate::stop::GaveUp;

/// One 9x9 in six is diabolical, but no 4x4 is.
const MOST_ATTEMPTS: usize = 2000;

/// Has `make` draw puzzles until one has the level. For the two lower levels, one that is too hard
/// gets givens back, in symmetric groups.
///
/// # Errors
/// Those of `make`, and [`SolveError::GaveUp`] if no attempt comes out right.
pub fn generate_at(
    level: Level,
    symmetry: Symmetry,
    seed: Seed,
    options: &AnalysisOptions<'_>,
    make: impl Fn(Seed, &AnalysisOptions<'_>) -> Result<Minimized, MinimizeError>,
) -> Result<(Puzzle, Grade), MinimizeError> {
    let (context, mut rng) = (Context::start(options), seed.rng());
    for _ in 0..MOST_ATTEMPTS {
        context.deadline.check().map_err(SolveError::from)?;
        let options = AnalysisOptions { timeout: context.deadline.left(), ..options.clone() };
        let Minimized { mut puzzle, complete } = make(Seed::new(rng.random()), &options)?;
        // One that was cut short would depend on the clock, and not on the seed alone.
        if !complete {
            return Err(SolveError::from(GaveUp::TimedOut).into());
        }
        let solution = context.solutions(&puzzle, 1)?.first.ok_or(MinimizeError::Unsolvable)?;
        let mut blanks: Vec<Cell> =
            puzzle.shape().cells().filter(|&cell| puzzle.givens().get(cell).is_none()).collect();
        blanks.shuffle(&mut rng);
        let mut grade = grade_with(&puzzle, &solution, level, &context)?;
        while level <= Level::Medium
            && grade.rating.level() > level
            && let Some(cell) = blanks.pop()
        {
            let mut givens = puzzle.givens().clone();
            symmetry
                .orbit(puzzle.shape(), cell)
                .into_iter()
                .for_each(|cell| givens.set(cell, solution.get(cell)));
            puzzle = puzzle.with_givens(givens);
            grade = grade_with(&puzzle, &solution, level, &context)?;
        }
        if grade.rating.level() == level {
            return Ok((puzzle, grade));
        }
    }
    let why = format!("none of {MOST_ATTEMPTS} puzzles of this kind was {}", level.name());
    Err(SolveError::from(GaveUp::NoAnswer(why)).into())
}
