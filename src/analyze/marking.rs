//! Marks someone's grid: what is wrong with it, and how much of it is right.

use std::time::Duration;

use crate::puzzle::{Grid, Puzzle, Violation};
use crate::solve::{CrossCheck, Engine, SolveError, SolveOptions, Verdict, solve, verify_until};

/// Partial credit is not worth a longer search, unless the caller has a limit of its own.
const USUAL_TIME: Duration = Duration::from_secs(5);

/// The result of [`mark`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marking {
    /// With none, the grid is correct.
    pub violations: Vec<Violation>,
    /// How many givens the grid lacks, or has another digit for.
    pub givens_changed: usize,
    /// `None` unless the puzzle is known to have exactly one solution, and the grid has its shape.
    pub cells: Option<CellCounts>,
    /// For a grid with blanks, whether some solution has all its digits.
    pub is_right_so_far: Option<bool>,
}

/// Of the cells that were not given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellCounts {
    /// Those that have the solution's digit.
    pub right: usize,
    /// Those that have another.
    pub wrong: usize,
    /// Those that have none.
    pub blank: usize,
}

/// Checks a grid as [`verify`](crate::verify) does, and gives partial credit. That takes the puzzle's solution,
/// which is looked for within the options' time limit, or else for five seconds.
///
/// ```
/// use sudoku_sat::{Grid, Puzzle, SolveOptions, mark};
///
/// let (puzzle, grid): (Puzzle, Grid) = (".1....2..3....4.".parse()?, "21343421.3....4.".parse()?);
/// let marking = mark(&puzzle, &grid, &SolveOptions::default())?;
/// assert_eq!(marking.cells.map(|cells| (cells.right, cells.blank)), Some((6, 6)));
/// assert_eq!(marking.is_right_so_far, Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the puzzle has unknowns, and the search for their values is stopped.
pub fn mark(puzzle: &Puzzle, grid: &Grid, options: &SolveOptions) -> Result<Marking, SolveError> {
    Marking::without_credit(puzzle, grid, options)?.with_credit(puzzle, grid, options)
}

impl Marking {
    pub(crate) fn without_credit(
        puzzle: &Puzzle,
        grid: &Grid,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        let violations = verify_until(puzzle, grid, &options.deadline())?.err().unwrap_or_default();
        let is_comparable = grid.shape().is_like(puzzle.shape());
        let changed = puzzle
            .givens()
            .filled()
            .filter(|&(cell, given)| !is_comparable || grid.get(cell) != Some(given));
        Ok(Self { violations, givens_changed: changed.count(), cells: None, is_right_so_far: None })
    }

    pub(crate) fn with_credit(
        mut self,
        puzzle: &Puzzle,
        grid: &Grid,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        if !grid.shape().is_like(puzzle.shape()) {
            return Ok(self);
        }
        let timeout = options.timeout.or(Some(USUAL_TIME));
        let options = SolveOptions {
            engine: Engine::Race,
            cross_check: CrossCheck::Never,
            timeout,
            ..options.clone()
        };
        let verdict = |puzzle: &Puzzle, first| match solve(
            puzzle,
            &SolveOptions { first, ..options.clone() },
        ) {
            Err(SolveError::TooLarge(_)) => Ok(None),
            answer => {
                answer.map(|it| Some(it.verdict).filter(|it| !matches!(it, Verdict::Unknown(..))))
            }
        };
        let is_open = !grid.is_full();
        if let Some(Verdict::Unique(solution)) = verdict(puzzle, false)? {
            let mut counts = CellCounts::default();
            for ((own, right), _) in grid
                .digits()
                .zip(solution.digits())
                .zip(puzzle.givens().digits())
                .filter(|it| it.1.is_none())
            {
                *match own {
                    None => &mut counts.blank,
                    _ if own == right => &mut counts.right,
                    _ => &mut counts.wrong,
                } += 1;
            }
            self.cells = Some(counts);
            self.is_right_so_far = is_open
                .then(|| grid.filled().all(|(cell, digit)| solution.get(cell) == Some(digit)));
        } else if is_open {
            let keeps_givens =
                grid.filled().all(|(cell, digit)| puzzle.candidates(cell).contains(digit));
            let both =
                Grid::from_fn(puzzle.shape(), |cell| puzzle.givens().get(cell).or(grid.get(cell)));
            self.is_right_so_far = verdict(&puzzle.with_givens(both), true)?
                .map(|it| keeps_givens && it.solution().is_some());
        }
        Ok(self)
    }
}
