//! Finds the cells of a shape that is no plain square: a rectangle, or grids that overlap. The
//! places between such grids may be left out, or hold spaces or any blank as filler.

use itertools::Itertools;

use super::row::{self, Row};
use crate::formats::field::{Field, is_blank_mark};
use crate::formats::{ReadError, ReadOptions};
use crate::puzzle::{Alphabet, Cell, Layout, Shape, quote};

type Fields<'a> = Vec<Field<'a>>;
type Found<'a> = Result<Fields<'a>, ReadError>;

/// The ways to split a line: into words, into the symbols of its words, or with spaces for blanks.
const SPLITS: [fn(Field<'_>) -> Fields<'_>; 3] = [
    row::fields,
    |line| row::cells(row::fields(line), true),
    |line| line.symbols().take(2 * Shape::MAX_SIDE).collect(),
];

fn is_empty(field: &Field<'_>) -> bool {
    field.is_blank() || field.number() == Some(0) || matches!(field.text, "x" | "X" | "#")
}

/// The fields that are cells, if there is one for each cell or for each place up to the last cell.
fn fit<'a>(fields: &[Field<'a>], places: &[Option<Cell>]) -> Option<Fields<'a>> {
    let padding = fields.iter().skip(places.len()).rev().take_while(|field| field.is_empty());
    let fields = &fields[..fields.len() - padding.count()];
    if fields.len() == places.iter().flatten().count() {
        return Some(fields.to_vec());
    }
    let needed = places.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let placed = || fields.iter().zip(places);
    let fits = (needed..=places.len()).contains(&fields.len())
        && placed().all(|(field, place)| place.is_some() || is_empty(field));
    fits.then(|| placed().filter_map(|(&field, place)| place.map(|_| field)).collect())
}

fn places(shape: Shape) -> Vec<Vec<Option<Cell>>> {
    shape.places().map(Iterator::collect).collect()
}

fn fits_some_row(fields: &[Field<'_>], shape: Shape) -> bool {
    !fields.is_empty() && places(shape).iter().any(|places| fit(fields, places).is_some())
}

/// The cells in reading order, from a line for each row. `what` names the whole in errors.
pub(crate) fn cells_of_rows<'a>(lines: &[Field<'a>], shape: Shape, what: &str) -> Found<'a> {
    let misfits = |rows: &Vec<Row<'_>>| {
        rows.iter()
            .zip(places(shape))
            .filter(|(row, places)| fit(&row.cells, places).is_none())
            .count()
    };
    // All rows are split alike, or a short one could pass with its numbers taken apart.
    let [words, packed, spaced] =
        SPLITS.map(|split| lines.iter().map(|&line| Row::new(line, split(line))).collect());
    let choices = [words, packed].into_iter().chain(Some(spaced).filter(|rows| misfits(rows) == 0));
    cells_of_split_rows(&choices.min_by_key(misfits).unwrap_or_default(), shape, what)
}

/// The same where the lines are split already.
pub(super) fn cells_of_split_rows<'a>(rows: &[Row<'a>], shape: Shape, what: &str) -> Found<'a> {
    let (mut all, size, height) = (Vec::new(), shape.size(), shape.rows());
    for ((Row { line, cells, .. }, places), number) in rows.iter().zip(places(shape)).zip(1..) {
        let stray = cells.iter().zip(&places).find(|(it, place)| place.is_none() && !is_empty(it));
        if let Some(cells) = fit(cells, &places) {
            all.extend(cells);
        } else if let Some((stray, _)) = stray.filter(|_| cells.len() == places.len()) {
            return Err(stray.error(format!("stands where a {size} {what} has no cell")));
        } else {
            let found = format!("the row {} has {} cells", quote(line.text), cells.len());
            let expected = format!("{} in row {number}", places.iter().flatten().count());
            return Err(line
                .place
                .error(format!("{found}: expected {expected} of a {size} {what}")));
        }
    }
    let Some(Row { line, .. }) = rows.first().filter(|_| rows.len() != height) else {
        return Ok(all);
    };
    let found = format!("the {what} that starts {} has {} rows", quote(line.text), rows.len());
    Err(line.place.error(format!("{found}: expected {height} for {size}")))
}

