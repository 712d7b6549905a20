//! A grid with a row on each line: packed, tabulated or drawn.
//!
//! `row` finds one line's fields, `layout` splits all the `rows` alike, and `table` trims them to
//! squares; `shaped` does that for other shapes. `cells` is the one place where text becomes digits, for the other formats too.

pub(crate) mod cells;
pub(crate) mod column;
pub(crate) mod extent;
pub(crate) mod layout;
mod outline;
pub(crate) mod regions;
pub(crate) mod row;
pub(crate) mod rows;
pub(crate) mod shaped;
mod sukaku;
pub(crate) mod table;
pub(crate) mod write;
