//! Puzzle text: a grid with a rule on each line. It is the one form that holds every puzzle, and
//! `docs/variants.md` defines it.

mod definition;
mod frame;
pub(crate) mod givens;
mod map;
mod rule;
mod write;

pub(crate) use definition::definition;
pub(crate) use frame::Frame;
pub(crate) use map::Map;
pub(crate) use rule::{apply, read, split_name, unknown};
pub(crate) use write::{
    alphabet_line, frame_lines, rule_line, rule_lines, unconfirmed_lines, write, write_definition,
    write_statements,
};
