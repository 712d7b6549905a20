//! A picture as it grows: its layers, its labels, and what tells each kind of line from the others.

use std::collections::HashMap;

use super::element::{BLACK, CELL, Element, Layer, Paint, Point, WHITE};
use super::room::Room;
use crate::puzzle::{
    Area, Cell, Definitions, Indexer, Line, Puzzle, Rule, colour_named, is_plain_sum, region_label,
};

pub(super) const GREY: Paint = Paint::of(0xc8c8c8);

/// For lines whose usual colour is taken, or that have none.
const SPARE_COLOURS: [&str; 8] =
    ["orange", "red", "brown", "dark-blue", "dark-green", "yellow", "purple", "dark-grey"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    /// It may be printed in black and white, so each kind of line also has a letter and its own dashes.
    Paper,
    Screen,
}

/// Its layers are listed from the bottom. The grid's own lines lie beneath `signs`.
pub(crate) struct Picture<'a> {
    pub shading: Layer,
    pub lines: Layer,
    pub shapes: Layer,
    pub signs: Layer,
    /// How far marks reach beyond the grid.
    pub margin: f64,
    pub(super) puzzle: &'a Puzzle,
    pub(super) medium: Medium,
    pub(super) definitions: Definitions<'a>,
    pub(super) room: Room,
    /// What each kind of line means.
    kinds: Vec<(String, LineLook)>,
    groups: usize,
    /// How many outlined areas each cell is in.
    crowding: HashMap<Cell, usize>,
}

#[derive(Clone)]
pub(super) struct LineLook {
    /// Its place among the kinds.
    pub number: usize,
    colour: &'static str,
    pub letter: Option<String>,
}

impl LineLook {
    pub fn paint(&self) -> Paint {
        Paint::of(colour_named(self.colour).unwrap_or_default())
    }
}

fn usual_colour(rule: &Rule) -> Option<&'static str> {
    let Rule::Line(line, _) = rule else {
        return matches!(rule, Rule::Cycle(groups, _) if groups.len() == 2).then_some("red");
    };
    Some(match line {
        Line::Renban => "pink",
        Line::Whisper(4) => "orange",
        Line::Whisper(_) => "green",
        Line::RegionSum => "blue",
        Line::Entropic => "peach",
        Line::Modular | Line::Modulo(_) => "teal",
        Line::Zipper => "lavender",
        Line::Nabner => "gold",
        Line::SlowThermometer => "tan",
        Line::DoubleArrow => "red",
        Line::Lockout(_) => "dark-blue",
        Line::Palindrome | Line::Between => "grey",
        _ => return None,
    })
}

/// How an area is labelled, where its sentence does not say.
pub(super) fn look(rule: &Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::ExtraRegion(_) => "shaded; parts with one letter belong together",
        Rule::Clone(_) | Rule::SameValues(_) | Rule::EqualSums(_) => "areas with one letter",
        Rule::Sum { terms, .. } if is_plain_sum(terms) => "Σ",
        Rule::Area(Area::Rellik(_), _) => "≠",
        Rule::Area(Area::Equality, _) => "=",
        Rule::Area(Area::CountingCircles, _) => "circles with one letter",
        Rule::Contains(..) => "digits in brackets",
        Rule::Indexer(Indexer::Row, _) => "row",
        Rule::Indexer(Indexer::Column, _) => "col",
        Rule::Indexer(Indexer::Box, _) => "box",
        _ => return None,
    })
}

impl<'a> Picture<'a> {
    pub(super) fn empty(puzzle: &'a Puzzle, medium: Medium) -> Self {
        let mut crowding = HashMap::new();
        let areas = puzzle.marks().filter(|rule| {
            matches!(rule, Rule::Cage { .. } | Rule::LookAndSay(..)) || look(rule).is_some()
        });
        areas.flat_map(Rule::cells).for_each(|cell| *crowding.entry(cell).or_default() += 1);
        let [shading, lines, shapes, signs] = Default::default();
        let (definitions, room) = (Definitions::new(puzzle), Room::default());
        Self {
            puzzle,
            medium,
            definitions,
            room,
            shading,
            lines,
            shapes,
            signs,
            margin: 0.0,
            kinds: Vec::new(),
            groups: 0,
            crowding,
        }
    }

