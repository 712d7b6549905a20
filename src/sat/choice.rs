//! Which SAT solver to run.

use std::str::FromStr;

use super::external::{External, Program};
use super::solver::Solver;
use super::varisat::Varisat;
use crate::stop::Deadline;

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

    /// A solver with no clauses yet, which gives up once the deadline has passed.
    pub(crate) fn start(&self, deadline: &Deadline) -> Box<dyn Solver + '_> {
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
