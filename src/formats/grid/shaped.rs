//! Finds the cells of a shape that is no plain square: a rectangle, or grids that overlap. The
//! places between such grids may be left out, or hold spaces or any blank as filler.

use super::row;
use crate::formats::ReadError;
use crate::formats::error::quote;
use crate::formats::field::{Field, is_blank_mark};
use crate::puzzle::{Alphabet, Cell, Layout, Shape};

type Fields<'a> = Vec<Field<'a>>;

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

/// The cells in reading order, from a line for each row. `what` names the whole in errors.
pub(crate) fn cells_of_rows<'a>(
    lines: &[Field<'a>],
    shape: Shape,
    what: &str,
) -> Result<Fields<'a>, ReadError> {
    let places = places(shape);
    let misfits = |rows: &Vec<Fields<'_>>| {
        rows.iter().zip(&places).filter(|(row, places)| fit(row, places).is_none()).count()
    };
    let splits = SPLITS.map(|split| lines.iter().map(|&line| split(line)).collect());
    // All rows are split alike, or a short one could pass with its numbers taken apart.
    let [words, packed, spaced] = splits;
    let rows = [words, packed]
        .into_iter()
        .chain(Some(spaced).filter(|rows| misfits(rows) == 0))
        .min_by_key(misfits);
    cells_of_fields(lines, &rows.unwrap_or_default(), shape, what)
}

/// The same where the lines are split already.
pub(crate) fn cells_of_fields<'a>(
    lines: &[Field<'_>],
    rows: &[Fields<'a>],
    shape: Shape,
    what: &str,
) -> Result<Fields<'a>, ReadError> {
    let mut cells = Vec::new();
    for (((line, fields), places), number) in lines.iter().zip(rows).zip(places(shape)).zip(1..) {
        let expected = places.iter().flatten().count();
        cells.extend(fit(fields, &places).ok_or_else(|| {
            let (text, size) = (quote(line.text), shape.size());
            match fields.iter().zip(&places).find(|(field, place)| place.is_none() && !is_empty(field)) {
                Some((field, _)) if fields.len() == places.len() => field.place.error(format!("{} stands where a {size} {what} has no cell", quote(field.text))),
                _ => line.place.error(format!("the row {text} has {} cells: expected {expected} in row {number} of a {size} {what}", fields.len())),
            }
        })?);
    }
    match lines.first().filter(|_| lines.len() != shape.rows()) {
        Some(first) => Err(first.place.error(format!(
            "the {what} that starts {} has {} rows: expected {} for {}",
            quote(first.text),
            lines.len(),
            shape.rows(),
            shape.size()
        ))),
        None => Ok(cells),
    }
}

/// The cells in reading order, from a list of all cells, of all places, or of each grid in turn.
pub(crate) fn cells_of_list<'a>(
    fields: &[Field<'a>],
    shape: Shape,
) -> Option<Result<Fields<'a>, ReadError>> {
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
                    let cause = format!(
                        "{cell} is {} in this grid, but {} in one before it",
                        quote(field.text),
                        quote(other.text)
                    );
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
    let is_row = (words.len() > 1 || line.text.contains('/'))
        && places(shape).iter().any(|places| fit(&words, places).is_some());
    Some(words)
        .filter(is_whole)
        .or_else(|| Some(SPLITS[1](line)).filter(|symbols| !is_row && is_whole(symbols)))
}

/// Whether a line that would not pass for a row by itself has the cells of one row of this shape,
/// of one of its grids, or of all.
pub(crate) fn holds_cells(line: Field<'_>, shape: Shape, alphabet: Option<&Alphabet>) -> bool {
    let is_symbol = |c: char| {
        c.is_ascii_digit()
            || c != '+' && is_blank_mark(c)
            || c == '/'
            || alphabet.is_some_and(|alphabet| alphabet.digit(c).is_some())
    };
    let has_only_cells = row::fields(line).iter().all(|field| {
        field.is_cell() && !field.text.contains('+') || field.text.chars().all(is_symbol)
    });
    let fits_row = |fields: Fields<'_>| {
        !fields.is_empty() && places(shape).iter().any(|places| fit(&fields, places).is_some())
    };
    let (height, width) = shape.grid_size();
    has_only_cells
        && (row::cells_of_line(line).len() == height * width
            || SPLITS[..2].iter().any(|split| fits_row(split(line)))
            || whole_on_line(line, shape).is_some())
}

/// The one named layout that `cells_in` finds to fit, with a digit in each of its grids.
pub(crate) fn layout_of<'a>(
    cells_in: impl Fn(Shape) -> Option<Fields<'a>>,
) -> Option<(Layout, Fields<'a>)> {
    let is_sound = |shape: Shape, cells: &Fields<'_>| {
        let side = shape.side();
        let has_given = |&corner: &Cell| {
            (0..side * side).any(|k| {
                !is_empty(&cells[shape.index(Cell::new(k / side, k % side).counted_from(corner))])
            })
        };
        cells
            .iter()
            .all(|cell| is_empty(cell) || cell.number().is_some_and(|number| number <= side as u64))
            && shape.corners().iter().all(has_given)
    };
    // A butterfly has no gaps, so it looks like any 12x12.
    let layouts = Layout::ALL.into_iter().filter(|&layout| layout != Layout::Butterfly);
    let mut fitting = layouts.filter_map(|layout| {
        Some((layout, cells_in(layout.shape()).filter(|cells| is_sound(layout.shape(), cells))?))
    });
    fitting.next().filter(|_| fitting.next().is_none())
}

/// Whether these lines may be the top of a Samurai, whose rows differ in width.
pub(crate) fn starts_samurai<'a>(lines: impl Iterator<Item = Field<'a>> + Clone) -> bool {
    let is_wide = |line: Field<'_>| {
        line.text.bytes().filter(|&byte| byte != b' ').count() >= 2 * Shape::CLASSIC.side()
    };
    lines.clone().next().is_some_and(is_wide) && {
        let places = places(Layout::Samurai.shape());
        let fits = |split: &fn(Field<'_>) -> Fields<'_>| {
            lines.clone().zip(&places).all(|(line, places)| fit(&split(line), places).is_some())
        };
        lines.clone().count() <= places.len() && SPLITS.iter().any(fits)
    }
}
