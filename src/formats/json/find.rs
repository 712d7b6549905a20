//! Finds the puzzles in nested lists and objects, and what the other values say about them.

use super::brackets::{Node, Value};
use super::{lists, parts};
use crate::formats::error::quote;
use crate::formats::field::Field;
use crate::formats::grid::{cells, row};
use crate::formats::line::dataset::Role;
use crate::formats::line::record::{is_packed_grid, read_whole};
use crate::formats::statement::{Item, Key, Statement, truth};
use crate::formats::{
    Columns, Entry, ReadError, ReadOptions, Source, Unread, fpuzzles, prose, sudokumaker, sudokupad,
};
use crate::puzzle::{DigitSet, Puzzle, Shape};

/// As many cells as the smallest grid has. Fewer, outside any grid, are taken for other data.
const STRAY_CELLS: usize = Shape::MIN_SIDE * Shape::MIN_SIDE;

type Results = Vec<Result<Entry, ReadError>>;

/// A result for each puzzle in the value, sound or damaged.
pub(crate) fn find(node: &Node, options: &ReadOptions) -> Results {
    let results = puzzles(node, options);
    if results.is_empty() && statements(node).iter().all(Statement::is_unread) {
        return Vec::from_iter(stray(std::slice::from_ref(node)));
    }
    results
}

/// What an object states after a long list in it has been read in parts.
pub(crate) fn late_statements(node: &Node) -> Vec<Statement> {
    let keyed = node.items().unwrap_or_default().iter().filter(|item| item.key.is_some());
    let holds_puzzles = |item: &Node| {
        item.items().is_some()
            && !Key::new(item.key.as_deref().unwrap_or_default()).is_about_rules()
    };
    keyed
        .flat_map(|item| if holds_puzzles(item) { late_statements(item) } else { statements(item) })
        .collect()
}

/// Whether an item of a long list is a puzzle that takes nothing from the brackets around it, so
/// that the list can be read up to it before its end has come.
pub(crate) fn is_part_of_list(item: &Node, around: &[Node], options: &ReadOptions) -> bool {
    let mut others = around.iter().filter_map(Node::items).flatten();
    puzzles(item, options).iter().any(Result::is_ok)
        && others.all(|other| other.key.is_none() || statements(other).is_empty())
}

fn puzzles(node: &Node, options: &ReadOptions) -> Results {
    let Some(items) = node.items() else {
        let whole = node.field().filter(|field| is_whole_grid(*field));
        return whole.map(|field| read_whole(field, options)).into_iter().collect();
    };
    if items.iter().all(|item| item.key.is_none()) {
        return lists::grid(node, items, options)
            .map_or_else(|| collection(items, options), |result| vec![result]);
    }
    let is_rows_of_objects = |key| {
        let rows = node.get(key).and_then(Node::items).unwrap_or_default();
        rows.iter()
            .filter(|row| !row.is_object())
            .filter_map(Node::items)
            .flatten()
            .any(Node::is_object)
    };
    let has_object = |key| node.get(key).is_some_and(Node::is_object);
    let read = match () {
        () if is_rows_of_objects("grid") => fpuzzles::read,
        () if is_rows_of_objects("cells") && node.get("regions").is_some() => sudokupad::read,
        () if node.get("formatVersion").is_some()
            && (has_object("puzzle") || has_object("sudoku")) =>
        {
            sudokumaker::read
        }
        () => return object(node, items, options),
    };
    vec![node.to_json().and_then(|json| read(&json, node.place))]
}

fn is_whole_grid(field: Field<'_>) -> bool {
    let is_row = |text| row::is_row(Field { text, ..field }, None);
    let is_drawn = |text: &str| text.trim().is_empty() || row::border(text).is_some();
    is_packed_grid(field.text)
        || field.text.len() >= Shape::CLASSIC.cell_count() && is_row(field.text)
        || field.text.lines().filter(|text| is_row(text)).count() >= Shape::MIN_SIDE
            && field.text.lines().skip(1).all(|text| is_row(text) || is_drawn(text))
}

