//! f-puzzles JSON. It has no specification; the readings here follow dclamage's SudokuSolver and
//! SudokuPad's importer, and `docs/variants.md` says where this one is stricter.

mod read;
mod rules;
mod values;

pub(crate) use read::{puzzle, read, with_named_rules};
pub(crate) use rules::is_rule_key;
