//! f-puzzles JSON. It has no specification; the readings here follow dclamage's SudokuSolver and
//! SudokuPad's importer, and `docs/other-programs.md` says where this one is stricter.

mod drawings;
mod extras;
mod keys;
mod read;
mod rules;
mod values;
mod write;

pub(crate) use drawings::{look, publish};
pub(crate) use read::{puzzle, read, read_stored};
pub(crate) use write::write;
