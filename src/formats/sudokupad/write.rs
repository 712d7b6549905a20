//! Writes a puzzle as SudokuPad's `scl`: a picture with prose, and what SudokuPad needs to check digits.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::source;
use crate::formats::picture::{
    BLACK, CELL, Element, Medium, Paint, Pen, Picture, Point, WHITE, centre, with_drawings,
};
use crate::formats::{Credits, Unconfirmed};
use crate::puzzle::{Alphabet, Cell, CosmeticKind, Grid, HouseKind, Puzzle, Rule};

/// SudokuPad measures widths and letters in units of which a cell has 64.
const PIXELS: f64 = 64.0 / CELL;

const CANDIDATES: &str = "A cell with small digits printed in it holds one of those.";

pub(crate) struct Publication<'a> {
    pub puzzle: &'a Puzzle,
    pub title: Option<&'a str>,
    pub credits: Option<&'a Credits>,
    pub unconfirmed: Unconfirmed<'a>,
    /// What SudokuPad checks a player's digits against.
    pub solution: Option<&'a Grid>,
}

impl Publication<'_> {
    pub fn json(&self) -> Value {
        let whole = with_drawings(self.puzzle, self.credits);
        let puzzle = &with_one_key_for_each_digit(&whole);
        let (shape, picture) = (puzzle.shape(), Picture::of(puzzle, Medium::Screen));
        let cell = |cell: Option<Cell>| match cell.and_then(|cell| puzzle.givens().get(cell)) {
            Some(digit) => json!({ "value": puzzle.alphabet().spell(digit) }),
            None => json!({}),
        };
        let regions = if puzzle.has_regions() { puzzle.regions() } else { Vec::new() };
        let mut object = Lists(Map::from_iter([
            ("metadata".to_owned(), self.metadata(puzzle, &picture)),
            (
                "cells".to_owned(),
                shape.places().map(|row| Value::from_iter(row.map(cell))).collect(),
            ),
            ("regions".to_owned(), regions.iter().map(|region| spots(region)).collect()),
        ]));
        let under = [&picture.shading, &picture.lines, &picture.shapes].into_iter().flatten();
        under.for_each(|element| object.draw(element, false));
        grid(puzzle).iter().chain(&picture.signs).for_each(|element| object.draw(element, true));
        for (cells, kind) in checked_groups(puzzle) {
            let cage =
                json!({ "cells": spots(&cells), "unique": true, "hidden": true, "type": kind });
            object.push("cages", cage);
        }
        let description = self.credits.and_then(|credits| credits.description.as_deref());
        source::attach(object.0.into(), &whole, description, self.unconfirmed)
    }

    fn metadata(&self, puzzle: &Puzzle, picture: &Picture<'_>) -> Value {
        let Credits { author, description, .. } = self.credits.cloned().unwrap_or_default();
        let mut rules = description.unwrap_or_else(|| {
            let mut sentences = picture.legend();
            if puzzle.has_normal_houses() {
                sentences[0] = "Normal sudoku rules apply.".to_owned();
            }
            sentences.join("\n")
        });
        if puzzle.has_pencil_marks() && !rules.contains(CANDIDATES) {
            rules = format!("{rules}\n{CANDIDATES}");
        }
        if puzzle.alphabet() != self.puzzle.alphabet() {
            rules += "\nThe letters stand for numbers: A is 10, B is 11, and so on.";
        }
        // Unless it is told, SudokuPad guesses these from the prose.
        let has = |own: Rule| puzzle.marks().any(|rule| *rule == own);
        let mut metadata = json!({ "rules": rules, "antiknight": has(Rule::AntiKnight), "antiking": has(Rule::AntiKing) });
        let solution = self.solution.filter(|_| puzzle.alphabet().is_packed(puzzle.shape().side()));
        let solution = solution.map(|grid| {
            let symbol = |cell: Option<Cell>| Some(puzzle.alphabet().spell(grid.get(cell?)?));
            puzzle
                .shape()
                .places()
                .flatten()
                .map(|cell| symbol(cell).unwrap_or(".".into()))
                .join("")
        });
        let background = puzzle.cosmetics().find(|it| it.kind == CosmeticKind::Background);
        for (key, text) in [
            ("title", self.title.map(str::to_owned)),
            ("author", author),
            // SudokuPad keeps letters in lower case.
            ("solution", solution.map(|text| text.to_lowercase())),
            ("bgimage", background.map(|it| it.text.clone())),
        ] {
            text.into_iter().for_each(|text| metadata[key] = text.into());
        }
        if !has_plain_lines(puzzle) {
            metadata["norowcol"] = true.into();
        }
        metadata
    }
}

/// A player cannot type 10 into a cell, so digits from there on are letters.
fn with_one_key_for_each_digit(puzzle: &Puzzle) -> Puzzle {
    let shape = puzzle.shape();
    let letters = Alphabet::run(if shape.lowest() == 0 { '0' } else { '1' }, shape.side(), false);
    match letters.filter(|_| !puzzle.alphabet().is_packed(shape.side())) {
        Some(letters) => puzzle.clone().with_alphabet(letters),
        None => puzzle.clone(),
    }
}

fn has_plain_lines(puzzle: &Puzzle) -> bool {
    puzzle.shape().is_one_grid()
        && puzzle.missing_houses().iter().all(|&kind| kind == HouseKind::Box)
}

/// The cells in which SudokuPad is to point out a repeated digit, besides those that it sees by itself.
fn checked_groups(puzzle: &Puzzle) -> Vec<(Vec<Cell>, &'static str)> {
    let is_line = |kind| matches!(kind, HouseKind::Row | HouseKind::Column);
    let lines =
        puzzle.houses().into_iter().filter(|it| is_line(it.kind) && !has_plain_lines(puzzle));
    let extra = puzzle.marks().filter(|rule| matches!(rule, Rule::ExtraRegion(_)));
    lines
        .map(|line| (line.cells, "rowcol"))
        .chain(extra.map(|rule| (rule.cells(), "disjoint")))
        .collect()
}

