//! From results to text, JSON and SVG.

mod drawn;
mod explanation;
mod json;
mod marks;
mod plain;
mod svg;

use std::io::Write;
use std::path::Path;

pub(crate) use json::JsonLine;

use crate::puzzle::{Cell, Grid, Puzzle, list_cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// With box borders; givens stand out
    Grid,
    /// One line a puzzle
    Line,
    /// A row of the grid on each line
    Csv,
    /// JSON Lines: one object a puzzle
    Json,
    /// A printable picture
    Svg,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Grid | Self::Line => "txt",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Svg => "svg",
        }
    }

    /// The format that a file's name asks for.
    pub fn for_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase().replace("jsonl", "json");
        [Self::Csv, Self::Json, Self::Svg]
            .into_iter()
            .find(|format| format.extension() == extension)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub format: Format,
    pub color: bool,
    pub on_terminal: bool,
}

/// What to draw.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    pub puzzle: &'a Puzzle,
    /// `None` draws the puzzle itself, in a form that reads back.
    pub solution: Option<&'a Grid>,
    /// Cells to point at.
    pub marked: &'a [Cell],
    /// List each cell's candidates, even where they are all the digits.
    pub every_candidate: bool,
}

impl<'a> Figure<'a> {
    pub fn puzzle(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, solution: None, marked: &[], every_candidate: false }
    }

    pub fn solution(puzzle: &'a Puzzle, solution: &'a Grid) -> Self {
        Self { solution: Some(solution), ..Self::puzzle(puzzle) }
    }

    fn grid(&self) -> &'a Grid {
        self.solution.unwrap_or(self.puzzle.givens())
    }

    fn shows_candidates(&self) -> bool {
        self.solution.is_none() && (self.every_candidate || self.puzzle.has_pencil_marks())
    }

    /// A cell's text: its digit, its candidates, or `blank`.
    fn spell(&self, cell: Cell, blank: &str) -> String {
        let (alphabet, side) = (self.puzzle.alphabet(), self.puzzle.shape().side());
        if !self.shows_candidates() {
            return self.grid().get(cell).map_or(blank.to_owned(), |digit| alphabet.spell(digit));
        }
        let digits = self.puzzle.candidates(cell);
        let symbols: Vec<String> = digits.into_iter().map(|digit| alphabet.spell(digit)).collect();
        match symbols.len() {
            0 => "/".to_owned(),
            _ if side <= 9 && alphabet.symbols().is_none() => symbols.concat(),
            count if count == side && !self.every_candidate => blank.to_owned(),
            _ => symbols.join("/"),
        }
    }
}

/// The output for one puzzle.
pub(crate) struct Page<'a> {
    pub out: &'a mut Vec<u8>,
    pub style: Style,
    /// The puzzle's place in the input, from 1.
    pub index: u64,
    pub label: Option<&'a str>,
}

impl Page<'_> {
    pub fn is_json(&self) -> bool {
        self.style.format == Format::Json
    }

    /// Starts a JSON object with the fields that every command has.
    pub fn json(&mut self) -> JsonLine<'_> {
        JsonLine::new(self.out).number("index", self.index).value("label", self.label)
    }

    pub fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.out, "{text}").expect("writing to memory cannot fail");
    }

    /// Parts this puzzle from the one before, and names it, in the formats that take many lines.
    fn heading(&mut self) {
        if matches!(self.style.format, Format::Grid | Format::Csv) {
            if self.index > 1 {
                self.line("");
            }
            if let Some(label) = self.label {
                plain::comment(self, label);
            }
        }
    }

    /// A word such as `unsolvable` in place of a grid.
    pub fn status(&mut self, word: &str) {
        self.heading();
        match self.style.format {
            Format::Svg => svg::status(self, word),
            _ => self.line(word),
        }
    }

    pub fn figure(&mut self, figure: Figure<'_>) {
        self.heading();
        match self.style.format {
            Format::Grid => drawn::write(self, figure),
            Format::Line => plain::line(self, figure),
            Format::Csv => plain::csv(self, figure),
            Format::Json => json::figure(self, figure),
            Format::Svg => svg::write(self, figure),
        }
    }

    /// One more grid for the same puzzle.
    pub fn another_figure(&mut self, figure: Figure<'_>) {
        let index = if self.is_json() { self.index } else { 2 };
        Page { out: self.out, index, ..*self }.figure(figure);
    }
}

/// Whether a character could command a terminal, break a line or reorder the text around it.
fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with every such character spelled out.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// A line for each irregular region and each rule beyond the houses.
pub(crate) fn describe_rules(puzzle: &Puzzle) -> Vec<String> {
    let regions = puzzle.regions().into_iter().filter(|_| puzzle.has_irregular_regions());
    let regions = regions.map(|region| format!("{region} ({})", list_cells(&region.cells)));
    regions.chain(puzzle.rules().iter().map(ToString::to_string)).collect()
}
