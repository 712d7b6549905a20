//! The values that f-puzzles rules are made of: numbers, cells, lists of cells and outside clues.

use serde_json::Value;

use crate::formats::FormatError;
use crate::puzzle::{Cell, Direction, LARGEST_NUMBER, Shape, parse_cell_name, quote};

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
    number.filter(|number| (-1..=LARGEST_NUMBER.into()).contains(number))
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
    pub fn value(self) -> Result<Option<u32>, FormatError> {
        match &self.json["value"] {
            value if is_unset(value) || value == "?" => Ok(None),
            value => {
                number(value).and_then(|number| number.try_into().ok()).map(Some).ok_or_else(|| {
                    format!("its value is {}: expected a whole number", shown(value)).into()
                })
            }
        }
    }

    /// The clue, where 0 also leaves it open.
    pub fn positive_value(self) -> Result<Option<u32>, FormatError> {
        Ok(self.value()?.filter(|&value| value > 0))
    }

    fn named(self, name: &Value) -> Result<Cell, FormatError> {
        let side = self.shape.side();
        match name.as_str().filter(|name| parse_cell_name(name).is_some()) {
            Some(text) => self
                .shape
                .cell_named(text)
                .ok_or_else(|| format!("{} is outside the {side}x{side} grid", quote(text)).into()),
            None => Err(format!("found {}: expected a cell such as R1C2", shown(name)).into()),
        }
    }

    fn list(self, names: &Value) -> Result<Vec<Cell>, FormatError> {
        let names = names
            .as_array()
            .ok_or_else(|| format!("found {}: expected a list of cells", shown(names)))?;
        names.iter().map(|name| self.named(name)).collect()
    }

    pub fn cell(self) -> Result<Cell, FormatError> {
        self.named(&self.json["cell"])
    }

    pub fn cells(self, key: &str) -> Result<Vec<Cell>, FormatError> {
        self.list(&self.json[key]).map_err(|cause| format!("`{key}`: {cause}").into())
    }

    /// `cells`, of which there must be this many.
    pub fn exactly<const N: usize>(self) -> Result<[Cell; N], FormatError> {
        let miscount = |cells: Vec<_>| format!("it has {} cells: expected {N}", cells.len()).into();
        self.cells("cells")?.try_into().map_err(miscount)
    }

    pub fn lines(self) -> Result<Vec<Vec<Cell>>, FormatError> {
        let lines =
            self.json["lines"].as_array().ok_or("`lines` is missing: expected lists of cells")?;
        lines.iter().map(|line| self.list(line)).collect()
    }

    /// The cell next to an outside clue, and the way that the clue looks: straight in, unless
    /// `diagonal` says otherwise.
    pub fn outside(self, diagonal: Option<Direction>) -> Result<(Cell, Direction), FormatError> {
        let place = self.json["cell"].as_str().and_then(parse_cell_name);
        let look = |direction: Direction| {
            let ((row, column), (down, right)) = (place?, direction.step());
            let first = self
                .shape
                .cell(row.checked_add_signed(down - 1)?, column.checked_add_signed(right - 1)?)?;
            self.shape.step(first, (-down, -right)).is_none().then_some((first, direction))
        };
        let straight = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
        let found = diagonal.map_or_else(|| straight.into_iter().find_map(look), look);
        found.ok_or_else(|| {
            format!(
                "{} does not look into the grid from just outside it",
                shown(&self.json["cell"])
            )
            .into()
        })
    }
}
