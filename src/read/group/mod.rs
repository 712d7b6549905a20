//! Groups classified lines into spans. This is the only stage that remembers anything, with the
//! `block` of rows and the `surroundings` that it keeps.

mod block;
mod nested;
mod rows;
mod runs;
mod surroundings;
mod typed;

use std::mem::take;

use block::Block;
use surroundings::Surroundings;

use super::classify::{self, Class, classify};
use super::markup;
use super::span::{Content, Trivia};
use crate::formats::error::quote;
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::{column, row, shaped};
use crate::formats::json::{self, brackets};
use crate::formats::line::dataset::Dataset;
use crate::formats::line::record::Record;
use crate::formats::statement::Statement;
use crate::formats::text::{Item, Map};
use crate::formats::{Entry, ReadError, ReadOptions, facts, foreign, settings};
use crate::puzzle::{Grid, Puzzle, Shape};

/// A quoted field with more lines than this has lost its closing quote.
const LONGEST_QUOTE: u64 = 32;

/// A construct that goes on over several lines and has a syntax of its own.
#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    Brackets {
        parser: brackets::Parser,
        start: OwnedField,
        is_split: bool,
    },
    Xml(OwnedField),
    /// A data set's row with a line break inside a quoted field.
    QuotedRow(OwnedField),
    /// A section of a `.sdk` file that holds a player's progress.
    Section(OwnedField),
    Column {
        lines: Vec<OwnedField>,
        empty_above: usize,
    },
    Facts {
        lines: Vec<OwnedField>,
        count: usize,
        predicate: String,
    },
    Map(OwnedField, Map),
    Iss(Vec<OwnedField>),
    /// There is no telling where the next puzzle starts.
    GivenUp,
}

#[derive(Default)]
pub(super) struct Grouper {
    pub around: Surroundings,
    /// The line that is being read, and the last before it that was not empty.
    line: u64,
    last_filled: u64,
    open: Open,
    /// What follows the end of an XML document on its line.
    rest: Option<OwnedField>,
    block: Block,
    dataset: Option<Box<Dataset>>,
    /// A header has given each cell a column of its own: how many columns, ids included.
    cell_columns: Option<usize>,
    has_sections: bool,
    /// The cells in the brackets of this paragraph that held no puzzle.
    stray_cells: usize,
    /// The last line of prose without its digits, and how many in a row were like it.
    lookalikes: (String, usize),
}

impl Grouper {
    pub fn new(options: ReadOptions) -> Self {
        Self { around: Surroundings::new(options), ..Self::default() }
    }

    pub fn has_given_up(&self) -> bool {
        matches!(self.open, Open::GivenUp)
    }

    /// Whether a line of 81 digits would be a 9x9 by itself.
    pub fn takes_plain(&self) -> bool {
        matches!(self.open, Open::Nothing)
            && self.block.is_empty()
            && self.around.options().allows_plain_9x9()
    }

    /// Takes a plain 9x9. Returns the one before it, if that needs no parsing.
    pub fn plain(&mut self, mut grid: Grid, line: u64) -> Option<Entry> {
        (self.line, self.last_filled) = (line, line);
        if let Some(last) = self.around.swap_plain(&mut grid, line) {
            return Some(Entry::new(Puzzle::new(grid), last));
        }
        self.around.push_line(Content::Plain(grid), line, Some(Shape::CLASSIC.cell_count()));
        None
    }

    /// Takes a line that cannot be looked at.
    pub fn refuse(&mut self, error: ReadError, line: u64) {
        self.close();
        self.flush();
        self.around.refuse(error, line..=line);
    }

    /// The input has stopped after a line. If its writer `has_paused`, a complete grid need not
    /// wait for what follows it.
    pub fn end_of_line(&mut self, has_paused: bool) {
        if has_paused && self.block.is_one_grid() {
            self.flush();
        }
        let may_be_rule = matches!(
            self.open,
            Open::Facts { .. } | Open::Brackets { .. } | Open::Map(..) | Open::Iss(_)
        );
        if (has_paused || self.block.is_empty()) && !may_be_rule {
            self.around.pause();
        }
    }

    /// Ends all that is open, whole or not.
    pub fn settle(&mut self) {
        while !matches!(self.open, Open::Nothing) {
            self.close();
        }
        self.flush();
    }

    pub fn finish(&mut self) {
        self.settle();
        self.around.finish(self.last_filled);
    }

    pub fn is_in_string(&self) -> bool {
        matches!(self.open, Open::Brackets { .. } | Open::Xml(_) | Open::QuotedRow(_))
    }

    pub fn line(&mut self, line: Field<'_>) {
        self.line = line.place.line;
        match &mut self.open {
            Open::Nothing => self.dispatch(line),
            Open::GivenUp => {}
            Open::Brackets { parser, .. } if !parser.is_interrupted_by(line) => self.brackets(line),
            Open::Section(_) if !markup::ends_section(line.text) => {}
            Open::Xml(xml) => {
                xml.text.push('\n');
                self.xml(line);
            }
            Open::QuotedRow(row) => {
                row.text.extend(["\n", line.text]);
                if row.text.matches('"').count().is_multiple_of(2)
                    || self.line - row.place.line > LONGEST_QUOTE
                {
                    self.close();
                }
            }
            _ => {
                if !self.extend_run(line) && !self.extend_typed(line) {
                    self.close();
                    self.line(line);
                }
            }
        }
        while let Some(rest) = self.rest.take() {
            self.dispatch(rest.field());
        }
        if !line.is_empty() {
            self.last_filled = line.place.line;
        }
    }

