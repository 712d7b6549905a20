//! Finds the puzzles in nested lists and objects.

use super::brackets::{Node, Value};
use super::parts;
use crate::formats::field::{Field, commonest};
use crate::formats::grid::cells;
use crate::formats::grid::layout::{Row, Wall};
use crate::formats::grid::row::{self, Extent};
use crate::formats::grid::table::read_square;
use crate::formats::line::dataset::Role;
use crate::formats::line::record::{is_packed_grid, join_label, read_whole};
use crate::formats::{Entry, InputFormat, ReadError, ReadOptions, fpuzzles};
use crate::puzzle::Shape;

/// Keys under which other programs keep a variant's rules. To skip them would misread the puzzle.
const FOREIGN_RULES: [&str; 8] =
    ["cages", "regions", "constraints", "rules", "thermos", "thermometers", "arrows", "dots"];

type Results = Vec<Result<Entry, ReadError>>;

pub(crate) fn find(node: &Node, options: &ReadOptions) -> Results {
    let Some(items) = node.items() else {
        let is_whole = |field: &Field<'_>| {
            is_packed_grid(field.text)
                || field.text.len() >= 81 && row::classify(*field) == row::Kind::Row
                || field.text.lines().count() > 3
                    && field
                        .text
                        .lines()
                        .all(|text| row::classify(Field { text, ..*field }) != row::Kind::Prose)
        };
        return node
            .field()
            .filter(is_whole)
            .map(|field| read_whole(field, None, options))
            .into_iter()
            .collect();
    };
    if items.iter().any(|item| item.key.is_some()) {
        return if is_fpuzzles(items) { vec![variant(node)] } else { object(items, options) };
    }
    match grid(node, items, options) {
        Some(result) => vec![result],
        // Among puzzles, any other string is a puzzle gone wrong.
        None if items
            .iter()
            .filter_map(Node::field)
            .filter(|field| is_packed_grid(field.text))
            .count()
            * 2
            >= items.len() =>
        {
            let read = |item: &Node| match (&item.value, item.field()) {
                (Value::Text(text), Some(field)) if !text.contains(char::is_alphabetic) => {
                    vec![read_whole(field, None, options)]
                }
                _ => find(item, options),
            };
            items.iter().flat_map(read).collect()
        }
        None => items.iter().flat_map(|item| find(item, options)).collect(),
    }
}

/// An f-puzzles grid holds objects, and no other object has its rules' names for keys.
fn is_fpuzzles(items: &[Node]) -> bool {
    let is_object = |node: &Node| matches!(node.value, Value::List { braces: true, .. });
    let has_objects = |rows: &[Node]| {
        rows.iter().filter(|row| !is_object(row)).filter_map(Node::items).flatten().any(is_object)
    };
    items.iter().any(|item| match item.key.as_deref() {
        Some("grid") => item.items().is_some_and(has_objects),
        key => {
            key.is_some_and(fpuzzles::is_rule_key)
                && items.iter().any(|item| item.key.as_deref() == Some("grid"))
        }
    })
}

fn variant(node: &Node) -> Result<Entry, ReadError> {
    fpuzzles::read(&node.to_json()?, node.place, fpuzzles::Source::Anyone)
}

