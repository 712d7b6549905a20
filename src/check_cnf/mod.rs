//! Decides whether someone else's formula has exactly the solutions of a puzzle.

mod cardinality;
mod elimination;
mod formula;
mod negation;
mod report;
#[cfg(test)]
mod tests;
mod too_strong;
mod too_weak;

use std::io::Read;

pub(crate) use report::sentence;
pub use report::{CnfReport, CnfStatus};

use self::formula::Formula;
use self::report::Finding;
use crate::analyze::{AnalysisOptions, Context};
use crate::export::{DecodeError, ForeignCnf, Numbering};
use crate::puzzle::Puzzle;
use crate::solve::SolveError;

/// Why a formula was not judged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckCnfError {
    /// The file is not DIMACS CNF.
    #[error(transparent)]
    BadFormula(#[from] DecodeError),
    /// Solving the puzzle failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// Decides whether the models of the DIMACS file `cnf` are exactly the puzzle's solutions. Variables
/// that the numbering has no cell for are auxiliary.
///
/// ```
/// use sudoku_sat::{AnalysisOptions, CnfStatus, EncodeOptions, Numbering, Puzzle, check_cnf, encode};
///
/// let (puzzle, mut cnf): (Puzzle, _) = ("size 4".parse()?, Vec::new());
/// encode(&puzzle, &EncodeOptions::default(), &mut cnf)?;
/// cnf.extend(b"-1 -22 0\n");
/// let report = check_cnf(&cnf[..], &puzzle, Numbering::Textbook, &AnalysisOptions::default())?;
/// assert_eq!(report.status, CnfStatus::TooStrong);
/// assert!(report.reason().contains("r1c1 is not 1, or r2c2 is not 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the file cannot be read, or solving fails. Running out of time is [`CnfStatus::Unknown`].
pub fn check_cnf(
    cnf: impl Read,
    puzzle: &Puzzle,
    numbering: Numbering,
    options: &AnalysisOptions<'_>,
) -> Result<CnfReport, CheckCnfError> {
    let (context, file) = (Context::start(options), ForeignCnf::read(cnf)?);
    let formula = Formula::new(&file, puzzle, numbering, &context);
    // The first question must leave time for the second.
    let half = context
        .deadline
        .left()
        .map_or(context.deadline.clone(), |left| context.deadline.or_after(left / 2));
    let allows = Finding::unless_stopped(too_weak::non_solution(&formula, &half))?;
    let forbids = Finding::unless_stopped(too_strong::lost_solution(&formula))?;
    Ok(CnfReport::new(&file, &formula, numbering, allows, forbids))
}
