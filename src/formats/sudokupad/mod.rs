//! SudokuPad's own forms. `scl` states its givens, regions, some cages and a few switches as data, and the
//! rest is a picture with prose. `scf` holds a classic in few characters.

mod drawings;
mod regions;
mod scf;
mod source;
mod write;
mod zipped;

use std::collections::HashSet;

use crate::formats::FormatError;
use itertools::Itertools;
pub(crate) use scf::{is_whole as is_whole_scf, read as read_scf};
use serde_json::Value;
use source::Source;
pub(crate) use write::Publication;
pub(crate) use zipped::unzip;

use super::error::Place;
use super::infer::{self, Drawing, Point};
use super::statement::truth;
use super::{Entry, Field, ReadError, Unread};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rule, Shape, quote};

type Read<T> = Result<T, FormatError>;
/// A row and a column of the whole picture, which may have a margin around the grid.
type Spot = (usize, usize);

const KEYS: [&str; 20] = [
    "lines",
    "arrows",
    "overlays",
    "underlays",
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
    let read = || match source::read(json, place.line)? {
        Source::Missing => entry(json, place),
        Source::Edited => {
            let mut entry = entry(json, place)?;
            let note =
                "the link was edited after this program made it, so its puzzle text is not used";
            entry.notes.push(note.to_owned());
            Ok(entry)
        }
        Source::Intact(mut entry, has_description) => {
            let prose = stated(json, "rules").filter(|_| has_description);
            entry.credit(stated(json, "author").as_deref(), prose.as_deref());
            entry.label = stated(json, "title");
            Ok(*entry)
        }
    };
    read().map_err(|cause: FormatError| place.error(cause).labelled(stated(json, "title")))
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
            let side = || bottom - top + 1;
            // A lone square that could be a box of the whole picture is not the grid's outline.
            let is_outline = |region: &Vec<Spot>| {
                regions.len() == 1
                    && region.len() == side().pow(2)
                    && region.len() > rows.len().max(width)
            };
            bottom < rows.len()
                && right < width
                && bottom - top == right - left
                && regions.iter().all(|region| region.len() == side() || is_outline(region))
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

    fn middle(&self, (row, column): Spot) -> Point {
        [row as f64 - self.first.0 as f64 + 0.5, column as f64 - self.first.1 as f64 + 0.5]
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
    let keys = json.as_object().into_iter().flatten().map(|(key, _)| &**key);
    let mut unknown = keys.filter(|key| !KEYS.contains(key)).chain(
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
    let (mut givens, mut drawings) = (Grid::empty(window.shape), drawings::all(json, window.first));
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
            None => drawings.extend(Drawing::text(window.middle(spot), &value)),
        }
    }
    let mut entry = Entry::new(Puzzle::new(givens), place.line);
    for (spot, cell) in cells() {
        let marks =
            ["pencilMarks", "centremarks"].iter().flat_map(|key| list(&cell[key])).filter_map(text);
        drawings.extend(Drawing::text(window.middle(spot), &Vec::from_iter(marks).join(" ")));
    }
    drawings.extend(stated(json, "bgimage").map(Drawing::Background));
    if is_on("norowcol") && !has_lines_as_cages(json, &window) {
        let lifted = ["no-rows", "no-columns"];
        lifted
            .iter()
            .try_for_each(|line| super::text::apply(Field::alone(line), &mut entry.puzzle))
            .map_err(|it| it.to_string())?;
    }
    if regions.is_empty() {
        entry.notes.push("it states no regions, so only its rows and columns count".to_owned());
    } else {
        let regions = regions.iter().map(|region| window.cells(region)).collect::<Read<_>>()?;
        regions::add(regions, &mut drawings, &mut entry)?;
    }
    let symbols: Vec<String> =
        stated(json, "solution").unwrap_or_default().chars().map(String::from).collect();
    let inside = cells().zip(&symbols).filter(|((spot, _), _)| window.cell(*spot).is_some());
    let digits: Vec<_> =
        inside.map(|(_, symbol)| window.digit(symbol)).filter(Option::is_some).collect();
    if symbols.len() == cells().count() && digits.len() == window.shape.cell_count() {
        entry.stated_solution = Some(Grid::from_digits(entry.puzzle.shape(), digits.into_iter()));
    }
    drawings.extend(add_cages(json, &window, &mut entry)?);
    let is_negative =
        |rule: &Rule| matches!(rule, Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv);
    let (negative, others): (Vec<_>, Vec<_>) = SWITCHES
        .into_iter()
        .filter(|(name, _)| is_on(name))
        .partition(|(_, rule)| is_negative(rule));
    for (name, rule) in others {
        entry.puzzle.add_rule(rule).map_err(|error| format!("`{name}`: {error}"))?;
    }
    entry.credit(stated(json, "author").as_deref(), None);
    let prose = stated(json, "rules");
    infer::read(&mut entry, prose.as_deref(), drawings);
    entry.entitle(stated(json, "title"));
    // A picture has its rules nowhere else, so even the ordinary ones must be confirmed.
    if prose.is_some() && entry.unread.is_empty() && entry.inferred.is_empty() {
        entry.inferred.push("# no other rule".to_owned());
    }
    for (name, rule) in negative {
        // Without the marks that lift it, the rule would be false.
        match entry.ignored.drawings {
            true => entry.leave_unread(
                Unread::Words,
                &format!("`{name}`, since the drawings may be marks that lift it"),
            ),
            false => entry.puzzle.add_rule(rule).map_err(|error| format!("`{name}`: {error}"))?,
        }
    }
    Ok(entry)
}

