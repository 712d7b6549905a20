//! JSON, and the arrays of programming languages, which read the same way.

pub(crate) mod brackets;
mod find;
mod lists;
mod parts;
mod write;

pub(crate) use find::{
    STRAY_CELLS, cells_in, find, is_part_of_list, late_statements, no_grid, statements,
};
pub(crate) use lists::triple;
pub(crate) use write::JsonLine;
