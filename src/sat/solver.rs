//! The one interface to SAT solvers. It is incremental: clauses may follow an answer.

use crate::cnf::{Assignment, ClauseSink, Lit};
use crate::stop::GaveUp;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Satisfiable(Assignment),
    /// The core is some of the assumptions, which already cannot hold together.
    Unsatisfiable {
        core: Vec<Lit>,
    },
}

impl Decision {
    pub fn assignment(self) -> Option<Assignment> {
        match self {
            Self::Satisfiable(assignment) => Some(assignment),
            Self::Unsatisfiable { .. } => None,
        }
    }
}

/// The solver's program cannot be started. The text says what to do about it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CannotRun(pub String);

pub(crate) trait Solver: ClauseSink {
    /// A variable above all that were declared or handed out before.
    fn new_variable(&mut self) -> Lit;

    /// Asks, before the first clause, for small cores. They can cost a copy of the formula;
    /// otherwise a core may be all of the assumptions.
    fn want_small_cores(&mut self) {}

    /// Decides the clauses so far. The assumptions hold for this call alone.
    ///
    /// Giving up leaves this question open; the outer error means that none can be asked.
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Result<Decision, GaveUp>, CannotRun>;
}
