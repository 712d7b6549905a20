//! One grid as a list: of rows, of strings, of cells, of candidates or of triples.

use super::brackets::{Node, Value};
use crate::formats::facts::{self, Fact};
use crate::formats::field::{Field, commonest};
use crate::formats::grid::extent::Extent;
use crate::formats::grid::layout::{Row, Wall};
use crate::formats::grid::row::{self, LONGEST_PACKED_ROW};
use crate::formats::grid::table::read_one;
use crate::formats::grid::{cells, shaped};
use crate::formats::line::dataset::Role;
use crate::formats::line::record::is_packed_grid;
use crate::formats::{Entry, ReadError, ReadOptions};
use crate::puzzle::Shape;

/// The values of a list that holds no lists.
fn scalars(node: &Node) -> Option<Vec<Field<'_>>> {
    node.items()?.iter().map(|item| item.field().filter(|_| item.key.is_none())).collect()
}

/// The cells in a value, at any depth.
fn all_cells(node: &Node) -> Vec<Field<'_>> {
    let inner = || node.items().unwrap_or_default().iter().flat_map(all_cells).collect();
    node.field().map_or_else(inner, |field| {
        if field.is_cell() && field.width() < 5 { vec![field] } else { row::cells_of_line(field) }
    })
}

/// The list as one grid, sound or damaged; `None` if it is something else.
pub(super) fn grid(
    node: &Node,
    items: &[Node],
    options: &ReadOptions,
) -> Option<Result<Entry, ReadError>> {
    let is_ellipsis = |item: &&Node| matches!(&item.value, Value::Word(word) if word == "...");
    let mostly_cells = |fields: &[Field<'_>]| {
        fields.iter().filter(|f| f.is_cell() && f.width() < 30).count() * 2 > fields.len()
    };
    let lists: Vec<_> = items
        .iter()
        .filter_map(|item| Some((item, scalars(item).filter(|f| mostly_cells(f))?)))
        .collect();
    let flat = scalars(node);
    if !lists.is_empty() || flat.as_deref().is_some_and(mostly_cells) {
        let inner = lists.iter().flat_map(|(list, _)| list.items().unwrap_or_default());
        if let Some(cut) = items.iter().chain(inner).find(is_ellipsis) {
            return Some(Err(cut.place.error(
                "`...` shows that the array was printed only in part: expected every cell",
            )));
        }
    }
    let row = |line, cells| Row { line, cells, above: Wall::None };
    if let Some(shape) = options.special_shape() {
        if lists.len() == shape.rows() && lists.len() == items.len() {
            let rows = lists
                .iter()
                .map(|(list, cells)| row(Field { text: "[…]", place: list.place }, cells.clone()));
            return Some(read_one(&rows.collect::<Vec<_>>(), options));
        } else if let Some(lines) = flat.as_ref().filter(|lines| {
            lines.len() == shape.rows() && lines.iter().all(|line| line.width() > 1)
        }) {
            return Some(
                shaped::cells_of_rows(lines, shape, "grid")
                    .and_then(|cells| cells::read_as(&cells, shape, options)),
            );
        } else if items.len() == shape.corners().len() && !shape.is_one_grid() {
            let cells: Vec<_> = items.iter().flat_map(all_cells).collect();
            return Some(cells::read_flat(
                &cells,
                Field { text: "[…]", place: node.place },
                options,
            ))
            .filter(|_| cells.len() < 2 * shape.cell_count());
        }
    }
    if let Some(fields) = flat {
        let is_row = |field: &Field<'_>| {
            field.width() >= Shape::MIN_SIDE
                && field.text != "null"
                && field.text != "None"
                && row::is_row(*field, options.alphabet.as_ref())
        };
        let is_quoted = items.iter().all(|item| matches!(item.value, Value::Text(_)));
        if is_quoted
            && fields.len() >= 3
            && fields.iter().filter(|field| is_row(field)).count() * 2 > fields.len()
        {
            let cells = |field: Field<'_>| {
                if field.width() == fields.len() {
                    field.width()
                } else {
                    row::cells_of_line(field).len()
                }
            };
            let width = commonest(fields.iter().map(|&field| cells(field)))?;
            let are_puzzles = width > LONGEST_PACKED_ROW
                || fields.iter().all(|field| is_packed_grid(field.text)) && width != fields.len();
            if fields.len() <= LONGEST_PACKED_ROW || are_puzzles {
                let split = |line| {
                    row(
                        line,
                        if Field::width(line) == width {
                            line.symbols().collect()
                        } else {
                            row::cells_of_line(line)
                        },
                    )
                };
                return (!are_puzzles).then(|| {
                    read_one(&fields.iter().copied().map(split).collect::<Vec<_>>(), options)
                });
            }
        }
        let list = Field { text: "[…]", place: node.place };
        let is_flat = fields.len() >= 16
            && mostly_cells(&fields)
            && !fields.iter().all(|field| is_packed_grid(field.text));
        return is_flat.then(|| cells::read_flat(&fields, list, options));
    }
    if let Some(result) = candidates(node, items, options).or_else(|| triples(node, items, options))
    {
        return Some(result);
    }
    let width = commonest(lists.iter().map(|(_, fields)| fields.len()))?;
    let extents: Vec<_> = lists.iter().map(|(_, fields)| Extent::of(fields)).collect();
    if Extent::of_lists(&extents, width, options) == Extent::WholeGrid
        || lists.len() < 2
        || lists.len() * 2
            <= items.iter().filter(|item| item.items().is_some_and(|list| !list.is_empty())).count()
        || width < Shape::MIN_SIDE
    {
        return None;
    }
    let texts: Vec<String> = lists
        .iter()
        .map(|(_, fields)| fields.iter().map(|f| f.text).collect::<Vec<_>>().join(", "))
        .collect();
    let rows = lists
        .iter()
        .zip(&texts)
        .map(|((list, cells), text)| row(Field { text, place: list.place }, cells.clone()));
    Some(read_one(&rows.collect::<Vec<_>>(), options))
}

