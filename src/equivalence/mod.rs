//! Puzzles that are the same but for the order of their rows and columns and the names of their digits.

mod canonical;
mod classes;
mod minlex;
mod shuffle;
#[cfg(test)]
mod tests;
mod transformation;

pub use canonical::canonicalize;
pub use classes::Classes;
pub use shuffle::shuffle;
pub(crate) use shuffle::shuffled_lines;
pub use transformation::{TransformError, Transformation};