    /// The rules in words, with what tells each one's marks from the others.
    pub fn legend(&self) -> Vec<String> {
        self.puzzle.rules_in_words(|rule| {
            let meaning = self.puzzle.meaning(rule);
            let line = self.kinds.iter().find(|kind| kind.0 == meaning).map(|(_, look)| {
                let colour = look.colour.replace('-', " ");
                look.letter.as_ref().map_or(colour.clone(), |letter| format!("{letter}, {colour}"))
            });
            line.or_else(|| look(rule).map(str::to_owned))
        })
    }

    /// How all lines with this one's meaning look.
    pub(super) fn look_of(&mut self, rule: &Rule) -> LineLook {
        let meaning = self.puzzle.meaning(rule);
        if let Some((_, look)) = self.kinds.iter().find(|kind| kind.0 == meaning) {
            return look.clone();
        }
        let is_free = |name: &&str| {
            self.kinds.iter().all(|(_, look)| look.colour != *name)
                && self
                    .puzzle
                    .cosmetics()
                    .all(|it| it.colour != colour_named(name) || it.places.len() < 2)
        };
        let is_spare = |name: &&str| self.puzzle.marks().all(|it| usual_colour(it) != Some(name));
        let spare = SPARE_COLOURS.into_iter().filter(is_spare);
        let (number, colour) =
            (self.kinds.len(), usual_colour(rule).into_iter().chain(spare).find(is_free));
        let has_letter = self.medium == Medium::Paper || colour.is_none();
        let letter = has_letter.then(|| region_label(number).to_uppercase());
        let look = LineLook { number, colour: colour.unwrap_or("grey"), letter };
        self.kinds.push((meaning, look.clone()));
        look
    }

    /// Makes the margin wide enough for a mark at this point.
    pub(super) fn reach(&mut self, (x, y): Point) {
        let shape = self.puzzle.shape();
        let beyond = |at: f64, cells: usize| (-at).max(at - cells as f64 * CELL) + CELL / 2.0;
        self.margin = self.margin.max(beyond(x, shape.columns())).max(beyond(y, shape.rows()));
    }

    /// A letter that no other rule has.
    pub(super) fn new_group(&mut self) -> String {
        self.groups += 1;
        region_label(self.groups - 1)
    }

    /// Small text in the first free corner of these cells.
    pub fn label(&mut self, cells: &[Cell], label: &str) {
        let parts = self.label_parts(cells, label);
        self.signs.extend(parts);
    }

    pub(super) fn label_parts(&mut self, cells: &[Cell], label: &str) -> [Element; 2] {
        let size = (6.2 * label.chars().count() as f64 + 1.5, 11.0);
        let corner = |cell: Cell, (down, right): (f64, f64)| -> Point {
            let offset =
                |far: f64, extent: f64| 2.5 + extent / 2.0 + far * (CELL - 5.0 - extent).max(0.0);
            (
                cell.column() as f64 * CELL + offset(right, size.0),
                cell.row() as f64 * CELL + offset(down, size.1),
            )
        };
        let corners = [
            (0.0, 0.0),
            (0.0, 1.0),
            (1.0, 0.0),
            (1.0, 1.0),
            (0.0, 0.5),
            (1.0, 0.5),
            (0.5, 0.0),
            (0.5, 1.0),
        ];
        let mut cells = cells.to_vec();
        // In a cell that two areas share, it could be for either.
        cells.sort_unstable_by_key(|cell| (self.crowding.get(cell).copied(), *cell));
        let at = self
            .room
            .place(cells.iter().flat_map(|&cell| corners.map(|place| corner(cell, place))), size);
        [Element::rectangle(at, size, Some(WHITE), None), Element::text(at, 11.0, BLACK, label)]
    }
}
