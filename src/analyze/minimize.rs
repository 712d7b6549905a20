//! Drops givens for as long as the solution stays unique.

use rand::Rng;
use rand::seq::SliceRandom;

use super::context::{AnalysisOptions, Context, finished};
use crate::puzzle::{Cell, DigitSet, Grid, Puzzle, Rule, Shape};
use crate::seed::Seed;
use crate::solve::{SolveError, Verdict, has_solution, verify_until};
use crate::stop::Deadline;

/// Above this side, deciding the last givens can take hours. A new puzzle does without that.
const LARGEST_MINIMAL: usize = 16;
/// The work for each given of such a puzzle, and how many may be left undecided before the rest are too.
const WORK_PER_GIVEN: usize = 2_000_000;
const MOST_UNDECIDED: usize = 20;

/// Which givens go or stay together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// Each given by itself
    #[default]
    None,
    /// The same after a half turn, as in newspapers
    Rotate180,
    /// The same after a quarter turn
    Rotate90,
    /// Left and right mirror each other
    Mirror,
    /// Top and bottom mirror each other
    Flip,
    /// Mirrored in the diagonal from the top left
    Diagonal,
}

impl Symmetry {
    /// Whether each cell's image is a cell, which a rectangle or a windmill may not allow.
    fn fits(self, shape: Shape) -> bool {
        let needs_square = matches!(self, Self::Rotate90 | Self::Diagonal);
        (!needs_square || shape.rows() == shape.columns())
            && shape.cells().all(|cell| self.image(shape, cell).is_some())
    }

    pub(crate) fn check(self, shape: Shape) -> Result<(), MinimizeError> {
        if self.fits(shape) { Ok(()) } else { Err(MinimizeError::Asymmetric) }
    }

    fn image(self, shape: Shape, cell: Cell) -> Option<Cell> {
        let (bottom, right, row, column) =
            (shape.rows() - 1, shape.columns() - 1, cell.row(), cell.column());
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (bottom - row, right - column),
            Self::Rotate90 => (column, bottom - row),
            Self::Mirror => (row, right - column),
            Self::Flip => (bottom - row, column),
            Self::Diagonal => (column, row),
        };
        shape.cell(row, column)
    }

    /// The groups of cells that go or stay together.
    pub(crate) fn orbits(self, shape: Shape) -> Vec<Vec<Cell>> {
        let orbits = shape.cells().map(|cell| (cell, self.orbit(shape, cell)));
        orbits.filter(|(cell, orbit)| orbit[0] == *cell).map(|(_, orbit)| orbit).collect()
    }

    /// The cell and its images, in reading order.
    fn orbit(self, shape: Shape, cell: Cell) -> Vec<Cell> {
        let image = |&cell: &Cell| self.image(shape, cell);
        let mut orbit: Vec<Cell> = std::iter::successors(Some(cell), image).take(4).collect();
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }
}

/// The result of [`minimize`] and [`generate`](crate::generate).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Minimized {
    /// It has exactly one solution.
    pub puzzle: Puzzle,
    /// That solution.
    pub solution: Grid,
    /// If not, the work was stopped or cut down, and more givens could perhaps go.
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
    /// The grid's own shape does not have the symmetry.
    #[error("the shape of the grid does not have that symmetry")]
    Asymmetric,
    /// No puzzle can be as ordered, for this reason.
    #[error("{0}")]
    Impossible(String),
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
    let dropping = Dropping { symmetry, accepts: ANY, context: &Context::start(options) };
    Ok(dropping.clues(puzzle, dropping.only_solution(puzzle)?, false, &mut seed.rng())?)
}

/// Drops givens as [`minimize`] does, and then rules too. Without a mark, a negative rule may ask more and make other
/// clues needless, so then all are tried again.
///
/// # Errors
/// As for [`minimize`](crate::minimize).
pub fn minimize_with_rules(
    puzzle: &Puzzle,
    symmetry: Symmetry,
    seed: Seed,
    options: &AnalysisOptions<'_>,
) -> Result<Minimized, MinimizeError> {
    let dropping = Dropping { symmetry, accepts: ANY, context: &Context::start(options) };
    Ok(dropping.clues(puzzle, dropping.only_solution(puzzle)?, true, &mut seed.rng())?)
}

/// Minimizes a new puzzle, which has exactly one solution.
pub(super) fn drop_givens(
    puzzle: &Puzzle,
    solution: Grid,
    symmetry: Symmetry,
    rng: &mut impl Rng,
    context: &Context<'_>,
) -> Result<Minimized, SolveError> {
    let work = (puzzle.shape().side() > LARGEST_MINIMAL).then_some(WORK_PER_GIVEN);
    Dropping { symmetry, accepts: ANY, context }.givens(puzzle, solution, work, rng)
}

/// Whether a puzzle with fewer clues, and with this one solution, will do.
type Accepts<'a> = &'a dyn Fn(&Puzzle, &Grid) -> Result<bool, SolveError>;

const ANY: Accepts<'_> = &|_, _| Ok(true);

