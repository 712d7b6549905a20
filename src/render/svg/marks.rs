//! Draws a variant's rules, much as puzzle setters do. Where they would use a colour alone, there
//! is also a letter, which the rules below the picture name.

use std::collections::HashMap;

use super::canvas::{CELL, Canvas, Point, rectangle, text};
use super::room::Room;
use crate::puzzle::{Area, Cell, Definitions, Indexer, Puzzle, Rule, is_plain_sum, region_label};

pub(super) const GREY: &str = "#c8c8c8";

/// The layers of the picture, from the bottom. The grid's own lines lie beneath `signs`.
pub(super) struct Marks<'a> {
    pub puzzle: &'a Puzzle,
    pub definitions: Definitions<'a>,
    pub room: Room,
    pub shading: Canvas,
    pub lines: Canvas,
    pub shapes: Canvas,
    pub signs: Canvas,
    /// How far marks reach beyond the grid.
    pub margin: f64,
    /// What each lettered kind of line means, in the order of the letters.
    kinds: Vec<String>,
    groups: usize,
    /// How many outlined areas each cell is in.
    crowding: HashMap<Cell, usize>,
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

impl<'a> Marks<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut crowding = HashMap::new();
        let areas = puzzle.marks().filter(|rule| {
            matches!(rule, Rule::Cage { .. } | Rule::LookAndSay(..)) || look(rule).is_some()
        });
        areas.flat_map(Rule::cells).for_each(|cell| *crowding.entry(cell).or_default() += 1);
        let [shading, lines, shapes, signs] = Default::default();
        let (definitions, room) = (Definitions::new(puzzle), Room::default());
        Self {
            puzzle,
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
            let kind = self.kinds.iter().position(|kind| *kind == self.puzzle.meaning(rule));
            kind.map(|kind| region_label(kind).to_uppercase())
                .or_else(|| look(rule).map(str::to_owned))
        })
    }

    /// The number and the letter that all rules with this one's meaning share.
    pub fn kind_of(&mut self, rule: &Rule) -> (usize, String) {
        let meaning = self.puzzle.meaning(rule);
        let kind = self.kinds.iter().position(|kind| *kind == meaning).unwrap_or(self.kinds.len());
        self.kinds.extend((kind == self.kinds.len()).then_some(meaning));
        (kind, region_label(kind).to_uppercase())
    }

    /// A letter that no other rule has.
    pub fn new_group(&mut self) -> String {
        self.groups += 1;
        region_label(self.groups - 1)
    }

    /// Small text in the first free corner of these cells.
    pub fn label(&mut self, cells: &[Cell], label: &str) {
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
        rectangle(&mut self.signs, at, size, r#"fill="white""#);
        text(&mut self.signs, at, 11.0, "", label);
    }
}
