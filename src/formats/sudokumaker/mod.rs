//! SudokuMaker's JSON, which is its saved file and what its links carry. It has no specification;
//! the meanings here follow that program's own.

mod drawings;
mod rules;
mod values;

use std::collections::BTreeMap;

use serde_json::Value;
use values::{Fields, Read};

use super::error::{FormatError, Place};
use super::infer::{self, Drawing};
use super::{Entry, ReadError};
use crate::puzzle::{Cell, Grid, Puzzle, Rule, Shape, quote, verify};

const GIVENS: i64 = 0;
const REGIONS: i64 = 1;
const CUSTOM_CODE: i64 = 1000;
const ROWS_AND_COLUMNS: i64 = 2003;
/// Fog only hides things from a person.
const FOG: [i64; 2] = [4000, 4001];

pub(crate) fn read(json: &Value, place: Place) -> Result<Entry, ReadError> {
    let object = if json["puzzle"].is_object() { &json["puzzle"] } else { &json["sudoku"] };
    let label =
        object["name"].as_str().map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
    let (mut entry, drawings) = entry(object, json["formatVersion"] == "1.0.0", place)
        .map_err(|cause| place.error(cause).labelled(label.clone()))?;
    entry.credit(object["author"].as_str(), None);
    infer::read(
        &mut entry,
        object["comment"].as_str().filter(|prose| !prose.trim().is_empty()),
        drawings,
    );
    entry.entitle(label);
    Ok(entry)
}

