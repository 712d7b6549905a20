//! Finds the puzzles in nested lists and objects, and the cells that belong to none.

use std::fmt::Display;
use std::str::FromStr;

use super::brackets::{Node, Value};
use super::{lists, parts};
use crate::formats::error::quote;
use crate::formats::field::Field;
use crate::formats::fpuzzles::{self, Source};
use crate::formats::grid::{cells, row};
use crate::formats::line::dataset::Role;
use crate::formats::line::record::{is_packed_grid, join_label, read_whole};
use crate::formats::statement::{self, Statement};
use crate::formats::{Entry, ReadError, ReadOptions, sudokumaker, sudokupad, text};
use crate::puzzle::{Alphabet, Shape};

/// As many cells as the smallest grid has. Fewer, outside any grid, are taken for other data.
pub(crate) const STRAY_CELLS: usize = Shape::MIN_SIDE * Shape::MIN_SIDE;

type Results = Vec<Result<Entry, ReadError>>;

/// A result for each puzzle in the value, sound or damaged.
pub(crate) fn find(node: &Node, options: &ReadOptions) -> Results {
    let results = puzzles(node, options);
    if results.is_empty() && statements(node).iter().all(Statement::is_prose) {
        return stray(std::slice::from_ref(node)).map(Err).into_iter().collect();
    }
    results
}

/// The rules that an object states after a long list in it has been read in parts.
pub(crate) fn late_statements(node: &Node) -> Vec<Statement> {
    let keyed = node.items().unwrap_or_default().iter().filter(|item| item.key.is_some());
    let is_list_of_puzzles =
        |item: &Node| item.items().is_some() && !statement::mentions_rule(&key(item));
    let stated =
        |item| if is_list_of_puzzles(item) { late_statements(item) } else { statements(item) };
    keyed.flat_map(stated).collect()
}

/// Whether an item of a long list is a puzzle that takes no rule from the brackets around it, so
/// that the list can be read up to it before its end has come.
pub(crate) fn is_part_of_list(item: &Node, around: &[Node], options: &ReadOptions) -> bool {
    let mut keyed =
        around.iter().filter_map(Node::items).flatten().filter(|other| other.key.is_some());
    puzzles(item, options).iter().any(Result::is_ok)
        && keyed.all(|other| statements(other).is_empty())
}

fn puzzles(node: &Node, options: &ReadOptions) -> Results {
    let Some(items) = node.items() else {
        let whole = node.field().filter(|field| is_whole_grid(*field));
        return whole.map(|field| read_whole(field, None, options)).into_iter().collect();
    };
    if items.iter().any(|item| item.key.is_some()) {
        return if has_rows_of_objects("grid", items) {
            vec![variant(node, Source::Anyone)]
        } else if is_sudokumaker(items) {
            vec![node.to_json().and_then(|json| sudokumaker::read(&json, node.place))]
        } else if has_rows_of_objects("cells", items) && under("regions", items).next().is_some() {
            vec![node.to_json().and_then(|json| sudokupad::read(&json, node.place))]
        } else {
            Object(items).read(options)
        };
    }
    lists::grid(node, items, options)
        .map_or_else(|| collection(items, options), |result| vec![result])
}

fn is_whole_grid(field: Field<'_>) -> bool {
    let is_row = |text| row::classify(Field { text, ..field }) != row::Kind::Prose;
    is_packed_grid(field.text)
        || field.text.len() >= Shape::CLASSIC.cell_count() && row::classify(field) == row::Kind::Row
        || field.text.lines().filter(|text| is_row(text)).count() >= Shape::MIN_SIDE
            && field.text.lines().skip(1).all(is_row)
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
                vec![read_whole(field, None, options)]
            }
            _ => puzzles(item, options),
        };
        if !found.is_empty() {
            results.extend(stray(&items[fruitless..k]).map(Err));
            results.extend(found);
            fruitless = k + 1;
        }
    }
    if !results.is_empty() {
        results.extend(stray(&items[fruitless..]).map(Err));
    }
    results
}

/// How many cells a value that is no puzzle seems to hold.
pub(crate) fn cells_in(node: &Node) -> usize {
    let own = match (node.key.as_deref(), &node.value) {
        (Some(key), _)
            if is_packed_grid(key) || Role::of(key) == Role::Puzzle && node.items().is_some() =>
        {
            STRAY_CELLS
        }
        (_, Value::Word(text) | Value::Text(text)) if row::looks_like_data(text) => STRAY_CELLS,
        // The cells of f-puzzles.
        (Some("value"), _) => 1,
        (None, Value::List { braces: true, items }) => usize::from(items.is_empty()),
        (None, Value::Word(text) | Value::Text(text)) if row::is_packed_row(text) => text.len(),
        (None, _) => usize::from(node.field().is_some_and(Field::is_cell)),
        _ => 0,
    };
    own + node.items().unwrap_or_default().iter().map(cells_in).sum::<usize>()
}

