//! From clauses to an answer. Nothing here knows Sudoku.

mod answer;
mod choice;
mod dimacs;
mod external;
mod solver;
mod varisat;

pub(crate) use self::varisat::write_drat;
pub(crate) use answer::{AnswerError, SolverAnswer, read_answer};
pub use choice::{SatSolver, SatSolverError};
pub(crate) use dimacs::{DimacsError, DimacsReader, DimacsWriter, MOST_VARIABLES};
pub(crate) use solver::{CannotRun, Decision, Solver};
