//! A puzzle on one line: alone, among labels, or as a row of a data set.

pub(crate) mod dataset;
pub(crate) mod record;
mod write;

pub(crate) use write::{text, write};
