//! The syntax of nested brackets, in JSON and in source code. It knows nothing of puzzles.

mod node;
mod tokens;

pub(crate) use node::Node;
pub(crate) use tokens::{Tokens, end_of_value, find_start, nesting};
