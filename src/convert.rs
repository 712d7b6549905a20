//! Puzzles and grids from text, and through serde.

use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::formats::json::PuzzleJson;
use crate::formats::{Entry, Place, ReadError, ReadOptions};
use crate::gate::confirm_rules;
use crate::puzzle::{Grid, Puzzle};
use crate::solve::SolveOptions;

impl FromStr for Entry {
    type Err = ReadError;

    /// Reads a text that holds exactly one puzzle, in any form that [`Reader`](crate::Reader) knows.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), &ReadOptions::default())
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads as [`Entry`] does. A puzzle that was only partly read must pass [`confirm_rules`], which may have to solve it.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let entry: Entry = text.parse()?;
        match confirm_rules(&entry, &SolveOptions::default()) {
            Ok(_) => Ok(entry.puzzle),
            Err(error) => Err(Place::start_of(entry.line).error(error).labelled(entry.label)),
        }
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    /// Reads the givens of a text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        text.parse().map(Puzzle::into_givens)
    }
}

/// The fields that `show` writes as JSON.
///
/// ```
/// use sudoku_sat::Puzzle;
///
/// let puzzle: Puzzle = "size 4\nr1c1=2\nrequire r1c2 > r4c4".parse()?;
/// let json = serde_json::to_string(&puzzle)?;
/// assert_eq!(serde_json::from_str::<Puzzle>(&json)?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PuzzleJson::new(self).serialize(serializer)
    }
}

/// From those fields, from a list of rows, or from a string with the puzzle in any form. The data format must describe itself, as JSON does.
impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parsed = match Value::deserialize(deserializer)? {
            Value::String(text) => text.parse(),
            json => json.to_string().parse(),
        };
        parsed.map_err(|error: ReadError| D::Error::custom(error))
    }
}

/// As the givens of a [`Puzzle`].
impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Puzzle::deserialize(deserializer).map(Puzzle::into_givens)
    }
}
