//! Grids and puzzles as JSON.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::formats::{fpuzzles, text};
use crate::puzzle::{Cell, Grid, Puzzle, Shape};

/// Rows with a value for each cell, and null between overlapping grids.
pub(crate) fn rows<T>(shape: Shape, value: impl Fn(Cell) -> T) -> Vec<Vec<Option<T>>> {
    shape.places().map(|row| row.map(|cell| cell.map(&value)).collect()).collect()
}

/// A list of rows of numbers from 1, with 0 for a blank and null between overlapping grids.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (shape, values) = (self.shape(), self.as_bytes());
        match shape.is_one_grid() {
            true => serializer.collect_seq(values.chunks(shape.columns())),
            false => rows(shape, |cell| values[shape.index(cell)]).serialize(serializer),
        }
    }
}

/// All that it takes to read a puzzle back.
#[derive(Debug, Serialize)]
pub(crate) struct PuzzleJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    givens: Option<&'a Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Vec<Option<Vec<usize>>>>>,
    #[serde(rename = "box")]
    boxes: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    alphabet: Option<String>,
    #[serde(flatten)]
    variant: Option<VariantJson>,
}

#[derive(Debug, Serialize)]
struct VariantJson {
    /// In words.
    rules: Vec<String>,
    #[serde(flatten)]
    whole: Definition,
}

#[derive(Debug, Serialize)]
enum Definition {
    #[serde(rename = "fpuzzles")]
    FPuzzles(Value),
    #[serde(rename = "definition")]
    Text(String),
}

impl<'a> PuzzleJson<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            givens: Some(puzzle.givens()),
            ..Self::without_givens(puzzle, puzzle.has_pencil_marks())
        }
    }

    pub fn without_givens(puzzle: &Puzzle, with_candidates: bool) -> Self {
        let (shape, alphabet) = (puzzle.shape(), puzzle.alphabet());
        let digits =
            |cell| puzzle.candidates(cell).into_iter().map(|digit| digit.value()).collect();
        let variant = || VariantJson {
            rules: puzzle.describe_rules(),
            whole: fpuzzles::write(puzzle).map_or_else(
                |_| Definition::Text(text::write_definition(puzzle)),
                Definition::FPuzzles,
            ),
        };
        Self {
            givens: None,
            candidates: with_candidates.then(|| rows(shape, digits)),
            boxes: shape.to_string(),
            alphabet: alphabet.symbols().map(|_| alphabet.describe(shape.side())),
            variant: (!puzzle.has_ordinary_rules()).then(variant),
        }
    }
}