/// What SudokuPad does not draw by itself: the gaps between overlapping grids, the outline of a grid with
/// no regions, and given candidates. Its own pencil marks could be erased.
fn grid(puzzle: &Puzzle) -> Vec<Element> {
    let (shape, mut elements) = (puzzle.shape(), Vec::new());
    for (row, column) in (0..shape.rows()).cartesian_product(0..shape.columns()) {
        let is_gap = |down: usize, right: usize| shape.cell(down, right).is_none();
        if is_gap(row, column) {
            // It covers the lines between gaps, but not the borders of the grids.
            let edge = |is_gap: bool| if is_gap { CELL / 2.0 + 1.0 } else { CELL / 2.0 - 1.5 };
            let [up, down] = [row.wrapping_sub(1), row + 1].map(|row| edge(is_gap(row, column)));
            let [left, right] =
                [column.wrapping_sub(1), column + 1].map(|it| edge(is_gap(row, it)));
            let (x, y) = centre(Cell::new(row, column));
            let middle = (x + (right - left) / 2.0, y + (down - up) / 2.0);
            elements.push(Element::rectangle(middle, (left + right, up + down), Some(WHITE), None));
        }
    }
    let (height, width) = shape.grid_size();
    for corner in shape.corners().iter().filter(|_| !puzzle.has_regions()) {
        let corners = [(0, 0), (0, width), (height, width), (height, 0), (0, 0)];
        let point = |(down, right)| {
            ((corner.column() + right) as f64 * CELL, (corner.row() + down) as f64 * CELL)
        };
        elements.push(Element::stroke(&corners.map(point), BLACK.pen(2.5)));
    }
    elements.extend(puzzle.marked_cells().map(|(cell, digits)| {
        let gap = if puzzle.alphabet().is_packed(shape.side()) { "" } else { "," };
        let text = digits.into_iter().map(|digit| puzzle.alphabet().spell(digit)).join(gap);
        let (x, y) = centre(cell);
        Element::text(
            (x, y + 17.0),
            (75.0 / text.len().max(1) as f64).min(11.0),
            Paint::of(0x555555),
            &text,
        )
    }));
    elements
}

fn spots(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row(), cell.column()])).collect()
}

/// Short, and the same after a JavaScript program has read and written it.
fn number(value: f64) -> Value {
    let rounded = (value * 100.0).round() / 100.0;
    if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() }
}

fn place((x, y): Point) -> Value {
    json!([number(y / CELL), number(x / CELL)])
}

/// SudokuPad halves the opacity of a colour that states none, and swaps black and white in its dark theme.
fn colour(paint: Paint) -> Value {
    match paint {
        BLACK | WHITE => format!("#{:06X}", paint.rgb).into(),
        Paint { rgb, opacity } => {
            format!("#{rgb:06x}{:02x}", (opacity * 255.0).round() as u8).into()
        }
    }
}

/// The object, whose lists grow.
struct Lists(Map<String, Value>);

impl Lists {
    fn push(&mut self, key: &str, item: Value) {
        if let Value::Array(list) = self.0.entry(key).or_insert_with(|| json!([])) {
            list.push(item);
        }
    }

    fn draw(&mut self, element: &Element, is_on_top: bool) {
        let line = |path: &[Point], pen: Pen| {
            let points = Value::from_iter(path.iter().copied().map(place));
            let mut line = json!({ "wayPoints": points, "color": colour(pen.paint), "thickness": number(pen.width * PIXELS) });
            if !pen.dashes.is_empty() {
                line["stroke-dasharray"] =
                    pen.dashes.iter().map(|&it| number(it * PIXELS)).join(" ").into();
            }
            if is_on_top {
                line["target"] = "overlay".into();
            }
            line
        };
        match *element {
            Element::Strokes { ref paths, pen } => {
                paths.iter().for_each(|path| self.push("lines", line(path, pen)))
            }
            Element::Arrow { ref path, pen, head } => {
                let mut arrow = line(path, pen);
                arrow["headLength"] = number(head / CELL);
                self.push("arrows", arrow);
            }
            Element::Shape { centre, size, is_round, fill, border } => {
                // SudokuPad draws a border inside the shape.
                let [width, height] = [size.0, size.1]
                    .map(|it| number((it + border.map_or(0.0, |pen| pen.width)) / CELL));
                let mut shape = json!({ "center": place(centre), "width": width, "height": height, "rounded": is_round });
                shape["backgroundColor"] = colour(fill.unwrap_or(WHITE.faded(0.0)));
                if let Some(pen) = border {
                    shape["borderColor"] = colour(pen.paint);
                    shape["thickness"] = number(pen.width * PIXELS);
                }
                self.push(if is_on_top { "overlays" } else { "underlays" }, shape);
            }
            Element::Text { centre, size, paint, ref text } => {
                // SudokuPad adds 4 to the size, and lowers the text by 6% of the height.
                let [height, size] = [size / CELL, size * PIXELS - 4.0].map(number);
                let item = json!({
                    "center": place(centre), "width": 0, "height": height,
                    "text": text, "fontSize": size, "color": colour(paint), "stroke": "none",
                });
                self.push("overlays", item);
            }
            Element::Cage { ref cells, ref clue, is_distinct, .. } => {
                let mut cage = json!({ "cells": spots(cells), "unique": is_distinct });
                if !clue.is_empty() {
                    cage["value"] = clue.as_str().into();
                }
                self.push("cages", cage);
            }
        }
    }
}
