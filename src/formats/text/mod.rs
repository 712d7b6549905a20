//! Puzzle text: a grid with a rule on each line. It is the one form that holds every puzzle, and
//! `docs/variants.md` defines it.

mod frame;
mod line;
mod map;
mod names;
mod operands;
mod rule;
mod write;

pub(crate) use frame::Frame;
pub(crate) use line::{Item, definition, suggestion};
pub(crate) use map::Map;
pub(crate) use names::is_rule_name;
pub(crate) use write::{alphabet_line, frame_lines, rule_lines, write, write_definition};
