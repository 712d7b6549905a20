//! From f-puzzles' rule keys to rules.

use serde_json::Value;

use super::values::{Item, is_unset, number, once_each};
use crate::formats::error::quote;
use crate::puzzle::{Cell, House, Line, Notation, Outside, Puzzle, Relation, Rule};

/// Reads every key, and refuses one that it does not know. The order of the keys has no say.
pub(super) fn read(
    notation: &Notation,
    puzzle: &Puzzle,
    notes: &mut Vec<String>,
) -> Result<Vec<Rule>, String> {
    let mut keys: Vec<(&String, &Value)> = notation.iter().collect();
    keys.sort_by_key(|&(key, _)| key);
    let mut rules = Vec::new();
    for (key, value) in keys {
        let unknown = || format!("{} is a rule that this program does not know", quote(key));
        if let Some(rule) = flag(key) {
            if value != true {
                return Err(format!(
                    "`{key}` is {}: expected true or false",
                    quote(&value.to_string())
                ));
            }
            rules.extend(rule);
        } else if key != "negative" {
            let read = reader(key).ok_or_else(unknown)?;
            let entries = value.as_array().ok_or_else(|| format!("`{key}` is not a list"))?;
            for (json, number) in entries.iter().zip(1..) {
                let item = Item { json, shape: puzzle.shape() };
                rules.extend(
                    read(item, puzzle)
                        .map_err(|cause| format!("`{key}` entry {number}: {cause}"))?,
                );
            }
        }
    }
    if rules.contains(&Rule::DisjointGroups) && puzzle.regions().len() < puzzle.shape().side() {
        return Err("`disjointgroups` needs every cell to be in a region".to_owned());
    }
    if rules.iter().any(|rule| matches!(rule, Rule::Arrow { bulb, .. } if !bulb.is_sorted())) {
        notes.push(
            "read an arrow's pill in the order listed, which is not left to right or downwards"
                .to_owned(),
        );
    }
    spare_like_neighbours(&mut rules);
    rules.extend(negatives(notation, &rules)?);
    Ok(rules)
}

pub(crate) fn is_rule_key(key: &str) -> bool {
    flag(key).is_some() || reader(key).is_some() || key == "negative"
}

/// The rule that a key switches on. `negatives` reads the non-consecutive one.
fn flag(key: &str) -> Option<Option<Rule>> {
    Some(match key {
        "diagonal+" => Some(Rule::Diagonal { rising: true }),
        "diagonal-" => Some(Rule::Diagonal { rising: false }),
        "antiknight" => Some(Rule::AntiKnight),
        "antiking" => Some(Rule::AntiKing),
        "disjointgroups" => Some(Rule::DisjointGroups),
        "nonconsecutive" => None,
        _ => return None,
    })
}

type Rules = Result<Vec<Rule>, String>;

