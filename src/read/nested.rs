//! The puzzles in a value of JSON or of source code: one grid, one record, or a list of either.

use itertools::Itertools;

use super::record::{Records, only};
use crate::formats::brackets::{Node, Tokens};
use crate::formats::json::{Parts, lists};
use crate::formats::line::record::is_packed_grid;
use crate::formats::statement::{Key, Statement};
use crate::formats::{Field, FieldRole, ReadOptions, ReadResult, prose};
use crate::puzzle::Shape;

pub(super) const DEEPEST: usize = 32;

/// Whether it has keys, and is no block of code.
pub(super) fn is_object(node: &Node<'_>, items: &[Node<'_>]) -> bool {
    let is_quoted = || node.source.text[1..].trim_start().starts_with(['"', '\'']);
    let keyed = items.iter().filter(|item| item.key.is_some()).count();
    node.source.text.starts_with('{') && (keyed == items.len() || keyed > 0 && is_quoted())
}

/// Whether some values have as many cells as the smallest grid.
pub(super) fn hold_cells<'a>(nodes: impl IntoIterator<Item = &'a Node<'a>>) -> bool {
    let cells = |token: Field<'_>| match Node::new(token).field() {
        it if is_packed_grid(it.text) || prose::holds_cells(it.text) => Shape::MIN_SIDE.pow(2),
        it if prose::is_packed_row(it.text) => it.text.len(),
        it => usize::from(it.is_cell() && !it.text.is_empty()),
    };
    nodes.into_iter().flat_map(|node| Tokens(node.source)).map(cells).sum::<usize>()
        >= Shape::MIN_SIDE.pow(2)
}

/// What the members of an object state.
pub(super) fn statements<'a>(members: impl IntoIterator<Item = &'a Node<'a>>) -> Vec<Statement> {
    let of =
        |it: &Node<'_>| Key::new(it.name()).statements(Field { text: &it.text(), ..it.source });
    members.into_iter().flat_map(of).collect()
}

impl Records {
    /// Exactly one result for a line of JSON Lines, or an element of an array.
    pub fn element(&mut self, node: &Node<'_>) -> ReadResult {
        if let Ok(members) = node.members() {
            return self.object(node, &members);
        }
        // Python writes `NaN`, which JSON does not have.
        let items = if node.source.text.starts_with('{') { node.items() } else { Vec::new() };
        match is_object(node, &items) {
            true if node.is_closed() => self.object(node, &items),
            false if node.is_closed() => self.value(node, &self.options),
            _ => Err(node.source.error("is not valid JSON: a bracket or a quote may be missing")),
        }
    }

    /// A result for each puzzle in some brackets, sound or damaged.
    pub fn all_in(&mut self, node: &Node<'_>) -> Vec<ReadResult> {
        let items = node.items();
        if is_object(node, &items) {
            return self.unwrapped(&items).unwrap_or_else(|| vec![self.object(node, &items)]);
        }
        let path = self.options.puzzle_field.as_deref().unwrap_or_default();
        let (step, rest) = path.split_once('.').unwrap_or((path, ""));
        if !path.is_empty()
            && let Some(item) = node.get(step)
        {
            let puzzle_field = Some(rest.to_owned()).filter(|rest| !rest.is_empty());
            return vec![self.value(&item, &ReadOptions { puzzle_field, ..self.options.clone() })];
        } else if let Some(grid) = lists::grid(node, &items, &self.options) {
            return vec![grid];
        }
        let is_array = node.source.text.starts_with('[');
        let found = items.iter().map(|item| self.in_item(item, is_array)).collect_vec();
        let strays =
            items.iter().zip(&found).filter(|(_, all)| all.is_empty()).map(|it| it.0).collect_vec();
        // In a list of puzzles each item is one, but for `vec!`. In code, only lost cells are a fault.
        if is_array && strays.len() * 2 <= items.len() {
            let each = items.iter().zip(found).filter(|(item, _)| !item.source.text.ends_with('!'));
            let or_fault = |(item, all): (&Node<'_>, Vec<_>)| {
                if all.is_empty() { vec![only(all, item.source)] } else { all }
            };
            return each.flat_map(or_fault).collect();
        }
        let cause = "these cells make no grid: a bracket, a quote or a colon may be missing";
        let fault = hold_cells(strays.clone()).then(|| Err(strays[0].source.place.error(cause)));
        found.into_iter().flatten().chain(fault).collect()
    }

    fn in_item(&mut self, item: &Node<'_>, is_in_array: bool) -> Vec<ReadResult> {
        if item.is_list() {
            return self.all_in(item);
        }
        let read = (item.source.text.len() >= Shape::MIN_SIDE.pow(2)).then(|| self.element(item));
        Vec::from_iter(read.filter(|read| is_in_array && read.is_ok() || hold_cells([item])))
    }

    /// The results of an object that only wraps one array of records.
    fn unwrapped(&mut self, members: &[Node<'_>]) -> Option<Vec<ReadResult>> {
        self.expect(members);
        let holds_records = |it: &&Node<'_>| match self.schema.puzzles[..] {
            _ if FieldRole::of(it.name()).is_answer() || Key::new(it.name()).is_about_rules() => {
                false
            }
            _ if members.len() > 1 && Parts::KEYS.contains(&it.name()) => false,
            [] => true,
            // `puzzles` names several, and `givens` one.
            [k] if it.name().ends_with('s') && it.name() != "givens" => {
                members[k].name() == it.name() && self.options.puzzle_field.is_none()
            }
            _ => false,
        };
        let arrays = members.iter().filter(|it| it.source.text.starts_with('['));
        let array = arrays.filter(holds_records).exactly_one().ok()?;
        let items = array.items();
        let is_object = |cell: &Node<'_>| cell.source.text.starts_with('{');
        let is_row =
            |it: &Node<'_>| it.source.text.starts_with('[') && it.items().iter().any(is_object);
        if items.iter().all(is_row) || lists::grid(array, &items, &self.options).is_some() {
            return None;
        }
        let results = items.iter().map(|item| self.element(item)).collect_vec();
        let shared = statements(members.iter().filter(|it| it.name() != array.name()));
        let apply = |read: ReadResult| Statement::apply_all(&shared, read?);
        results.iter().any(Result::is_ok).then(|| results.into_iter().map(apply).collect())
    }
}
