//! What holds an input's puzzles. It is chosen once, from the input's start, and from then on each
//! record gives exactly one result.

mod array;
mod dataset;

use array::Array;
use dataset::Dataset;

use super::draft::Setup;
use super::lines::Lines;
use super::record::Records;
use super::scan::{Scanner, read_text};
use super::skipped::SkippedKind;
use super::{kind, markup};
use crate::formats::brackets::Node;
use crate::formats::line::record::is_packed_grid;
use crate::formats::statement::Statement;
use crate::formats::{Field, InputFormat, OwnedField, ReadOptions, ReadResult, prose, settings};

/// How many titles and comments may stand above a header.
const LONGEST_PREAMBLE: usize = 1000;

enum Layout {
    /// A puzzle of any form on each line.
    Lines(Box<ReadOptions>),
    JsonLines,
    Array(Array),
    Dataset(Dataset),
}

/// Any container but free text.
pub(super) struct Container {
    layout: Layout,
    records: Records,
    /// What stands above the first record, which holds for all.
    shared: Vec<Statement>,
}

fn is_aside(line: Field<'_>) -> bool {
    line.is_empty() || line.text.starts_with("```") || markup::comment(line).is_some()
}

/// Whether these first lines are JSON Lines, of which any one may be damaged.
fn are_json_lines(lines: &[OwnedField]) -> bool {
    let lines = Vec::from_iter(lines.iter().map(OwnedField::field).filter(|&line| !is_aside(line)));
    let is_whole = |start: &str, line: Field<'_>| {
        line.text.starts_with(start) && Node::new(line.trim_by(|c| c == ' ')).is_closed()
    };
    let is_object = |line| is_whole("{\"", line);
    // Puzzle text may follow the JSON of one puzzle, and a grid that of its rules.
    let is_text = |&line: &Field<'_>| Statement::rule(line).or(Statement::frame(line)).is_some();
    let are_records = match lines[..] {
        [first, second] if is_object(first) => second.text.starts_with('{') || !has_cells(second),
        [first, second] if is_object(second) => first.text.len() > 1 && !first.text.ends_with('['),
        _ => lines.iter().filter(|&&line| is_object(line) || is_whole("[[", line)).count() > 1,
    };
    are_records && !lines.iter().any(is_text)
}

fn has_cells(line: Field<'_>) -> bool {
    prose::holds_cells(line.text) || line.text.split([' ', ',']).any(is_packed_grid)
}

impl Layout {
    /// Takes the lines that stand `above` the first record, or that it has tried in vain.
    fn find(
        lines: &mut Lines<'_>,
        records: &mut Records,
        above: &mut Vec<OwnedField>,
    ) -> Option<Self> {
        /// So many lines show what follows a first one.
        const SAMPLE: usize = 8;
        while above.len() <= LONGEST_PREAMBLE && (above.is_empty() || !lines.has_paused()) {
            let line = lines.look_ahead(1).first()?.field();
            let may_be_json = line.text.trim_start().starts_with(['{', '[', '"'])
                && above.iter().all(|line| is_aside(line.field()));
            let (is_aside, has_cells) = (is_aside(line), has_cells(line));
            if may_be_json && are_json_lines(lines.look_ahead(SAMPLE)) {
                return Some(Self::JsonLines);
            } else if may_be_json && let Some(array) = Array::start(lines, records) {
                return Some(Self::Array(array));
            } else if has_cells && !is_aside {
                break;
            } else if !is_aside && let Some(dataset) = Dataset::start(lines, records) {
                return Some(Self::Dataset(dataset));
            }
            above.extend(lines.next());
        }
        None
    }
}

impl Container {
    /// `None` is free text. What stands above the first record is taken, and listed as skipped.
    pub fn choose(scanner: &mut Scanner<'_>, options: &ReadOptions) -> Option<Self> {
        let (mut records, mut above) = (Records::new(options, read_text), Vec::new());
        if options.format == InputFormat::Line {
            records.options.format = InputFormat::Auto;
            let layout = Layout::Lines(options.clone().into());
            return Some(Self { layout, records, shared: Vec::new() });
        }
        let layout = Layout::find(&mut scanner.lines, &mut records, &mut above);
        let mut preamble = Scanner::new(Lines::of(above.clone()), options);
        while layout.is_some() && preamble.step() {}
        let Some(layout) = layout.filter(|_| preamble.out.count == 0) else {
            scanner.lines.give_back(above);
            return None;
        };
        scanner.out.skipped.append(&mut preamble.out.skipped);
        let shared = preamble.out.pending;
        records.options =
            Setup::new(options, shared.iter()).map_or(records.options, |it| it.options);
        Some(Self { layout, records, shared })
    }

    /// `None` after its last record.
    pub fn next(&mut self, scanner: &mut Scanner<'_>) -> Option<ReadResult> {
        let records = &mut self.records;
        let read = match &mut self.layout {
            Layout::Array(array) => array.next(&mut scanner.lines, records)?,
            Layout::Dataset(dataset) => dataset.next(scanner, records)?,
            layout => {
                let line = next_line(scanner, &records.options)?;
                let json = Node::new(line.field().trim_by(char::is_whitespace));
                let is_object = || line.text.starts_with("{\"") && json.is_closed();
                match layout {
                    Layout::Lines(options) if !is_object() => records.field(line.field(), options),
                    _ => records.element(&json),
                }
            }
        };
        Some(read.and_then(|entry| Statement::apply_all(&self.shared, entry)))
    }
}

/// The next line that is neither empty nor a comment.
fn next_line(scanner: &mut Scanner<'_>, options: &ReadOptions) -> Option<OwnedField> {
    loop {
        let line = scanner.lines.next()?;
        if kind::comment(line.field(), options).is_some()
            && settings::split(line.field()).1.is_none()
        {
            scanner.out.skip(SkippedKind::Comment, line.field());
        } else if !line.field().is_empty() && line.text != "```" {
            return Some(line);
        }
    }
}
