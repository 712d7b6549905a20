//! Writes JSON Lines. Grids are written directly, since a tree of values for each would take longer
//! than solving it.

use serde_json::Value;

use crate::formats::escape::printable_json;
use crate::formats::{fpuzzles, text};
use crate::puzzle::{Grid, Puzzle};

/// An object that is being written. Dropping it ends the line.
pub(crate) struct JsonLine<'a> {
    out: &'a mut Vec<u8>,
    opener: u8,
}

impl<'a> JsonLine<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, opener: b'{' }
    }

    fn key(&mut self, key: &str) {
        self.out.extend([std::mem::replace(&mut self.opener, b','), b'"']);
        self.out.extend(key.bytes().chain(*b"\":"));
    }

    pub fn number(mut self, key: &str, number: u64) -> Self {
        self.key(key);
        self.out.extend(itoa::Buffer::new().format(number).bytes());
        self
    }

    /// Something that displays as a JSON number.
    pub fn numeral(mut self, key: &str, number: impl std::fmt::Display) -> Self {
        self.key(key);
        self.out.extend(number.to_string().bytes());
        self
    }

    pub fn value(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.key(key);
        self.out.extend(printable_json(&value.into()).bytes());
        self
    }

    /// A list that is left out if it is empty.
    pub fn any(self, key: &str, texts: &[String]) -> Self {
        if texts.is_empty() { self } else { self.value(key, texts) }
    }

    pub fn grid(mut self, key: &str, grid: Option<&Grid>) -> Self {
        let Some(grid) = grid else { return self.value(key, Value::Null) };
        self.key(key);
        write_grid(self.out, grid);
        self
    }

    pub fn grids(mut self, key: &str, grids: &[Grid]) -> Self {
        self.key(key);
        write_list(self.out, grids, write_grid);
        self
    }

    /// All that it takes to read the puzzle back.
    pub fn puzzle(self, puzzle: &Puzzle) -> Self {
        let json = self.grid("givens", Some(puzzle.givens()));
        if puzzle.has_pencil_marks() { json.candidates(puzzle) } else { json }.rules(puzzle)
    }

    /// The shape, the alphabet, and a variant's rules in words and in full.
    pub fn rules(self, puzzle: &Puzzle) -> Self {
        let mut json = self.value("box", puzzle.shape().to_string());
        if puzzle.alphabet().symbols().is_some() {
            json = json.value("alphabet", puzzle.alphabet().describe(puzzle.shape().side()));
        }
        if !puzzle.has_ordinary_rules() {
            json = json.value("rules", puzzle.describe_rules());
            json = match fpuzzles::write(puzzle) {
                Ok(object) => json.value("fpuzzles", object),
                Err(_) => json.value("definition", text::write_definition(puzzle)),
            };
        }
        json
    }

    /// Rows of lists of the digits that each cell may take.
    pub fn candidates(self, puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let digits = |cell| {
            puzzle.candidates(cell).into_iter().map(|digit| digit.value()).collect::<Vec<_>>()
        };
        let rows = shape.places().map(|row| row.map(|cell| cell.map(digits)).collect::<Value>());
        self.value("candidates", rows.collect::<Value>())
    }
}

impl Drop for JsonLine<'_> {
    fn drop(&mut self) {
        self.out.extend(b"}\n");
    }
}

fn write_list<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T),
) {
    out.push(b'[');
    for (k, item) in items.into_iter().enumerate() {
        if k > 0 {
            out.push(b',');
        }
        write(out, item);
    }
    out.push(b']');
}

fn write_grid(out: &mut Vec<u8>, grid: &Grid) {
    let number = |out: &mut Vec<u8>, &value: &u8| match value {
        ..=9 => out.push(b'0' + value),
        _ => out.extend(itoa::Buffer::new().format(value).bytes()),
    };
    let shape = grid.shape();
    if shape.is_one_grid() {
        return write_list(out, grid.values().chunks(shape.columns()), |out, row| {
            write_list(out, row, number)
        });
    }
    let place = |out: &mut Vec<u8>, cell: Option<_>| match cell {
        Some(cell) => number(out, &grid.values()[shape.index(cell)]),
        None => out.extend(b"null"),
    };
    write_list(out, shape.places(), |out, row| write_list(out, row, place));
}
