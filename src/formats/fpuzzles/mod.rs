//! f-puzzles JSON. It has no specification; the readings here follow dclamage's SudokuSolver and
//! SudokuPad's importer, and `docs/other-programs.md` says where this one is stricter.

mod extras;
mod keys;
mod looks;
mod read;
mod rules;
mod values;
mod write;

pub(crate) use looks::look;
pub(crate) use read::{puzzle, read, read_stored};
pub(crate) use write::write;
