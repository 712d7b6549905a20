//! What an f-puzzles object holds besides its grid and its rule keys: drawings, prose, a solution,
//! and the metadata that SudokuPad keeps in an object of that name or in cages with no cells.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::keys::{DIAGONALS, named};
use super::values::{is_unset, number};
use crate::formats::infer::{Colour, Drawing, Point};
use crate::puzzle::{Cell, Grid, Shape, parse_cell_name};

pub(super) const DRAWINGS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];
/// Marks on a cell that may stand for a rule which only the prose states.
pub(super) const CELL_DRAWINGS: [&str; 3] = ["c", "cArray", "parity"];
/// Newer rules come twice, the second time as a drawing with one of these tags.
pub(super) const RULE_TAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];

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

/// A cell's row and column twice, or those of two cells that follow each other on a line.
type Place = [Option<(usize, usize)>; 2];

/// Where a rule's entry or a drawing lies.
fn places(item: &Value) -> impl Iterator<Item = Place> {
    let cell = |name: &Value| parse_cell_name(name.as_str()?);
    let lines = item["lines"].as_array().into_iter().flatten().filter_map(Value::as_array);
    let steps = lines.clone().flat_map(|line| line.windows(2));
    let names = item["cells"].as_array().into_iter().chain(lines).flatten().chain(item.get("cell"));
    steps
        .map(move |step| [cell(&step[0]), cell(&step[1])])
        .chain(names.map(move |it| [cell(it); 2]))
}

/// For each key that states a rule, where its entries lie.
fn places_of_rules(json: &Value, shape: Shape) -> HashMap<&str, HashSet<Place>> {
    let lists =
        json.as_object().into_iter().flatten().filter(|(key, _)| !DRAWINGS.contains(&&***key));
    let mut all: HashMap<&str, HashSet<Place>> = lists
        .filter_map(|(key, list)| {
            Some((&**key, list.as_array()?.iter().flat_map(places).collect()))
        })
        .collect();
    let marked =
        shape.cells().zip(cells(json)).filter(|(_, it)| !is_unset(&it["givenPencilMarks"]));
    let place = |(cell, _): (Cell, _)| [Some((cell.row() + 1, cell.column() + 1)); 2];
    all.insert("givenpencilmarks", marked.map(place).collect());
    all.retain(|_, places| !places.is_empty());
    all
}

/// Whether it is tagged as the picture of a rule, and the data has that rule in the same place.
/// A tag such as `Region Sum Line` names the key, and `true` may stand for any.
fn shows_rule(drawing: &Value, rules: &HashMap<&str, HashSet<Place>>) -> bool {
    let Some(tag) = RULE_TAGS.iter().map(|tag| &drawing[tag]).find(|tag| !is_unset(tag)) else {
        return false;
    };
    let name = tag.as_str().unwrap_or_default().to_lowercase().replace([' ', '-'], "");
    let named = rules.iter().filter(|(key, _)| key.contains(&name) || name.contains(**key));
    places(drawing).all(|place| named.clone().any(|(_, places)| places.contains(&place)))
}

/// The drawings that are no picture of a rule which the data states.
pub(super) fn drawings(json: &Value, shape: Shape) -> Vec<Drawing> {
    // These cages light up fog, or hold a message for the end.
    let is_display =
        |text: &str| ["FOW", "FOGLIGHT"].contains(&text) || text.starts_with("msgcorrect:");
    let rules = places_of_rules(json, shape);
    let is_known = |drawing: &Value| {
        shows_rule(drawing, &rules)
            || as_metadata(drawing).is_some()
            || drawing["value"].as_str().is_some_and(is_display)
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
        plain_form(key, drawing, shape).unwrap_or_else(|| vec![Drawing::no_place()])
    };
    let drawn = DRAWINGS.into_iter().flat_map(of_kind).flat_map(plain);
    let background =
        stated(json, "bgimage", "bgimage").map(|it| it.as_str().unwrap_or_default().to_owned());
    drawn
        .chain(without_rules(json, shape))
        .chain(shading(json, shape))
        .chain(background.map(Drawing::Background))
        .collect()
}

/// The marks of rules that lack a part, and so state nothing: a pill with no shaft, or an arrow outside with no number.
fn without_rules(json: &Value, shape: Shape) -> Vec<Drawing> {
    let each = |key: &str| json[key].as_array().into_iter().flatten();
    let bulb = |arrow: &Value| {
        let has_shaft =
            arrow["lines"].as_array().into_iter().flatten().any(|line| !line[1].is_null());
        let cells = arrow["cells"].as_array()?.iter().map(|name| shape.cell_named(name.as_str()?));
        Drawing::bulb(&cells.collect::<Option<Vec<_>>>()?).filter(|_| !has_shaft)
    };
    let pointer = |clue: &Value| {
        let (down, right) = named(&DIAGONALS, clue["direction"].as_str()?)?.step();
        let sign = [["↖", "↗"], ["↙", "↘"]][usize::from(down > 0)][usize::from(right > 0)];
        Drawing::text(point(&clue["cell"])?, sign).filter(|_| is_unset(&clue["value"]))
    };
    each("arrow").filter_map(bulb).chain(each("littlekillersum").filter_map(pointer)).collect()
}

/// A colour that is only a number in the editor's palette counts as grey.
fn shading(json: &Value, shape: Shape) -> impl Iterator<Item = Drawing> {
    shape.cells().zip(cells(json)).filter_map(|(cell, entry)| {
        let value = CELL_DRAWINGS.iter().map(|key| &entry[key]).find(|value| !is_unset(value))?;
        let name = value.as_str().or(value[0].as_str()).unwrap_or("grey");
        Drawing::shade(cell, Colour::parse(name))
    })
}

fn point(name: &Value) -> Option<Point> {
    parse_cell_name(name.as_str()?).map(|(row, column)| [row as f64 - 0.5, column as f64 - 0.5])
}

fn plain_form(key: &str, json: &Value, shape: Shape) -> Option<Vec<Drawing>> {
    let points = |names: &Value| {
        names
            .as_array()
            .filter(|names| !names.is_empty())?
            .iter()
            .map(point)
            .collect::<Option<Vec<Point>>>()
    };
    let border = Colour::or_black(&json["outlineC"]);
    let label = Some(&json["value"])
        .filter(|value| !is_unset(value))
        .map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    if key == "line" {
        let Some(colour) = border else { return Some(Vec::new()) };
        let stroke =
            |names| Some(Drawing::Stroke { points: points(names)?, colour, has_head: false });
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
    let colours = [Colour::of_json(&json["baseC"]), border];
    let outline = Drawing::shape(centre, [height, width], key == "circle", angle, colours);
    let label = label.filter(|_| Colour::or_black(&json["fontC"]).is_some());
    let text = label.and_then(|label| Drawing::turned_text(centre, &label, angle));
    Some(outline.filter(|_| key != "text").into_iter().chain(text).collect())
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