fn entry(json: &Value, zero_is_none: bool, place: Place) -> Read<(Entry, Vec<Drawing>)> {
    // Custom code or a missing rule is the cause of most shapes that do not fit, so it is named first.
    let shape = shape(json);
    let object = Fields { json, shape: shape.clone().unwrap_or(Shape::CLASSIC), zero_is_none };
    let constraints = object
        .list("constraints")?
        .into_iter()
        .filter(|constraint| constraint.json["disabled"] != true);
    let constraints: Vec<(i64, Fields<'_>)> = constraints
        .map(|constraint| Ok((constraint.number("type")?, constraint)))
        .collect::<Read<_>>()?;
    let of_type = |wanted: i64| {
        constraints
            .iter()
            .filter(move |&&(kind, _)| kind == wanted)
            .map(|&(_, constraint)| constraint)
    };
    if let Some(custom) = of_type(CUSTOM_CODE).next() {
        let name = custom.json["definition"]["name"]
            .as_str()
            .map(quote)
            .unwrap_or_else(|| "a constraint".to_owned());
        return Err(format!(
            "{name} is custom JavaScript, which this program never runs; state the rule with `require` in puzzle text"
        ).into());
    }
    let has_lines = of_type(ROWS_AND_COLUMNS).any(|rule| rule.json["areas"].is_null());
    if json["type"] == "custom" && !has_lines {
        return Err("this custom grid lacks the rule for whole rows and columns, which this program cannot do without".into());
    }
    shape?;

    let (givens, entered) = grids(object, of_type(GIVENS).next().is_some())?;
    let mut entry = Entry::new(Puzzle::new(givens), place.line);
    for (k, constraint) in of_type(REGIONS).enumerate() {
        let regions = regions(constraint)?;
        let fits = k == 0 && entry.puzzle.set_regions(regions.clone()).is_ok();
        // Regions of other sizes only forbid repeats.
        for cells in regions.into_iter().filter(|_| !fits) {
            entry
                .puzzle
                .add_rule(Rule::ExtraRegion(cells))
                .map_err(|error| format!("a region does not fit: {error}"))?;
        }
    }
    let region_of = of_type(REGIONS)
        .next()
        .map(|constraint| constraint.numbers("regions"))
        .transpose()?
        .unwrap_or_default();
    let context = rules::Context {
        constraints: &constraints,
        region_of,
        has_own_regions: entry.puzzle.rules().is_empty(),
    };
    let mut drawings = Vec::new();
    for (&(kind, constraint), number) in constraints.iter().zip(1..) {
        drawings.extend(drawings::bare_bulbs(constraint.json, object.shape));
        if let Some(own) = drawings::of(kind, constraint.json, object.shape) {
            drawings.extend(own);
        } else if ![GIVENS, REGIONS, ROWS_AND_COLUMNS].contains(&kind) && !FOG.contains(&kind) {
            let add = |rules: Vec<_>| {
                rules
                    .into_iter()
                    .try_for_each(|rule| entry.puzzle.add_rule(rule))
                    .map_err(FormatError::from)
            };
            context
                .rules(kind, constraint)
                .and_then(add)
                .map_err(|cause| format!("constraint {number}, of type {kind}: {cause}"))?;
        }
    }
    // Grids are equal only with equal boxes, and this one was read before the regions.
    let entered = entered.reshaped(entry.puzzle.shape());
    // Setters save the grid as they left it, which is often solved.
    if entered != *entry.puzzle.givens() {
        match entered.is_full() && verify(&entry.puzzle, &entered).is_ok() {
            true => entry.stated_solution = Some(entered),
            false => entry.notes.push(
                "only the digits marked `given` count, and not those that a player entered"
                    .to_owned(),
            ),
        }
    }
    Ok((entry, drawings))
}

/// It has no boxes until a constraint states them.
fn shape(json: &Value) -> Read<Shape> {
    let number = |key: &str, usual: usize| match &json[key] {
        Value::Null => Ok(usual),
        value => value
            .as_u64()
            .map(|number| number as usize)
            .ok_or_else(|| format!("`{key}` is not a whole number")),
    };
    let shape = match json["type"].as_str() {
        _ if !json.is_object() => {
            return Err("expected a SudokuMaker object with a `puzzle`".into());
        }
        None | Some("sudoku") => Shape::rectangle(number("size", 9)?, number("size", 9)?),
        Some("custom") => {
            let digits = number("minDigit", 1)?..=number("maxDigit", 9)?;
            Shape::rectangle(number("height", 9)?, number("width", 9)?)
                .and_then(|shape| shape.without_boxes().with_digits(digits))
        }
        Some(other) => {
            return Err(format!(
                "{} is a kind of grid that this program does not know",
                quote(other)
            )
            .into());
        }
    };
    shape.map(Shape::without_boxes).map_err(|error| error.to_string().into())
}

/// The givens, and the grid with a player's entries too.
fn grids(object: Fields<'_>, has_givens: bool) -> Read<(Grid, Grid)> {
    let (shape, cells) = (object.shape, object.list("cells")?);
    if !cells.is_empty() && cells.len() != shape.cell_count() {
        return Err(format!(
            "`cells` has {} entries: expected {}",
            cells.len(),
            shape.cell_count()
        )
        .into());
    }
    let (mut givens, mut entered) = (Grid::empty(shape), Grid::empty(shape));
    for (cell, fields) in shape.cells().zip(cells) {
        let digit = fields
            .clue()
            .and_then(|value| value.map(|value| fields.digit(value.into())).transpose());
        if has_givens && fields.json["given"] == true {
            givens.set(cell, digit.clone().map_err(|cause| format!("{cell}: {cause}"))?);
        }
        entered.set(cell, digit.unwrap_or_default());
    }
    Ok((givens, entered))
}

fn regions(constraint: Fields<'_>) -> Read<Vec<Vec<Cell>>> {
    let (shape, numbers) = (constraint.shape, constraint.numbers("regions")?);
    if !numbers.is_empty() && numbers.len() != shape.cell_count() {
        return Err(format!(
            "`regions` has {} entries: expected {}",
            numbers.len(),
            shape.cell_count()
        )
        .into());
    }
    let mut regions = BTreeMap::<i64, Vec<Cell>>::new();
    shape
        .cells()
        .zip(numbers)
        .filter(|&(_, number)| number >= 0)
        .for_each(|(cell, number)| regions.entry(number).or_default().push(cell));
    Ok(regions.into_values().collect())
}
