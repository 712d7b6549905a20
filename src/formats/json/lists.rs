//! One grid as a list: of rows, of strings, of cells, of candidates or of triples.

use itertools::Itertools;

use crate::formats::brackets::{Node, Tokens, nesting};
use crate::formats::facts::{self, Fact};
use crate::formats::grid::extent::Extent;
use crate::formats::grid::flat::{self, Plain};
use crate::formats::grid::row::{self, LONGEST_PACKED_ROW, Row, usual_width};
use crate::formats::grid::table::read_one;
use crate::formats::grid::{cells, shaped};
use crate::formats::line::record::is_packed_grid;
use crate::formats::{Field, OwnedField, ReadOptions, ReadResult};
use crate::puzzle::Shape;

/// The usual form, by a short way: nine rows of nine digits.
pub(crate) fn plain_9x9(text: &str) -> Option<Plain> {
    let rows: [[u8; 9]; 9] = text.starts_with('[').then(|| serde_json::from_str(text).ok())??;
    Plain::new(rows.map(|row| row.map(|digit| digit.saturating_add(b'0'))).as_flattened())
}

/// The values of a list that holds no lists.
fn scalars<'a>(items: &[Node<'a>]) -> Option<Vec<Field<'a>>> {
    items.iter().map(|item| (!item.is_list() && item.key.is_none()).then(|| item.field())).collect()
}

fn are_mostly_cells(fields: &[Field<'_>]) -> bool {
    fields.iter().filter(|field| field.is_cell() && field.width() < 30).count() * 2 > fields.len()
}

/// The list as one grid, sound or damaged; `None` if it is something else.
pub(crate) fn grid(
    node: &Node<'_>,
    items: &[Node<'_>],
    options: &ReadOptions,
) -> Option<ReadResult> {
    // Only triples make a longer list of lists one grid.
    let rows = items.iter().take(2 * Shape::MAX_SIDE);
    let rows = rows.filter_map(|item| Some(Row::new(item.source, scalars(&item.items())?)));
    let (rows, flat) =
        (rows.filter(|row| are_mostly_cells(&row.cells)).collect_vec(), scalars(items));
    if (!rows.is_empty() || flat.as_deref().is_some_and(are_mostly_cells))
        && node.source.text.contains("...")
        && let Some(cut) = Tokens(node.source).find(|token| token.text == "...")
    {
        return Some(Err(
            cut.error("shows that the array was printed only in part: expected every cell")
        ));
    }
    if let Some(shape) = options.special_shape() {
        let lines = flat.as_ref().filter(|lines| lines.iter().all(|line| line.width() > 1));
        if items.len() == shape.rows() && rows.len() == items.len() {
            return Some(read_one(&rows, options));
        } else if let Some(lines) = lines.filter(|lines| lines.len() == shape.rows()) {
            let fields = shaped::cells_of_rows(lines, shape, "grid");
            return Some(fields.and_then(|fields| cells::read_as(&fields, shape, options)));
        } else if items.len() == shape.corners().len() && !shape.is_one_grid() {
            return each_grid_in_turn(node, shape, options);
        }
    }
    if let Some(fields) = flat {
        let is_flat = fields.len() >= Shape::MIN_SIDE.pow(2)
            && are_mostly_cells(&fields)
            && !fields.iter().all(|field| is_packed_grid(field.text));
        let rows = items.iter().all(Node::is_string).then(|| strings(&fields, options)).flatten();
        return rows.or_else(|| is_flat.then(|| flat::read(&fields, node.source, options)));
    } else if let Some(facts) = triples(items) {
        return Some(facts::read(&facts, options));
    }
    let lists = items.iter().filter(|item| item.is_list() && item.source.text.len() > 2).count();
    let is_grid = rows.len() > (lists / 2).max(1) && usual_width(&rows) >= Shape::MIN_SIDE;
    (is_grid && Extent::of_lists(&rows, options) == Extent::Row).then(|| read_one(&rows, options))
}

/// Overlapping grids, each as a string or as lists of any depth.
fn each_grid_in_turn(node: &Node<'_>, shape: Shape, options: &ReadOptions) -> Option<ReadResult> {
    let values = Tokens(node.source).filter(|&it| nesting(it) == 0).map(|it| Node::new(it).field());
    let is_one = |value: Field<'_>| value.is_cell() && value.width() < 5;
    let fields = values.flat_map(|it| if is_one(it) { vec![it] } else { row::cells_of_line(it) });
    let fields = fields.collect_vec();
    (fields.len() < 2 * shape.cell_count()).then(|| flat::read(&fields, node.source, options))
}

/// A string for each row.
fn strings<'a>(lines: &[Field<'a>], options: &ReadOptions) -> Option<ReadResult> {
    let is_row = |&&it: &&Field<'_>| {
        it.width() >= Shape::MIN_SIDE && row::is_row(it, options.alphabet.as_ref())
    };
    let could_be_rows = (3..=LONGEST_PACKED_ROW).contains(&lines.len())
        && lines.iter().filter(is_row).count() * 2 > lines.len();
    let split = |&line: &Field<'a>| match line.width() == lines.len() {
        true => Row::new(line, line.symbols().collect()),
        false => Row::new(line, row::cells_of_line(line)),
    };
    let rows = could_be_rows.then(|| lines.iter().map(split).collect_vec())?;
    let is_grid = Extent::of_lists(&rows, options) == Extent::Row;
    (is_grid && usual_width(&rows) <= LONGEST_PACKED_ROW).then(|| read_one(&rows, options))
}

/// Rows with a list of digits for each cell.
pub(super) fn candidates(node: &Node<'_>, options: &ReadOptions) -> Option<ReadResult> {
    let list = |cell: Node<'_>| {
        let digits = scalars(&cell.items())?.iter().map(|field| field.text).join("/");
        let text = if digits.is_empty() && cell.is_list() { "/".into() } else { digits };
        let is_list = cell.is_list() || cell.text().is_empty();
        is_list.then_some(OwnedField { text, place: cell.source.place })
    };
    let lines = node.items();
    let lists = lines.iter().map(|line| line.items().into_iter().map(list).collect());
    let lists: Vec<Vec<_>> = lists.collect::<Option<_>>()?;
    let rows = lines.iter().zip(&lists).filter(|(_, cells)| !cells.is_empty());
    let rows =
        rows.map(|(line, it)| Row::new(line.source, it.iter().map(OwnedField::field).collect()));
    Some(rows.collect_vec()).filter(|rows| !rows.is_empty()).map(|rows| read_one(&rows, options))
}

/// Givens as `[row, column, digit]`.
fn triples(items: &[Node<'_>]) -> Option<Vec<Fact>> {
    let fact = |item: &Node<'_>| {
        let numbers = facts::triple(scalars(&item.items())?.iter().map(|field| field.text))?;
        Some(Fact { place: item.source.place, name: String::new(), numbers })
    };
    items.iter().map(fact).collect::<Option<_>>().filter(|_| items.len() >= facts::FEWEST)
}
