//! A grid as text: packed, tabulated or drawn.
//!
//! `row` finds one line's fields, `split` parts all the `rows` alike, and `table` trims them to
//! squares; `shaped` does that for other shapes. A `flat` grid has nothing to mark its rows.
//! `cells` is the one place where text becomes digits, for the other formats too.

pub(crate) mod cells;
pub(crate) mod column;
pub(crate) mod extent;
pub(crate) mod flat;
mod outline;
pub(crate) mod regions;
pub(crate) mod row;
pub(crate) mod rows;
pub(crate) mod shaped;
mod split;
pub(crate) mod table;
pub(crate) mod write;
