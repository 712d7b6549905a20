//! The digits that each cell takes in some solution.

use super::ambiguity::collect_digits;
use super::context::{AnalysisOptions, Context};
use super::cross_checker::CrossChecker;
use crate::puzzle::{DigitSet, Grid, OpenUnknown, Puzzle};
use crate::solve::{Agreement, SolveError};

/// The result of [`candidates`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidates {
    /// A puzzle with the same solutions, in which every candidate is part of one. A cell that is
    /// the same in all is a given. With no solution, no cell has any candidate.
    pub puzzle: Puzzle,
    /// The candidates of the unknowns that are not hidden.
    pub unknowns: Vec<OpenUnknown>,
    /// Whether the backtracker confirmed that no candidate is missing.
    pub cross_check: Agreement,
    is_unique: bool,
}

impl Candidates {
    /// Whether there is any solution.
    pub fn is_solvable(&self) -> bool {
        self.puzzle.marked_cells().all(|(_, digits)| !digits.is_empty())
    }

    /// `unique`, `multiple` or `unsolvable`.
    pub fn status(&self) -> &'static str {
        match (self.is_solvable(), self.is_unique) {
            (false, _) => "unsolvable",
            (true, true) => "unique",
            (true, false) => "multiple",
        }
    }
}

/// Finds the digits that each cell takes in at least one solution.
///
/// ```
/// use sudoku_sat::{AnalysisOptions, Puzzle, candidates};
///
/// let puzzle: Puzzle = "12..34..........".parse()?;
/// let found = candidates(&puzzle, &AnalysisOptions::default())?;
/// let digits = found.puzzle.candidates("r1c3".parse()?);
/// assert!(digits.into_iter().map(|digit| digit.value()).eq([3, 4]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`solve`](crate::solve()), and [`SolveError::GaveUp`].
pub fn candidates(
    puzzle: &Puzzle,
    options: &AnalysisOptions<'_>,
) -> Result<Candidates, SolveError> {
    let (shape, context) = (puzzle.shape(), Context::start(options));
    let mut seen = vec![DigitSet::EMPTY; shape.cell_count() + puzzle.variables().len()];
    collect_digits(puzzle, usize::MAX, &context, &mut seen)?;
    let mut checker = CrossChecker::new(puzzle, &context);
    checker.confirm_candidates(puzzle, &seen, usize::MAX)?;
    let fixed = Grid::from_fn(shape, |cell| seen[shape.index(cell)].single());
    let (unknowns, is_unique) =
        (puzzle.open_unknowns(&seen), seen.iter().all(|digits| digits.len() < 2));
    let puzzle = puzzle.with_cells(fixed, |cell| seen[shape.index(cell)]);
    Ok(Candidates { puzzle, unknowns, is_unique, cross_check: checker.agreement() })
}
