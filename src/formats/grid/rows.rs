//! Lines that stand together, each a row: the grids in them, and what is no part of those.

use super::extent::Extent;
use super::layout::{self, Row, Wall};
use super::table::{Table, is_numbering, usual_width};
use super::{cells, row, shaped};
use crate::formats::field::{Field, OwnedField};
use crate::formats::{Entry, Override, ReadError, ReadOptions};
use crate::puzzle::Shape;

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

    /// Whether it has only separators, as a spreadsheet's empty row has.
    pub fn is_spacer(&self) -> bool {
        row::fields(self.field()).iter().all(|field| field.text.is_empty())
    }
}

/// What stands above the lines.
#[derive(Clone, Copy)]
pub(crate) struct Above {
    pub titled: bool,
    /// Puzzles of one line came just before.
    pub in_list: bool,
}

/// The number of rows, and their usual width.
pub(crate) fn measure(lines: &[Line]) -> (usize, usize) {
    split(lines).map_or((lines.len(), 0), |rows| (rows.len(), usual_width(&rows)))
}

/// Whether the lines make a square with no doubt about it. Where blanks are empty fields, a grid
/// that is still short of rows could pass for a smaller one with a margin.
pub(crate) fn is_square(lines: &[Line]) -> bool {
    split(lines).is_ok_and(|rows| {
        let (height, width) = (rows.len(), usual_width(&rows));
        Table::new(rows, false).is_one_square() && height >= width.min(Shape::CLASSIC.side())
    })
}

/// Whether the lines are exactly one grid, whose first row cannot turn out to be a header.
pub(crate) fn is_one_grid(lines: &[Line]) -> bool {
    let may_be_header =
        |rows: Vec<Row<'_>>| rows.first().is_none_or(|first| is_numbering(first.cells.iter()));
    !split(lines).is_ok_and(may_be_header) && is_square(lines)
}

/// How many lines at the start hold no cells: a year, a serial number or a count of puzzles, or
/// all of them if they are only borders and separators.
pub(crate) fn headings(lines: &[Line], above: Above) -> usize {
    /// A number with more digits could be a row of a 9x9.
    const LONGEST: usize = 8;
    /// Below a title, a longer number could be what is left of a row.
    const LONGEST_BELOW_TITLE: usize = 5;
    let digits = |line: &Line| {
        let text = line.text.text.trim();
        let is_number = text.parse::<u32>().is_ok() && !text.starts_with('0');
        Some(text.len()).filter(|&digits| is_number && digits <= LONGEST)
    };
    let has_no_cells = |line: &Line| line.dashes.is_some() || line.is_spacer();
    let Some(first) = lines.first() else { return 0 };
    if digits(first).is_none() && !has_no_cells(first) {
        return 0;
    }
    let (height, width) = measure(lines);
    let is_heading =
        |&(k, line): &(usize, &Line)| match (digits(line), height.saturating_sub(k + 1)) {
            (None, _) => false,
            (Some(digits), 0) => !above.in_list && (!above.titled || digits <= LONGEST_BELOW_TITLE),
            (Some(digits), below) => digits != width && below >= width && width > 0,
        };
    let count = lines.iter().enumerate().take_while(is_heading).count();
    let rest = &lines[count..];
    let is_empty_grid = || matches!(measure(rest), (height @ 1.., width) if height == width);
    if rest.iter().all(has_no_cells) && !is_empty_grid() { lines.len() } else { count }
}