/// The error for values that hold no puzzle, if they look like the remains of one.
fn stray(nodes: &[Node]) -> Option<ReadError> {
    let first = nodes.iter().find(|node| cells_in(node) > 0)?;
    (nodes.iter().map(cells_in).sum::<usize>() >= STRAY_CELLS).then(|| no_grid(first))
}

pub(crate) fn no_grid(node: &Node) -> ReadError {
    node.place.error("these cells make no grid: a bracket, a quote or a colon may be missing")
}

/// The rules that a value with no puzzle in it states, at any depth.
pub(crate) fn statements(node: &Node) -> Vec<Statement> {
    let key = node.key.as_deref().unwrap_or_default();
    let Some(items) = node.items() else {
        return node.field().and_then(|value| Statement::under(key, value)).into_iter().collect();
    };
    let is_switch = |item: &Node| {
        item.key.is_some() && item.field().is_some_and(|f| statement::truth(f.text).is_some())
    };
    if (statement::names_cells_of_rule(key) || fpuzzles::is_rule_key(key))
        && !items.iter().all(is_switch)
    {
        return vec![Statement::unread(key, node.place)];
    }
    items.iter().flat_map(statements).collect()
}

fn is_object(node: &Node) -> bool {
    matches!(node.value, Value::List { braces: true, .. })
}

fn under<'a>(key: &'a str, items: &'a [Node]) -> impl Iterator<Item = &'a Node> {
    items.iter().filter(move |item| item.key.as_deref() == Some(key))
}

fn is_sudokumaker(items: &[Node]) -> bool {
    under("formatVersion", items).next().is_some()
        && under("puzzle", items).chain(under("sudoku", items)).any(is_object)
}

/// f-puzzles and SudokuPad keep their cells as rows of objects, each under a key of its own.
fn has_rows_of_objects(key: &str, items: &[Node]) -> bool {
    let mut grids = under(key, items).filter_map(Node::items);
    grids.any(|rows| {
        rows.iter().filter(|row| !is_object(row)).filter_map(Node::items).flatten().any(is_object)
    })
}

fn variant(node: &Node, source: Source) -> Result<Entry, ReadError> {
    fpuzzles::read(&node.to_json()?, node.place, source)
}

/// An object with one puzzle lends it its other values: a solution, an id, a rating, its rules.
struct Object<'a>(&'a [Node]);

/// What an object's values come to.
#[derive(Default)]
struct Gathered<'a> {
    results: Results,
    label: Vec<&'a str>,
    statements: Vec<Statement>,
    notes: Vec<String>,
}

fn key(item: &Node) -> String {
    item.key.as_deref().unwrap_or_default().to_ascii_lowercase()
}

