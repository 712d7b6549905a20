//! Writes a puzzle as an f-puzzles object.

use serde_json::{Map, Value, json};

use super::keys::{DIAGONALS, NEGATIVES, name_of};
use crate::formats::FormatError;
use crate::puzzle::{
    Cell, Direction, Line, Outside, Puzzle, Relation, Rule, RuleKind, Shape, shorten,
};

/// The whole puzzle, but for what f-puzzles cannot say: the alphabet, and that a cell has no
/// candidate at all. The error names a shape or a rule that it does not have.
pub(crate) fn write(puzzle: &Puzzle) -> Result<Value, FormatError> {
    if !puzzle.shape().is_ordinary() {
        return Err(format!("a {} grid", puzzle.shape().size()).into());
    }
    let mut object = Map::from_iter([
        ("size".to_owned(), puzzle.shape().side().into()),
        ("grid".to_owned(), grid(puzzle)),
    ]);
    for rule in puzzle.rules() {
        match entry(rule, puzzle.shape())
            .ok_or_else(|| format!("the {}", shorten(puzzle.describe(rule).to_string(), 200)))?
        {
            (key, Value::Bool(true)) => _ = object.insert(key.to_owned(), true.into()),
            (key, entry) => {
                if let Value::Array(list) = object.entry(key).or_insert_with(|| json!([])) {
                    list.push(entry);
                }
            }
        }
    }
    Ok(object.into())
}

fn grid(puzzle: &Puzzle) -> Value {
    let (shape, region_of) = (puzzle.shape(), puzzle.region_numbers());
    let usual = shape.usual();
    let describe = |cell: Cell| {
        let mut entry = json!({});
        if let Some(digit) = puzzle.givens().get(cell) {
            entry = json!({ "value": digit.value(), "given": true });
        }
        let marks = puzzle.pencil_marks(cell);
        if marks != puzzle.all_digits() {
            entry["givenPencilMarks"] = marks.into_iter().map(|digit| digit.value()).collect();
        }
        if region_of[shape.index(cell)] != Some(usual.box_of(cell)) {
            entry["region"] = region_of[shape.index(cell)].into();
        }
        entry
    };
    let cells: Vec<Value> = shape.cells().map(describe).collect();
    cells.chunks(shape.side()).collect::<Vec<_>>().into()
}

pub(super) fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

pub(super) fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}

/// The rule's key, and `true` or its entry in the list there. Clues are strings in f-puzzles.
fn entry(rule: &Rule, shape: Shape) -> Option<(&'static str, Value)> {
    let area = |cells: &[Cell], clue: Option<u32>| match clue {
        Some(clue) => json!({ "cells": names(cells), "value": clue.to_string() }),
        None => json!({ "cells": names(cells) }),
    };
    let at = |cell: &Cell| json!({ "cell": name(*cell) });
    Some(match rule {
        Rule::RisingDiagonal
        | Rule::FallingDiagonal
        | Rule::AntiKnight
        | Rule::AntiKing
        | Rule::DisjointGroups
        | Rule::NonConsecutive => (RuleKind::of(rule).fpuzzles?, true.into()),
        Rule::NegativeRatio | Rule::NegativeXv => ("negative", name_of(&NEGATIVES, rule)?.into()),
        Rule::ExtraRegion(cells) => ("extraregion", area(cells, None)),
        Rule::Cage { cells, total } => ("killercage", area(cells, *total)),
        Rule::Odd(cell) => ("odd", at(cell)),
        Rule::Even(cell) => ("even", at(cell)),
        Rule::Maximum(cell) => ("maximum", at(cell)),
        Rule::Minimum(cell) => ("minimum", at(cell)),
        Rule::Clone(pairs) => {
            let side = |k: usize| pairs.iter().map(|pair| name(pair[k])).collect::<Value>();
            ("clone", json!({ "cells": side(0), "cloneCells": side(1) }))
        }
        Rule::Quadruple { cells, digits } => {
            let values: Value = digits.iter().map(|digit| digit.value()).collect();
            ("quadruple", json!({ "cells": names(cells), "values": values }))
        }
        Rule::Arrow { bulb, shaft } => {
            let line: Vec<Cell> =
                shaft[0].nearest_of(bulb).into_iter().chain(shaft.iter().copied()).collect();
            ("arrow", json!({ "lines": [names(&line)], "cells": names(bulb) }))
        }
        &Rule::Outside { clue, first, direction, value } => {
            let mut entry =
                json!({ "cell": name_before(first, direction), "value": value.to_string() });
            if clue == Outside::LittleKiller {
                entry["direction"] = name_of(&DIAGONALS, &direction)?.into();
                entry["cells"] = names(&shape.ray(first, direction)).into();
            }
            (RuleKind::of(rule).fpuzzles?, entry)
        }
        Rule::Indexer(_, cell) => (RuleKind::of(rule).fpuzzles?, area(&[*cell], None)),
        Rule::Dot(cells, relation) => match *relation {
            Relation::Difference(by) => ("difference", area(cells, (by != 1).then_some(by))),
            Relation::Ratio(times) => ("ratio", area(cells, (times != 2).then_some(times))),
            Relation::X => ("xv", json!({ "cells": names(cells), "value": "X" })),
            Relation::V => ("xv", json!({ "cells": names(cells), "value": "V" })),
            Relation::Sum(_) | Relation::Greater => return None,
        },
        Rule::Line(Line::Whisper(gap), cells) => {
            ("whispers", json!({ "lines": [names(cells)], "value": gap.to_string() }))
        }
        Rule::Line(Line::Lockout(gap), cells) if *gap == Line::usual_lockout(shape) => {
            ("lockout", json!({ "lines": [names(cells)] }))
        }
        Rule::Line(_, cells) => (RuleKind::of(rule).fpuzzles?, json!({ "lines": [names(cells)] })),
        _ => return None,
    })
}

/// The place one step before a cell, which may be in row or column 0 or N+1.
pub(super) fn name_before(cell: Cell, direction: Direction) -> String {
    let (down, right) = direction.step();
    format!("R{}C{}", cell.row() as isize + 1 - down, cell.column() as isize + 1 - right)
}
