//! Reads an f-puzzles object: its grid, its title, and what it has besides rules.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::rules;
use super::values::{is_unset, number};
use crate::formats::error::{Place, quote};
use crate::formats::{Entry, Ignored, ReadError};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rule, Shape};

const DRAWINGS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];
const NO_RULE: [&str; 11] = [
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
];
/// Marks on a cell that may stand for a rule which only the prose states.
const CELL_DRAWINGS: [&str; 3] = ["c", "cArray", "parity"];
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
    let text =
        |key| json.get(key).and_then(Value::as_str).map(str::trim).filter(|text| !text.is_empty());
    let label = text("title").map(str::to_owned);
    let mut notes = Vec::new();
    let puzzle = puzzle(json).map_err(|cause| place.error(cause).labelled(label.clone()))?;

    if puzzle
        .rules()
        .iter()
        .any(|rule| matches!(rule, Rule::Arrow { bulb, .. } if !bulb.is_sorted()))
    {
        notes.push(
            "read an arrow's pill in the order listed, which is not left to right or downwards"
                .to_owned(),
        );
    }
    let cells =
        || json["grid"].as_array().into_iter().flatten().filter_map(Value::as_array).flatten();
    if cells().any(|cell| !is_unset(&cell["value"]) && cell["given"] != true) {
        notes.push(
            "ignored the digits that a player entered; only those marked `given` count".to_owned(),
        );
    }
    // Newer rules come twice, the second time as a tagged drawing.
    let is_rule_again = |drawing: &Value| {
        ["fromConstraint", "isNewConstraint", "fromRangskSolver"]
            .iter()
            .any(|tag| !is_unset(&drawing[tag]))
    };
    let has_drawings = DRAWINGS
        .iter()
        .filter_map(|key| json[key].as_array())
        .flatten()
        .any(|drawing| !is_rule_again(drawing))
        || cells().any(|cell| CELL_DRAWINGS.iter().any(|key| !is_unset(&cell[key])));
    let ignored = Ignored { drawings: has_drawings, prose: text("ruleset").is_some() };
    let stated_solution = solution(&json["solution"], puzzle.shape());
    Ok(Entry { label, notes, ignored, stated_solution, ..Entry::new(puzzle, place.line) })
}

/// The puzzle in an f-puzzles object.
pub(crate) fn puzzle(json: &Value) -> Result<Puzzle, String> {
    let object = json.as_object().ok_or("expected an f-puzzles object")?;
    let mut puzzle = grid(object)?;
    let is_digital_root = |cage: &Value| {
        cage["value"]
            .as_str()
            .is_some_and(|value| value.strip_prefix("DR").is_some_and(|k| k.parse::<u8>().is_ok()))
    };
    if json["cage"].as_array().is_some_and(|cages| cages.iter().any(is_digital_root)) {
        return Err(
            "digital-root cages (`DR`) are a rule that this program does not know".to_owned()
        );
    }
    let is_rule =
        |key: &str, value| !NO_RULE.contains(&key) && !DRAWINGS.contains(&key) && !is_unset(value);
    let keys = object.iter().map(|(key, value)| (key.as_str(), value));
    rules::read(&mut puzzle, keys.filter(|&(key, value)| is_rule(key, value)).collect())?;
    Ok(puzzle)
}

/// The givens, candidates and regions.
fn grid(object: &Map<String, Value>) -> Result<Puzzle, String> {
    let rows = object
        .get("grid")
        .and_then(Value::as_array)
        .ok_or("`grid` is missing: expected a list of rows")?;
    let usual = Shape::with_side(rows.len()).map_err(|error| format!("`grid`: {error}"))?;
    let side = usual.side();
    if let Some(size) = object.get("size").filter(|size| number(size) != Some(side as i64)) {
        return Err(format!("`size` is {}, but `grid` has {side} rows", quote(&size.to_string())));
    }
    if let Some(row) =
        rows.iter().position(|row| row.as_array().is_none_or(|cells| cells.len() != side))
    {
        return Err(format!("row {} of `grid` is not a list of {side} cells", row + 1));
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
            ));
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
    puzzle.set_regions(regions.into_values().collect()).map_err(|error| error.to_string())?;
    marks.into_iter().for_each(|(cell, digits)| puzzle.restrict(cell, digits));
    Ok(puzzle)
}

/// The stated solution, unless it is absent or has placeholders.
fn solution(json: &Value, shape: Shape) -> Option<Grid> {
    let values: Vec<i64> = match json {
        Value::String(text) => {
            text.chars().map(|c| c.to_digit(10).map(i64::from)).collect::<Option<_>>()?
        }
        list => list.as_array()?.iter().map(number).collect::<Option<_>>()?,
    };
    let is_whole = values.len() == shape.cell_count()
        && values.iter().all(|value| (1..=shape.side() as i64).contains(value));
    is_whole.then(|| Grid::from_values(shape, values.iter().map(|&value| value as u8).collect()))
}
