//! SudokuPad's own forms. `scl` is mostly a picture, so only what it states as data is read: givens,
//! regions, killer cages and a few switches. `scf` holds a classic in few characters.

mod scf;
mod zipped;

use std::collections::HashSet;

use crate::formats::FormatError;
pub(crate) use scf::{is_whole as is_whole_scf, read as read_scf};
use serde_json::Value;
pub(crate) use zipped::unzip;

use super::error::{Place, quote};
use super::statement::truth;
use super::{Entry, ReadError, Unread, text as puzzle_text};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rule, Shape};

type Read<T> = Result<T, FormatError>;
/// A row and a column of the whole picture, which may have a margin around the grid.
type Spot = (usize, usize);

/// The keys that hold drawings, each with the name of one.
const DRAWINGS: [(&str, &str); 4] =
    [("lines", "line"), ("arrows", "arrow"), ("overlays", "mark"), ("underlays", "shape")];
const OTHER_KEYS: [&str; 16] = [
    "id",
    "cellSize",
    "cells",
    "regions",
    "cages",
    "metadata",
    "metaData",
    "global",
    "settings",
    "videos",
    "foglight",
    "foglink",
    "triggereffect",
    "title",
    "author",
    "source",
];
const SWITCHES: [(&str, Rule); 6] = [
    ("antiknight", Rule::AntiKnight),
    ("antiking", Rule::AntiKing),
    ("disjoint", Rule::DisjointGroups),
    ("nonconsecutive", Rule::NonConsecutive),
    ("antiratio", Rule::NegativeRatio),
    ("antixv", Rule::NegativeXv),
];

fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn text(json: &Value) -> Option<String> {
    let text = if json.is_string() {
        json.as_str()?.trim().to_owned()
    } else {
        Some(json).filter(|json| json.is_number() || json.is_boolean())?.to_string()
    };
    Some(text).filter(|text| !text.is_empty())
}

/// The metadata under a name: in an object of its own, or else in cages with no cells.
fn stated(json: &Value, name: &str) -> Option<String> {
    let listed = |value: &Value| {
        text(value).or_else(|| {
            Some(list(value).iter().filter_map(text).collect::<Vec<_>>().join("\n"))
                .filter(|all| !all.is_empty())
        })
    };
    let cages = list(&json["cages"]).iter().filter(|cage| list(&cage["cells"]).is_empty());
    let caged = cages.filter_map(|cage| {
        Some(cage["value"].as_str()?.strip_prefix(name)?.strip_prefix(':')?.trim())
    });
    listed(&json["metadata"][name])
        .or_else(|| listed(&json["metaData"][name]))
        .or_else(|| listed(&caged.collect()))
}

fn spots(json: &Value) -> Read<Vec<Spot>> {
    let spot = |json: &Value| Some((json[0].as_u64()? as usize, json[1].as_u64()? as usize));
    list(json)
        .iter()
        .map(|json| {
            spot(json).ok_or_else(|| {
                format!("found {}: expected a row and a column", quote(&json.to_string())).into()
            })
        })
        .collect()
}

pub(crate) fn read(json: &Value, place: Place) -> Result<Entry, ReadError> {
    let label = stated(json, "title");
    let mut entry =
        entry(json, place).map_err(|cause| place.error(cause).labelled(label.clone()))?;
    let prose = stated(json, "rules");
    // A picture has its rules nowhere else, so even the ordinary ones must be confirmed.
    prose.iter().for_each(|prose| entry.leave_unread(Unread::Words, prose));
    entry.credit(stated(json, "author").as_deref(), None);
    entry.describe(label, prose.as_deref());
    Ok(entry)
}

/// The grid inside the picture.
struct Window {
    first: Spot,
    shape: Shape,
}

