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
use crate::export::{DecodeError, ForeignCnf, Intended, Numbering, description, open};
use crate::solve::SolveError;

/// Why a formula was not judged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckCnfError {
    /// The file is not DIMACS CNF, or what its variables mean is in doubt.
    #[error(transparent)]
    BadFormula(#[from] DecodeError),
    /// Solving the puzzle failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// Decides whether the models of the DIMACS file `cnf` are exactly the solutions of a puzzle, which
/// is a `&Puzzle` or an [`Intended`]. If `numbering` is `None`, it is the file's own, or else the one
/// that its clauses fit. Variables that the numbering has no cell for are auxiliary.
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
/// If the file cannot be read, its numbering is in doubt, or solving fails. Running out of time is [`CnfStatus::Unknown`].
pub fn check_cnf<'a>(
    cnf: impl Read,
    puzzle: impl Into<Intended<'a>>,
    numbering: impl Into<Option<Numbering>>,
    options: &AnalysisOptions<'_>,
) -> Result<CnfReport, CheckCnfError> {
    let (context, numbering, mut reader) = (Context::start(options), numbering.into(), open(cnf)?);
    let description = description(&mut reader, numbering)?;
    let file = ForeignCnf::read(reader, &context.deadline)?;
    if let Err(why) = context.deadline.check() {
        return Ok(CnfReport::unread(&why));
    }
    let meaning = file.meaning(description, puzzle.into(), numbering)?;
    let formula = Formula::new(file.clauses, &meaning, &context);
    // The first question must leave time for the second.
    let half = context
        .deadline
        .left()
        .map_or(context.deadline.clone(), |left| context.deadline.or_after(left / 2));
    let allows = Finding::unless_stopped(too_weak::non_solution(&formula, &half))?;
    let forbids = Finding::unless_stopped(too_strong::lost_solution(&formula))?;
    let mut report = CnfReport::new(&formula, &meaning, &file.lines, allows, forbids);
    report.slips.extend(file.miscount);
    Ok(report)
}
