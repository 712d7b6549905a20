//! Reads an f-puzzles object: its title, its grid and its rules.

use std::collections::BTreeMap;

use crate::formats::FormatError;
use serde_json::{Map, Value};

use super::extras::{self, CELL_DRAWINGS, DRAWINGS};
use super::rules;
use super::values::{is_unset, number};
use crate::formats::error::Place;
use crate::formats::{Entry, GateField, OWN_METADATA, ReadError, Unread, infer};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rule, Shape, quote};

const NO_RULE: [&str; 15] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
    "successMessage",
    "msgcorrect",
    "triggereffect",
    "metadata",
];
const CELL_KEYS: [&str; 10] = [
    "value",
    "given",
    "givenPencilMarks",
    "region",
    "_region",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
    "highlight",
    "highlightArray",
];

pub(crate) fn read(json: &Value, place: Place) -> Result<Entry, ReadError> {
    let entry = read_stored(json, place)?;
    match rules::unknown_key(json) {
        Some(cause) => Err(place.error(cause).labelled(entry.label)),
        None => Ok(entry),
    }
}

/// For an object in this program's own JSON. Its first format kept a rule's unknown keys, and must
/// still open, so here they are only unread.
pub(crate) fn read_stored(json: &Value, place: Place) -> Result<Entry, ReadError> {
    let text = |key, name| Some(extras::stated(json, key, name)?.as_str()?.trim().to_owned());
    let (label, prose) = (text("title", "title"), text("ruleset", "rules"));
    let refuse = |cause| place.error(cause).labelled(label.clone());
    let mut entry = Entry::new(puzzle(json).map_err(refuse)?, place.line);
    rules::unknown_key(json).inspect(|cause| entry.leave_unread(Unread::Words, cause));
    let is_backwards = |rule: &Rule| matches!(rule, Rule::Arrow { bulb, .. } if !bulb.is_sorted());
    if entry.puzzle.rules().iter().any(is_backwards) {
        let note =
            "read an arrow's pill in the order listed, which is not left to right or downwards";
        entry.notes.push(note.to_owned());
    }
    if extras::cells(json).any(|cell| !is_unset(&cell["value"]) && cell["given"] != true) {
        let note = "only the digits marked `given` count, and not those that a player entered";
        entry.notes.push(note.to_owned());
    }
    if let Some(solution) = extras::stated(json, "solution", "solution") {
        match extras::solution(&solution, entry.puzzle.shape()) {
            Some(grid) => entry.stated_solution = grid.is_full().then_some(grid),
            None => entry.notes.push("the solution that comes with it is unreadable".to_owned()),
        }
    }
    entry.credit(text("author", "author").as_deref(), prose.as_deref());
    let drawings = extras::drawings(json, entry.puzzle.shape());
    match json["metadata"][OWN_METADATA].as_object() {
        // This program's own link lists what is unconfirmed of its title and its prose.
        Some(own) => {
            GateField::restore_all(own, &mut entry);
            infer::read(&mut entry, None, drawings);
            entry.label = label;
        }
        None => {
            infer::read(&mut entry, prose.as_deref(), drawings);
            entry.entitle(label);
        }
    }
    Ok(entry)
}