/// The terms on which clues are dropped.
pub(crate) struct Dropping<'a> {
    pub symmetry: Symmetry,
    pub accepts: Accepts<'a>,
    pub context: &'a Context<'a>,
}

impl Dropping<'_> {
    pub fn only_solution(&self, puzzle: &Puzzle) -> Result<Grid, MinimizeError> {
        self.symmetry.check(puzzle.shape())?;
        match self.context.decide(puzzle, false)?.verdict {
            Verdict::Unique(solution) => Ok(solution),
            Verdict::Multiple(..) => Err(MinimizeError::Multiple),
            _ => Err(MinimizeError::Unsolvable),
        }
    }

    pub fn clues(
        &self,
        puzzle: &Puzzle,
        solution: Grid,
        rules_too: bool,
        rng: &mut impl Rng,
    ) -> Result<Minimized, SolveError> {
        let mut fewer = self.givens(puzzle, solution, None, rng)?;
        if !rules_too {
            return Ok(fewer);
        }
        loop {
            let before = fewer.puzzle.rules().len();
            fewer.complete &= finished(self.rules(&mut fewer.puzzle, &fewer.solution, rng))?;
            let has_lifted_rules = fewer.puzzle.marks().any(Rule::depends_on_others);
            if !fewer.complete || fewer.puzzle.rules().len() == before || !has_lifted_rules {
                return confirmed(fewer, self.context);
            }
            fewer = self.givens(&fewer.puzzle, fewer.solution, None, rng)?;
        }
    }

    fn rules(
        &self,
        puzzle: &mut Puzzle,
        solution: &Grid,
        rng: &mut impl Rng,
    ) -> Result<(), SolveError> {
        let mut rules = puzzle.rules().to_vec();
        rules.shuffle(rng);
        for (k, rule) in rules.iter().enumerate() {
            self.context.step("dropping rules", rules.len() - k)?;
            let index = puzzle.rules().iter().position(|own| own == rule);
            let Some(index) = index.filter(|&index| puzzle.can_lose(index)) else { continue };
            let fewer = puzzle.without_rule(index);
            if verify_until(&fewer, solution, &self.context.deadline)?.is_ok()
                && self.context.solutions(&fewer, 2)?.count == 1
                && (self.accepts)(&fewer, solution)?
            {
                *puzzle = fewer;
            }
        }
        Ok(())
    }

    /// One pass is enough, since a given that is needed stays needed as others go. The result depends on `rng`, and not on
    /// which engine answers. A given stays if `work` is not enough to decide it.
    fn givens(
        &self,
        puzzle: &Puzzle,
        solution: Grid,
        work: Option<usize>,
        rng: &mut impl Rng,
    ) -> Result<Minimized, SolveError> {
        let mut groups = self.symmetry.orbits(puzzle.shape());
        groups
            .iter_mut()
            .for_each(|group| group.retain(|&cell| puzzle.givens().get(cell).is_some()));
        groups.retain(|group| !group.is_empty());
        groups.shuffle(rng);

        let (mut puzzle, mut undecided) = (puzzle.clone(), 0);
        let has_finished = finished(groups.iter().enumerate().try_for_each(|(k, group)| {
            self.context.step("dropping givens", groups.len() - k)?;
            let mut givens = puzzle.givens().clone();
            group.iter().for_each(|&cell| givens.set(cell, None));
            let fewer = puzzle.with_givens(givens);
            if undecided < MOST_UNDECIDED {
                match stays_unique(&puzzle, &fewer, group, work, self.context)? {
                    Some(true) if (self.accepts)(&fewer, &solution)? => puzzle = fewer,
                    answer => undecided += usize::from(answer.is_none()),
                }
            }
            Ok(())
        }))?;
        let complete = has_finished && undecided == 0;
        confirmed(Minimized { puzzle, solution, complete }, self.context)
    }
}

/// One engine took each step, so both look at the result.
pub(crate) fn confirmed(made: Minimized, context: &Context<'_>) -> Result<Minimized, SolveError> {
    let Minimized { puzzle, solution, .. } = &made;
    verify_until(puzzle, solution, Deadline::NEVER)?.map_err(SolveError::BadModel)?;
    match context.solve(puzzle)?.verdict {
        Verdict::Unique(_) | Verdict::Unknown(..) => Ok(made),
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
    work: Option<usize>,
    context: &Context<'_>,
) -> Result<Option<bool>, SolveError> {
    if puzzle.shape().side() <= 9 && puzzle.has_ordinary_rules() {
        return Ok(Some(context.solutions(fewer, 2)?.count == 1));
    }
    // A second solution must differ in a dropped cell, and saying so spares finding the first again.
    for &cell in dropped {
        let mut other = fewer.clone();
        other.restrict(
            cell,
            puzzle.all_digits() - puzzle.givens().get(cell).into_iter().collect::<DigitSet>(),
        );
        let has_other = match work {
            Some(work) => has_solution(&other, work, &context.deadline)?,
            None => Some(context.solutions(&other, 1)?.count > 0),
        };
        if has_other != Some(false) {
            return Ok(has_other.map(|_| false));
        }
    }
    Ok(Some(true))
}
