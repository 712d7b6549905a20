//! The maps after `regions` and `cages`: a label for each cell, and then the cages' totals.

use std::collections::HashMap;

use super::rule::Read;
use crate::formats::ReadOptions;
use crate::formats::error::Place;
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::{regions, row, shaped};
use crate::puzzle::{Cell, Puzzle, Rule, Shape, parse_cell_name, quote};

#[derive(Clone, Debug)]
pub(crate) struct Map {
    is_of_cages: bool,
    has_keyword: bool,
    head: Place,
    /// How many rows there should be, once that is known.
    height: Option<usize>,
    rows: Vec<OwnedField>,
    totals: Vec<OwnedField>,
}

fn labels(row: Field<'_>) -> Vec<Field<'_>> {
    let words = row::fields(row);
    // A row of a grid has at least four labels, so fewer words are its boxes or all of it.
    let is_packed =
        words.len() < Shape::MIN_SIDE || words.iter().all(|word| word.width() == words.len());
    row::cells(words.clone(), is_packed)
}

/// The entries of a line such as `a=3, b = 9`.
fn entries(line: Field<'_>) -> Option<Vec<[Field<'_>; 2]>> {
    let words: Vec<_> = line
        .split(|c| c.is_whitespace() || ",;=:".contains(c))
        .filter(|word| !word.text.is_empty())
        .collect();
    let signs = line.text.matches(['=', ':']).count();
    (signs > 0 && words.len() == 2 * signs)
        .then(|| words.chunks(2).map(|pair| [pair[0], pair[1]]).collect())
}

impl Map {
    /// The map that this line is the head of.
    pub fn after(line: Field<'_>, shape: Option<Shape>) -> Option<Self> {
        let name = line.text.trim().trim_end_matches(':');
        let is_of_cages = name.eq_ignore_ascii_case("cages");
        (is_of_cages || name.eq_ignore_ascii_case("regions")).then(|| Self {
            is_of_cages,
            has_keyword: true,
            head: line.trim().place,
            height: shape.map(Shape::rows),
            rows: Vec::new(),
            totals: Vec::new(),
        })
    }

    /// The map of regions that these rows are, or this one line, if their labels lie as a map's do.
    pub fn without_keyword(rows: &[Field<'_>]) -> Option<Self> {
        let mut labels = Vec::new();
        for &row in rows {
            labels.extend(row::cells_of_line(row));
            // Most grids are told by their first row.
            if labels.iter().any(|label| label.is_blank()) {
                return None;
            }
        }
        regions::is_map(&labels).then(|| Self {
            is_of_cages: false,
            has_keyword: false,
            head: rows[0].place,
            height: Some(rows.len()),
            rows: rows.iter().map(|&row| row.into()).collect(),
            totals: Vec::new(),
        })
    }

    /// The same for a line that could be a puzzle with clashes, unless it is a valid map.
    pub fn on_line(line: Field<'_>, options: &ReadOptions) -> Option<Self> {
        let map = Self::without_keyword(&[line]).filter(|_| !options.is_answer)?;
        let shape = Shape::with_side(map.side()?).ok()?;
        let is_joined = |cells: &[Cell]| {
            let mut reached = vec![cells[0]];
            while let Some(&cell) = cells.iter().find(|&cell| {
                !reached.contains(cell)
                    && shape.neighbours(*cell).any(|other| reached.contains(&other))
            }) {
                reached.push(cell);
            }
            reached.len() == shape.side() && cells.len() == shape.side()
        };
        let is_valid = map.areas(shape).ok()?.iter().all(|(_, cells)| is_joined(cells));
        is_valid.then_some(map)
    }

    pub fn has_keyword(&self) -> bool {
        self.has_keyword
    }

    /// Takes the next line, if it belongs to the map.
    pub fn take(&mut self, line: Field<'_>) -> bool {
        let names_cell = line.text.split([' ', ',']).any(|word| parse_cell_name(word).is_some());
        if names_cell {
            return false;
        } else if self.is_of_cages && !self.rows.is_empty() && line.text.contains('=')
            || self.is_full() && self.is_of_cages && entries(line).is_some()
        {
            self.totals.push(line.into());
            return true;
        }
        let is_label = |word: &Field<'_>| word.width() <= 3;
        let words = row::fields(line);
        let is_row = words.len() == 1
            && words[0].text.chars().all(|c| c.is_alphanumeric() || c == '.')
            || words.iter().all(is_label);
        if self.is_full() || !self.totals.is_empty() || !is_row {
            return false;
        }
        let count = labels(line).len();
        if self.rows.is_empty() && count > row::LONGEST_PACKED_ROW && words.len() == 1 {
            self.height = Some(1);
        }
        self.height.get_or_insert(count);
        self.rows.push(line.into());
        true
    }

    /// Whether a line of dashes or dots is a row with no labels, and not a border.
    pub fn is_row_of_blanks(&self, line: Field<'_>) -> bool {
        !self.is_full()
            && !line.text.contains("--")
            && !line.text.contains('+')
            && row::fields(line).iter().all(|field| field.is_blank())
    }

    pub fn is_of_cages(&self) -> bool {
        self.is_of_cages
    }

    pub fn is_full(&self) -> bool {
        self.height == Some(self.rows.len())
    }

    /// Whether more of it must follow, even after an empty line.
    pub fn is_unfinished(&self) -> bool {
        self.totals.is_empty() && (self.is_of_cages || !self.is_full())
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The side of a square map.
    pub fn side(&self) -> Option<usize> {
        let width = row::cells_of_line(self.rows[0].field()).len();
        match self.height? {
            1 => Some(width.isqrt()).filter(|side| side * side == width),
            height => Some(height).filter(|_| labels(self.rows[0].field()).len() == height),
        }
    }

    /// Each label where it first stands, with its cells. A blank is in no area.
    fn areas(&self, shape: Shape) -> Read<Vec<(Field<'_>, Vec<Cell>)>> {
        let rows: Vec<Field<'_>> = self.rows.iter().map(OwnedField::field).collect();
        let (mut areas, mut places) = (Vec::<(Field<'_>, Vec<Cell>)>::new(), HashMap::new());
        let on_one_line = rows
            .first()
            .filter(|_| rows.len() == 1)
            .and_then(|&line| shaped::whole_on_line(line, shape));
        let labels = on_one_line.map_or_else(|| shaped::cells_of_rows(&rows, shape, "map"), Ok)?;
        for (cell, label) in shape.cells().zip(labels).filter(|(_, label)| !label.is_blank()) {
            let place = *places.entry(label.text).or_insert(areas.len());
            areas.extend((place == areas.len()).then(|| (label, Vec::new())));
            areas[place].1.push(cell);
        }
        Ok(areas)
    }

    pub fn apply(&self, puzzle: &mut Puzzle) -> Read<()> {
        let areas = self.areas(puzzle.shape())?;
        if self.is_of_cages {
            return self.add_cages(areas, puzzle);
        } else if puzzle.has_irregular_regions() {
            return Err(self.head.error("this map of regions is the second for its puzzle"));
        }
        let regions = areas.into_iter().map(|(_, cells)| cells).collect();
        puzzle
            .set_regions(regions)
            .map_err(|error| self.head.error(format!("this map of regions does not fit: {error}")))
    }

    fn add_cages(&self, areas: Vec<(Field<'_>, Vec<Cell>)>, puzzle: &mut Puzzle) -> Read<()> {
        let mut totals = HashMap::new();
        for line in self.totals.iter().map(OwnedField::field) {
            let unread = || {
                line.place
                    .error(format!("{} is no list of totals: expected `a=3 b=9`", quote(line.text)))
            };
            for [label, total] in entries(line).ok_or_else(unread)? {
                let fault = |what: &str| {
                    Err(label.place.error(format!("the cage {} {what}", quote(label.text))))
                };
                if areas.iter().all(|(own, _)| own.text != label.text) {
                    return fault("is not on the map");
                } else if total.text != "?" && total.text.parse::<u32>().is_err() {
                    return fault(&format!(
                        "has the total {}: expected a number, or `?` for none",
                        quote(total.text)
                    ));
                } else if totals.insert(label.text, total).is_some() {
                    return fault("has a total already");
                }
            }
        }
        for (label, cells) in areas {
            let name = label.text;
            let missing = || {
                label.place.error(format!("the cage {} has no total: expected `{name}=10` below the map, or `{name}=?` for none", quote(name)))
            };
            let total = totals.get(name).ok_or_else(missing)?;
            let misfit = |error| {
                total.place.error(format!("the cage {} does not fit: {error}", quote(name)))
            };
            puzzle
                .add_rule(Rule::Cage { cells, total: total.text.parse().ok() })
                .map_err(misfit)?;
        }
        Ok(())
    }
}
