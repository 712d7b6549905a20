//! The values that f-puzzles rules are made of: numbers, cells, lists of cells and outside clues.

use serde_json::Value;

use crate::formats::error::quote;
use crate::puzzle::{Cell, Shape, parse_cell_name};

/// Far above any real total, and far below where sums could overflow.
const LARGEST_NUMBER: i64 = 1_000_000;
/// A line may cross itself, but none is longer than this many grids.
const LONGEST_LIST: usize = 2;

/// Absent, null, false and empty all mean the same.
pub(super) fn is_unset(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(list) => list.is_empty(),
        _ => false,
    }
}

/// Numbers come as strings as often as not.
pub(super) fn number(value: &Value) -> Option<i64> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64),
    };
    number.filter(|number| (-1..=LARGEST_NUMBER).contains(number))
}

/// One entry in the list under a rule's key.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub json: &'a Value,
    pub shape: Shape,
}

fn shown(value: &Value) -> String {
    quote(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

impl Item<'_> {
    /// The clue, unless it is left open.
    pub fn value(self) -> Result<Option<i64>, String> {
        match &self.json["value"] {
            value if is_unset(value) || value == "?" => Ok(None),
            value => number(value)
                .filter(|&n| n >= 0)
                .map(Some)
                .ok_or_else(|| format!("its value is {}: expected a whole number", shown(value))),
        }
    }

    /// The clue, where 0 also leaves it open.
    pub fn positive_value(self) -> Result<Option<i64>, String> {
        Ok(self.value()?.filter(|&value| value > 0))
    }

    fn named(self, name: &Value) -> Result<Cell, String> {
        let side = self.shape.side();
        match name.as_str().filter(|name| parse_cell_name(name).is_some()) {
            Some(text) => self
                .shape
                .cell_named(text)
                .ok_or_else(|| format!("{} is outside the {side}x{side} grid", quote(text))),
            None => Err(format!("found {}: expected a cell such as R1C2", shown(name))),
        }
    }

    fn list(self, names: &Value) -> Result<Vec<Cell>, String> {
        let names = names
            .as_array()
            .ok_or_else(|| format!("found {}: expected a list of cells", shown(names)))?;
        if names.len() > LONGEST_LIST * self.shape.cell_count() {
            return Err(format!("a list of {} cells is too long for the grid", names.len()));
        }
        names.iter().map(|name| self.named(name)).collect()
    }

    pub fn cell(self) -> Result<Cell, String> {
        self.named(&self.json["cell"])
    }

    pub fn cells(self, key: &str) -> Result<Vec<Cell>, String> {
        self.list(&self.json[key]).map_err(|cause| format!("`{key}`: {cause}"))
    }

    /// `cells`, of which there must be some, and none twice.
    pub fn area(self) -> Result<Vec<Cell>, String> {
        let cells = once_each(self.cells("cells")?)?;
        if cells.is_empty() { Err("it has no cells".to_owned()) } else { Ok(cells) }
    }

    pub fn pair(self) -> Result<[Cell; 2], String> {
        self.area()?
            .try_into()
            .map_err(|cells: Vec<_>| format!("it has {} cells: expected 2", cells.len()))
    }

    pub fn lines(self) -> Result<Vec<Vec<Cell>>, String> {
        let lines =
            self.json["lines"].as_array().ok_or("`lines` is missing: expected lists of cells")?;
        lines.iter().map(|line| self.list(line)).collect()
    }

    /// Where an outside clue stands, and the cells that it looks along: straight in, or the way
    /// that `step` says in rows and columns.
    pub fn outside(
        self,
        step: Option<(isize, isize)>,
    ) -> Result<((usize, usize), Vec<Cell>), String> {
        let edge = self.shape.side() + 1;
        let misplaced = || {
            format!(
                "{} does not look into the grid from just outside it",
                shown(&self.json["cell"])
            )
        };
        let is_on_rim = |&(row, column): &(usize, usize)| {
            row.max(column) <= edge && (row % edge == 0 || column % edge == 0)
        };
        let at = self.json["cell"]
            .as_str()
            .and_then(parse_cell_name)
            .filter(is_on_rim)
            .ok_or_else(misplaced)?;
        let inward = |place: usize| isize::from(place == 0) - isize::from(place == edge);
        let (down, right) = step.unwrap_or((inward(at.0), inward(at.1)));
        let cell = |k: isize| {
            self.shape.cell(
                at.0.checked_add_signed(k * down - 1)?,
                at.1.checked_add_signed(k * right - 1)?,
            )
        };
        let cells: Vec<Cell> = (1..).map_while(cell).collect();
        let is_from_corner = step.is_none() && down * right != 0;
        if cells.is_empty() || is_from_corner { Err(misplaced()) } else { Ok((at, cells)) }
    }
}

pub(super) fn once_each(cells: Vec<Cell>) -> Result<Vec<Cell>, String> {
    let mut sorted = cells.clone();
    sorted.sort_unstable();
    sorted
        .windows(2)
        .find(|pair| pair[0] == pair[1])
        .map_or(Ok(cells), |pair| Err(format!("it names {} twice", pair[0])))
}