impl<'a> Object<'a> {
    fn named(&self, name: &str) -> Option<&'a Node> {
        self.0
            .iter()
            .find(|item| item.key.as_deref().is_some_and(|key| key.eq_ignore_ascii_case(name)))
    }

    fn setting(&self, name: &str) -> Option<Field<'a>> {
        self.named(name)?.field().filter(|field| field.text != "null")
    }

    fn with_role(&self, role: Role) -> Option<&'a Node> {
        self.0.iter().find(|item| Role::of(&key(item)) == role)
    }

    fn read(&self, options: &ReadOptions) -> Results {
        // This program's own records put the rules in words as well.
        let source =
            if self.named("rules").is_some() { Source::ThisProgram } else { Source::Anyone };
        let stated = self.named("fpuzzles").filter(|whole| is_object(whole));
        let defined = || {
            let field =
                self.setting("definition").filter(|field| field.text.starts_with("size "))?;
            Some(
                text::definition(field.text)
                    .map(|puzzle| Entry::new(puzzle, field.place.line))
                    .map_err(|cause| field.place.error(cause)),
            )
        };
        let variant = match stated.map(|whole| variant(whole, source)).or_else(defined).transpose()
        {
            Ok(variant) => variant,
            Err(error) => return vec![Err(error)],
        };
        let is_own = variant.is_some();
        let mut options = options.clone();
        let stated_boxes = || self.setting("box")?.text.parse().ok();
        options.boxes = variant
            .as_ref()
            .map(|variant| variant.puzzle.shape().counted_from_one())
            .or(options.boxes)
            .or_else(stated_boxes);
        options.alphabet = options.alphabet.or_else(|| self.setting("alphabet")?.text.parse().ok());
        // They also keep numbers in their grids, whatever the alphabet.
        let alphabet = options.alphabet.take_if(|_| self.setting("alphabet").is_some());

        let Gathered { mut results, label, statements, notes } = self.gather(variant, &options);
        let label = self
            .setting("label")
            .map(|field| field.text.to_owned())
            .or_else(|| join_label(label.into_iter()));
        pair_with_full_grid(&mut results);
        match (&mut results[..], self.with_role(Role::Solution)) {
            ([], Some(solution)) => results = puzzles(solution, &options),
            ([Ok(entry)], solution) => {
                entry.label = entry.label.take().or(label);
                entry.notes.extend(notes);
                entry.notes.extend(self.unreadable::<Shape>("box"));
                entry.notes.extend(self.unreadable::<Alphabet>("alphabet"));
                if let Some(solution) = solution.filter(|s| s.field().is_none_or(|f| !f.is_blank()))
                {
                    let no_grid = || Err(solution.place.error("expected a grid"));
                    cells::state_solution(entry, |like_puzzle| {
                        puzzles(solution, if is_own { &options } else { like_puzzle })
                            .pop()
                            .unwrap_or_else(no_grid)
                    });
                }
                if let Some(Err(misfit)) =
                    alphabet.map(|alphabet| entry.puzzle.set_alphabet(alphabet))
                {
                    entry.notes.push(format!("ignored `alphabet`: {misfit}"));
                }
            }
            ([Err(error)], _) => *error = error.clone().labelled(label),
            _ => {}
        }
        let under_rules = |result: Result<Entry, _>| {
            statements.iter().try_fold(result?, |entry, rule| rule.apply(entry))
        };
        results.into_iter().map(under_rules).collect()
    }

    /// The note for a setting whose value does not read.
    fn unreadable<T: FromStr<Err: Display>>(&self, key: &str) -> Option<String> {
        let error = self.setting(key)?.text.parse::<T>().err()?;
        Some(format!("ignored `{key}`: {error}"))
    }

    fn gather(&self, variant: Option<Entry>, options: &ReadOptions) -> Gathered<'a> {
        let (mut all, mut candidates, mut strays) = (Gathered::default(), Vec::new(), Vec::new());
        let mut givens_at = None;
        let has_named_puzzle = self.with_role(Role::Puzzle).is_some() || variant.is_some();
        for item in self.0 {
            let (key, name) = (key(item), quote(item.key.as_deref().unwrap_or_default()));
            let stated = statements(item);
            let found = match (key.as_str(), Role::of(&key), item.field()) {
                ("fpuzzles" | "definition" | "rules", ..) if variant.is_some() => continue,
                (_, Role::Solution, _) | ("label", ..) => continue,
                ("candidates", _, None) => {
                    candidates = puzzles(item, options);
                    continue;
                }
                (_, Role::Puzzle, Some(field))
                    if field.text.is_empty() || row::classify(field) == row::Kind::Row =>
                {
                    vec![read_whole(field, None, options)]
                }
                // A map of regions would pass for a grid.
                _ if statement::mentions_rule(&key) => Vec::new(),
                _ => puzzles(item, options),
            };
            if found.is_empty() {
                let value = item.field().map(|field| field.text).filter(|&text| text != "null");
                let is_label = item.key.is_some()
                    && !["index", "box", "alphabet", "status"].contains(&key.as_str());
                all.label.extend(value.filter(|_| is_label));
                if stated.is_empty()
                    && value == Some("true")
                    && !["complete", "solved", "unique", "valid"].contains(&key.as_str())
                {
                    all.notes.push(format!(
                        "ignored {name}, which names no rule that this program knows"
                    ));
                }
                all.statements.extend(stated);
            }
            let damaged = if found.is_empty() { stray(std::slice::from_ref(item)) } else { None };
            // Beside a puzzle that is named as one, other lists of numbers are just that.
            if has_named_puzzle && Role::of(&key) != Role::Puzzle && item.key.is_some() {
                if damaged.is_some() || found.iter().any(Result::is_err) {
                    all.notes.push(format!("ignored {name}, which is no grid"));
                }
                all.results.extend(found.into_iter().filter(Result::is_ok));
            } else {
                if Role::of(&key) == Role::Puzzle && found.len() == 1 {
                    givens_at.get_or_insert(all.results.len());
                }
                all.results.extend(found);
                strays.extend(damaged);
            }
        }
        // Several grids under `candidates` are puzzles in their own right.
        let marks = if candidates.len() == 1 { candidates.pop() } else { None };
        if marks.is_some() || variant.is_some() {
            let givens = givens_at.map(|at| all.results.remove(at));
            all.results.splice(..0, parts::join(givens, marks, variant));
        }
        all.results.extend(candidates);
        if !all.results.is_empty() {
            all.results.extend(strays.into_iter().map(Err));
        }
        all
    }
}

/// Whatever their keys, a full grid beside a puzzle is its solution.
fn pair_with_full_grid(results: &mut Results) {
    let is_full = |result: &Result<Entry, _>| {
        result.as_ref().is_ok_and(|entry| entry.puzzle.givens().is_full())
    };
    if results.len() == 2 && is_full(&results[0]) != is_full(&results[1]) {
        let full = results.remove(usize::from(is_full(&results[1])));
        if let ([Ok(entry)], Ok(full)) = (&mut results[..], full) {
            entry.stated_solution = Some(full.puzzle.into_givens());
        }
    }
}
