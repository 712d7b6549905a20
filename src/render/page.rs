//! One puzzle's output, in the chosen format.

use std::io::Write;

use serde::Serialize;
use serde_json::{Map, Value};

use super::entry_info::EntryInfo;
use super::format::Format;
use super::link::solution_to_publish;
use super::stats::StatsRecord;
use super::table::{Table, fields_of};
use super::{svg, unknowns};
use crate::formats::escape::{printable, write_json};
use crate::formats::sudokupad::Publication;
use crate::formats::{Columns, Figure, Unconfirmed, grid, line, link, settings, text};
use crate::puzzle::{Grid, Puzzle};

/// The output for one puzzle. It is `pub` only because a sealed trait names it.
pub struct Page<'a> {
    pub(crate) out: &'a mut Vec<u8>,
    pub(crate) format: Format,
    /// Whether givens may be bold, and marked cells coloured.
    pub(crate) color: bool,
    /// The puzzle's place in the input, from 1.
    pub(crate) index: u64,
    pub(crate) info: EntryInfo<'a>,
    /// The columns, if the format is a table.
    pub(crate) table: Option<&'a Table>,
}

/// How a record looks in the formats other than JSON. Other crates cannot name it.
pub trait View: Serialize {
    /// The fields that a table shows.
    const COLUMNS: &'static [&'static str];

    /// The values for those columns. They are the JSON fields, but for those that are text here.
    fn cells(&self, _: Unconfirmed<'_>) -> Map<String, Value> {
        fields_of(self)
    }

    /// For people, or as a picture or a link.
    fn write_text(&self, page: &mut Page<'_>);
}

/// A record with the fields that every command has.
#[derive(Serialize)]
struct JsonLine<'a, R> {
    index: u64,
    label: Option<&'a str>,
    #[serde(flatten)]
    unconfirmed: Unconfirmed<'a>,
    #[serde(flatten)]
    record: &'a R,
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<&'a Columns>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<StatsRecord>,
}

impl Page<'_> {
    /// Writes a record in the page's format. A table shows `outcome` if the record has no status.
    pub(crate) fn record(&mut self, record: &impl View, outcome: &str, stats: Option<StatsRecord>) {
        let (index, info) = (self.index, self.info);
        if let Some(table) = self.table {
            let mut cells = record.cells(info.unconfirmed);
            cells.entry("status").or_insert(outcome.into());
            cells.insert("index".to_owned(), index.into());
            table.write_row(self.out, info, cells, stats);
        } else if self.format == Format::Json {
            let EntryInfo { label, unconfirmed, columns: fields, .. } = info;
            write_json(self.out, &JsonLine { index, label, unconfirmed, record, fields, stats });
            self.out.push(b'\n');
        } else {
            record.write_text(self);
        }
    }

    pub(crate) fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.out, "{text}").expect("writing to memory cannot fail");
    }

    pub(super) fn lines(&mut self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.line(line));
    }

    /// A comment starts with `#`, so a spreadsheet never takes a label for a formula.
    fn comment(&mut self, text: &str) {
        // A label must not pass for the settings comment.
        let text = printable(text).replace("sudoku-sat", "sudoku sat");
        if self.format == Format::Csv && text.contains([',', ';', '"']) {
            self.line(format_args!("\"# {}\"", text.replace('"', "\"\"")));
        } else {
            self.line(format_args!("# {text}"));
        }
    }

    /// Parts this puzzle from the one before, and names it, in the formats that take many lines.
    pub(super) fn heading(&mut self) {
        if matches!(self.format, Format::Grid | Format::Csv | Format::Text) {
            if self.index > 1 {
                self.line("");
            }
            if let Some(label) = self.info.label {
                self.comment(label);
            }
        }
    }

    /// A word such as `unsolvable` in place of a grid.
    pub(crate) fn status(&mut self, word: &str) {
        self.heading();
        match self.format {
            Format::Svg => self.lines(svg::status(self.info.label, word)),
            Format::Html => self.section(false, "", svg::status(None, word)),
            _ => self.line(word),
        }
    }

    pub(crate) fn figure(&mut self, figure: Figure<'_>) {
        let figure = Figure { unconfirmed: self.info.unconfirmed, ..figure };
        let label = self.info.label.filter(|_| self.format != Format::Text);
        Page { out: self.out, info: EntryInfo { label, ..self.info }, ..*self }.heading();
        match self.format {
            Format::Grid => self.drawn(figure),
            Format::Text => self.lines(text::write(figure, self.info.label, self.info.credits)),
            Format::Link => {
                let puzzle = figure.puzzle.with_givens(figure.grid().clone());
                let solution = figure
                    .solution
                    .is_none()
                    .then(|| solution_to_publish(&puzzle, figure.unconfirmed, None).ok());
                self.link(&puzzle, solution.flatten().as_ref());
            }
            // Those two never come here: they show a record's fields.
            Format::Line | Format::Json | Format::Table => {
                line::write(self.out, figure);
                self.out.push(b'\n');
            }
            Format::Csv => {
                self.lines(settings::write(figure));
                self.lines(grid::write::csv(figure));
            }
            Format::Svg => self.lines(svg::picture(self.info.label, self.info.credits, figure)),
            Format::Html => self.printable(figure, ""),
        }
        self.remarks(|| unknowns::of_solution(figure));
    }

    pub(crate) fn link(&mut self, puzzle: &Puzzle, solution: Option<&Grid>) {
        let EntryInfo { label: title, credits, unconfirmed, .. } = self.info;
        self.line(link::write(&Publication { puzzle, title, credits, unconfirmed, solution }));
    }

    /// Comments below a grid, in the formats that have room for them.
    pub(super) fn remarks(&mut self, lines: impl FnOnce() -> Vec<String>) {
        if matches!(self.format, Format::Grid | Format::Text) {
            self.lines(lines().iter().map(|line| format!("# {line}").trim_end().to_owned()));
        }
    }

    /// A puzzle comes with what it takes to read it back: a comment if its rules have names, or
    /// else puzzle text.
    fn drawn(&mut self, figure: Figure<'_>) {
        let (puzzle, drawing) = (figure.puzzle, grid::write::drawn(figure, self.color));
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
                    text::unconfirmed_lines(figure.unconfirmed),
                    drawing,
                    text::rule_lines(puzzle),
                ]
                .concat(),
            );
        }
    }

    /// One more grid for the same puzzle.
    pub(crate) fn another_figure(&mut self, figure: Figure<'_>) {
        Page { out: self.out, index: 2, ..*self }.figure(figure);
    }
}
