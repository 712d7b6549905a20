//! f-puzzles JSON. It has no specification; the readings here follow dclamage's SudokuSolver and
//! SudokuPad's importer, and `docs/other-programs.md` says where this one is stricter.

mod drawings;
mod extras;
mod keys;
mod read;
mod rules;
mod values;
mod write;

pub(crate) use drawings::publish;
pub(crate) use read::{Source, puzzle, read};
pub(crate) use rules::is_rule_key;
pub(crate) use write::{write, write_rules};