/// The puzzle in an f-puzzles object.
pub(crate) fn puzzle(json: &Value) -> Result<Puzzle, FormatError> {
    let object = json.as_object().ok_or("expected an f-puzzles object")?;
    let mut puzzle = grid(object)?;
    let is_digital_root = |cage: &Value| {
        cage["value"]
            .as_str()
            .is_some_and(|value| value.strip_prefix("DR").is_some_and(|k| k.parse::<u8>().is_ok()))
    };
    if json["cage"].as_array().is_some_and(|cages| cages.iter().any(is_digital_root)) {
        return Err("digital-root cages (`DR`) are a rule that this program does not know".into());
    }
    let is_rule =
        |key: &str, value| !NO_RULE.contains(&key) && !DRAWINGS.contains(&key) && !is_unset(value);
    let keys = object.iter().map(|(key, value)| (key.as_str(), value));
    rules::read(&mut puzzle, keys.filter(|&(key, value)| is_rule(key, value)).collect())?;
    for (name, value) in extras::metadata(json) {
        let key = if name == "disjoint" { "disjointgroups" } else { name };
        match key {
            "antiknight" | "antiking" | "nonconsecutive" | "disjointgroups"
                if is_unset(&json[key]) =>
            {
                rules::read(&mut puzzle, vec![(key, &value)])?
            }
            "norowcol" => {
                return Err(
                    "`norowcol` lifts the rule for rows and columns, which this program cannot do"
                        .to_owned()
                        .into(),
                );
            }
            _ => {}
        }
    }
    Ok(puzzle)
}

/// The givens, candidates and regions.
fn grid(object: &Map<String, Value>) -> Result<Puzzle, FormatError> {
    let rows = object
        .get("grid")
        .and_then(Value::as_array)
        .ok_or("`grid` is missing: expected a list of rows")?;
    let usual = Shape::with_side(rows.len()).map_err(|error| format!("`grid`: {error}"))?;
    let side = usual.side();
    if let Some(size) = object.get("size").filter(|size| number(size) != Some(side as i64)) {
        return Err(
            format!("`size` is {}, but `grid` has {side} rows", quote(&size.to_string())).into()
        );
    }
    if let Some(row) =
        rows.iter().position(|row| row.as_array().is_none_or(|cells| cells.len() != side))
    {
        return Err(format!("row {} of `grid` is not a list of {side} cells", row + 1).into());
    }
    let (mut givens, mut marks, mut regions) =
        (Grid::empty(usual), Vec::new(), BTreeMap::<i64, Vec<Cell>>::new());
    for cell in usual.cells() {
        let entry = &rows[cell.row()][cell.column()];
        let fields =
            entry.as_object().ok_or_else(|| format!("{cell} of `grid` is not an object"))?;
        let is_known = |key: &str| CELL_KEYS.contains(&key) || CELL_DRAWINGS.contains(&key);
        if let Some((key, _)) =
            fields.iter().find(|(key, value)| !is_known(key) && !is_unset(value))
        {
            return Err(format!(
                "{} on {cell} may be a rule, and this program does not know it",
                quote(key)
            )
            .into());
        }
        let digit = |value: &Value| {
            let digit = number(value)
                .and_then(|n| Digit::new(n.try_into().ok()?))
                .filter(|d| d.value() <= side);
            digit.ok_or_else(|| {
                format!(
                    "{cell} has {}: expected a digit from 1 to {side}",
                    quote(&value.to_string())
                )
            })
        };
        if entry["given"] == true
            && !is_unset(&entry["value"])
            && number(&entry["value"]) != Some(0)
        {
            givens.set(cell, Some(digit(&entry["value"])?));
        } else if !is_unset(&entry["givenPencilMarks"]) {
            let list = entry["givenPencilMarks"]
                .as_array()
                .ok_or_else(|| format!("the pencil marks of {cell} are not a list"))?;
            marks.push((cell, list.iter().map(digit).collect::<Result<_, _>>()?));
        }
        // No key means the usual box, and null or -1 means no region at all.
        let region = match fields.get("region") {
            None => usual.box_of(cell) as i64,
            Some(Value::Null) => -1,
            Some(region) => {
                number(region).ok_or_else(|| format!("the region of {cell} is not a number"))?
            }
        };
        if region >= 0 {
            regions.entry(region).or_default().push(cell);
        }
    }
    let mut puzzle = Puzzle::new(givens);
    puzzle.set_regions(regions.into_values().collect())?;
    marks.into_iter().for_each(|(cell, digits)| puzzle.restrict(cell, digits));
    Ok(puzzle)
}
