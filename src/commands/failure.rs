//! The ways in which a command ends without a result.

use super::report::Exit;
use crate::formats::ReadError;
use crate::gate::{ConfirmError, Incomplete};
use crate::puzzle::Grid;
use crate::solve::SolveError;

/// Why there is no [`Report`](super::Report).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The puzzle did not pass the gate. [`solve`](super::solve()) adds the one solution of what was read, if there is one.
    #[error("{0}")]
    Incomplete(Incomplete, Option<Box<Grid>>),
    /// Solving failed, or was stopped.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The command needs a puzzle with a solution.
    #[error("{0}")]
    Unsolvable(String),
    /// The command needs a puzzle with only one.
    #[error("{0}")]
    Multiple(String),
    /// The command does not take such a puzzle, or such options.
    #[error("{0}")]
    Invalid(String),
    /// The answer to mark has no grid.
    #[error("the answer cannot be read: {0}")]
    UnreadableAnswer(Box<ReadError>),
}

impl From<ConfirmError> for Failure {
    fn from(error: ConfirmError) -> Self {
        match error {
            ConfirmError::Incomplete(why) => Self::Incomplete(why, None),
            ConfirmError::Solve(error) => Self::Solve(error),
        }
    }
}

impl Failure {
    pub(super) fn invalid(why: impl ToString) -> Self {
        Self::Invalid(why.to_string())
    }

    /// The word that stands in the place of the result, and its exit code.
    pub fn outcome(&self) -> (&'static str, Exit) {
        match self {
            Self::Incomplete(..) => ("incomplete", Exit::BadInput),
            Self::Unsolvable(_) => ("unsolvable", Exit::No),
            Self::Multiple(_) => ("multiple", Exit::No),
            Self::Solve(SolveError::GaveUp(_)) => ("unknown", Exit::GaveUp),
            Self::Solve(SolveError::Disagreement(_) | SolveError::BadModel(_)) => {
                ("unknown", Exit::Untrustworthy)
            }
            _ => ("invalid", Exit::BadInput),
        }
    }
}
