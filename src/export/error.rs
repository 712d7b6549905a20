//! Why decoding fails.

use crate::sat::{AnswerError, DimacsError};

/// Why an answer gives no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The CNF file is damaged, or what its variables mean is in doubt.
    #[error("cannot use the CNF file: {0}")]
    BadFormula(String),
    /// The answer is truncated or malformed.
    #[error("cannot use the answer: {0}")]
    BadAnswer(String),
    /// The solver gave up, or printed no answer.
    #[error("no verdict: {0}")]
    GaveUp(String),
    /// The answer is false for this formula, or its grid for the puzzle.
    #[error("{0}")]
    WrongAnswer(String),
    /// The solver is right that the formula has no model, but the puzzle has a solution that the
    /// formula should allow: a clause was added or changed.
    #[error("the formula is not the puzzle's: {0}")]
    ChangedFormula(String),
}

impl DecodeError {
    pub(super) fn wrong(cause: impl std::fmt::Display) -> Self {
        Self::WrongAnswer(format!("the answer is wrong, or belongs to some other formula: {cause}"))
    }

    /// Adds what was assumed about a formula, if that may be the cause.
    pub(super) fn assuming(mut self, assumed: &[String]) -> Self {
        if let (Self::WrongAnswer(text), [_, ..]) = (&mut self, assumed) {
            *text += &format!("\nnote: {}", assumed.join("; "));
        }
        self
    }
}

impl From<DimacsError> for DecodeError {
    fn from(error: DimacsError) -> Self {
        Self::BadFormula(error.to_string())
    }
}

impl From<AnswerError> for DecodeError {
    fn from(error: AnswerError) -> Self {
        match error {
            AnswerError::GaveUp | AnswerError::Missing => Self::GaveUp(error.to_string()),
            AnswerError::ForeignVariable { .. } => Self::wrong(error),
            _ => Self::BadAnswer(error.to_string()),
        }
    }
}