impl Window {
    /// Around the regions, if that is a square. What lies beyond is a margin for outside clues.
    fn new(rows: &[Value], regions: &[Vec<Spot>]) -> Read<Self> {
        let width = rows.first().map_or(0, |row| list(row).len());
        if rows.iter().any(|row| list(row).len() != width) {
            return Err("the rows of `cells` differ in length".into());
        }
        let span = |of: fn(&Spot) -> usize| {
            regions.iter().flatten().map(of).min().zip(regions.iter().flatten().map(of).max())
        };
        let is_grid = |&((top, bottom), (left, right)): &(Spot, Spot)| {
            bottom < rows.len()
                && right < width
                && bottom - top == right - left
                && regions.iter().all(|region| region.len() == bottom - top + 1)
        };
        let (first, size) = match span(|spot| spot.0).zip(span(|spot| spot.1)).filter(is_grid) {
            Some(((top, bottom), (left, right))) => {
                ((top, left), (bottom - top + 1, right - left + 1))
            }
            None => ((0, 0), (rows.len(), width)),
        };
        Ok(Self {
            first,
            shape: Shape::rectangle(size.0, size.1)
                .map_err(|error| format!("`cells`: {error}"))?
                .without_boxes(),
        })
    }

    fn cell(&self, (row, column): Spot) -> Option<Cell> {
        self.shape.cell(row.checked_sub(self.first.0)?, column.checked_sub(self.first.1)?)
    }

    fn cells(&self, spots: &[Spot]) -> Read<Vec<Cell>> {
        let mut seen = HashSet::new();
        spots
            .iter()
            .filter(|&spot| seen.insert(spot))
            .map(|&spot| {
                self.cell(spot).ok_or_else(|| "a region or a cage reaches outside the grid".into())
            })
            .collect()
    }

    fn digit(&self, text: &str) -> Option<Digit> {
        self.shape.digit(text.parse().ok()?)
    }
}

fn entry(json: &Value, place: Place) -> Read<Entry> {
    let is_on = |name: &str| {
        stated(json, name).is_some_and(|value| truth(&value) != Some(false))
            || list(&json["global"]).iter().any(|global| global == name)
    };
    if is_on("norowcol") {
        return Err(
            "`norowcol` lifts the rule for rows and columns, which this program cannot do".into()
        );
    }
    let keys = json.as_object().into_iter().flatten().map(|(key, _)| &**key);
    let mut unknown = keys
        .filter(|key| !OTHER_KEYS.contains(key) && DRAWINGS.iter().all(|(known, _)| known != key))
        .chain(
            list(&json["global"])
                .iter()
                .filter_map(Value::as_str)
                .filter(|name| SWITCHES.iter().all(|(known, _)| known != name)),
        );
    if let Some(key) = unknown.next() {
        return Err(
            format!("{} may be a rule, and this program does not know it", quote(key)).into()
        );
    }
    let regions: Vec<_> = list(&json["regions"])
        .iter()
        // Zipped, an empty list comes back with one empty object in it.
        .filter(|region| list(region).iter().any(Value::is_array))
        .map(spots)
        .collect::<Read<_>>()?;
    let rows = list(&json["cells"]);
    let window = Window::new(rows, &regions)?;
    let (mut givens, mut has_margin_text) = (Grid::empty(window.shape), false);
    let cells = || {
        rows.iter().enumerate().flat_map(|(row, cells)| {
            list(cells).iter().enumerate().map(move |(column, cell)| ((row, column), cell))
        })
    };
    for (spot, value) in cells().filter_map(|(spot, cell)| Some((spot, text(&cell["value"])?))) {
        let misfit = |cell| {
            format!(
                "{cell} has {}: expected a digit from 1 to {}",
                quote(&value),
                window.shape.side()
            )
        };
        match window.cell(spot) {
            Some(cell) => givens.set(cell, Some(window.digit(&value).ok_or_else(|| misfit(cell))?)),
            None => has_margin_text = true,
        }
    }
    let mut entry = Entry::new(Puzzle::new(givens), place.line);
    for (key, name) in DRAWINGS {
        entry.leave_drawings_unread(list(&json[key]).len(), name);
    }
    let has_marks = cells().any(|(_, cell)| {
        ["pencilMarks", "centremarks"].iter().any(|key| !list(&cell[key]).is_empty())
    });
    let others = [
        (has_margin_text, "the text around the grid"),
        (has_marks, "the pencil marks that are printed in it"),
        (stated(json, "bgimage").is_some(), "its background picture"),
    ];
    others
        .iter()
        .filter(|(is_there, _)| *is_there)
        .for_each(|(_, text)| entry.leave_unread(Unread::Drawing, text));
    if regions.is_empty() {
        entry.notes.push("it states no regions, so only its rows and columns count".to_owned());
    } else {
        let regions = regions.iter().map(|region| window.cells(region)).collect::<Read<_>>()?;
        entry.puzzle.set_regions(regions)?;
    }
    let symbols: Vec<String> =
        stated(json, "solution").unwrap_or_default().chars().map(String::from).collect();
    let inside = cells().zip(&symbols).filter(|((spot, _), _)| window.cell(*spot).is_some());
    let digits: Vec<_> =
        inside.map(|(_, symbol)| window.digit(symbol)).filter(Option::is_some).collect();
    if symbols.len() == cells().count() && digits.len() == window.shape.cell_count() {
        entry.stated_solution = Some(Grid::from_digits(entry.puzzle.shape(), digits.into_iter()));
    }
    add_cages(json, &window, &mut entry)?;
    for (name, rule) in SWITCHES.into_iter().filter(|(name, _)| is_on(name)) {
        // The marks that lift these are only drawings here, and without them the rule would be false.
        if entry.ignored.drawings
            && matches!(rule, Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv)
        {
            entry.leave_unread(
                Unread::Words,
                &format!("`{name}`, since the drawings may be marks that lift it"),
            );
        } else {
            entry.puzzle.add_rule(rule).map_err(|error| format!("`{name}`: {error}"))?;
        }
    }
    Ok(entry)
}

