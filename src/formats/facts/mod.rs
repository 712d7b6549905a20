//! Givens as a list of row, column and digit: `initial(1,2,5).`, `1 2 5`, `r1c2=5`, or the DIMACS
//! unit `125 0` in the numbering that courses use.

mod fact;
mod lines;

pub(crate) use fact::{FEWEST, Fact, is_near_miss, on_line, predicate, read, triple};
pub(crate) use lines::{is_heading, read_lines};
