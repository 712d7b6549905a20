//! A grid with a cell on each line, as a column of a spreadsheet is saved.

use super::{flat, row};
use crate::formats::{Field, OwnedField, Place, ReadOptions, ReadResult};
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
) -> Vec<ReadResult> {
    let place = lines[0].place;
    let read = |cells| flat::read(cells, Field { text: "a cell on each line", place }, options);
    let is_square = |cells: &[Field<'_>]| row::side_of(cells.len()).is_some();
    let written: Vec<_> = lines.iter().map(|line| line.field().trim()).collect();
    let grids: Vec<_> = written.split(|it| it.is_empty()).filter(|grid| !grid.is_empty()).collect();
    let filled = grids.concat();
    let marks_blanks = filled.iter().any(|cell| cell.is_blank() || cell.text == "0");
    if grids.iter().all(|grid| is_square(grid)) && (marks_blanks || grids.len() > 1) {
        return grids.into_iter().map(read).collect();
    }
    let blank = Field { text: "", place: Place::start_of(place.line - empty_above as u64) };
    let mut cells = [&vec![blank; empty_above][..], &written].concat();
    let side = options.side().unwrap_or(Shape::CLASSIC.side());
    let size = options.special_shape().map_or(side * side, Shape::cell_count);
    if marks_blanks || filled.len() == size {
        cells = filled;
    } else if lines.iter().any(|line| line.field().is_empty() && !line.text.is_empty()) {
        // With a space for a blank, the empty lines at the end are no cells.
        cells.truncate(cells.len() - lines.iter().rev().take_while(|l| l.text.is_empty()).count());
    }
    let is_one = is_square(&cells) && options.side().is_none() || cells.len() % size != 0;
    cells.chunks(if is_one { cells.len() } else { size }).map(read).collect()
}