/// How to read an entry of the list under a key.
fn reader(key: &str) -> Option<fn(Item<'_>, &Puzzle) -> Rules> {
    Some(match key {
        "killercage" => {
            |item, _| Ok(vec![Rule::Cage { cells: item.area()?, total: item.positive_value()? }])
        }
        "extraregion" => |item, _| Ok(vec![Rule::ExtraRegion(item.area()?)]),
        "odd" => |item, _| Ok(vec![Rule::Odd(item.cell()?)]),
        "even" => |item, _| Ok(vec![Rule::Even(item.cell()?)]),
        "maximum" => {
            |item, _| Ok(vec![Rule::Maximum { cell: item.cell()?, neighbours: neighbours(item)? }])
        }
        "minimum" => {
            |item, _| Ok(vec![Rule::Minimum { cell: item.cell()?, neighbours: neighbours(item)? }])
        }
        "clone" => |item, _| clone(item),
        "quadruple" => |item, _| quadruple(item),
        "arrow" => |item, _| arrows(item),
        "littlekillersum" => |item, _| outside(item, Outside::LittleKiller),
        "sandwichsum" => |item, _| outside(item, Outside::Sandwich),
        "xsum" => |item, _| outside(item, Outside::XSum),
        "skyscraper" => |item, _| outside(item, Outside::Skyscraper),
        // A column indexer's digit names a column, so it points along its own row.
        "columnindexer" => {
            |item, _| indexers(item, House::lines(item.shape).take(item.shape.side()))
        }
        "rowindexer" => |item, _| indexers(item, House::lines(item.shape).skip(item.shape.side())),
        "boxindexer" => |item, puzzle| indexers(item, puzzle.regions().into_iter()),
        "difference" => |item, _| {
            Ok(vec![Rule::Dot(item.pair()?, Relation::Difference(item.value()?.unwrap_or(1)))])
        },
        "ratio" => {
            |item, _| Ok(vec![Rule::Dot(item.pair()?, Relation::Ratio(item.value()?.unwrap_or(2)))])
        }
        "xv" => |item, _| xv(item),
        "thermometer" => |item, _| lines(item, Line::Thermometer),
        "slowthermometer" => |item, _| lines(item, Line::SlowThermometer),
        "palindrome" => |item, _| lines(item, Line::Palindrome),
        "betweenline" => |item, _| lines(item, Line::Between),
        "renban" => |item, _| lines(item, Line::Renban),
        "whispers" => |item, _| {
            lines(
                item,
                Line::Whisper(item.value()?.unwrap_or(item.shape.side().div_ceil(2) as i64)),
            )
        },
        "regionsumline" => |item, _| lines(item, Line::RegionSum),
        "entropicline" => |item, _| lines(item, Line::Entropic),
        "modularline" => |item, _| lines(item, Line::Modular),
        "zipperline" => |item, _| lines(item, Line::Zipper),
        "doublearrow" => |item, _| lines(item, Line::DoubleArrow),
        "nabner" => |item, _| lines(item, Line::Nabner),
        _ => return None,
    })
}

fn neighbours(item: Item<'_>) -> Result<Vec<Cell>, String> {
    let cell = item.cell()?;
    Ok([(-1, 0), (0, -1), (0, 1), (1, 0)]
        .into_iter()
        .filter_map(|step| item.shape.step(cell, step))
        .collect())
}

/// Two maxima side by side are not compared, nor are two minima.
fn spare_like_neighbours(rules: &mut [Rule]) {
    let kind_and_cell = |rule: &Rule| match rule {
        Rule::Maximum { cell, .. } | Rule::Minimum { cell, .. } => {
            Some((std::mem::discriminant(rule), *cell))
        }
        _ => None,
    };
    let marked: std::collections::HashSet<_> = rules.iter().filter_map(kind_and_cell).collect();
    for rule in rules {
        let kind = std::mem::discriminant(rule);
        if let Rule::Maximum { neighbours, .. } | Rule::Minimum { neighbours, .. } = rule {
            neighbours.retain(|&neighbour| !marked.contains(&(kind, neighbour)));
        }
    }
}

fn clone(item: Item<'_>) -> Rules {
    let (cells, copies) = (item.cells("cells")?, item.cells("cloneCells")?);
    if cells.len() != copies.len() {
        return Err(format!(
            "it has {} cells and {} copies: expected as many of each",
            cells.len(),
            copies.len()
        ));
    }
    Ok(vec![Rule::Clone(cells.into_iter().zip(copies).map(<[Cell; 2]>::from).collect())])
}

fn quadruple(item: Item<'_>) -> Rules {
    let (cells, side) = (item.area()?, item.shape.side() as i64);
    let digits = match &item.json["values"] {
        Value::Null => Some(Vec::new()),
        list => list.as_array().and_then(|list| {
            list.iter().map(|d| number(d).filter(|d| (1..=side).contains(d))).collect()
        }),
    };
    match digits.filter(|digits: &Vec<i64>| digits.len() <= 4 && cells.len() == 4) {
        Some(digits) => Ok(vec![Rule::Quadruple { cells, digits }]),
        None => Err(format!("expected four cells, and up to four `values` from 1 to {side}")),
    }
}

fn arrows(item: Item<'_>) -> Rules {
    let bulb = item.area()?;
    let lines = if is_unset(&item.json["lines"]) { Vec::new() } else { item.lines()? };
    let arrow = |line: Vec<Cell>| match bulb.contains(&line[0]) {
        true => Ok(Rule::Arrow { bulb: bulb.clone(), shaft: line[1..].to_vec() }),
        false => Err(format!("a shaft starts at {}, which is not in the bulb", line[0])),
    };
    lines.into_iter().filter(|line| line.len() > 1).map(arrow).collect()
}