    fn dispatch(&mut self, whole: Field<'_>) {
        if let Some(credit) = Item::credit(whole) {
            self.flush();
            return self.around.rule(Statement::typed(credit, whole));
        }
        let (line, stated) = settings::split(whole);
        if let Some(comment) = stated {
            self.flush();
            self.around.state(comment);
            if line.is_empty() {
                return;
            }
        }
        if let Some(dataset) = &mut self.dataset
            && classify::comment(line, self.around.options()).is_none()
        {
            if dataset.is_unfinished(line.text) {
                self.open = Open::QuotedRow(line.into());
                return;
            } else if let Some((record, stated)) = dataset.record(line) {
                stated.iter().for_each(|comment| self.around.state(comment.field()));
                return self.record(record, line);
            }
        }
        let stripped = Field { text: &markup::strip(line.text), ..line };
        if stripped.is_empty() {
            self.around.skip(Trivia::Text, line, self.line);
        }
        if self.block.is_empty()
            && column::is_one_cell(stripped)
            && self
                .around
                .options()
                .special_shape()
                .is_none_or(|shape| shape.columns() >= Shape::MIN_SIDE)
            && markup::comment(line.text).is_none()
        {
            // After a puzzle, empty lines may be there to part the two.
            let since_text = self.line.saturating_sub(self.last_filled + 1) as usize;
            let empty_above = if self.around.is_at_start() { since_text } else { 0 };
            self.open = Open::Column { lines: vec![stripped.into()], empty_above };
            return;
        }
        match classify(stripped, self.around.options()) {
            (Class::Xml, _) => {
                self.flush();
                self.open = Open::Xml(line.part(0, 0).into());
                self.xml(line);
            }
            (class, aside) => {
                self.take(class, stripped);
                aside.into_iter().for_each(|text| self.aside(text));
            }
        }
    }

    fn take(&mut self, class: Class<'_>, line: Field<'_>) {
        let (number, bare) = (line.place.line, markup::split_remark(line).0);
        let options = self.around.options();
        let is_shaped_row = || {
            options
                .special_shape()
                .is_some_and(|shape| shaped::holds_cells(bare, shape, options.alphabet.as_ref()))
        };
        let class = match class {
            Class::Text
            | Class::Facts
            | Class::Record(_)
            | Class::CellHeader(_)
            | Class::Border(_)
                if is_shaped_row() =>
            {
                Class::Cells { cells: bare, remark: None }
            }
            // With spaces for blanks, a row can be all spaces or nearly so.
            Class::Empty | Class::Text | Class::Facts if self.block.continues_with_spaces(bare) => {
                Class::Cells { cells: bare, remark: None }
            }
            Class::Text | Class::Facts | Class::Header(_) if self.block.expects(bare) => {
                Class::Cells { cells: bare, remark: None }
            }
            // After a puzzle it is a damaged row, and must not end the input.
            Class::Foreign(_)
                if !self.around.is_at_start() && foreign::is_clause(bare.text.trim()) =>
            {
                Class::Cells { cells: bare, remark: None }
            }
            class => class,
        };
        match class {
            Class::Cells { cells, remark } => self.cells(cells, remark),
            Class::Dashes(dashes, mark) => self.block.push(dashes, Some(mark)),
            Class::Border(wall) => {
                self.around.skip(Trivia::Drawing, line, number);
                if bare.text.contains(|c: char| c.is_ascii_digit()) {
                    self.around.rule(Statement::totals(line.place));
                }
                if self.block.border(wall) {
                    self.gap();
                }
            }
            Class::Marks => {
                self.around.skip(Trivia::Drawing, line, number);
                self.around.rule(Statement::marks(line.place));
            }
            Class::Empty => {
                self.around.empty_line(number);
                self.stray_cells = 0;
                self.gap();
            }
            Class::Comment(text) => {
                if self.block.is_one_grid() {
                    self.flush();
                }
                self.mention(Field { text, ..line });
                if self.block.is_empty() {
                    self.around.set_comment(line)
                } else {
                    self.around.skip(Trivia::Comment, line, number)
                }
            }
            Class::Foreign(error) => {
                // What passed for rows so far was part of it.
                if !self.block.is_one_grid() {
                    self.block = Block::default();
                }
                self.flush();
                self.give_up(error);
            }
            class => {
                self.flush();
                self.start(class, line);
            }
        }
    }

