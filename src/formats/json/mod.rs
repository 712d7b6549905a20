//! JSON, and the arrays of programming languages, which read the same way.

pub(crate) mod arrays;
pub(crate) mod brackets;
mod parts;
mod write;

pub(crate) use write::JsonLine;
