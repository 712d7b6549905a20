//! The key under which f-puzzles keeps each kind of rule, for reading and writing alike.

use crate::puzzle::{Direction, Form, RULE_KINDS, Rule};

/// The form of the rule that the table of rules has under this key.
pub(super) fn form(key: &str) -> Option<&'static Form> {
    // Some published puzzles have this other spelling.
    let key = if key == "regionsum" { "regionsumline" } else { key };
    RULE_KINDS.iter().find(|kind| kind.fpuzzles == Some(key)).map(|kind| &kind.form)
}

/// Names in the list under `negative`.
pub(super) const NEGATIVES: [(&str, Rule); 2] =
    [("ratio", Rule::NegativeRatio), ("xv", Rule::NegativeXv)];

/// A little killer's `direction`.
pub(super) const DIAGONALS: [(&str, Direction); 4] = [
    ("UL", Direction::UpLeft),
    ("UR", Direction::UpRight),
    ("DL", Direction::DownLeft),
    ("DR", Direction::DownRight),
];

pub(super) fn named<T: Clone>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone())
}

pub(super) fn name_of<T: PartialEq>(
    table: &[(&'static str, T)],
    value: &T,
) -> Option<&'static str> {
    table.iter().find(|(_, known)| known == value).map(|&(name, _)| name)
}