fn extent(rows: &[Row<'_>], above: Above, options: &ReadOptions) -> Extent {
    let extents: Vec<_> = rows.iter().map(|row| Extent::of(&row.cells)).collect();
    Extent::of_lines(&extents, usual_width(rows), above.in_list, options)
}

/// Whether each line is a puzzle, sound or damaged.
pub(crate) fn are_puzzles(lines: &[Line], above: Above, options: &ReadOptions) -> bool {
    split(lines).is_ok_and(|rows| extent(&rows, above, options) == Extent::WholeGrid)
}

/// One result for each grid.
pub(crate) fn read(
    lines: &[Line],
    above: Above,
    options: &ReadOptions,
) -> Vec<Result<Entry, ReadError>> {
    if let Some(results) = read_shaped(lines, options) {
        return results;
    }
    let rows = match split(lines) {
        Ok(rows) => rows,
        Err(error) => return vec![Err(error)],
    };
    let (width, extent) = (usual_width(&rows), extent(&rows, above, options));
    if extent == Extent::WholeGrid {
        let read =
            |row: &Row<'_>| cells::read_flat(&row::cells_of_line(row.line), row.line, options);
        return rows.iter().map(read).collect();
    }
    let mut results = Table::new(rows, above.titled).read(options);
    if let ([Ok(entry)], Extent::Either) = (&mut results[..], extent) {
        entry.assume(format!("took {width} lines for one {width}x{width} grid"), Override::Lines);
    }
    results
}

/// How many lines one puzzle of this shape takes. Overlapping grids may come one after the other,
/// each as its rows or on one line.
pub(crate) fn height(lines: &[Line], shape: Shape) -> usize {
    let ((height, width), grids) = (shape.grid_size(), shape.corners().len());
    let mut widths = lines
        .iter()
        .filter(|line| line.dashes.is_none())
        .map(|line| row::cells_of_line(line.field()).len());
    match widths.next().filter(|&first| grids > 1 && widths.all(|other| other == first)) {
        Some(cells) if cells == width && cells != shape.columns() => grids * height,
        Some(cells) if cells == width * height => grids,
        _ => shape.rows(),
    }
}

/// The rows of whole grids of this height, if the lines are that. Lines of dashes are borders,
/// unless the count needs them.
pub(crate) fn whole_grids(lines: &[Line], height: usize) -> Option<Vec<Field<'_>>> {
    let rows = |with_dashes: bool| {
        lines
            .iter()
            .filter(|line| with_dashes || line.dashes.is_none())
            .map(Line::field)
            .collect::<Vec<_>>()
    };
    [false, true]
        .into_iter()
        .map(rows)
        .find(|rows| !rows.is_empty() && rows.len().is_multiple_of(height))
}

/// `None` if the shape is a plain square, as far as the options and the lines tell.
fn read_shaped(lines: &[Line], options: &ReadOptions) -> Option<Vec<Result<Entry, ReadError>>> {
    if let Some(shape) = options.special_shape() {
        let sure = || lines.iter().filter(|line| line.dashes.is_none()).map(Line::field).collect();
        let height = height(lines, shape);
        let read = |rows: &[Field<'_>]| match height == shape.rows() {
            true => cells::read_as(&shaped::cells_of_rows(rows, shape, "grid")?, shape, options),
            false => cells::read_flat(
                &Vec::from_iter(rows.iter().copied().flat_map(row::cells_of_line)),
                rows[0],
                options,
            ),
        };
        return Some(
            whole_grids(lines, height).unwrap_or_else(sure).chunks(height).map(read).collect(),
        );
    } else if options.side().is_some() || lines.len() <= 2 * Shape::CLASSIC.side() {
        return None;
    }
    let first = |shape: Shape| {
        shaped::cells_of_rows(&whole_grids(lines, shape.rows())?[..shape.rows()], shape, "grid")
            .ok()
    };
    let (layout, _) = shaped::layout_of(first)?;
    let shape = layout.shape();
    let read = |rows: &[Field<'_>]| {
        cells::read_layout(layout, &shaped::cells_of_rows(rows, shape, "grid")?, options)
    };
    Some(whole_grids(lines, shape.rows())?.chunks(shape.rows()).map(read).collect())
}

/// The lines split into cells, without those lines of dashes that are borders.
fn split(lines: &[Line]) -> Result<Vec<Row<'_>>, ReadError> {
    let split_with = |is_row: &dyn Fn(&Line, char) -> bool| {
        let (mut rows, mut border) = (Vec::new(), Wall::None);
        for line in lines {
            if line.dashes.is_some_and(|mark| !is_row(line, mark)) {
                border = Wall::Light;
            } else {
                let above = line.above.max(std::mem::take(&mut border));
                rows.push(Row { line: line.field(), cells: Vec::new(), above });
            }
        }
        layout::split(&mut rows).map(|()| rows)
    };
    let sure = split_with(&|_, _| false)?;
    let width = usual_width(&sure);
    if sure.is_empty() || sure.len().is_multiple_of(width) || sure.len() == lines.len() {
        return Ok(sure);
    }
    let is_the_blank =
        |mark| sure.iter().flat_map(|row| &row.cells).any(|cell| cell.symbol() == Some(mark));
    let build = |line: Field<'_>| (row::fields(line).len(), row::cells_of_line(line).len());
    split_with(&|line, mark| {
        build(line.field()) == (build(sure[0].line).0, width) && is_the_blank(mark)
    })
}
