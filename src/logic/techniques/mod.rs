//! The named patterns of classic Sudoku.

pub(super) mod almost_locked;
pub(super) mod bivalue_grave;
pub(super) mod fish;
pub(super) mod locked;
pub(super) mod single;
pub(super) mod strong_links;
pub(super) mod subset;
pub(super) mod unique_loop;
pub(super) mod wing;
