//! New puzzles of a chosen level.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::grade::{Grade, grade_with};
use super::rating::Level;
use crate::analyze::{AnalysisOptions, MinimizeError, Minimized, Seed, Symmetry, Watch};
use crate::puzzle::{Cell, Puzzle};
use crate::solve::SolveError;
use crate::stop::GaveUp;

/// One 9x9 in six is diabolical, but no 4x4 is.
pub(crate) const MOST_ATTEMPTS: usize = 2000;

/// Has `make` draw puzzles until one has the level. For the two lower levels, one that is too hard
/// gets givens back, in symmetric groups. `None` if no attempt came out right.
pub(crate) fn generate_at(
    level: Level,
    symmetry: Symmetry,
    seed: Seed,
    options: &AnalysisOptions<'_>,
    make: impl Fn(Seed, &AnalysisOptions<'_>) -> Result<Minimized, MinimizeError>,
) -> Result<Option<(Puzzle, Grade)>, MinimizeError> {
    let (watch, mut rng) = (Watch::start(options), seed.rng());
    for _ in 0..MOST_ATTEMPTS {
        watch.deadline.check().map_err(SolveError::from)?;
        let options = AnalysisOptions { timeout: watch.deadline.left(), ..options.clone() };
        let Minimized { mut puzzle, complete } = make(Seed::new(rng.random()), &options)?;
        // One that was cut short would depend on the clock, and not on the seed alone.
        if !complete {
            return Err(SolveError::from(GaveUp::TimedOut).into());
        }
        let solution = watch.solutions(&puzzle, 1)?.first.ok_or(MinimizeError::Unsolvable)?;
        let mut blanks: Vec<Cell> =
            puzzle.shape().cells().filter(|&cell| puzzle.givens().get(cell).is_none()).collect();
        blanks.shuffle(&mut rng);
        let mut grade = grade_with(&puzzle, &solution, level, &watch)?;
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
            grade = grade_with(&puzzle, &solution, level, &watch)?;
        }
        if grade.rating.level() == level {
            return Ok(Some((puzzle, grade)));
        }
    }
    Ok(None)
}
