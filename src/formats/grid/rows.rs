//! Lines that stand together, each a row: where they make a whole grid, and the grids in them.

use itertools::Itertools;

use super::extent::Extent;
use super::row::{self, Row, Wall, usual_width};
use super::split::split;
use super::table::{Table, is_numbering};
use super::{cells, flat, shaped};
use crate::formats::{Field, Override, OwnedField, ReadError, ReadOptions, ReadResult};
use crate::puzzle::{Layout, Shape};

/// How many more columns than rows a grid can have: an index on either side, and a margin.
const EXTRA_COLUMNS: usize = 3;

pub(crate) struct Line {
    pub text: OwnedField,
    pub above: Wall,
    /// The mark of a line that may be a border or a row of blanks.
    pub dashes: Option<char>,
}

impl Line {
    pub fn field(&self) -> Field<'_> {
        self.text.field()
    }

    pub fn width(&self) -> usize {
        row::cells_of_line(self.field()).len()
    }

    /// Whether it has only separators, as a spreadsheet's empty row has.
    fn is_spacer(&self) -> bool {
        row::fields(self.field()).iter().all(|field| field.text.is_empty())
    }
}

#[derive(Default)]
pub(crate) struct Rows {
    pub lines: Vec<Line>,
    /// The shape, if it is stated and no plain square.
    pub shape: Option<Shape>,
    pub has_title: bool,
    /// Puzzles of one line came just before.
    pub is_in_list: bool,
}

impl Rows {
    /// The lines that are rows beyond doubt.
    fn sure(&self) -> impl Iterator<Item = &Line> + Clone {
        self.lines.iter().filter(|line| line.dashes.is_none())
    }

    /// How many lines one puzzle takes. `None` for a plain square, whose width tells that.
    /// Overlapping grids may come one after the other, each as its rows or on one line.
    pub fn height(&self) -> Option<usize> {
        let Some(shape) = self.shape else {
            let is_samurai = shaped::starts_samurai(self.sure().map(Line::field));
            return is_samurai.then(|| Layout::Samurai.shape().rows());
        };
        let ((height, width), grids) = (shape.grid_size(), shape.corners().len());
        Some(match self.sure().map(Line::width).all_equal_value() {
            Ok(cells) if grids > 1 && cells == width && cells != shape.columns() => grids * height,
            Ok(cells) if grids > 1 && cells == width * height => grids,
            _ => shape.rows(),
        })
    }