    /// Takes a line that is no part of a block of rows.
    fn start(&mut self, class: Class<'_>, line: Field<'_>) {
        let number = line.place.line;
        match class {
            Class::Section { is_progress: true, .. } if self.has_sections => {
                self.open = Open::Section(line.into())
            }
            Class::Section { is_puzzle, .. } => {
                self.has_sections |= is_puzzle;
                self.around.skip(Trivia::Header, line, number);
            }
            Class::Whole(result) => {
                self.around.push_line(Content::Read(vec![*result]), number, None)
            }
            Class::Record(record) => self.record(record, line),
            Class::Header(dataset) => {
                self.dataset = Some(dataset);
                self.around.header(line);
            }
            Class::CellHeader(columns) => {
                self.cell_columns = Some(columns);
                self.around.skip(Trivia::Header, line, number);
            }
            Class::Brackets(at) => {
                let before = line.part(0, at);
                let is_title =
                    !before.text.contains(['=', '(']) && before.text.ends_with([' ', '\t']);
                self.lookalikes = Default::default();
                if is_title && !before.is_empty() {
                    self.text(before)
                } else {
                    self.aside(before)
                }
                self.open_brackets(line.after(at));
                self.brackets(line.after(at));
            }
            Class::Facts => {
                let predicate = facts::predicate(markup::split_remark(line).0);
                let belongs = |text: &str| {
                    facts::is_heading(text)
                        || facts::is_near_miss(text, &predicate) && !row::is_date(text)
                };
                let above = self.around.take_title_if(number, belongs);
                self.open = Open::Facts { lines: Vec::from_iter(above), count: 0, predicate };
                self.extend_run(line);
            }
            Class::Rule(rule) => {
                let remark = line.after(markup::split_remark(line).0.text.len());
                self.around.skip(Trivia::Comment, remark.trim_by(char::is_whitespace), number);
                self.around.rule(rule);
            }
            Class::Map => self.open_map(line),
            Class::Iss => self.open = Open::Iss(vec![line.into()]),
            _ => self.text(line),
        }
    }

    /// Prose is a title, unless it looks like data.
    fn text(&mut self, line: Field<'_>) {
        let skeleton = line.text.replace(|c: char| c.is_ascii_digit() || ". o#".contains(c), "");
        let goes_on = skeleton == self.lookalikes.0 && line.place.line == self.last_filled + 1;
        self.lookalikes = (skeleton, if goes_on { self.lookalikes.1 + 1 } else { 1 });
        if self.lookalikes.1 == Shape::CLASSIC.side() {
            self.refuse_text(line, "and the lines like it may be a grid");
        } else if looks_like_data(line) {
            self.refuse_text(line, "may hold cells");
        } else {
            self.mention(line);
            self.around.set_title(line);
        }
    }

    /// Text that shares a line with a puzzle.
    fn aside(&mut self, text: Field<'_>) {
        let number = text.place.line;
        if looks_like_data(text) {
            self.refuse_text(text, "may hold cells");
        } else if text.text.contains(char::is_alphanumeric) {
            Statement::in_label(text).into_iter().for_each(|rule| self.around.rule(rule));
            self.around.skip(Trivia::Text, text, number);
        }
    }

    fn mention(&mut self, prose: Field<'_>) {
        if let Some(rule) = Statement::in_prose(prose) {
            self.around.rule(rule);
        }
    }

    fn refuse_text(&mut self, text: Field<'_>, why: &str) {
        let cause = format!("{} {why}, but in no form that can be read", quote(text.text));
        self.around.refuse(text.place.error(cause), text.place.line..=text.place.line);
    }

    fn give_up(&mut self, error: ReadError) {
        self.around.refuse(error, self.line..=u64::MAX);
        self.open = Open::GivenUp;
    }

    fn record(&mut self, record: Record, line: Field<'_>) {
        self.flush();
        self.around.push_record(record, line);
    }

    /// Ends what is open, whole or not.
    fn close(&mut self) {
        match take(&mut self.open) {
            Open::Nothing | Open::GivenUp => {}
            Open::Brackets { parser, start, .. } => {
                let (nodes, error) = parser.abandon();
                let found = nodes.iter().flat_map(|node| json::find(node, self.around.options()));
                let content = Content::Read(found.chain(error.map(Err)).collect());
                self.around.push(
                    content,
                    start.place.line..=self.last_filled.max(start.place.line),
                    None,
                );
            }
            Open::Xml(xml) => {
                let lines = xml.place.line..=self.line;
                self.around.push(Content::Xml(xml), lines, None);
            }
            Open::Section(head) => {
                self.around.skip(Trivia::Section, head.field(), self.last_filled)
            }
            Open::QuotedRow(row) => self.quoted_row(&row),
            Open::Column { lines, empty_above } => {
                if lines.iter().filter(|line| !line.field().is_empty()).count() < column::FEWEST {
                    return self.take_as_prose(&lines);
                }
                let range = lines[0].place.line..=self.last_filled;
                self.around.push_grid(Content::Column { lines, empty_above }, range);
            }
            Open::Map(head, map) => self.map(&head, map),
            Open::Iss(lines) => self.iss(&lines),
            Open::Facts { lines, count, predicate } => self.facts(lines, count, &predicate),
        }
    }
}

fn looks_like_data(text: Field<'_>) -> bool {
    row::looks_like_data(text.text) || facts::looks_like_data(text.text)
}