/// The puzzles of a list, and an error for each run of cells between them.
fn collection(items: &[Node], options: &ReadOptions) -> Results {
    let packed = items.iter().filter_map(Node::field).filter(|field| is_packed_grid(field.text));
    let are_strings = packed.count() * 2 >= items.len();
    let (mut results, mut fruitless) = (Vec::new(), 0);
    for (k, item) in items.iter().enumerate() {
        let found = match (&item.value, item.field()) {
            // Among puzzles, any other string of cells is a puzzle gone wrong.
            (Value::Text(text), Some(field))
                if are_strings && !text.contains(char::is_alphabetic) =>
            {
                vec![read_whole(field, options)]
            }
            _ => puzzles(item, options),
        };
        if !found.is_empty() {
            results.extend(stray(&items[fruitless..k]).into_iter().chain(found));
            fruitless = k + 1;
        }
    }
    results.extend(stray(&items[fruitless..]).filter(|_| fruitless > 0));
    // As in `["anti-knight", "8...."]`.
    let beside = items.iter().filter(|item| item.field().is_none_or(|field| !is_whole_grid(field)));
    let beside = beside.filter(|item| cells_in(item) < STRAY_CELLS && results.len() == 1);
    let stated: Vec<_> = beside.flat_map(statements).collect();
    results.into_iter().map(|result| Statement::apply_all(&stated, result?)).collect()
}

/// How many cells a value that is no puzzle seems to hold.
fn cells_in(node: &Node) -> usize {
    let own = match (node.key.as_deref(), &node.value) {
        (Some(key), _)
            if is_packed_grid(key) || Role::of(key) == Role::Puzzle && node.items().is_some() =>
        {
            STRAY_CELLS
        }
        (_, Value::Word(text) | Value::Text(text)) if prose::holds_cells(text) => STRAY_CELLS,
        // The cells of f-puzzles.
        (Some("value"), _) => 1,
        (None, Value::List { braces: true, items }) => usize::from(items.is_empty()),
        (None, Value::Word(text) | Value::Text(text)) if prose::is_packed_row(text) => text.len(),
        (None, _) => usize::from(node.field().is_some_and(Field::is_cell)),
        _ => 0,
    };
    own + node.items().unwrap_or_default().iter().map(cells_in).sum::<usize>()
}

/// The error for values that hold no puzzle, if they look like the remains of one.
fn stray(nodes: &[Node]) -> Option<Result<Entry, ReadError>> {
    let first = nodes.iter().find(|node| cells_in(node) > 0)?;
    let cause = "these cells make no grid: a bracket, a quote or a colon may be missing";
    (nodes.iter().map(cells_in).sum::<usize>() >= STRAY_CELLS)
        .then(|| Err(first.place.error(cause)))
}

/// What a value that is no puzzle states, at any depth.
pub(crate) fn statements(node: &Node) -> Vec<Statement> {
    let (key, items) =
        (Key::new(node.key.as_deref().unwrap_or_default()), node.items().unwrap_or_default());
    let is_switch =
        |item: &Node| item.key.is_some() && item.field().and_then(|it| truth(it.text)).is_some();
    let has_keys =
        |node: &Node| node.items().is_some_and(|items| items.iter().any(|item| item.key.is_some()));
    if has_keys(node) && items.iter().all(is_switch)
        || !key.is_about_rules() && (has_keys(node) || items.iter().any(has_keys))
    {
        return items.iter().flat_map(statements).collect();
    }
    match (&node.key, node.field()) {
        (None, Some(text)) => Statement::in_label(text),
        _ => key.statements(Field { text: &node.text(), place: node.place }),
    }
}

/// Whether over half of the digits occur, as in a solution, right or wrong, and unlike in a mask.
fn has_many_digits(puzzle: &Puzzle) -> bool {
    let digits: DigitSet = puzzle.givens().filled().map(|(_, digit)| digit).collect();
    digits.len() * 2 > puzzle.shape().side()
}