    /// The rows of whole grids of this height, if the lines are that. Lines of dashes are borders,
    /// unless the count needs them.
    fn whole_grids(&self, height: usize) -> Option<Vec<Field<'_>>> {
        let all = self.lines.iter().map(Line::field).collect_vec();
        let choices = [self.sure().map(Line::field).collect(), all];
        choices.into_iter().find(|rows| !rows.is_empty() && rows.len().is_multiple_of(height))
    }

    /// Whether they are exactly one grid, whose first row cannot turn out to be a header.
    pub fn is_one_grid(&self) -> bool {
        let is_one = |rows: Vec<Row<'_>>| {
            !rows.is_empty() && !is_numbering(&rows[0].cells) && is_square(rows)
        };
        let is_whole = self.height().map(|height| self.whole_grids(height).is_some());
        is_whole.unwrap_or_else(|| rows(&self.lines).is_ok_and(is_one))
    }

    /// Whether no row is missing.
    pub fn is_whole(&self) -> bool {
        let is_whole = self.height().map(|height| self.whole_grids(height).is_some());
        is_whole.unwrap_or_else(|| {
            let (height, width) = measure(&self.lines);
            height >= width
                || height + EXTRA_COLUMNS >= width && rows(&self.lines).is_ok_and(is_square)
        })
    }

    /// Whether the lines from `start` on cannot be one more band, after bands of these heights.
    pub fn is_apart(&self, start: usize, [first_band, last_band]: [usize; 2]) -> bool {
        let (height, width) = measure(&self.lines[start..]);
        // Only a header row makes a grid taller than wide, and then its first band is the tallest.
        self.height().is_none()
            && (height >= width
                || 2 * last_band > width
                || self.lines.len() > width + usize::from(first_band > height)
                || measure(&self.lines[..first_band]).1.abs_diff(width) >= EXTRA_COLUMNS)
    }

    /// The first line after some whole grids, which may have an empty row after each.
    pub fn after_whole_grids(&self) -> Option<&Line> {
        let height = self.height().unwrap_or_else(|| measure(&self.lines).1.max(1));
        let is_spaced = self.lines.iter().skip(height).step_by(height + 1).all(Line::is_spacer);
        let step = height + usize::from(is_spaced);
        self.lines.get(self.lines.len() / step * step).filter(|_| self.lines.len() >= step)
    }

    /// How many lines at the start hold no cells: a year, a serial number or a count of puzzles, or
    /// all of them if they are only borders and separators.
    pub fn headings(&self) -> usize {
        /// A number with more digits could be a row of a 9x9.
        const LONGEST: usize = 8;
        /// Below a title, a longer number could be what is left of a row.
        const LONGEST_BELOW_TITLE: usize = 5;
        let is_heading = |&(k, line): &(usize, &Line)| {
            let text = line.text.text.trim();
            let is_number =
                text.parse::<u32>().is_ok() && !text.starts_with('0') && text.len() <= LONGEST;
            is_number
                && match measure(&self.lines) {
                    (height, width) if height > k + 1 => {
                        text.len() != width && (1..height - k).contains(&width)
                    }
                    _ => !self.is_in_list && (!self.has_title || text.len() <= LONGEST_BELOW_TITLE),
                }
        };
        if self.shape.is_some() && self.sure().next().is_some() {
            return 0;
        }
        let count = self.lines.iter().enumerate().take_while(is_heading).count();
        let rest = &self.lines[count..];
        let has_no_cells = rest.iter().all(|line| line.dashes.is_some() || line.is_spacer());
        let is_empty_grid = || matches!(measure(rest), (height @ 1.., width) if height == width);
        if has_no_cells && !is_empty_grid() { self.lines.len() } else { count }
    }

    /// Whether each line is a puzzle, sound or damaged.
    pub fn are_puzzles(&self, options: &ReadOptions) -> bool {
        let extent = |rows: Vec<Row<'_>>| Extent::of_lines(&rows, self.is_in_list, options);
        self.shape.is_none() && rows(&self.lines).map(extent) == Ok(Extent::WholeGrid)
    }

    /// One result for each grid.
    pub fn read(mut self, options: &ReadOptions) -> Vec<ReadResult> {
        let first_grid = |shape: Shape| {
            let rows = self.whole_grids(shape.rows())?;
            shaped::cells_of_rows(&rows[..shape.rows()], shape, "grid").ok()
        };
        if let Some(shape) = shaped::shape(options, first_grid) {
            self.shape = Some(shape);
            return self.read_shaped(shape, options);
        }
        let rows = match rows(&self.lines) {
            Ok(rows) => rows,
            Err(error) => return vec![Err(error)],
        };
        let (side, extent) = (rows.len(), Extent::of_lines(&rows, self.is_in_list, options));
        if extent == Extent::WholeGrid {
            return rows.iter().map(|row| flat::read_line(row.line, options)).collect();
        }
        let mut results = Table::new(rows, self.has_title).read(options);
        if let ([Ok(entry)], Extent::Either) = (&mut results[..], extent) {
            entry.assume(format!("took {side} lines for one {side}x{side} grid"), Override::Lines);
        }
        results
    }

    fn read_shaped(&self, shape: Shape, options: &ReadOptions) -> Vec<ReadResult> {
        let height = self.height().unwrap_or(shape.rows());
        let read = |rows: &[Field<'_>]| {
            if height == shape.rows() {
                return cells::read_as(
                    &shaped::cells_of_rows(rows, shape, "grid")?,
                    shape,
                    options,
                );
            }
            let fields = rows.iter().copied().flat_map(row::cells_of_line).collect_vec();
            flat::read(&fields, rows[0], options)
        };
        let rows =
            self.whole_grids(height).unwrap_or_else(|| self.sure().map(Line::field).collect());
        rows.chunks(height).map(read).collect()
    }
}

/// The number of rows, and their usual width.
fn measure(lines: &[Line]) -> (usize, usize) {
    rows(lines).map_or((lines.len(), 0), |rows| (rows.len(), usual_width(&rows)))
}

/// Whether they make a square with no doubt about it. Where blanks are empty fields, a grid
/// that is still short of rows could pass for a smaller one with a margin.
fn is_square(rows: Vec<Row<'_>>) -> bool {
    rows.len() >= usual_width(&rows).min(Shape::CLASSIC.side())
        && Table::new(rows, false).is_one_square()
}

/// The lines split into cells, without those lines of dashes that are borders.
fn rows(lines: &[Line]) -> Result<Vec<Row<'_>>, ReadError> {
    let rows_with = |is_row: &dyn Fn(&Line, char) -> bool| {
        let (mut kept, mut walls, mut border) = (Vec::new(), Vec::new(), Wall::None);
        for line in lines {
            if line.dashes.is_some_and(|mark| !is_row(line, mark)) {
                border = Wall::Light;
            } else {
                kept.push(line.field());
                walls.push(line.above.max(std::mem::take(&mut border)));
            }
        }
        let parts = itertools::izip!(&kept, split(&kept)?, walls);
        Ok(parts.map(|(&line, cells, above)| Row { line, cells, above }).collect_vec())
    };
    let sure = rows_with(&|_, _| false)?;
    let width = usual_width(&sure);
    if sure.len().is_multiple_of(width) || sure.len() == lines.len() {
        return Ok(sure);
    }
    let marks = sure.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.symbol());
    let is_alike = |line: &Line| row::fields(line.field()).len() == row::fields(sure[0].line).len();
    rows_with(&|line, mark| {
        is_alike(line) && line.width() == width && marks.clone().contains(&mark)
    })
}