/// A cage states no more than `unique` and `sum`. That its label is its total, or that it is a killer
/// cage since the prose speaks of those, is only inferred.
fn add_cages(json: &Value, window: &Window, entry: &mut Entry) -> Read<()> {
    let prose = stated(json, "rules").unwrap_or_default().to_lowercase().replace('-', " ");
    let speaks_of_killers = prose.replace("little killer", "").contains("killer");
    let mut only_drawn = 0;
    for cage in
        list(&json["cages"]).iter().filter(|cage| list(&cage["cells"]).iter().any(Value::is_array))
    {
        let number = |key: &str| text(&cage[key])?.parse::<u32>().ok();
        let (label, is_hidden) = (text(&cage["value"]), cage["hidden"] == true);
        let is_region = cage["type"] == "disjoint" || cage["style"] == "extraregion";
        let is_killer = cage["unique"].is_null()
            && speaks_of_killers
            && !is_hidden
            && label.is_some() == number("value").is_some();
        let cells = || window.cells(&spots(&cage["cells"])?);
        let (rule, is_inferred) = match (cage["unique"] == true || is_killer, number("sum")) {
            // The total of an extra region is the importer's, and no rule of the setter's.
            (true, sum) if is_region || is_hidden && sum.is_none() => {
                (Rule::ExtraRegion(cells()?), is_killer)
            }
            (true, sum) => {
                let total = sum.or(number("value"));
                (Rule::Cage { cells: cells()?, total }, is_killer || total != sum)
            }
            (false, Some(total)) => {
                let terms = cells()?.into_iter().map(|cell| (1, cell)).collect();
                (Rule::Sum { terms, total: total.try_into().unwrap_or(i32::MAX) }, false)
            }
            (false, None) => {
                only_drawn += usize::from(
                    !is_hidden && !matches!(label.as_deref(), Some("FOW" | "FOGLIGHT")),
                );
                continue;
            }
        };
        if let Some(label) = label.filter(|_| {
            number("value").is_none()
                || number("sum").is_some_and(|sum| Some(sum) != number("value"))
        }) {
            entry.leave_unread(Unread::Drawing, &format!("the label {} on a cage", quote(&label)));
        }
        entry.inferred.extend(is_inferred.then(|| puzzle_text::rule_line(&rule, window.shape)));
        entry.puzzle.add_rule(rule).map_err(|error| format!("a cage does not fit: {error}"))?;
    }
    entry.leave_drawings_unread(only_drawn, "cage");
    Ok(())
}