/// An object with one puzzle lends it its other values: a solution, an id, a rating.
fn object(items: &[Node], options: &ReadOptions) -> Results {
    let key = |item: &Node| item.key.as_deref().unwrap_or_default().to_ascii_lowercase();
    let named = |name: &str| items.iter().find(|item| key(item) == name);
    let setting =
        |name: &str| named(name).and_then(Node::field).filter(|field| field.text != "null");
    let mut options = options.clone();
    options.boxes = options.boxes.or_else(|| setting("box")?.text.parse().ok());
    options.alphabet = options.alphabet.or_else(|| setting("alphabet")?.text.parse().ok());
    // This program's own JSON keeps numbers in its grids, whatever the alphabet.
    let alphabet = options.alphabet.take_if(|_| setting("alphabet").is_some());

    let whole = named("fpuzzles");
    let variant = match whole.and_then(|whole| find(whole, &options).pop()).transpose() {
        Ok(variant) => variant,
        Err(error) => return vec![Err(error)],
    };
    options.boxes = variant.as_ref().map(|variant| variant.puzzle.shape()).or(options.boxes);
    let is_rule = |item: &&Node| {
        FOREIGN_RULES.contains(&&*key(item)) && item.items().is_some_and(|list| !list.is_empty())
    };
    if let Some(rule) = items.iter().find(is_rule).filter(|_| whole.is_none()) {
        let cause = format!(
            "`{}` states rules in a form that cannot be read: expected f-puzzles JSON",
            key(rule)
        );
        return vec![Err(rule.place.error(cause))];
    }

    let (mut results, mut label) = (Vec::new(), Vec::new());
    let solution = items.iter().find(|item| Role::of(&key(item)) == Role::Solution);
    let mut candidates = None;
    for item in items.iter().filter(|item| Role::of(&key(item)) != Role::Solution) {
        // With `fpuzzles`, `rules` only puts it in words.
        if whole.is_some() && matches!(&*key(item), "fpuzzles" | "rules") {
            continue;
        }
        if key(item) == "candidates" && item.items().is_some() {
            candidates = find(item, &options).pop();
            continue;
        }
        let found = match item.field() {
            Some(field)
                if Role::of(&key(item)) == Role::Puzzle
                    && (field.text.is_empty() || row::classify(field) == row::Kind::Row) =>
            {
                vec![read_whole(field, None, &options)]
            }
            _ if key(item) == "label" => Vec::new(),
            _ => find(item, &options),
        };
        let is_label =
            !["index", "box", "alphabet", "status"].contains(&&*key(item)) && item.key.is_some();
        label.extend(
            item.field()
                .filter(|f| found.is_empty() && is_label && f.text != "null")
                .map(|f| f.text),
        );
        // Beside a puzzle that is named as one, other lists of numbers are just that.
        let is_beside = Role::of(&key(item)) != Role::Puzzle
            && items.iter().any(|other| Role::of(&key(other)) == Role::Puzzle);
        results.extend(found.into_iter().filter(|result| result.is_ok() || !is_beside));
    }
    if candidates.is_some() || variant.is_some() {
        let givens = (!results.is_empty()).then(|| results.remove(0));
        results.splice(..0, parts::join(givens, candidates, variant));
    }
    let label = setting("label")
        .map(|field| field.text.to_owned())
        .or_else(|| join_label(label.into_iter()));
    // Whatever their keys, a full grid beside a puzzle is its solution.
    let is_full = |result: &Result<Entry, _>| {
        result.as_ref().is_ok_and(|entry| entry.puzzle.givens().is_full())
    };
    if results.len() == 2 && is_full(&results[0]) != is_full(&results[1]) {
        let full = results.remove(usize::from(is_full(&results[1])));
        if let ([Ok(entry)], Ok(full)) = (&mut results[..], full) {
            entry.stated_solution = Some(full.puzzle.into_givens());
        }
    }
    match (&mut results[..], solution) {
        ([], Some(solution)) => return find(solution, &options),
        ([Ok(entry)], _) => {
            entry.label = entry.label.take().or(label);
            if let Some(solution) = solution.filter(|s| s.field().is_none_or(|f| !f.is_blank())) {
                let no_grid = || Err(solution.place.error("expected a grid"));
                cells::state_solution(entry, |options| {
                    find(solution, options).pop().unwrap_or_else(no_grid)
                });
            }
            if let Some(alphabet) = alphabet
                .filter(|a| a.symbols().is_some_and(|s| s.len() == entry.puzzle.shape().side()))
            {
                entry.puzzle = entry.puzzle.clone().with_alphabet(alphabet);
            }
        }
        ([Err(error)], _) => *error = error.clone().labelled(label),
        _ => {}
    }
    results
}

/// The values of a list that holds no lists.
fn scalars(node: &Node) -> Option<Vec<Field<'_>>> {
    node.items()?.iter().map(|item| item.field().filter(|_| item.key.is_none())).collect()
}

/// The list as one grid, sound or damaged; `None` if it is something else.
fn grid(node: &Node, items: &[Node], options: &ReadOptions) -> Option<Result<Entry, ReadError>> {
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
    if let Some(fields) = flat {
        let is_row = |field: &Field<'_>| {
            field.width() >= Shape::MIN_SIDE
                && field.text != "null"
                && field.text != "None"
                && row::classify(*field) == row::Kind::Row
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
            let are_puzzles = width > 35
                || fields.iter().all(|field| is_packed_grid(field.text)) && width != fields.len();
            if fields.len() < 36 || are_puzzles {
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
                    read_square(&fields.iter().copied().map(split).collect::<Vec<_>>(), options)
                });
            }
        }
        let list = Field { text: "[…]", place: node.place };
        let is_flat = fields.len() >= 16
            && mostly_cells(&fields)
            && !fields.iter().all(|field| is_packed_grid(field.text));
        return is_flat.then(|| cells::read_flat(&fields, list, options));
    }
    if let Some(result) = candidates(node, items, options) {
        return Some(result);
    }
    let width = commonest(lists.iter().map(|(_, fields)| fields.len()))?;
    let extents = || lists.iter().map(|(_, fields)| row::extent(fields));
    let are_puzzles = options.format == InputFormat::Line
        || extents().filter(|&extent| extent == Extent::WholeGrid).count() * 2 > lists.len()
        || lists.len() != width && extents().all(|extent| extent != Extent::Row);
    if are_puzzles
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
    Some(read_square(&rows.collect::<Vec<_>>(), options))
}

/// Rows of lists of digits, under the key `candidates`.
fn candidates(
    node: &Node,
    rows: &[Node],
    options: &ReadOptions,
) -> Option<Result<Entry, ReadError>> {
    node.key.as_deref().filter(|&key| key == "candidates")?;
    let list = |cell: &Node| {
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
    (!lists.is_empty()).then(|| read_square(&rows.collect::<Vec<_>>(), options))
}
