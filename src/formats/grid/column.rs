//! A grid with a cell on each line, as a column of a spreadsheet is saved.

use super::cells;
use crate::formats::error::Place;
use crate::formats::field::{Field, OwnedField};
use crate::formats::{Entry, ReadError, ReadOptions};
use crate::puzzle::Shape;

/// Fewer such lines than a 9x9 has rows are taken for page numbers and their like.
pub(crate) const FEWEST: usize = 9;

pub(crate) fn is_one_cell(line: Field<'_>) -> bool {
    /// The digits of the largest side.
    const WIDEST: usize = 3;
    let cell = line.trim();
    line.text.trim_end().chars().count() <= WIDEST && !cell.text.is_empty() && cell.is_cell()
}

/// Reads the lines of a column, which has `empty_above` empty lines before its first.
pub(crate) fn read(
    lines: &[OwnedField],
    empty_above: usize,
    options: &ReadOptions,
) -> Vec<Result<Entry, ReadError>> {
    let place = lines[0].place;
    let blank = Field { text: "", place: Place::start_of(place.line - empty_above as u64) };
    let written: Vec<_> = lines.iter().map(|line| line.field().trim()).collect();
    let marks_blanks =
        written.iter().any(|cell| !cell.text.is_empty() && (cell.is_blank() || cell.text == "0"));
    let filled: Vec<_> = written.iter().copied().filter(|cell| !cell.text.is_empty()).collect();
    let text = Field { text: "a cell on each line", place };
    let is_square = |cells: &[Field<'_>]| {
        cells.len().isqrt().pow(2) == cells.len() && cells.len().isqrt() >= Shape::MIN_SIDE
    };
    let grids: Vec<_> =
        written.split(|cell| cell.text.is_empty()).filter(|grid| !grid.is_empty()).collect();
    if grids.iter().all(|grid| is_square(grid)) && (marks_blanks || grids.len() > 1) {
        return grids.into_iter().map(|grid| cells::read_flat(grid, text, options)).collect();
    }
    let mut cells = [vec![blank; empty_above], written].concat();
    let size = options
        .special_shape()
        .map_or(options.side().unwrap_or(Shape::CLASSIC.side()).pow(2), Shape::cell_count);
    if marks_blanks || filled.len() == size {
        cells = filled;
    } else if lines.iter().any(|line| line.field().is_empty() && !line.text.is_empty()) {
        // With a space for a blank, the empty lines at the end are no cells.
        cells.truncate(cells.len() - lines.iter().rev().take_while(|l| l.text.is_empty()).count());
    }
    let is_one = is_square(&cells) && options.side().is_none();
    let size = if cells.len().is_multiple_of(size) && !is_one { size } else { cells.len() };
    cells.chunks(size).map(|cells| cells::read_flat(cells, text, options)).collect()
}
