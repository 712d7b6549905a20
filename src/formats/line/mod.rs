//! A puzzle on one line: alone or among labels.

pub(crate) mod record;
mod write;

pub(crate) use write::{text, write};
