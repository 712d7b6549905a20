//! Drops givens for as long as the solution stays unique.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::watch::{AnalysisOptions, Watch, finished};
use crate::puzzle::{Cell, DigitSet, Puzzle, Shape};
use crate::solve::{SolveError, Verdict};

/// Which givens go or stay together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// Each given by itself
    None,
    /// The same after a half turn, as in newspapers
    #[cfg_attr(feature = "cli", value(alias = "rotational", alias = "180"))]
    Rotate180,
    /// The same after a quarter turn
    #[cfg_attr(feature = "cli", value(alias = "90"))]
    Rotate90,
    /// Left and right mirror each other
    Mirror,
    /// Top and bottom mirror each other
    Flip,
    /// Mirrored in the diagonal from the top left
    Diagonal,
}

impl Symmetry {
    /// The cell and its images, in reading order.
    fn orbit(self, shape: Shape, cell: Cell) -> Vec<Cell> {
        let last = shape.side() - 1;
        let image = |cell: &Cell| {
            let (row, column) = (cell.row(), cell.column());
            Some(match self {
                Self::None => *cell,
                Self::Rotate180 => Cell::new(last - row, last - column),
                Self::Rotate90 => Cell::new(column, last - row),
                Self::Mirror => Cell::new(row, last - column),
                Self::Flip => Cell::new(last - row, column),
                Self::Diagonal => Cell::new(column, row),
            })
        };
        let mut orbit: Vec<Cell> = std::iter::successors(Some(cell), image).take(4).collect();
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }
}

/// Decides every random choice. Within one release, the same seed gives the same puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    number: u64,
    stream: u64,
}

impl Seed {
    /// The seed of the first puzzle in the series with this number.
    pub fn new(number: u64) -> Self {
        Self { number, stream: 1 }
    }

    /// The seed of another puzzle of the series, counting from 1.
    pub fn nth(self, index: u64) -> Self {
        Self { stream: index, ..self }
    }

    pub(super) fn rng(self) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.number);
        rng.set_stream(self.stream);
        rng
    }
}

/// The result of [`minimize`] and [`generate`](crate::generate).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Minimized {
    /// It has exactly one solution.
    pub puzzle: Puzzle,
    /// If not, the work was stopped, and more givens could perhaps go.
    pub complete: bool,
}

/// Why there is no minimal puzzle.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MinimizeError {
    /// No grid keeps the givens and rules.
    #[error("there is no solution")]
    Unsolvable,
    /// The puzzle to minimize is not unique.
    #[error("there are several solutions")]
    Multiple,
    /// Solving failed, or was stopped before there was any unique puzzle.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// Drops givens, or symmetric groups of them, for as long as the solution stays unique.
///
/// ```
/// use sudoku_sat::{AnalysisOptions, Puzzle, Seed, Symmetry, minimize};
///
/// let full: Puzzle = "2134342143121243".parse()?;
/// let minimal = minimize(&full, Symmetry::None, Seed::new(7), &AnalysisOptions::default())?;
/// assert!((4..=6).contains(&minimal.puzzle.givens().filled().count()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the puzzle has not exactly one solution, or solving it fails.
pub fn minimize(
    puzzle: &Puzzle,
    symmetry: Symmetry,
    seed: Seed,
    options: &AnalysisOptions<'_>,
) -> Result<Minimized, MinimizeError> {
    let watch = Watch::start(options);
    match watch.decide(puzzle, false)?.verdict {
        Verdict::Unsolvable => Err(MinimizeError::Unsolvable),
        Verdict::Multiple(..) => Err(MinimizeError::Multiple),
        _ => Ok(drop_givens(puzzle, symmetry, &mut seed.rng(), &watch)?),
    }
}

/// Minimizes a puzzle that has exactly one solution. One pass is enough, since a given that is
/// needed stays needed as others go. The result depends on `rng`, and not on which engine answers.
pub(super) fn drop_givens(
    puzzle: &Puzzle,
    symmetry: Symmetry,
    rng: &mut impl Rng,
    watch: &Watch<'_>,
) -> Result<Minimized, SolveError> {
    let shape = puzzle.shape();
    let orbits = shape.cells().map(|cell| (cell, symmetry.orbit(shape, cell)));
    let mut groups: Vec<Vec<Cell>> =
        orbits.filter(|(cell, orbit)| orbit[0] == *cell).map(|(_, orbit)| orbit).collect();
    groups.iter_mut().for_each(|group| group.retain(|&cell| puzzle.givens().get(cell).is_some()));
    groups.retain(|group| !group.is_empty());
    groups.shuffle(rng);

    let mut puzzle = puzzle.clone();
    let complete = finished(groups.iter().enumerate().try_for_each(|(k, group)| {
        watch.step("dropping givens", groups.len() - k)?;
        let mut givens = puzzle.givens().clone();
        group.iter().for_each(|&cell| givens.set(cell, None));
        let fewer = puzzle.with_givens(givens);
        if stays_unique(&puzzle, &fewer, group, watch)? {
            puzzle = fewer;
        }
        Ok(())
    }))?;
    // One engine took each step, so both look at the result.
    match watch.solve(&puzzle)?.verdict {
        Verdict::Unique(_) | Verdict::Unknown(..) => Ok(Minimized { puzzle, complete }),
        verdict => Err(SolveError::Disagreement(format!(
            "{} came out {}",
            puzzle.givens(),
            verdict.status()
        ))),
    }
}

fn stays_unique(
    puzzle: &Puzzle,
    fewer: &Puzzle,
    dropped: &[Cell],
    watch: &Watch<'_>,
) -> Result<bool, SolveError> {
    if puzzle.shape().side() <= 9 && puzzle.has_ordinary_rules() {
        return Ok(watch.solutions(fewer, 2)?.count == 1);
    }
    // A second solution must differ in a dropped cell, and saying so spares finding the first again.
    for &cell in dropped {
        let mut other = fewer.clone();
        other.restrict(
            cell,
            puzzle.all_digits() - puzzle.givens().get(cell).into_iter().collect::<DigitSet>(),
        );
        if watch.solutions(&other, 1)?.count > 0 {
            return Ok(false);
        }
    }
    Ok(true)
}
