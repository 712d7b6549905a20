//! From clauses to an answer. Nothing here knows Sudoku.

mod answer;
mod choice;
mod conquer;
mod cubes;
mod dimacs;
mod external;
mod program;
mod proof_check;
mod solver;
mod varisat;

pub(crate) use answer::{AnswerError, SolverAnswer, read_answer};

pub use choice::{SatSolver, SatSolverError};
pub(crate) use dimacs::{DimacsError, DimacsReader, DimacsWriter, MOST_VARIABLES};
pub(crate) use solver::ProgressHook;
pub use solver::ProofFormat;
pub(crate) use solver::{Decision, Effort, Refutation, SatError, SearchLimits, Solver};
pub(crate) use varisat::{check_search, checked_refutation};
