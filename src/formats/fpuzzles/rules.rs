//! From f-puzzles' rule keys to rules.

use serde_json::Value;

use super::extras::RULE_TAGS;
use super::keys::{DIAGONALS, NEGATIVES, form, named};
use super::values::{Item, is_unset, number};
use crate::formats::FormatError;
use crate::puzzle::{Cell, Digit, Form, Line, Outside, Puzzle, Relation, Rule, join_words, quote};

type Rules = Result<Vec<Rule>, FormatError>;

/// Adds the rules under every key, and refuses a key that it does not know. The order of the keys
/// has no say.
pub(super) fn read(puzzle: &mut Puzzle, mut keys: Vec<(&str, &Value)>) -> Result<(), FormatError> {
    keys.sort_by_key(|&(key, _)| (key == "negative", key == "nonconsecutive", key));
    let shape = puzzle.shape();
    let mut add = |rules: Vec<Rule>| {
        rules.into_iter().try_for_each(|rule| puzzle.add_rule(rule)).map_err(FormatError::from)
    };
    for (key, value) in keys {
        let list = || value.as_array().ok_or_else(|| format!("`{key}` is not a list"));
        if let Some(Form::Alone(rule)) = form(key) {
            if value != true {
                return Err(format!(
                    "`{key}` is {}: expected true or false",
                    quote(&value.to_string())
                )
                .into());
            }
            add(vec![rule.clone()])?;
        } else if key == "negative" {
            // Fog only hides things from a person.
            add(list()?
                .iter()
                .filter(|&name| name != "foglight")
                .map(negative)
                .collect::<Rules>()?)?;
        } else {
            let unknown = || format!("{} is a rule that this program does not know", quote(key));
            let read = reader(key).ok_or_else(unknown)?;
            for (json, number) in list()?.iter().zip(1..) {
                let added = read(Item { json, shape }).and_then(&mut add);
                added.map_err(|cause| format!("`{key}` entry {number}: {cause}"))?;
            }
        }
    }
    Ok(())
}

fn negative(name: &Value) -> Result<Rule, FormatError> {
    name.as_str().and_then(|name| named(&NEGATIVES, name)).ok_or_else(|| {
        format!("a negative {} is a rule that this program does not know", quote(&name.to_string()))
            .into()
    })
}

/// Names the first key on a rule's entry that is not read, and so may change what it means.
pub(crate) fn unknown_key(json: &Value) -> Option<String> {
    const STYLE: [&str; 7] = ["baseC", "outlineC", "fontC", "width", "height", "size", "angle"];
    let lists = json.as_object()?.iter().filter(|(key, _)| reader(key).is_some());
    let mut entries =
        lists.filter_map(|(key, list)| Some((key, list.as_array()?))).flat_map(|(key, list)| {
            list.iter().zip(1..).map(move |(entry, number)| (key, entry, number))
        });
    entries.find_map(|(key, entry, number)| {
        let is_known = |name: &str| {
            [entry_keys(key), &STYLE, &RULE_TAGS].iter().any(|keys| keys.contains(&name))
        };
        let (name, _) =
            entry.as_object()?.iter().find(|(name, value)| !is_known(name) && !is_unset(value))?;
        let expected = join_words(entry_keys(key).iter().map(|name| quote(name)).collect());
        Some(format!(
            "`{key}` entry {number} has the unknown key {}: expected {expected}",
            quote(name)
        ))
    })
}

/// The keys of an entry in the list under a rule's key.
fn entry_keys(key: &str) -> &'static [&'static str] {
    match key {
        "killercage" | "difference" | "ratio" | "xv" => &["cells", "value"],
        "odd" | "even" | "maximum" | "minimum" => &["cell"],
        "clone" => &["cells", "cloneCells"],
        "quadruple" => &["cells", "values"],
        "arrow" => &["cells", "lines"],
        "whispers" => &["lines", "value"],
        "lockout" => &["lines"],
        "littlekillersum" => &["cell", "direction", "value", "cells"],
        _ if matches!(form(key), Some(Form::Outside(_))) => &["cell", "value", "cells"],
        _ if matches!(form(key), Some(Form::Line(_))) => &["lines"],
        _ => &["cells"],
    }
}