/// Rows of lists of digits, under the key `candidates`.
fn candidates(
    node: &Node,
    rows: &[Node],
    options: &ReadOptions,
) -> Option<Result<Entry, ReadError>> {
    node.key.as_deref().filter(|&key| key == "candidates")?;
    let list = |cell: &Node| {
        if cell.field().is_some_and(|field| field.text == "null") {
            return Some((String::new(), cell.place));
        }
        let digits: Vec<&str> = scalars(cell)?.iter().map(|field| field.text).collect();
        Some((if digits.is_empty() { "/".to_owned() } else { digits.join("/") }, cell.place))
    };
    let lists: Vec<Vec<_>> =
        rows.iter().map(|row| row.items()?.iter().map(list).collect()).collect::<Option<_>>()?;
    let rows = rows.iter().zip(&lists).map(|(row, cells)| Row {
        line: Field { text: "[…]", place: row.place },
        cells: cells.iter().map(|(text, place)| Field { text, place: *place }).collect(),
        above: Wall::None,
    });
    (!lists.is_empty()).then(|| read_one(&rows.collect::<Vec<_>>(), options))
}

fn triple(node: &Node) -> Option<[usize; 3]> {
    facts::triple(scalars(node)?.iter().map(|field| field.text))
}

/// Givens as `[row, column, digit]`. Under other keys such lists mean other things.
fn triples(node: &Node, items: &[Node], options: &ReadOptions) -> Option<Result<Entry, ReadError>> {
    let are_givens =
        node.key.as_deref().is_none_or(|key| Role::of(key) == Role::Puzzle || key == "clues");
    let fact =
        |item: &Node| Some(Fact { place: item.place, name: String::new(), numbers: triple(item)? });
    let facts: Vec<Fact> = items.iter().map(fact).collect::<Option<_>>()?;
    (are_givens && facts.len() >= facts::FEWEST).then(|| facts::read(&facts, options))
}
