//! Chains: suppose something of one mark, and follow it from cell to cell. Their kinds and ratings
//! are those of Sudoku Explainer.

mod alternating;
mod branch;
mod choice;
mod forcing;
mod graph;
mod nested;
mod proof;

pub(super) use nested::find as nested;

use self::graph::Graph;
use super::board::Board;
use super::deduction::Deduction;
use super::rating::Rating;
use crate::stop::{Deadline, GaveUp};

/// The easiest cycle or chain that does not branch.
///
/// If some are no harder than `enough`, the step has all that they remove, and no reason. That is all
/// that a grade needs once it has reached that rating.
pub(super) fn alternating(board: &Board<'_>, enough: Option<Rating>) -> Option<Deduction> {
    alternating::find(&Graph::new(board), enough)
}

/// The same for chains that branch, unless they are of a kind that starts above `hardest`.
pub(super) fn forcing(
    board: &Board<'_>,
    enough: Option<Rating>,
    hardest: Rating,
    deadline: &Deadline,
) -> Result<Option<Deduction>, GaveUp> {
    forcing::find(&Graph::new(board), enough, hardest, deadline)
}