type ReadEntry = Box<dyn Fn(Item<'_>) -> Rules>;

/// How to read an entry of the list under a key.
fn reader(key: &str) -> Option<ReadEntry> {
    if let Some(&Form::Line(line)) = form(key) {
        return Some(Box::new(move |item| lines(item, line)));
    }
    if let Some(&Form::Outside(clue)) = form(key) {
        return Some(Box::new(move |item| outside(item, clue)));
    }
    if let Some(&Form::EachCell(indexer)) = form(key) {
        let rule = move |cell| indexer(cell);
        return Some(Box::new(move |item| {
            Ok(item.cells("cells")?.into_iter().map(rule).collect())
        }));
    }
    let read: fn(Item<'_>) -> Rules = match key {
        "killercage" => |item| {
            Ok(vec![Rule::Cage { cells: item.cells("cells")?, total: item.positive_value()? }])
        },
        "extraregion" => |item| Ok(vec![Rule::ExtraRegion(item.cells("cells")?)]),
        "odd" => |item| Ok(vec![Rule::Odd(item.cell()?)]),
        "even" => |item| Ok(vec![Rule::Even(item.cell()?)]),
        "maximum" => |item| Ok(vec![Rule::Maximum(item.cell()?)]),
        "minimum" => |item| Ok(vec![Rule::Minimum(item.cell()?)]),
        "clone" => clone,
        "quadruple" => quadruple,
        "arrow" => arrows,
        "difference" => |item| dot(item, Relation::Difference(item.value()?.unwrap_or(1))),
        "ratio" => |item| dot(item, Relation::Ratio(item.value()?.unwrap_or(2))),
        "xv" => xv,
        "whispers" => whispers,
        "lockout" => |item| lines(item, Line::Lockout(Line::usual_lockout(item.shape))),
        _ => return None,
    };
    Some(Box::new(read))
}

fn clone(item: Item<'_>) -> Rules {
    let (cells, copies) = (item.cells("cells")?, item.cells("cloneCells")?);
    if cells.len() != copies.len() {
        return Err(format!(
            "it has {} cells and {} copies: expected as many of each",
            cells.len(),
            copies.len()
        )
        .into());
    }
    Ok(vec![Rule::Clone(cells.into_iter().zip(copies).map(<[Cell; 2]>::from).collect())])
}

fn quadruple(item: Item<'_>) -> Rules {
    let digit = |value| Digit::new(number(value)?.try_into().ok()?);
    let digits = match &item.json["values"] {
        Value::Null => Some(Vec::new()),
        list => list.as_array().and_then(|list| list.iter().map(digit).collect()),
    };
    let digits = digits.ok_or("expected `values` to be a list of digits")?;
    Ok(vec![Rule::Quadruple { cells: item.exactly()?, digits }])
}

fn arrows(item: Item<'_>) -> Rules {
    let bulb = item.cells("cells")?;
    let lines = if is_unset(&item.json["lines"]) { Vec::new() } else { item.lines()? };
    let arrow = |line: Vec<Cell>| match bulb.contains(&line[0]) {
        true => Ok(Rule::Arrow { bulb: bulb.clone(), shaft: line[1..].to_vec() }),
        false => Err(format!("a shaft starts at {}, which is not in the bulb", line[0]).into()),
    };
    lines.into_iter().filter(|line| line.len() > 1).map(arrow).collect()
}

fn outside(item: Item<'_>, clue: Outside) -> Rules {
    let (diagonal, value) = if clue == Outside::LittleKiller {
        let diagonal = item.json["direction"].as_str().and_then(|name| named(&DIAGONALS, name));
        (
            Some(diagonal.ok_or("expected a `direction` of UL, UR, DL or DR")?),
            item.positive_value()?,
        )
    } else {
        (None, item.value()?)
    };
    let (first, direction) = item.outside(diagonal)?;
    Ok(value.map(|value| Rule::Outside { clue, first, direction, value }).into_iter().collect())
}

fn dot(item: Item<'_>, relation: Relation) -> Rules {
    Ok(vec![Rule::Dot(item.exactly()?, relation)])
}

fn xv(item: Item<'_>) -> Rules {
    let value = &item.json["value"];
    match value.as_str().map(str::trim) {
        _ if is_unset(value) => item.exactly::<2>().map(|_| Vec::new()),
        Some("X" | "x") => dot(item, Relation::X),
        Some("V" | "v") => dot(item, Relation::V),
        _ => Err(format!("its value is {}: expected X or V", quote(&value.to_string())).into()),
    }
}

fn whispers(item: Item<'_>) -> Rules {
    lines(item, Line::Whisper(item.value()?.unwrap_or(Line::usual_whisper(item.shape))))
}

fn lines(item: Item<'_>, line: Line) -> Rules {
    let rule = |mut cells: Vec<Cell>| {
        // A loop names its first cell again, which on these two would be a repeated digit.
        let is_loop = cells.len() > 1 && cells.first() == cells.last();
        if is_loop && matches!(line, Line::Renban | Line::Nabner) {
            cells.pop();
        }
        Rule::Line(line, cells)
    };
    Ok(item.lines()?.into_iter().filter(|cells| !cells.is_empty()).map(rule).collect())
}
