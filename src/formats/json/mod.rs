//! JSON, and the arrays of programming languages, which read the same way.

pub(crate) mod brackets;
mod find;
mod lists;
mod parts;
mod write;

pub(crate) use find::{find, is_part_of_list, late_statements, statements};
pub(crate) use write::PuzzleJson;
