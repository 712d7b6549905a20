//! The puzzles in a value of JSON or of source code: one grid, one record, or a list of either.

use super::record::{Read, Records, only};
use crate::formats::brackets::Node;
use crate::formats::brackets::Tokens;
use crate::formats::error::quote;
use crate::formats::field::Field;
use crate::formats::json::Parts;
use crate::formats::json::lists;
use crate::formats::line::record::is_packed_grid;
use crate::formats::statement::{Key, Statement};
use crate::formats::{FieldRole, ReadOptions, prose};
use crate::puzzle::Shape;

pub(super) const DEEPEST: usize = 32;

/// Whether it has keys, and is no block of code.
pub(super) fn is_object(node: &Node<'_>, items: &[Node<'_>]) -> bool {
    let is_quoted = || node.source.text[1..].trim_start().starts_with(['"', '\'']);
    let keyed = items.iter().filter(|item| item.key.is_some()).count();
    node.source.text.starts_with('{') && (keyed == items.len() || keyed > 0 && is_quoted())
}

/// Whether some values have as many cells as the smallest grid.
pub(super) fn hold_cells<'a>(nodes: impl Iterator<Item = &'a Node<'a>>) -> bool {
    let cells = |token: Field<'_>| match Node::new(token).field() {
        it if is_packed_grid(it.text) || prose::holds_cells(it.text) => Shape::MIN_SIDE.pow(2),
        it if prose::is_packed_row(it.text) => it.text.len(),
        it => usize::from(it.is_cell() && !it.text.is_empty()),
    };
    nodes.flat_map(|node| Tokens(node.source)).map(cells).sum::<usize>() >= Shape::MIN_SIDE.pow(2)
}

/// What the members of an object state.
pub(super) fn statements<'a>(members: impl Iterator<Item = &'a Node<'a>>) -> Vec<Statement> {
    let of =
        |it: &Node<'_>| Key::new(it.name()).statements(Field { text: &it.text(), ..it.source });
    members.flat_map(of).collect()
}

impl Records {
    /// Exactly one result for a line of JSON Lines, or an element of an array.
    pub fn element(&mut self, node: &Node<'_>) -> Read {
        if let Ok(members) = node.members() {
            return self.object(node, &members);
        }
        // Python writes `NaN`, which JSON does not have.
        let items = if node.source.text.starts_with('{') { node.items() } else { Vec::new() };
        match is_object(node, &items) {
            true if node.is_closed() => self.object(node, &items),
            false if node.is_closed() => self.value(node, &self.options),
            _ => Err(node.source.place.error(format!(
                "{} is not valid JSON: a bracket or a quote may be missing",
                quote(node.source.text)
            ))),
        }
    }

    /// A result for each puzzle in some brackets, sound or damaged.
    pub fn all_in(&mut self, node: &Node<'_>) -> Vec<Read> {
        let items = node.items();
        if is_object(node, &items) {
            return self.unwrapped(&items).unwrap_or_else(|| vec![self.object(node, &items)]);
        }
        let index = self
            .options
            .puzzle_field
            .as_deref()
            .map(|path| path.split_once('.').unwrap_or((path, "")));
        if let Some((item, rest)) = index.and_then(|(step, rest)| Some((node.get(step)?, rest))) {
            let puzzle_field = Some(rest.to_owned()).filter(|rest| !rest.is_empty());
            return vec![self.value(&item, &ReadOptions { puzzle_field, ..self.options.clone() })];
        } else if let Some(grid) = lists::grid(node, &items, &self.options) {
            return vec![grid];
        }
        let is_array = node.source.text.starts_with('[');
        let mut in_item = |item: &Node<'_>| match item.is_list() {
            true => self.all_in(item),
            false if item.source.text.len() < Shape::MIN_SIDE.pow(2) => Vec::new(),
            false => {
                let is_meant =
                    |read: &Read| is_array && read.is_ok() || hold_cells([item].into_iter());
                Vec::from_iter(Some(self.element(item)).filter(is_meant))
            }
        };
        let found: Vec<Vec<Read>> = items.iter().map(&mut in_item).collect();
        // In a list of puzzles each item is one. In code, only lost cells are a fault.
        let fruitless = || items.iter().zip(&found).filter(|(_, found)| found.is_empty());
        if is_array && fruitless().count() * 2 <= items.len() {
            let each = items.iter().zip(found).filter(|(item, _)| !item.source.text.ends_with('!'));
            return each
                .flat_map(
                    |(item, found)| {
                        if found.is_empty() { vec![only(found, item.source)] } else { found }
                    },
                )
                .collect();
        }
        let strays = || fruitless().map(|(item, _)| item);
        let cause = "these cells make no grid: a bracket, a quote or a colon may be missing";
        let fault = strays().next().filter(|_| hold_cells(strays()));
        let fault = fault.map(|first| Err(first.source.place.error(cause)));
        found.into_iter().flatten().chain(fault).collect()
    }

    /// The results of an object that only wraps one array of records.
    fn unwrapped(&mut self, members: &[Node<'_>]) -> Option<Vec<Read>> {
        self.expect(members);
        let is_array = |it: &&Node<'_>| {
            it.source.text.starts_with('[')
                && !FieldRole::of(it.name()).is_answer()
                && !Key::new(it.name()).is_about_rules()
                && (members.len() == 1 || !Parts::KEYS.contains(&it.name()))
        };
        let mut arrays =
            members.iter().filter(is_array).filter(|array| match &self.schema.puzzles[..] {
                [] => true,
                &[k] => members[k].name() == array.name() && self.options.puzzle_field.is_none(),
                _ => false,
            });
        let array = arrays.next().filter(|_| arrays.next().is_none())?;
        let items = array.items();
        let is_grid = lists::grid(array, &items, &self.options).is_some()
            || items.iter().all(|row| {
                row.source.text.starts_with('[')
                    && row.items().iter().any(|it| it.source.text.starts_with('{'))
            });
        let is_record = !self.schema.puzzles.is_empty()
            && (!array.name().ends_with('s') || array.name() == "givens");
        let results: Vec<Read> = (!is_grid && !is_record)
            .then(|| items.iter().map(|item| self.element(item)).collect())?;
        let shared = statements(members.iter().filter(|it| it.name() != array.name()));
        let apply = |read: Read| Statement::apply_all(&shared, read?);
        results.iter().any(Result::is_ok).then(|| results.into_iter().map(apply).collect())
    }
}
