//! Row or whole grid? 81 numbers can be a 9x9 or a row of an 81x81, and 16 a 4x4 or a row of a
//! 16x16. This is the one place that decides.

use super::row::{self, LONGEST_PACKED_ROW, Row, usual_width};
use crate::formats::{Field, InputFormat, ReadOptions};
use crate::puzzle::Shape;

/// One or two lines that are wider than the rows of a 25x25 are far more often damaged puzzles
/// than all that is left of a huge grid.
const WIDEST_COMMON_ROW: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    WholeGrid,
    Row,
    Either,
}

impl Extent {
    /// By the cells alone: a row has no repeats, and a whole grid has no digit above the root of
    /// its cell count.
    pub fn of(cells: &[Field<'_>]) -> Self {
        let Some(side) = row::side_of(cells.len()).filter(|&side| row::has_boxes(side)) else {
            return Self::Row;
        };
        let may_have_letters = cells.len() <= LONGEST_PACKED_ROW + 1;
        let largest_in_row = cells.len().max(LONGEST_PACKED_ROW) as u64;
        let (mut seen, mut for_grid, mut for_row) = (Vec::new(), 0, 0);
        for cell in cells.iter().filter(|cell| !cell.is_blank() && !matches!(cell.text, "x" | "X"))
        {
            let letter =
                || Some(u64::from(cell.symbol()?.to_digit(36)?)).filter(|_| may_have_letters);
            match cell.number().or_else(letter) {
                Some(0) => {}
                Some(value) if value > side as u64 && value <= largest_in_row => for_row += 1,
                Some(value) if value <= side as u64 && !seen.contains(&value) => seen.push(value),
                _ => for_grid += 1,
            }
        }
        match (for_grid, for_row) {
            (0, 0) => Self::Either,
            _ if for_grid > for_row => Self::WholeGrid,
            _ => Self::Row,
        }
    }

    /// For the cells of one line, where the options leave it open.
    pub fn of_line(cells: &[Field<'_>], options: &ReadOptions) -> Self {
        let cells = &cells[stated_size(cells)..];
        match (options.format, options.side()) {
            (InputFormat::Line | InputFormat::Sukaku, _) => Self::WholeGrid,
            (InputFormat::Grid, _) => Self::Row,
            (_, Some(side)) if cells.len() == side * side => Self::WholeGrid,
            (_, Some(_)) => Self::Row,
            (_, None) => Self::of(cells),
        }
    }

    fn count_among(self, rows: &[Row<'_>]) -> usize {
        rows.iter().filter(|row| Self::of(&row.cells) == self).count()
    }

    /// For lines that stand together and were each taken for a row. `in_list` says that puzzles of
    /// one line came just before.
    pub fn of_lines(lines: &[Row<'_>], in_list: bool, options: &ReadOptions) -> Self {
        let (height, width, rows) = (lines.len(), usual_width(lines), Self::Row.count_among(lines));
        let are_puzzles = match rows * 2 <= height {
            true => height != width || in_list && rows == 0,
            false => height * 2 <= width && (in_list || width > WIDEST_COMMON_ROW && height <= 2),
        };
        match options.format {
            InputFormat::Grid => Self::Row,
            // One more cell than the side is an index column.
            _ if are_puzzles && options.side().is_none_or(|side| side + 1 < width) => {
                Self::WholeGrid
            }
            _ if height == width && Self::Either.count_among(lines) == height => Self::Either,
            _ => Self::Row,
        }
    }

    /// For the inner lists of a list.
    pub fn of_lists(lists: &[Row<'_>], options: &ReadOptions) -> Self {
        let is_square = lists.len() == usual_width(lists) && options.format != InputFormat::Line;
        let are_puzzles = Self::WholeGrid.count_among(lists) * 2 > lists.len()
            || !is_square && Self::Row.count_among(lists) == 0;
        if are_puzzles { Self::WholeGrid } else { Self::Row }
    }
}

/// How many numbers at the start state the size of the grid after them: `3`, `9`, `3 3` or `9 9`
/// before 81 cells. Among packed cells they would be cells too many.
pub(crate) fn stated_size(cells: &[Field<'_>]) -> usize {
    let side = cells.len().isqrt();
    let (size, rest) = cells.split_at(cells.len() - side * side);
    let (Some(last), Some(first)) = (size.last(), rest.first()) else { return 0 };
    let is_apart =
        first.place.line > last.place.line || first.place.column > last.place.column + last.width();
    let is_side = |number: u64| [number, number.saturating_mul(number)].contains(&(side as u64));
    let states_it =
        size.len() <= 2 && size[0].text == last.text && last.number().is_some_and(is_side);
    if states_it && is_apart && side >= Shape::MIN_SIDE { size.len() } else { 0 }
}