/// The cells in reading order, from a list of all cells, of all places, or of each grid in turn.
pub(crate) fn cells_of_list<'a>(fields: &[Field<'a>], shape: Shape) -> Option<Found<'a>> {
    let (height, width) = shape.grid_size();
    if let Some(cells) = fit(fields, &places(shape).concat()) {
        return Some(Ok(cells));
    } else if fields.len() != shape.corners().len() * height * width {
        return None;
    }
    let mut cells: Vec<Option<Field<'_>>> = vec![None; shape.cell_count()];
    for (&corner, grid) in shape.corners().iter().zip(fields.chunks(height * width)) {
        for (cell, &field) in corner.block(height, width).zip(grid) {
            match &mut cells[shape.index(cell)] {
                Some(other) if other.text == field.text || is_empty(&field) => {}
                Some(other) if !is_empty(other) => {
                    let [own, other] = [field.text, other.text].map(quote);
                    let cause =
                        format!("{cell} is {own} in this grid, but {other} in one before it");
                    return Some(Err(field.place.error(cause)));
                }
                slot => *slot = Some(field),
            }
        }
    }
    Some(Ok(cells.into_iter().flatten().collect()))
}

/// The fields of a line that lists the whole grid, and not one row of it.
pub(crate) fn whole_on_line(line: Field<'_>, shape: Shape) -> Option<Fields<'_>> {
    let is_whole = |fields: &Fields<'_>| {
        (fields.len() > shape.columns() || shape.rows() == 1)
            && cells_of_list(fields, shape).is_some()
    };
    let words = row::fields(line);
    // A row of long numbers or of candidates may have as many symbols as the grid has cells.
    let is_row = (words.len() > 1 || line.text.contains('/')) && fits_some_row(&words, shape);
    Some(words).into_iter().chain((!is_row).then(|| SPLITS[1](line))).find(is_whole)
}

/// Whether a line that would not pass for a row by itself has the cells of one row of this shape,
/// of one of its grids, or of all.
pub(crate) fn holds_cells(line: Field<'_>, shape: Shape, alphabet: Option<&Alphabet>) -> bool {
    let is_listed = |c| alphabet.is_some_and(|alphabet| alphabet.digit(c).is_some());
    let is_symbol = |c: char| c.is_ascii_digit() || c == '/' || is_blank_mark(c) || is_listed(c);
    let (height, width) = shape.grid_size();
    !line.text.contains('+')
        && row::fields(line).iter().all(|it| it.is_cell() || it.text.chars().all(is_symbol))
        && (row::cells_of_line(line).len() == height * width
            || SPLITS[..2].iter().any(|split| fits_some_row(&split(line), shape))
            || whole_on_line(line, shape).is_some())
}

/// The shape, unless it is a plain square: the stated one, or else the one named layout that
/// `cells_in` finds to fit, with a digit in each of its grids.
pub(super) fn shape<'a>(
    options: &ReadOptions,
    cells_in: impl Fn(Shape) -> Option<Fields<'a>>,
) -> Option<Shape> {
    if options.side().is_some() {
        return options.special_shape();
    }
    let fits = |&shape: &Shape| {
        let (side, Some(cells)) = (shape.side(), cells_in(shape)) else { return false };
        let is_digit = |cell: &Field<'_>| cell.number().is_some_and(|number| number <= side as u64);
        let is_given = |cell| !is_empty(&cells[shape.index(cell)]);
        cells.iter().all(|cell| is_empty(cell) || is_digit(cell))
            && shape.corners().iter().all(|corner| corner.block(side, side).any(is_given))
    };
    // A butterfly has no gaps, so it looks like any 12x12.
    let layouts = Layout::ALL.into_iter().filter(|&layout| layout != Layout::Butterfly);
    layouts.map(Layout::shape).filter(fits).exactly_one().ok()
}

/// Whether these lines may be the top of a Samurai, whose rows differ in width.
pub(super) fn starts_samurai<'a>(lines: impl Iterator<Item = Field<'a>> + Clone) -> bool {
    let is_wide = |line: Field<'_>| line.text.replace(' ', "").len() >= 2 * Shape::CLASSIC.side();
    let fits = |split: &fn(Field<'_>) -> Fields<'_>| {
        let mut rows = lines.clone().zip(places(Layout::Samurai.shape()));
        rows.all(|(line, places)| fit(&split(line), &places).is_some())
    };
    lines.clone().next().is_some_and(is_wide) && SPLITS.iter().any(fits)
}
