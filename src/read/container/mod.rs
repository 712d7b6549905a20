//! What holds an input's puzzles. It is chosen once, from the input's start, and from then on each
//! record gives exactly one result.

mod array;
mod dataset;

use array::Array;
use dataset::Dataset;

use super::draft::Setup;
use super::kind::is_comment;
use super::lines::Lines;
use super::markup;
use super::record::{Read, Records};
use super::scan::{Scanner, read_text};
use super::skipped::SkippedKind;
use crate::formats::brackets::Node;
use crate::formats::field::{Field, OwnedField};
use crate::formats::line::record::is_packed_grid;
use crate::formats::statement::Statement;
use crate::formats::{InputFormat, ReadOptions, prose, settings};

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

impl Container {
    /// `None` is free text. What stands above the first record is taken, and listed as skipped.
    pub fn choose(scanner: &mut Scanner<'_>, options: &ReadOptions) -> Option<Self> {
        /// So many lines show what follows a first one.
        const SAMPLE: usize = 8;
        let (lines, mut records) = (&mut scanner.lines, Records::new(options, read_text));
        if options.format == InputFormat::Line {
            records.options.format = InputFormat::Auto;
            return Some(Self {
                layout: Layout::Lines(options.clone().into()),
                records,
                shared: Vec::new(),
            });
        }
        let mut above = Vec::<OwnedField>::new();
        let layout = loop {
            let Some(line) = lines.look_ahead(1).first().map(OwnedField::field) else { break None };
            let may_be_json = line.text.trim_start().starts_with(['{', '[', '"'])
                && above.iter().all(|line| is_aside(line.field()));
            let has_cells = has_cells(line) && !is_aside(line);
            let may_be_header = !has_cells && !is_aside(line);
            if may_be_json && are_json_lines(lines.look_ahead(SAMPLE)) {
                break Some(Layout::JsonLines);
            } else if let Some(array) = may_be_json.then(|| Array::start(lines, &records)).flatten()
            {
                break Some(Layout::Array(array));
            } else if let Some(dataset) =
                may_be_header.then(|| Dataset::start(lines, &mut records)).flatten()
            {
                break Some(Layout::Dataset(dataset));
            }
            above.extend(lines.next());
            if has_cells || above.len() > LONGEST_PREAMBLE || lines.has_paused() {
                break None;
            }
        };
        let mut preamble = Scanner::new(Lines::of(above.clone()), options);
        let Some((layout, shared)) = layout.and_then(|layout| {
            while preamble.step() {}
            (preamble.out.count == 0).then(|| (layout, std::mem::take(&mut preamble.out.pending)))
        }) else {
            lines.give_back(above);
            return None;
        };
        scanner.out.skipped.append(&mut preamble.out.skipped);
        records.options =
            Setup::new(options, shared.iter()).map_or(records.options, |setup| setup.options);
        Some(Self { layout, records, shared })
    }

    /// `None` after its last record.
    pub fn next(&mut self, Scanner { lines, out, .. }: &mut Scanner<'_>) -> Option<Read> {
        let mut skip = |kind, line: Field<'_>| out.skip(kind, line);
        let read = match &mut self.layout {
            Layout::Array(array) => array.next(lines, &mut self.records)?,
            Layout::Dataset(dataset) => dataset.next(lines, &mut self.records, skip)?,
            layout => {
                let (records, mut above) = (&mut self.records, None);
                let line = loop {
                    match lines.next()? {
                        line if line.field().is_empty() || line.text == "```" => {}
                        line if !is_comment(&line, &records.options) => break line,
                        line if settings::split(line.field()).1.is_some() => above = Some(line),
                        line => skip(SkippedKind::Comment, line.field()),
                    }
                };
                let json = Node::new(line.field().trim_by(char::is_whitespace));
                match (layout, above) {
                    (_, Some(above)) => records.field(
                        Field {
                            text: &format!("{}\n{}", above.text, line.text),
                            place: above.place,
                        },
                        &records.options,
                    ),
                    (Layout::Lines(options), _)
                        if !line.text.starts_with("{\"") || !json.is_closed() =>
                    {
                        records.field(line.field(), options)
                    }
                    _ => records.element(&json),
                }
            }
        };
        Some(read.and_then(|entry| Statement::apply_all(&self.shared, entry)))
    }
}
