//! Why something does not fit a puzzle.

/// Why a rule, a region, a candidate or an alphabet does not fit a [`Puzzle`](crate::Puzzle), which is left as
/// it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(super) String);
