//! A variant's rules in f-puzzles JSON, the one notation in which they are stored and passed on.
//!
//! Every input's rules are put in this notation and read from it, and the puzzle keeps the text.
//! So writing rules out takes no code for each rule.

use clap::ValueEnum;
use serde_json::{Map, Value, json};

use super::{Cell, Puzzle, Shape};

/// The keys of an f-puzzles object that state rules.
pub(crate) type Notation = Map<String, Value>;

/// A rule for the whole grid, which a plain list of givens cannot state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum NamedRule {
    /// No repeat on either long diagonal
    Diagonals,
    /// Cells a knight's move apart differ
    AntiKnight,
    /// Cells that touch at a corner differ
    AntiKing,
    /// Side neighbours do not differ by 1
    NonConsecutive,
    /// Cells at the same place in their boxes differ
    DisjointGroups,
    /// No repeat in the windows that lie one cell apart and one cell in from the edge
    Windoku,
}

/// The cell's name in f-puzzles.
pub(crate) fn cell_name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

/// JSON to stand in a comment: nothing in it can end the line, command a terminal or start a
/// spreadsheet's formula.
pub(crate) fn ascii_json(value: &Value) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') if !b"=@".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    value.to_string().encode_utf16().map(escape).collect()
}

impl NamedRule {
    pub(crate) fn add_to(self, notation: &mut Notation, shape: Shape) -> Result<(), String> {
        let flags: &[&str] = match self {
            Self::Diagonals => &["diagonal+", "diagonal-"],
            Self::AntiKnight => &["antiknight"],
            Self::AntiKing => &["antiking"],
            Self::NonConsecutive => &["nonconsecutive"],
            Self::DisjointGroups => &["disjointgroups"],
            Self::Windoku => return add_windows(notation, shape),
        };
        notation.extend(flags.iter().map(|&flag| (flag.to_owned(), true.into())));
        Ok(())
    }
}

fn add_windows(notation: &mut Notation, shape: Shape) -> Result<(), String> {
    let size = shape.box_height();
    if size != shape.box_width() {
        return Err(format!("windoku needs square boxes, and these are {shape}"));
    }
    let Value::Array(regions) = notation.entry("extraregion").or_insert_with(|| json!([])) else {
        return Err("`extraregion` is not a list".to_owned());
    };
    let starts = || (0..size - 1).map(|k| 1 + k * (size + 1));
    for (top, left) in starts().flat_map(|top| starts().map(move |left| (top, left))) {
        let cells: Vec<_> = (0..shape.side())
            .map(|k| cell_name(Cell::new(top + k / size, left + k % size)))
            .collect();
        let window = json!({ "cells": cells });
        if !regions.contains(&window) {
            regions.push(window);
        }
    }
    Ok(())
}

impl Puzzle {
    /// The named rules that make up all of this puzzle's rules, if some do.
    pub(crate) fn named_rules(&self) -> Option<Vec<NamedRule>> {
        let (own, mut made) = (self.notation(), Notation::new());
        let mut is_among = |rule: &NamedRule| {
            let mut more = made.clone();
            let fits = rule.add_to(&mut more, self.shape()).is_ok()
                && more.iter().all(|(key, value)| own.get(key) == Some(value));
            if fits {
                made = more;
            }
            fits
        };
        let named =
            NamedRule::value_variants().iter().copied().filter(|rule| is_among(rule)).collect();
        (made == own && !self.has_irregular_regions()).then_some(named)
    }

    /// The whole puzzle as f-puzzles JSON.
    pub(crate) fn to_fpuzzles(&self) -> Value {
        let shape = self.shape();
        let usual = Shape::with_side(shape.side()).unwrap_or(shape);
        let region_of = self.region_numbers();
        let describe = |cell: Cell| {
            let mut entry = Map::new();
            if let Some(digit) = self.givens().get(cell) {
                entry.extend([
                    ("value".to_owned(), digit.value().into()),
                    ("given".to_owned(), true.into()),
                ]);
            }
            let marks = self.pencil_marks(cell);
            if marks != self.all_digits() {
                entry.insert(
                    "givenPencilMarks".to_owned(),
                    marks.into_iter().map(|digit| digit.value()).collect(),
                );
            }
            if region_of[shape.index(cell)] != Some(usual.box_of(cell)) {
                entry.insert("region".to_owned(), region_of[shape.index(cell)].into());
            }
            Value::Object(entry)
        };
        let cells: Vec<Value> = shape.cells().map(describe).collect();
        let mut object = Map::from_iter([("size".to_owned(), shape.side().into())]);
        object.insert("grid".to_owned(), cells.chunks(shape.side()).collect::<Vec<_>>().into());
        object.extend(self.notation());
        Value::Object(object)
    }

    /// The regions and rules alone, as f-puzzles JSON.
    pub(crate) fn rules_to_fpuzzles(&self) -> Value {
        Self { givens: super::Grid::empty(self.shape()), pencil_marks: None, ..self.clone() }
            .to_fpuzzles()
    }
}