fn is_line(cage: &Value, window: &Window) -> bool {
    let cells = spots(&cage["cells"]).and_then(|spots| window.cells(&spots)).unwrap_or_default();
    cage["type"] == "rowcol"
        && cage["unique"] == true
        && cells.len() == window.shape.side()
        && [Cell::row, Cell::column].iter().any(|of| cells.iter().copied().map(of).all_equal())
}

/// With `norowcol`, editors state each row and column as a hidden cage.
fn has_lines_as_cages(json: &Value, window: &Window) -> bool {
    let lines = list(&json["cages"]).iter().filter(|cage| is_line(cage, window));
    let cells = lines
        .map(|cage| spots(&cage["cells"]).unwrap_or_default().into_iter().sorted().collect_vec());
    cells.unique().count() == window.shape.rows() + window.shape.columns()
}

/// A cage states no more than `unique` and `sum`. Those whose label may say more are returned as drawings.
fn add_cages(json: &Value, window: &Window, entry: &mut Entry) -> Read<Vec<Drawing>> {
    let (mut drawings, has_lines) = (Vec::new(), entry.puzzle.missing_houses().is_empty());
    let has_cells = |cage: &&Value| list(&cage["cells"]).iter().any(Value::is_array);
    for cage in list(&json["cages"])
        .iter()
        .filter(has_cells)
        .filter(|it| !has_lines || !is_line(it, window))
    {
        let (label, sum) =
            (text(&cage["value"]), text(&cage["sum"]).and_then(|sum| sum.parse::<u32>().ok()));
        let (is_distinct, is_hidden) = (cage["unique"] == true, cage["hidden"] == true);
        let is_region = cage["type"] == "disjoint"
            || cage["style"] == "extraregion"
            || is_hidden && sum.is_none();
        let is_fog = label
            .as_ref()
            .is_some_and(|label| ["FOW", "FOGLIGHT"].contains(&&*label.to_uppercase()));
        let cells = window.cells(&spots(&cage["cells"])?);
        let rule = match (is_distinct, sum) {
            // The total of an extra region is the importer's, and no rule of the setter's.
            (true, _) if is_region => Rule::ExtraRegion(cells?),
            (true, _) if sum.is_some() || label.is_none() => {
                Rule::Cage { cells: cells?, total: sum }
            }
            (false, Some(total)) => Rule::Sum {
                terms: cells?.into_iter().map(|cell| (1, cell)).collect(),
                total: total.try_into().unwrap_or(i32::MAX),
            },
            (false, None) if is_hidden || is_fog => continue,
            _ => {
                let places = spots(&cage["cells"])?.into_iter().map(|spot| window.middle(spot));
                drawings.push(cells.map_or(
                    Drawing::Other("a cage outside the grid", places.collect()),
                    |cells| Drawing::Cage { cells, label, is_distinct },
                ));
                continue;
            }
        };
        if let Some(label) = label.filter(|label| !is_region && label.parse().ok() != sum) {
            drawings.push(Drawing::Cage {
                cells: rule.cells(),
                label: Some(label),
                is_distinct: false,
            });
        }
        entry.puzzle.add_rule(rule).map_err(|error| format!("a cage does not fit: {error}"))?;
    }
    Ok(drawings)
}