/// An object with one puzzle lends it its other values: a solution, an id, a rating, its rules.
fn object(node: &Node, items: &[Node], options: &ReadOptions) -> Results {
    let role = |item: &Node| Role::of(item.key.as_deref().unwrap_or_default());
    let mut own = match parts::Record::read(node, options, puzzles) {
        Ok(own) => own,
        Err(error) => return vec![Err(error)],
    };
    let is_named = own.has_parts() || items.iter().any(|item| role(item) == Role::Puzzle);
    let (mut results, mut strays, mut with_puzzles, mut stated) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut solution = items.iter().find(|item| role(item) == Role::Solution);
    let is_answer = |item: &Node| item.key.as_deref().is_some_and(|key| options.is_answer(key));
    for item in items
        .iter()
        .filter(|item| role(item) != Role::Solution && !own.has_taken(item) && !is_answer(item))
    {
        let (name, options) = (item.key.as_deref().unwrap_or_default(), &own.options);
        let found = match (role(item), item.field()) {
            (Role::Puzzle, Some(field)) if field.is_empty() || row::is_row(field, None) => {
                vec![read_whole(field, options)]
            }
            _ => puzzles(item, options),
        };
        let is_beside = is_named && role(item) == Role::Other && !name.is_empty();
        let is_full = matches!(&found[..], [Ok(only)] if only.puzzle.givens().is_full() && has_many_digits(&only.puzzle));
        let says = if found.iter().any(Result::is_ok) { Vec::new() } else { statements(item) };
        if is_full
            && (is_beside
                || !is_named
                    && items.iter().filter(|other| cells_in(other) >= STRAY_CELLS).count() == 2
                    && solution.is_none())
        {
            // Whatever its key, a full grid beside a puzzle is its solution.
            solution.get_or_insert(item);
        } else if is_beside
            && says.is_empty()
            && (!found.is_empty() || cells_in(item) >= STRAY_CELLS)
        {
            let text = format!("the cells under {}", quote(name));
            stated.push(Statement::new(
                Field { text: &text, place: item.place },
                Item::Unread(Unread::Words),
            ));
        } else if found.is_empty() || is_beside || says.iter().any(|it| !it.is_unread()) {
            strays.extend(
                stray(std::slice::from_ref(item))
                    .filter(|_| !is_beside && says.iter().all(Statement::is_unread)),
            );
            stated.extend(says);
        } else {
            with_puzzles.push(item.place);
            // A puzzle's key may be its title.
            let words = Statement::in_comment(Field { text: name, place: item.place });
            results.extend(found.into_iter().map(|result| Statement::apply_all(&words, result?)));
        }
    }
    own.join(&mut results);
    results.extend(strays.into_iter().take(if results.is_empty() { 0 } else { usize::MAX }));
    let is_field = |item: &&Node| {
        item.key.is_some() && !own.has_taken(item) && !with_puzzles.contains(&item.place)
    };
    let fields: Vec<&Node> = match own.is_own {
        true => node.get("fields").and_then(Node::items).into_iter().flatten().collect(),
        false => items.iter().filter(is_field).collect(),
    };
    let may_name = fields.iter().filter(|item| {
        role(item) == Role::Other && !is_answer(item) && cells_in(item) < STRAY_CELLS
    });
    let label =
        node.get("label").and_then(Node::setting).map(|field| field.text.to_owned()).or_else(
            || {
                Columns::label(
                    may_name.filter_map(|item| Some((item.key.as_deref()?, item.setting()?.text))),
                )
            },
        );
    match (&mut results[..], solution) {
        ([], Some(solution)) => results = puzzles(solution, &own.options),
        ([Ok(entry)], solution) => {
            entry.label = entry.label.take().or(label);
            add_fields(&mut entry.columns, &fields);
            if let Some(solution) =
                solution.filter(|it| it.field().is_none_or(|field| !field.is_blank()))
            {
                cells::state_solution(entry, |like_puzzle| {
                    let found =
                        puzzles(solution, if own.has_parts() { &own.options } else { like_puzzle })
                            .pop();
                    found.unwrap_or_else(|| Err(solution.place.error("expected a grid")))
                });
            }
            own.spell(entry);
        }
        ([Err(error)], _) => {
            *error = error.clone().labelled(label);
            add_fields(&mut error.columns, &fields);
        }
        _ => {}
    }
    stated.sort_by_key(Statement::order);
    let apply = |entry: Entry| {
        let columns = entry.columns.clone().filter(|_| !stated.is_empty());
        Statement::apply_all(&stated, entry).map_err(|error| error.in_row(columns))
    };
    results.into_iter().map(|result| apply(result?)).collect()
}

/// Puts an object's keys before those of any object inside it.
fn add_fields(columns: &mut Option<Box<Columns>>, fields: &[&Node]) {
    let (mut names, mut values): (Vec<_>, Vec<_>) =
        fields.iter().map(|item| (item.key.clone().unwrap_or_default(), item.json_text())).unzip();
    if let Some(inner) = columns.take() {
        names.extend_from_slice(&inner.names);
        values.extend(inner.values);
    }
    *columns = (!names.is_empty())
        .then(|| Columns { names: names.into(), values, source: Source::Object }.into());
}
