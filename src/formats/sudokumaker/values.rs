//! The values that SudokuMaker's constraints are made of. Cells, corners, edges and the places
//! outside the grid are each numbered in reading order.

use serde_json::Value;

use crate::formats::FormatError;
use crate::puzzle::{Cell, Digit, DigitSet, Direction, Shape};

pub(super) type Read<T> = Result<T, FormatError>;

/// An object, in which a list that is missing is empty.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub json: &'a Value,
    pub shape: Shape,
    /// The first format wrote 0 for no value.
    pub zero_is_none: bool,
}

impl Fields<'_> {
    pub fn list(self, key: &str) -> Read<Vec<Self>> {
        Self { json: &self.json[key], ..self }
            .items()
            .map_err(|_| format!("`{key}` is not a list").into())
    }

    fn items(self) -> Read<Vec<Self>> {
        match self.json {
            Value::Null => Ok(Vec::new()),
            list => Ok(list
                .as_array()
                .ok_or("expected a list")?
                .iter()
                .map(|json| Self { json, ..self })
                .collect()),
        }
    }

    pub fn number<T: TryFrom<i64>>(self, key: &str) -> Read<T> {
        let value = &self.json[key];
        let number = value.as_i64().or_else(|| value.as_str()?.trim().parse().ok());
        number
            .and_then(|number| number.try_into().ok())
            .ok_or_else(|| format!("`{key}` is missing, or no number that fits").into())
    }

    pub fn numbers(self, key: &str) -> Read<Vec<i64>> {
        self.list(key)?
            .iter()
            .map(|item| {
                item.json
                    .as_i64()
                    .ok_or_else(|| format!("`{key}` is not a list of whole numbers").into())
            })
            .collect()
    }

    /// The `value`, unless it is left open.
    pub fn clue(self) -> Read<Option<u32>> {
        let value = &self.json["value"];
        if value.is_null() || value == "" || self.zero_is_none && value == 0 {
            Ok(None)
        } else {
            self.number("value").map(Some)
        }
    }

    pub fn digit(self, number: i64) -> Read<Digit> {
        let shape = self.shape;
        shape.digit(number).ok_or_else(|| {
            format!(
                "found {number}: expected a digit from {} to {}",
                shape.lowest(),
                shape.highest()
            )
            .into()
        })
    }

    /// `groups`, each with bit d set for the digit d.
    pub fn groups(self) -> Read<Vec<DigitSet>> {
        let group =
            |mask: i64| self.shape.digits_where(|number| number < 63 && mask >> number & 1 == 1);
        Ok(self.numbers("groups")?.into_iter().map(group).collect())
    }

    fn at(self, row: i64, column: i64) -> Option<Cell> {
        self.shape.cell(row.try_into().ok()?, column.try_into().ok()?)
    }

    fn as_cells(self) -> Read<Vec<Cell>> {
        let width = self.shape.columns() as i64;
        let cell = |item: Self| {
            item.json.as_i64().and_then(|id| self.at(id / width, id % width)).ok_or_else(|| {
                format!("one of its cells is outside the {} grid", self.shape.size()).into()
            })
        };
        self.items()?.into_iter().map(cell).collect()
    }

    pub fn cells(self, key: &str) -> Read<Vec<Cell>> {
        Self { json: &self.json[key], ..self }.as_cells()
    }

    /// The lists of cells that are not empty.
    pub fn lines(self, key: &str) -> Read<Vec<Vec<Cell>>> {
        self.list(key)?
            .into_iter()
            .map(Self::as_cells)
            .filter(|line| !line.as_ref().is_ok_and(Vec::is_empty))
            .collect()
    }

    /// Each row has the edges to the left of its cells, then those below them.
    pub fn edge(self) -> Read<[Cell; 2]> {
        let (id, width) = (self.number::<i64>("edge")?, self.shape.columns() as i64);
        let (row, column) = (id / (2 * width), id % width);
        let pair = if id % (2 * width) < width {
            self.at(row, column - 1).zip(self.at(row, column))
        } else {
            self.at(row, column).zip(self.at(row + 1, column))
        };
        pair.map(Into::into).ok_or_else(|| format!("edge {id} is not between two cells").into())
    }

    /// The cells around a corner.
    pub fn corner(self) -> Read<Vec<Cell>> {
        let (id, across) = (self.number::<i64>("corner")?, self.shape.columns() as i64 + 1);
        Ok((0..4)
            .filter_map(|k| self.at(id / across - 1 + k / 2, id % across - 1 + k % 2))
            .collect())
    }

    /// The cell next to an outside clue, and the first of these ways that leads to one.
    pub fn outside(self, ways: &[Direction]) -> Read<(Cell, Direction)> {
        let (id, across) = (self.number::<i64>("outerCell")?, self.shape.columns() as i64 + 2);
        let (row, column) = (id / across - 1, id % across - 1);
        let look = |&way: &Direction| {
            Some((self.at(row + way.step().0 as i64, column + way.step().1 as i64)?, way))
        };
        let ray = ways.iter().find_map(look).filter(|_| self.at(row, column).is_none());
        ray.ok_or_else(|| format!("outer cell {id} does not look into the grid").into())
    }
}
