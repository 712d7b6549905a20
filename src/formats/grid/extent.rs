//! Row or whole grid? 81 numbers can be a 9x9 or a row of an 81x81, and 16 a 4x4 or a row of a
//! 16x16. This is the one place that decides.

use super::row::LONGEST_PACKED_ROW;
use crate::formats::field::Field;
use crate::formats::{InputFormat, ReadOptions};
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
        let side = cells.len().isqrt();
        if side * side != cells.len() || !Shape::with_side(side).is_ok_and(Shape::has_boxes) {
            return Self::Row;
        }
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

    /// For lines that stand together and were each taken for a row, `width` cells as a rule.
    /// `in_list` says that puzzles of one line came just before.
    pub fn of_lines(extents: &[Self], width: usize, in_list: bool, options: &ReadOptions) -> Self {
        let height = extents.len();
        let rows = extents.iter().filter(|&&extent| extent == Self::Row).count();
        // One more cell than the side is an index column.
        let fits_side = options.side().is_some_and(|side| side + 1 >= width);
        let are_puzzles = if options.format == InputFormat::Grid || fits_side {
            false
        } else if rows * 2 <= height {
            height != width || in_list && rows == 0
        } else {
            height * 2 <= width && (in_list || width > WIDEST_COMMON_ROW && height <= 2)
        };
        let is_open = options.format != InputFormat::Grid
            && height == width
            && extents.iter().all(|&extent| extent == Self::Either);
        match (are_puzzles, is_open) {
            (true, _) => Self::WholeGrid,
            (false, true) => Self::Either,
            (false, false) => Self::Row,
        }
    }

    /// For the inner lists of a list, `width` cells as a rule.
    pub fn of_lists(extents: &[Self], width: usize, options: &ReadOptions) -> Self {
        let count = |wanted| extents.iter().filter(|&&extent| extent == wanted).count();
        let are_puzzles = count(Self::WholeGrid) * 2 > extents.len()
            || (extents.len() != width || options.format == InputFormat::Line)
                && count(Self::Row) == 0;
        if are_puzzles { Self::WholeGrid } else { Self::Row }
    }
}

/// How many numbers at the start state the size of the grid after them: `3`, `9`, `3 3` or `9 9`
/// before 81 cells. Among packed cells they would be cells too many.
pub(crate) fn stated_size(cells: &[Field<'_>]) -> usize {
    let side = cells.len().isqrt();
    let (size, rest) = cells.split_at(cells.len() - side * side);
    let is_apart = size.last().zip(rest.first()).is_some_and(|(last, first)| {
        first.place.line > last.place.line || first.place.column > last.place.column + last.width()
    });
    let (side, root) = (side as u64, side.isqrt() as u64);
    let is_size = |field: &Field<'_>| {
        field.number() == Some(side) || field.number() == Some(root) && root * root == side
    };
    let states_it = match size {
        [only] => is_size(only),
        [first, second] => is_size(first) && first.text == second.text,
        _ => false,
    };
    if states_it && is_apart && side >= Shape::MIN_SIDE as u64 { size.len() } else { 0 }
}
