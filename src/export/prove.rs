//! A formula, and a proof that it has no model.

use std::io::{self, Write};
use std::time::Duration;

use super::cnf::Cnf;
use super::file::{Presentation, write_dimacs};
use crate::cnf::ClauseSink;
use crate::encode::{Amo, EncodeOptions, Encoding};
use crate::puzzle::Puzzle;
use crate::sat::{ProofFormat, Refutation, SatError, SatSolver};
use crate::solve::{SolveError, SolveOptions, Verdict, solve_until};
use crate::stop::{Cancel, Deadline};

/// The options of [`prove`]. The formula is never simplified, so a checker need not trust any
/// deduction from the givens. The sums that the rules imply do enter it as axioms.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProveOptions {
    /// Which clauses state the rows, columns and boxes.
    pub encoding: Encoding,
    /// How "at most one" is written.
    pub amo: Amo,
    /// The solver that writes the proof: varisat, cadical, kissat, or a command with `{proof}` in it.
    pub solver: SatSolver,
    /// The form of the proof.
    pub format: ProofFormat,
    /// The puzzle's name, for the formula's comments.
    pub label: Option<String>,
    /// Give up after this long.
    pub timeout: Option<Duration>,
    /// Give up when this is cancelled.
    pub cancel: Option<Cancel>,
}

/// Why there is no proof.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProveError {
    /// Solving failed or was stopped, or the formula is too large.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Proves that a puzzle has no solution, or no second one, for a proof checker to confirm.
///
/// `formula` gets the puzzle as DIMACS, with a last clause against its solution if it has one, and
/// `proof` gets the refutation, once each of its steps has been checked.
/// If the verdict is [`Verdict::Multiple`], nothing is written.
///
/// ```
/// use sudoku_sat::{ProveOptions, Puzzle, Verdict, prove};
///
/// let puzzle: Puzzle = ".1....2..3....4.".parse()?;
/// let (mut formula, mut proof) = (Vec::new(), Vec::new());
/// let verdict = prove(&puzzle, &ProveOptions::default(), &mut formula, &mut proof)?;
/// assert!(matches!(verdict, Verdict::Unique(_)));
/// assert!(String::from_utf8(formula)?.contains("p cnf 64 453") && proof.ends_with(b"0\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// After an error, what was written is of no use. Giving up is [`SolveError::GaveUp`].
pub fn prove(
    puzzle: &Puzzle,
    options: &ProveOptions,
    mut formula: impl Write,
    mut proof: impl Write,
) -> Result<Verdict, ProveError> {
    let deadline = Deadline::new(options.timeout, options.cancel.as_ref());
    let (cnf, verdict) = claim(puzzle, options, &deadline)?;
    if matches!(verdict, Verdict::Multiple(..)) {
        return Ok(verdict);
    }
    let late = |error| {
        deadline
            .check()
            .map_or_else(|why| SolveError::GaveUp(why).into(), |()| ProveError::Io(error))
    };
    let load = |sink: &mut dyn ClauseSink| _ = cnf.write_clauses(sink, None);
    let refuted = options
        .solver
        .refute(&load, cnf.size(), options.format, &mut proof, &deadline)
        .map_err(|error| match error {
            SatError::Io(error) => late(error),
            other => SolveError::from(other).into(),
        });
    let fault = match refuted? {
        Refutation::Checked => None,
        Refutation::HasModel => {
            Some("the unsimplified formula has a model that solving did not find".to_owned())
        }
        Refutation::Rejected(why) => {
            Some(format!("the proof that `{}` wrote is not valid: {why}", options.solver.name()))
        }
    };
    fault.map_or(Ok(()), |fault| Err(SolveError::Disagreement(fault)))?;
    proof.flush()?;
    write_dimacs(cnf, Presentation::default(), &mut deadline.guard(&mut formula)).map_err(late)?;
    Ok(verdict)
}

/// The verdict, and the formula that has no model if it is right.
fn claim(
    puzzle: &Puzzle,
    options: &ProveOptions,
    deadline: &Deadline,
) -> Result<(Cnf, Verdict), SolveError> {
    let encoding =
        EncodeOptions { encoding: options.encoding, amo: options.amo, ..EncodeOptions::default() };
    let cnf = Cnf::until(puzzle, encoding, deadline)
        .map_err(|error| error.advising_to_simplify(false))?;
    match solve_until(puzzle, &SolveOptions::default(), deadline)?.verdict {
        Verdict::Unknown(why, _) => Err(why.into()),
        verdict => Ok((cnf.labelled(options.label.clone()).excluding(verdict.solution()), verdict)),
    }
}
