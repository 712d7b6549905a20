//! Fewer clues, for a puzzle that stays within a person's reach.

use super::grade::grade_with;
use super::rating::Rating;
use crate::analyze::{AnalysisOptions, Context, Dropping, MinimizeError, Minimized, Symmetry};
use crate::puzzle::{Grid, Puzzle};
use crate::seed::Seed;

/// Drops givens as [`minimize`](crate::minimize) does, and with `drop_rules` rules too, but none without which the
/// puzzle would be rated above `highest`.
///
/// ```
/// use sudoku_sat::{AnalysisOptions, Rating, Seed, Symmetry, grade, minimize_to_rating};
///
/// let (full, highest, options) = ("2134342143121243".parse()?, Rating::new(1.0).unwrap(), AnalysisOptions::default());
/// let fewer = minimize_to_rating(&full, Symmetry::None, false, highest, Seed::new(7), &options)?;
/// assert_eq!(grade(&fewer.puzzle, &options)?.rating, highest);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`minimize`](crate::minimize), and [`MinimizeError::Impossible`] if the puzzle is rated higher already.
pub fn minimize_to_rating(
    puzzle: &Puzzle,
    symmetry: Symmetry,
    drop_rules: bool,
    highest: Rating,
    seed: Seed,
    options: &AnalysisOptions<'_>,
) -> Result<Minimized, MinimizeError> {
    let context = Context::start(options);
    let is_easy = |puzzle: &Puzzle, solution: &Grid| {
        Ok(grade_with(puzzle, solution, highest, &context)?.rating <= highest)
    };
    let dropping = Dropping { symmetry, accepts: &is_easy, context: &context };
    let solution = dropping.only_solution(puzzle)?;
    if !is_easy(puzzle, &solution)? {
        return Err(MinimizeError::Impossible(format!(
            "it is rated above {highest} already, and fewer clues make it no easier"
        )));
    }
    Ok(dropping.clues(puzzle, solution, drop_rules, &mut seed.rng())?)
}
