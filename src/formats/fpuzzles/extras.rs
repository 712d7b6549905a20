//! What an f-puzzles object holds besides its grid and its rule keys: drawings, prose, a solution,
//! and the metadata that SudokuPad keeps in an object of that name or in cages with no cells.

use serde_json::Value;

use super::values::{is_unset, number};
use crate::formats::infer::{Colour, Drawing, Point};
use crate::puzzle::{Grid, Shape, parse_cell_name};

pub(super) const DRAWINGS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];
/// Marks on a cell that may stand for a rule which only the prose states.
pub(super) const CELL_DRAWINGS: [&str; 3] = ["c", "cArray", "parity"];
/// Newer rules come twice, the second time as a drawing with one of these tags.
pub(super) const RULE_TAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];

/// The name in the metadata under which this program's own links list all that is unread.
pub(super) const OWN_METADATA: &str = "sudoku-sat";

/// The name and the text of a cage such as `title: Orbit`.
fn as_metadata(cage: &Value) -> Option<(&str, Value)> {
    let (name, text) =
        cage["value"].as_str().filter(|_| is_unset(&cage["cells"]))?.split_once(':')?;
    let text = text.trim();
    Some((name.trim(), text.parse::<bool>().map_or(text.into(), Value::from)))
}

/// The entries of the metadata that are set.
pub(super) fn metadata(json: &Value) -> Vec<(&str, Value)> {
    let listed = json["metadata"].as_object().into_iter().flatten();
    let caged = json["cage"].as_array().into_iter().flatten().filter_map(as_metadata);
    let all = listed.map(|(name, value)| (name.as_str(), value.clone())).chain(caged);
    all.filter(|(_, value)| !is_unset(value)).collect()
}

/// The value under a key, or else under the metadata's name for it.
pub(super) fn stated(json: &Value, key: &str, name: &str) -> Option<Value> {
    let in_metadata =
        || metadata(json).into_iter().find(|(other, _)| *other == name).map(|(_, value)| value);
    Some(json[key].clone()).filter(|value| !is_unset(value)).or_else(in_metadata)
}

pub(super) fn cells(json: &Value) -> impl Iterator<Item = &Value> {
    json["grid"].as_array().into_iter().flatten().filter_map(Value::as_array).flatten()
}

/// The drawings that are no picture of a rule which the data states.
pub(super) fn drawings(json: &Value, shape: Shape) -> Vec<Drawing> {
    let is_known = |drawing: &Value| {
        RULE_TAGS.iter().any(|tag| !is_unset(&drawing[tag]))
            || as_metadata(drawing).is_some()
            // These cages light up fog, or hold a message for the end.
            || drawing["value"].as_str().is_some_and(|value| value == "FOW" || value == "FOGLIGHT" || value.starts_with("msgcorrect:"))
    };
    let of_kind = |key: &'static str| {
        json[key]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|drawing| !is_known(drawing))
            .map(move |drawing| (key, drawing))
    };
    let plain = |(key, drawing)| {
        plain_form(key, drawing, shape)
            .unwrap_or_else(|| vec![Drawing::Other("a drawing with no place")])
    };
    DRAWINGS.into_iter().flat_map(of_kind).flat_map(plain).collect()
}

fn plain_form(key: &str, json: &Value, shape: Shape) -> Option<Vec<Drawing>> {
    let point = |name: &Value| {
        parse_cell_name(name.as_str()?).map(|(row, column)| [row as f64 - 0.5, column as f64 - 0.5])
    };
    let points = |names: &Value| {
        names
            .as_array()
            .filter(|names| !names.is_empty())?
            .iter()
            .map(point)
            .collect::<Option<Vec<Point>>>()
    };
    let colour = |key: &str| Colour::of_json(&json[key]);
    let label = Some(&json["value"])
        .filter(|value| !is_unset(value))
        .map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    if key == "line" {
        let stroke = |names| {
            Some(Drawing::Stroke {
                points: points(names)?,
                colour: colour("outlineC").unwrap_or(Colour::BLACK),
                has_head: false,
            })
        };
        return json["lines"].as_array()?.iter().map(stroke).collect();
    } else if key == "cage" {
        let cells = json["cells"]
            .as_array()?
            .iter()
            .map(|name| shape.cell_named(name.as_str()?))
            .collect::<Option<_>>()?;
        return Some(vec![Drawing::Cage { cells, label, is_distinct: false }]);
    }
    let points = points(&json["cells"])?;
    let centre =
        [0, 1].map(|k| points.iter().map(|point| point[k]).sum::<f64>() / points.len() as f64);
    let [height, width, angle] = [("height", 0.5), ("width", 0.5), ("angle", 0.0)]
        .map(|(key, usual)| json[key].as_f64().unwrap_or(usual));
    let border = if json["outlineC"].is_null() { Some(Colour::BLACK) } else { colour("outlineC") };
    let outline =
        Drawing::shape(centre, [height, width], key == "circle", angle, [colour("baseC"), border])
            .filter(|_| key != "text");
    Some(outline.into_iter().chain(label.and_then(|label| Drawing::text(centre, &label))).collect())
}

pub(super) fn has_coloured_cells(json: &Value) -> bool {
    cells(json).any(|cell| CELL_DRAWINGS.iter().any(|key| !is_unset(&cell[key])))
}

/// The stated solution, with a blank for each placeholder. `None` if it is no grid of this shape.
pub(super) fn solution(json: &Value, shape: Shape) -> Option<Grid> {
    let cells: Vec<Value> = match json {
        Value::String(text) if text.contains(',') => text.split(',').map(Value::from).collect(),
        Value::String(text) => text.trim().chars().map(|c| c.to_string().into()).collect(),
        list => list.as_array()?.clone(),
    };
    let value = |cell: &Value| match number(cell) {
        Some(number) => {
            u8::try_from(number).ok().filter(|&value| usize::from(value) <= shape.side())
        }
        None => (is_unset(cell) || cell == "." || cell == "?").then_some(0),
    };
    let values: Vec<u8> = cells.iter().map(value).collect::<Option<_>>()?;
    (values.len() == shape.cell_count()).then(|| Grid::from_values(shape, values))
}