fn outside(item: Item<'_>, clue: Outside) -> Rules {
    let (step, value) = match (clue, item.json["direction"].as_str()) {
        (Outside::LittleKiller, direction) => {
            let steps = [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
            let step = steps.into_iter().find(|&(name, _)| Some(name) == direction);
            (
                Some(step.ok_or("expected a `direction` of UL, UR, DL or DR")?.1),
                item.positive_value()?,
            )
        }
        _ => (None, item.value()?),
    };
    let (at, cells) = item.outside(step)?;
    Ok(value.map(|value| Rule::Outside { clue, at, cells, value }).into_iter().collect())
}

fn indexers(item: Item<'_>, houses: impl Iterator<Item = House>) -> Rules {
    let houses: Vec<House> = houses.collect();
    let indexer = |cell| {
        let house = houses.iter().find(|house| house.cells.contains(&cell));
        Ok(Rule::Indexer {
            cell,
            house: house.ok_or_else(|| format!("{cell} is in no region"))?.cells.clone(),
        })
    };
    item.cells("cells")?.into_iter().map(indexer).collect()
}

fn xv(item: Item<'_>) -> Rules {
    let (cells, value) = (item.pair()?, &item.json["value"]);
    match value.as_str().map(str::trim) {
        _ if is_unset(value) => Ok(Vec::new()),
        Some("X" | "x") => Ok(vec![Rule::Dot(cells, Relation::Sum(10))]),
        Some("V" | "v") => Ok(vec![Rule::Dot(cells, Relation::Sum(5))]),
        _ => Err(format!("its value is {}: expected X or V", quote(&value.to_string()))),
    }
}

fn lines(item: Item<'_>, line: Line) -> Rules {
    let rule = |mut cells: Vec<Cell>| {
        // On these two, digits may not repeat, so a loop must not name its first cell again.
        if matches!(line, Line::Renban | Line::Nabner) {
            if cells.len() > 1 && cells.first() == cells.last() {
                cells.pop();
            }
            cells = once_each(cells)?;
        }
        Ok(Rule::Line(line, cells))
    };
    item.lines()?.into_iter().filter(|cells| !cells.is_empty()).map(rule).collect()
}

/// The bans on unmarked neighbours. A dot of either colour lifts both Kropki bans from its pair,
/// and an X or a V lifts only theirs.
fn negatives(notation: &Notation, rules: &[Rule]) -> Rules {
    let dots = || {
        rules.iter().filter_map(|rule| {
            if let Rule::Dot(cells, relation) = *rule { Some((cells, relation)) } else { None }
        })
    };
    let negative = |banned: Vec<Relation>| {
        let is_xv = |relation: &Relation| matches!(relation, Relation::Sum(_));
        let exempt = dots()
            .filter(|(_, relation)| is_xv(relation) == is_xv(&banned[0]))
            .map(|(cells, _)| cells)
            .collect();
        Rule::Negative { banned, exempt }
    };
    let mut negatives = Vec::new();
    if notation.contains_key("nonconsecutive") {
        negatives.push(negative(vec![Relation::Difference(1)]));
    }
    let names =
        notation.get("negative").map_or(Some(&[][..]), |names| names.as_array().map(Vec::as_slice));
    for name in names.ok_or("`negative` is not a list")? {
        match name.as_str() {
            Some("xv") => negatives.push(negative(vec![Relation::Sum(5), Relation::Sum(10)])),
            Some("ratio") => {
                let ratios: std::collections::BTreeSet<_> =
                    dots().map(|(_, r)| r).filter(|r| matches!(r, Relation::Ratio(_))).collect();
                negatives.push(negative(if ratios.is_empty() {
                    vec![Relation::Ratio(2)]
                } else {
                    ratios.into_iter().collect()
                }));
            }
            _ => {
                return Err(format!(
                    "a negative {} is a rule that this program does not know",
                    quote(&name.to_string())
                ));
            }
        }
    }
    Ok(negatives)
}
