//! What an f-puzzles object needs for a person to play it. SudokuPad draws only the older rules by
//! itself, so the newer ones come a second time, as drawings.

use serde_json::{Value, json};

use super::extras::OWN_METADATA;
use super::write::{name, name_before, names, write};
use crate::formats::{Credits, FormatError, Unconfirmed};
use crate::puzzle::{Cell, DigitSet, Indexer, Line, Outside, Puzzle, Rule};

/// The colour of a line that SudokuPad does not draw, by name and by number.
fn colour(line: Line) -> Option<(&'static str, &'static str)> {
    Some(match line {
        Line::SlowThermometer => ("tan", "#D9C8A9"),
        Line::Renban => ("pink", "#F067F0"),
        Line::Whisper(_) => ("green", "#67F067"),
        Line::RegionSum => ("blue", "#2ECBFF"),
        Line::Entropic => ("peach", "#FFCCAA"),
        Line::Modular => ("teal", "#33BBAA"),
        Line::Zipper => ("lavender", "#C3B1F0"),
        Line::DoubleArrow => ("red", "#D98080"),
        Line::Nabner => ("gold", "#C9C883"),
        Line::Lockout(_) => ("dark blue", "#6A82C9"),
        _ => return None,
    })
}

fn shade(indexer: Indexer) -> (&'static str, &'static str) {
    match indexer {
        Indexer::Column => ("red", "#F8D7D7"),
        Indexer::Row => ("blue", "#D7E6F8"),
        Indexer::Box => ("green", "#D9F0D9"),
    }
}

/// Each drawing with the key that it goes under.
fn drawings(rule: &Rule) -> Vec<(&'static str, Value)> {
    let shape = |cell, colour: &str, size: f64| json!({ "cells": [name(cell)], "baseC": colour, "outlineC": colour, "width": size, "height": size });
    match *rule {
        Rule::Line(line, ref cells) => {
            let Some((_, colour)) = colour(line) else { return Vec::new() };
            let ends = match line {
                Line::SlowThermometer => vec![cells[0]],
                Line::DoubleArrow | Line::Lockout(_) => vec![cells[0], cells[cells.len() - 1]],
                _ => Vec::new(),
            };
            let key = if matches!(line, Line::Lockout(_)) { "rectangle" } else { "circle" };
            let stroke =
                ("line", json!({ "lines": [names(cells)], "outlineC": colour, "width": 0.25 }));
            ends.into_iter().map(|end| (key, shape(end, colour, 0.7))).chain([stroke]).collect()
        }
        Rule::Indexer(indexer, cell) => vec![("rectangle", shape(cell, shade(indexer).1, 0.9))],
        Rule::Outside {
            clue: clue @ (Outside::XSum | Outside::Skyscraper),
            first,
            direction,
            value,
        } => {
            let text = format!("{}{value}", if clue == Outside::XSum { "x" } else { "s" });
            vec![(
                "text",
                json!({ "cells": [name_before(first, direction)], "value": text, "fontC": "#000000", "size": 0.6 }),
            )]
        }
        _ => Vec::new(),
    }
}

/// How a rule is shown, where its kind does not tell.
pub(crate) fn look(rule: &Rule) -> Option<String> {
    match *rule {
        Rule::Line(line, _) => Some(colour(line)?.0.to_owned()),
        Rule::Indexer(indexer, _) => Some(shade(indexer).0.to_owned()),
        Rule::Outside { clue: Outside::XSum, .. } => Some("after an x".to_owned()),
        Rule::Outside { clue: Outside::Skyscraper, .. } => Some("after an s".to_owned()),
        _ => None,
    }
}

const CANDIDATES: &str = "A cell with small digits printed in it holds one of those.";

/// SudokuPad does not show `givenPencilMarks`, and a player could erase any other pencil marks.
fn candidates(puzzle: &Puzzle, cell: Cell, digits: DigitSet) -> (&'static str, Value) {
    let gap = if puzzle.shape().side() > 9 { "," } else { "" };
    let text = digits.into_iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join(gap);
    let size = (3.0 / text.len() as f64).min(0.5);
    ("text", json!({ "cells": [name(cell)], "value": text, "fontC": "#555555", "size": size }))
}

/// SudokuPad takes an extra region of k cells to hold the digits 1 to k. A cage with no total says
/// what is meant.
fn with_short_regions_as_cages(puzzle: &Puzzle) -> Puzzle {
    puzzle.with_each_rule(|rule| match rule {
        Rule::ExtraRegion(cells) if cells.len() < puzzle.shape().side() => {
            Rule::Cage { cells: cells.clone(), total: None }
        }
        rule => rule.clone(),
    })
}

/// The puzzle with its drawings, its title, its author and its rules in words. The error names
/// what the format cannot carry.
pub(crate) fn publish(
    puzzle: &Puzzle,
    title: Option<&str>,
    credits: Option<&Credits>,
    unconfirmed: Unconfirmed<'_>,
) -> Result<Value, FormatError> {
    if let Some((cell, _)) =
        puzzle.marked_cells().find(|&(cell, _)| puzzle.candidates(cell).is_empty())
    {
        return Err(format!("a cell with no candidate, as {cell} is").into());
    }
    let puzzle = &with_short_regions_as_cages(puzzle);
    let mut object = write(puzzle)?;
    let marks = puzzle.marked_cells().map(|(cell, digits)| candidates(puzzle, cell, digits));
    for (key, mut drawing) in puzzle.rules().iter().flat_map(drawings).chain(marks) {
        drawing["isNewConstraint"] = true.into();
        match &mut object[key] {
            Value::Array(list) => list.push(drawing),
            missing => *missing = json!([drawing]),
        }
    }
    let Credits { author, description } = credits.cloned().unwrap_or_default();
    let mut rules = description.unwrap_or_else(|| puzzle.rules_in_words(look).join("\n"));
    if puzzle.has_pencil_marks() && !rules.contains(CANDIDATES) {
        rules = format!("{rules}\n{CANDIDATES}");
    }
    object["metadata"] = json!({ OWN_METADATA: unconfirmed });
    for (key, text) in
        [("title", title.map(str::to_owned)), ("author", author), ("ruleset", Some(rules))]
    {
        text.into_iter().for_each(|text| object[key] = text.into());
    }
    Ok(object)
}
