//! The named techniques. Their ratings and their order are those of Sudoku Explainer.

mod almost_locked;
mod bivalue_grave;
mod chain;
mod fish;
mod locked;
mod single;
mod strong_links;
mod subset;
mod unique_loop;
mod wing;

use super::board::Board;
use super::deduction::Deduction;

pub(super) type Technique = fn(&Board<'_>) -> Option<Deduction>;

pub(super) const SINGLES: [Technique; 2] = [single::naked, single::hidden];

/// So many of them, from the first, place a digit at once.
pub(super) const WITHOUT_MARKS: usize = 5;

/// The easiest first.
pub(super) const ALL: [Technique; 25] = [
    single::hidden,
    locked::direct,
    |board| subset::direct(board, 2),
    single::naked,
    |board| subset::direct(board, 3),
    locked::find,
    |board| subset::naked(board, 2),
    |board| fish::find(board, 2),
    |board| subset::hidden(board, 2),
    |board| subset::naked(board, 3),
    |board| fish::find(board, 3),
    |board| subset::hidden(board, 3),
    |board| strong_links::find(board, 2),
    |board| wing::find(board, 2),
    |board| wing::find(board, 3),
    unique_loop::find,
    |board| subset::naked(board, 4),
    |board| fish::find(board, 4),
    |board| subset::hidden(board, 4),
    |board| strong_links::find(board, 3),
    |board| almost_locked::find(board, 3),
    bivalue_grave::find,
    |board| almost_locked::find(board, 4),
    |board| almost_locked::find(board, 5),
    chain::find,
];
