//! One puzzle's output, in the chosen format.

use std::io::Write;

use super::style::{Format, Style};
use super::svg;
use crate::formats::escape::{csv_safe_string, printable};
use crate::formats::json::JsonLine;
use crate::formats::words::RuleWords;
use crate::formats::{Credits, Figure, grid, line, link, settings, text};
use crate::puzzle::Puzzle;

/// The output for one puzzle.
pub(crate) struct Page<'a> {
    pub out: &'a mut Vec<u8>,
    pub style: Style,
    /// The puzzle's place in the input, from 1.
    pub index: u64,
    pub label: Option<&'a str>,
    pub credits: Option<&'a Credits>,
    pub unread: &'a [String],
    pub inferred: &'a [String],
}

impl Page<'_> {
    /// A table's rows are made from the JSON records.
    pub fn is_json(&self) -> bool {
        matches!(self.style.format, Format::Json | Format::Table)
    }

    /// Starts a JSON object with the fields that every command has.
    pub(super) fn json(&mut self) -> JsonLine<'_> {
        let json = JsonLine::new(self.out).number("index", self.index).value("label", self.label);
        json.any("unread", self.unread).any("inferred", self.inferred)
    }

    pub(super) fn puzzle_as_json(&mut self, puzzle: &Puzzle) -> JsonLine<'_> {
        if self.style.format == Format::Table {
            let text = line::text(Figure { unread: self.unread, ..Figure::puzzle(puzzle) });
            self.json().value("puzzle", text)
        } else {
            self.json().puzzle(puzzle)
        }
    }

    pub fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.out, "{text}").expect("writing to memory cannot fail");
    }

    pub(super) fn lines(&mut self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.line(line));
    }

    /// A comment starts with `#`, so a spreadsheet never takes a label for a formula.
    fn comment(&mut self, text: &str) {
        // A label must not pass for the settings comment.
        let text = printable(text).replace("sudoku-sat", "sudoku sat");
        if self.style.format == Format::Csv && text.contains([',', ';', '"']) {
            self.line(format_args!("\"# {}\"", text.replace('"', "\"\"")));
        } else {
            self.line(format_args!("# {text}"));
        }
    }

    /// Parts this puzzle from the one before, and names it, in the formats that take many lines.
    pub(super) fn heading(&mut self) {
        if matches!(self.style.format, Format::Grid | Format::Csv | Format::Text) {
            if self.index > 1 {
                self.line("");
            }
            if let Some(label) = self.label {
                self.comment(label);
            }
        }
    }

    /// A word such as `unsolvable` in place of a grid.
    pub(super) fn status(&mut self, word: &str) {
        self.heading();
        match self.style.format {
            Format::Svg => self.lines(svg::status(self.label, word)),
            Format::Html => self.section(false, "", svg::status(None, word)),
            _ => self.line(word),
        }
    }

    pub fn figure(&mut self, figure: Figure<'_>) {
        let figure = Figure { unread: self.unread, ..figure };
        // Read back, a comment that names a rule would be unread, and a `title` line is not.
        let names_rule = |label: &&str| {
            figure.solution.is_none()
                && RuleWords::find(label).is_some_and(|words| !words.adds_nothing_to(figure.puzzle))
        };
        let title = self
            .label
            .filter(|_| matches!(self.style.format, Format::Grid | Format::Csv))
            .filter(names_rule);
        let label = self.label.filter(|_| title.is_none() && self.style.format != Format::Text);
        Page { out: self.out, label, ..*self }.heading();
        self.lines(title.map(|title| format!("title {}", csv_safe_string(title))));
        match self.style.format {
            Format::Grid => self.drawn(figure),
            Format::Text => self.lines(text::write(figure, self.label, self.credits)),
            Format::Link => {
                let link = link::write(
                    &figure.puzzle.with_givens(figure.grid().clone()),
                    self.label,
                    self.credits,
                    self.unread,
                );
                self.line(link.as_deref().unwrap_or("invalid"));
            }
            Format::Line => {
                line::write(self.out, figure);
                self.out.push(b'\n');
            }
            Format::Csv => {
                self.lines(settings::write(figure));
                self.lines(grid::write::csv(figure));
            }
            Format::Json | Format::Table if figure.solution.is_some() => {
                _ = self.json().grid("solution", figure.solution)
            }
            Format::Json | Format::Table => _ = self.puzzle_as_json(figure.puzzle),
            Format::Svg => self.lines(svg::picture(self.label, self.credits, figure)),
            Format::Html => self.printable(figure, ""),
        }
    }

    /// A puzzle comes with what it takes to read it back: a comment if its rules have names, or
    /// else puzzle text.
    fn drawn(&mut self, figure: Figure<'_>) {
        let (puzzle, drawing) = (figure.puzzle, grid::write::drawn(figure, self.style.color));
        if figure.solution.is_some() {
            self.lines(drawing);
        } else if puzzle.named_rules().is_some() {
            self.lines(settings::write(figure).into_iter().chain(drawing));
            puzzle.describe_rules().iter().for_each(|rule| self.comment(rule));
        } else {
            self.lines(
                [
                    text::frame_lines(puzzle),
                    Vec::from_iter(text::alphabet_line(puzzle)),
                    text::quoted_lines("unread", figure.unread),
                    drawing,
                    text::rule_lines(puzzle),
                ]
                .concat(),
            );
        }
    }

    /// One more grid for the same puzzle.
    pub fn another_figure(&mut self, figure: Figure<'_>) {
        let index = if self.is_json() { self.index } else { 2 };
        Page { out: self.out, index, ..*self }.figure(figure);
    }
}
