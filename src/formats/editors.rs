//! Which editor's file a JSON object is: f-puzzles', SudokuPad's or SudokuMaker's.

use std::collections::HashSet;

use serde_json::Value;

use super::brackets::{Node, Tokens};
use super::error::Place;
use super::{Entry, ReadError, fpuzzles, sudokumaker, sudokupad};

pub(crate) fn read(json: &Value, place: Place) -> Result<Entry, ReadError> {
    match () {
        () if !json["formatVersion"].is_null() => sudokumaker::read(json, place),
        () if json["grid"].is_null() && !json["cells"].is_null() => sudokupad::read(json, place),
        () => fpuzzles::read(json, place),
    }
}

/// Whether an object with these members is an editor's.
pub(crate) fn is_editors(members: &[Node<'_>]) -> bool {
    let has = |key: &str, start: &[&str]| {
        let starts = |it: &Node<'_>| {
            Tokens(it.source).map(|token| token.text).take(start.len()).eq(start.iter().copied())
        };
        members
            .iter()
            .any(|it| it.name() == key && (it.is_list() || start.is_empty()) && starts(it))
    };
    let rows_of_objects = ["[", "[", "{"];
    has("grid", &rows_of_objects)
        || has("cells", &rows_of_objects) && has("regions", &[])
        || has("formatVersion", &[]) && (has("puzzle", &["{"]) || has("sudoku", &["{"]))
}

pub(crate) fn read_object(object: &Node<'_>, members: &[Node<'_>]) -> Result<Entry, ReadError> {
    let mut keys = HashSet::new();
    match members.iter().find(|member| !keys.insert(member.name())) {
        Some(second) => Err(second.source.place.error("this key comes twice in its object")),
        None => read(&value(object)?, object.source.place),
    }
}

/// It must be strict JSON, since a key that has lost a quote may be a rule.
pub(crate) fn value(node: &Node<'_>) -> Result<Value, ReadError> {
    let invalid = |error| node.source.place.error(format!("this is not valid JSON: {error}"));
    serde_json::from_str(node.source.text).map_err(invalid)
}
