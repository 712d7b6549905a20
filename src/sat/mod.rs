//! From clauses to an answer. Nothing here knows Sudoku.

mod answer;
mod choice;
mod dimacs;
mod external;
mod program;
mod solver;
mod varisat;

pub(crate) use answer::{AnswerError, SolverAnswer, read_answer};
pub(crate) use choice::NoProof;
pub use choice::{SatSolver, SatSolverError};
pub(crate) use dimacs::{DimacsError, DimacsReader, DimacsWriter, MOST_VARIABLES};
pub(crate) use solver::Partner;
pub use solver::ProofFormat;
pub(crate) use solver::{CannotRun, Decision, Effort, Solver};
pub(crate) use varisat::{Refutation, Varisat, checked_refutation};
