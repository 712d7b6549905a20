//! JSON, and the arrays of programming languages, which read the same way.

pub(crate) mod lists;
mod parts;
mod write;

pub(crate) use parts::Parts;
pub(crate) use write::PuzzleJson;
