//! From clauses to an answer. Nothing here knows Sudoku.

mod answer;
mod dimacs;
mod external;
mod varisat;

use std::str::FromStr;

pub(crate) use self::varisat::{Varisat, write_drat};
use crate::cnf::{ClauseSink, Model};
use crate::deadline::Deadline;
pub(crate) use answer::{AnswerError, SolverAnswer, read_answer};
pub(crate) use dimacs::{DimacsError, DimacsReader, DimacsWriter};
use external::{External, Program};

/// Why a solver has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SatError {
    TimedOut,
    /// The program cannot be started; the text says what to do about it.
    CannotRun(String),
    /// The program crashed, gave up or printed something else.
    NoAnswer(String),
}

/// A solver that takes more clauses between answers.
pub(crate) trait Session: ClauseSink {
    /// A model, or `None` when there is none.
    fn solve(&mut self) -> Result<Option<Model>, SatError>;
}

/// Which SAT solver to run. The default is the built-in varisat.
///
/// It parses from `varisat`, the name of a known program (`cadical`, `kissat`, `minisat`,
/// `glucose`, `picosat`, `cryptominisat5`, `z3`), or a command in which `{}` is the CNF file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SatSolver(Option<Program>);

/// Why a text names no [`SatSolver`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SatSolverError(&'static str);

impl SatSolver {
    pub(crate) fn is_external(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn start(&self, deadline: Deadline) -> Box<dyn Session + '_> {
        match &self.0 {
            None => Box::new(Varisat::new(deadline)),
            Some(program) => Box::new(External::new(program, deadline)),
        }
    }
}

impl FromStr for SatSolver {
    type Err = SatSolverError;

    fn from_str(text: &str) -> Result<Self, SatSolverError> {
        match text {
            "varisat" => Ok(Self(None)),
            _ => Program::parse(text).map(|program| Self(Some(program))).map_err(SatSolverError),
        }
    }
}
