//! One grid as a list: of rows, of strings, of cells, of candidates or of triples.

use crate::formats::brackets::Node;
use crate::formats::brackets::{Tokens, nesting};
use crate::formats::facts::{self, Fact};
use crate::formats::field::{Field, commonest};
use crate::formats::grid::extent::Extent;
use crate::formats::grid::layout::{Row, Wall};
use crate::formats::grid::row::{self, LONGEST_PACKED_ROW};
use crate::formats::grid::table::read_one;
use crate::formats::grid::{cells, shaped};
use crate::formats::line::record::is_packed_grid;
use crate::formats::{Entry, ReadError, ReadOptions};
use crate::puzzle::{Grid, Shape};

type Read = Result<Entry, ReadError>;

/// The usual form, by a short way: nine rows of nine digits.
pub(crate) fn plain_9x9(text: &str) -> Option<Grid> {
    let rows: [[u8; 9]; 9] = text.starts_with('[').then(|| serde_json::from_str(text).ok())??;
    cells::plain_9x9(rows.map(|row| row.map(|digit| digit.saturating_add(b'0'))).as_flattened())
}

/// The values of a list that holds no lists.
fn scalars<'a>(items: &[Node<'a>]) -> Option<Vec<Field<'a>>> {
    items.iter().map(|item| (!item.is_list() && item.key.is_none()).then(|| item.field())).collect()
}

/// The cells in a value, at any depth.
fn all_cells<'a>(node: &Node<'a>) -> impl Iterator<Item = Field<'a>> {
    let values = Tokens(node.source).filter(|&token| nesting(token) == 0);
    values.map(|token| Node::new(token).field()).flat_map(|field| {
        if field.is_cell() && field.width() < 5 { vec![field] } else { row::cells_of_line(field) }
    })
}

fn row<'a>(line: Field<'a>, cells: Vec<Field<'a>>) -> Row<'a> {
    Row { line, cells, above: Wall::None }
}

/// The list as one grid, sound or damaged; `None` if it is something else.
pub(crate) fn grid(node: &Node<'_>, items: &[Node<'_>], options: &ReadOptions) -> Option<Read> {
    let mostly_cells = |fields: &Vec<Field<'_>>| {
        fields.iter().filter(|f| f.is_cell() && f.width() < 30).count() * 2 > fields.len()
    };
    // Only triples make a longer list of lists one grid.
    let first_items = items.iter().take(2 * Shape::MAX_SIDE);
    let rows: Vec<Row<'_>> = first_items
        .filter_map(|item| Some(row(item.source, scalars(&item.items()).filter(mostly_cells)?)))
        .collect();
    let flat = scalars(items);
    let is_ellipsis = |token: &Field<'_>| token.text == "...";
    if (!rows.is_empty() || flat.as_ref().is_some_and(mostly_cells))
        && node.source.text.contains("...")
        && let Some(cut) = Tokens(node.source).find(is_ellipsis)
    {
        let cause = "`...` shows that the array was printed only in part: expected every cell";
        return Some(Err(cut.place.error(cause)));
    }
    if let Some(shape) = options.special_shape() {
        let are_rows = |lines: &&Vec<Field<'_>>| {
            lines.len() == shape.rows() && lines.iter().all(|line| line.width() > 1)
        };
        if rows.len() == shape.rows() && rows.len() == items.len() {
            return Some(read_one(&rows, options));
        } else if let Some(lines) = flat.as_ref().filter(are_rows) {
            let fields = shaped::cells_of_rows(lines, shape, "grid");
            return Some(fields.and_then(|fields| cells::read_as(&fields, shape, options)));
        } else if items.len() == shape.corners().len() && !shape.is_one_grid() {
            let fields: Vec<_> = all_cells(node).collect();
            let is_one = fields.len() < 2 * shape.cell_count();
            return is_one.then(|| cells::read_flat(&fields, node.source, options));
        }
    }
    if let Some(fields) = flat {
        let is_flat = fields.len() >= Shape::MIN_SIDE.pow(2)
            && mostly_cells(&fields)
            && !fields.iter().all(|field| is_packed_grid(field.text));
        let strings =
            items.iter().all(Node::is_string).then(|| strings(&fields, options)).flatten();
        return strings
            .or_else(|| is_flat.then(|| cells::read_flat(&fields, node.source, options)));
    } else if let Some(facts) = triples(items) {
        return Some(facts::read(&facts, options));
    }
    let width = commonest(rows.iter().map(|row| row.cells.len()))?;
    let extents: Vec<_> = rows.iter().map(|row| Extent::of(&row.cells)).collect();
    let lists = items.iter().filter(|item| item.is_list() && item.source.text.len() > 2).count();
    let is_grid = Extent::of_lists(&extents, width, options) == Extent::Row
        && rows.len() > 1
        && rows.len() * 2 > lists
        && width >= Shape::MIN_SIDE;
    is_grid.then(|| read_one(&rows, options))
}

/// A string for each row.
fn strings<'a>(fields: &[Field<'a>], options: &ReadOptions) -> Option<Read> {
    let is_row = |field: &&Field<'_>| {
        field.width() >= Shape::MIN_SIDE && row::is_row(**field, options.alphabet.as_ref())
    };
    let could_be_rows = (3..=LONGEST_PACKED_ROW).contains(&fields.len())
        && fields.iter().filter(is_row).count() * 2 > fields.len();
    let split = |&line: &Field<'a>| match line.width() == fields.len() {
        true => row(line, line.symbols().collect()),
        false => row(line, row::cells_of_line(line)),
    };
    let rows: Vec<_> = could_be_rows.then(|| fields.iter().map(split).collect())?;
    let width = commonest(rows.iter().map(|row| row.cells.len()))?;
    let extents: Vec<_> = rows.iter().map(|row| Extent::of(&row.cells)).collect();
    let is_grid =
        width <= LONGEST_PACKED_ROW && Extent::of_lists(&extents, width, options) == Extent::Row;
    is_grid.then(|| read_one(&rows, options))
}

/// Rows with a list of digits for each cell.
pub(super) fn candidates(node: &Node<'_>, options: &ReadOptions) -> Option<Read> {
    let list = |cell: Node<'_>| {
        let digits: Vec<&str> = scalars(&cell.items())?.iter().map(|field| field.text).collect();
        let text = if digits.is_empty() && cell.is_list() { "/".into() } else { digits.join("/") };
        (cell.is_list() || cell.text().is_empty()).then_some((text, cell.source.place))
    };
    let (lines, mut rows) = (node.items(), Vec::new());
    let lists = lines.iter().map(|line| line.items().into_iter().map(list).collect());
    let lists: Vec<Vec<_>> = lists.collect::<Option<_>>()?;
    for (line, cells) in lines.iter().zip(&lists).filter(|(_, cells)| !cells.is_empty()) {
        let cells = cells.iter().map(|(text, place)| Field { text, place: *place });
        rows.push(row(line.source, cells.collect()));
    }
    (!rows.is_empty()).then(|| read_one(&rows, options))
}

/// Givens as `[row, column, digit]`.
fn triples(items: &[Node<'_>]) -> Option<Vec<Fact>> {
    let fact = |item: &Node<'_>| {
        let numbers = facts::triple(scalars(&item.items())?.iter().map(|field| field.text))?;
        Some(Fact { place: item.source.place, name: String::new(), numbers })
    };
    items.iter().map(fact).collect::<Option<_>>().filter(|_| items.len() >= facts::FEWEST)
}
