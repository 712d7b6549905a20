//! The arguments of `--entries`, as one state of a puzzle.

use std::ffi::OsString;

use anyhow::{Result, anyhow};

use super::advice::locate;
use super::inputs;
use crate::read::names_cells;
use crate::{Grid, Puzzle, ReadOptions, read_entries};

/// The digits and pencil marks of all the arguments. A later digit replaces an earlier one.
pub(super) fn read(puzzle: &Puzzle, arguments: &[OsString]) -> Result<Puzzle> {
    let shape = puzzle.shape();
    let (mut digits, mut marks) =
        (Grid::empty(shape), vec![puzzle.all_digits(); shape.cell_count()]);
    for argument in arguments {
        let (origin, bytes) = match argument.to_str().filter(|text| names_cells(text)) {
            Some(text) => ("--entries".into(), text.into()),
            None => inputs::whole(argument, &ReadOptions::for_answer(puzzle))?,
        };
        let entries =
            read_entries(puzzle, &bytes).map_err(|error| anyhow!(locate(&origin, &error)))?;
        entries.givens().filled().for_each(|(cell, digit)| digits.set(cell, Some(digit)));
        entries.marked_cells().for_each(|(cell, kept)| marks[shape.index(cell)] &= kept);
    }
    Ok(puzzle.with_cells(digits, |cell| marks[shape.index(cell)]))
}
