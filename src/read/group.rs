//! Groups classified lines into spans. This is the only stage that remembers anything, with the
//! `block` of rows and the `surroundings` that it keeps.

use std::mem::take;

use super::block::Block;
use super::bytes::MAX_LINE;
use super::classify::{self, Class, classify};
use super::markup;
use super::span::{Content, Trivia};
use super::surroundings::Surroundings;
use crate::formats::error::{Place, quote};
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::extent::Extent;
use crate::formats::grid::rows::{self, Line};
use crate::formats::grid::{column, regions, row};
use crate::formats::json::{self, brackets};
use crate::formats::line::dataset::Dataset;
use crate::formats::line::record::{Record, is_packed_grid};
use crate::formats::statement::{Statement, mentions_rule};
use crate::formats::{ReadError, ReadOptions, facts, settings};
use crate::puzzle::{Grid, Shape};

const LONGEST_XML: usize = 4 * MAX_LINE;
/// For cells or facts on lines of their own, which are read when the last has come.
const LONGEST_RUN: usize = 1 << 20;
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

    pub fn plain(&mut self, grid: Grid, line: u64) {
        (self.line, self.last_filled) = (line, line);
        self.around.push_line(Content::Plain(grid), line, Some(Shape::CLASSIC.cell_count()));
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
        if has_paused || self.block.is_empty() {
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
            Open::Section(_) if markup::section(line.text).is_none() => {}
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
                if !self.extend_run(line) {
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
            } else if let Some(record) = dataset.record(line) {
                return self.record(record, line);
            }
        }
        let stripped = Field { text: &markup::strip(line.text), ..line };
        if stripped.is_empty() {
            self.around.skip(Trivia::Text, line, self.line);
        }
        if self.block.is_empty()
            && column::is_one_cell(stripped)
            && markup::comment(line.text).is_none()
        {
            let empty_above = (self.line - self.last_filled).saturating_sub(1) as usize;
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
        let class = match class {
            // With spaces for blanks, a row can be all spaces or nearly so.
            Class::Empty | Class::Text | Class::Facts if self.block.continues_with_spaces(bare) => {
                Class::Cells { cells: bare, remark: None }
            }
            Class::Text | Class::Facts | Class::Header(_) if self.block.expects(bare) => {
                Class::Cells { cells: bare, remark: None }
            }
            class => class,
        };
        match class {
            Class::Cells { cells, remark } => self.cells(cells, remark),
            Class::Dashes(dashes, mark) => self.block.push(dashes, Some(mark)),
            Class::Border(wall) => {
                self.around.skip(Trivia::Drawing, line, number);
                if self.block.border(wall) {
                    self.gap();
                }
            }
            Class::Marks => {
                self.around.skip(Trivia::Drawing, line, number);
                self.around.rule(Statement::marks(line.place), number..=number);
            }
            Class::Empty => {
                self.around.empty_line(number);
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
            Class::Section { is_puzzle: false } if self.has_sections => {
                self.open = Open::Section(line.into())
            }
            Class::Section { is_puzzle } => {
                self.has_sections |= is_puzzle;
                self.around.skip(Trivia::Header, line, number);
            }
            Class::Foreign(error) => self.give_up(error),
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
                let damaged = self.around.take_title_if(number, |text| {
                    !predicate.is_empty() && facts::is_near_miss(text, &predicate)
                });
                self.open = Open::Facts { lines: Vec::from_iter(damaged), count: 0, predicate };
                self.extend_run(line);
            }
            Class::Rule(rule) => self.around.rule(rule, number..=number),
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
        } else if row::looks_like_data(line.text) {
            self.refuse_text(line, "may hold cells");
        } else {
            self.mention(line);
            self.around.set_title(line);
        }
    }

    /// Text that shares a line with a puzzle.
    fn aside(&mut self, text: Field<'_>) {
        let number = text.place.line;
        if row::looks_like_data(text.text) {
            self.refuse_text(text, "may hold cells");
        } else if text.text.contains(char::is_alphanumeric) {
            Statement::in_label(text)
                .into_iter()
                .for_each(|rule| self.around.rule(rule, number..=number));
            self.around.skip(Trivia::Text, text, number);
        }
    }

    fn mention(&mut self, prose: Field<'_>) {
        if let Some(rule) = Statement::in_prose(prose) {
            self.around.rule(rule, prose.place.line..=prose.place.line);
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

    fn cells(&mut self, line: Field<'_>, remark: Option<&str>) {
        let cells = row::cells_of_line(line);
        let (count, has_columns) = (cells.len(), self.cell_columns == Some(cells.len()));
        if has_columns
            || Extent::of_line(&cells, self.around.options()) == Extent::WholeGrid
                && !self.block.awaits_row(count)
        {
            self.flush();
            let whole = count.isqrt().pow(2);
            let ids = if has_columns { count - whole } else { 0 };
            let content =
                Content::Cells { line: line.into(), ids, remark: remark.map(str::to_owned) };
            return self.around.push_line(
                content,
                line.place.line,
                Some(whole).filter(|&whole| whole + ids == count),
            );
        }
        self.block.push(line, None);
        remark.into_iter().for_each(|text| self.mention(Field { text, ..line }));
        self.block.overflow().into_iter().for_each(|lines| self.rows(lines));
    }

    fn gap(&mut self) {
        self.block.gap().into_iter().for_each(|lines| self.rows(lines));
        if self.block.is_empty() {
            self.around.drop_comment();
        }
    }

    fn flush(&mut self) {
        self.block.flush().into_iter().for_each(|lines| self.rows(lines));
    }

    /// Takes finished rows: perhaps headings, then grids, then perhaps a map of their regions.
    fn rows(&mut self, mut lines: Vec<Line>) {
        let setting = self.around.setting();
        for heading in lines.drain(..rows::headings(&lines, setting)) {
            self.around.skip(Trivia::Header, heading.field(), heading.text.place.line);
        }
        let range =
            |lines: &[Line]| Some(lines.first()?.text.place.line..=lines.last()?.text.place.line);
        let map = regions::at_end(&lines).and_then(|(start, regions)| {
            let map = lines.split_off(start);
            Some((Statement::regions(regions, map[0].field()), range(&map)?))
        });
        if let Some(range) = range(&lines) {
            self.around.push_grid(Content::Rows(lines, setting), range);
        }
        if let Some((rule, range)) = map {
            self.around.drop_title();
            self.around.rule(rule, range);
        }
    }

    fn open_brackets(&mut self, start: Field<'_>) {
        /// Enough to quote.
        const KEPT: usize = 64;
        let start =
            OwnedField { text: start.text.chars().take(KEPT).collect(), place: start.place };
        self.open = Open::Brackets { parser: brackets::Parser::default(), start, is_split: false };
    }

    fn brackets(&mut self, mut line: Field<'_>) {
        while let Open::Brackets { parser, start, is_split } = &mut self.open {
            let options = self.around.options();
            let node = match parser
                .feed(&mut line, |item, around| json::is_part_of_list(item, around, options))
            {
                Err(error) => return self.give_up(error),
                Ok(None) => return,
                Ok(Some(node)) => node,
            };
            let (mut results, lines) = (json::find(&node, options), start.place.line..=self.line);
            if !parser.is_closed() {
                *is_split = true;
                self.around.push(Content::Read(results), lines, None);
                continue;
            }
            let next = brackets::find_start(line);
            let between = line.part(0, next.unwrap_or(line.text.len()));
            let record = Record::find(between, options);
            let is_solution =
                record.as_ref().is_some_and(|record| record.states_solution_of(&mut results));
            if *is_split {
                results.extend(
                    json::late_statements(&node).iter().filter_map(Statement::orphaned).map(Err),
                );
            }
            if results.is_empty() {
                self.around.skip(Trivia::Text, start.field(), self.line);
                json::statements(&node)
                    .into_iter()
                    .for_each(|rule| self.around.rule(rule, lines.clone()));
            } else {
                self.around.push(Content::Read(results), lines, None);
            }
            self.open = Open::Nothing;
            match record {
                Some(_) if is_solution => {}
                Some(record) => self.record(record, between),
                None => self.aside(between),
            }
            if let Some(at) = next {
                line = line.after(at);
                self.open_brackets(line);
            }
        }
    }

    /// Adds a line to the open document, up to its end.
    fn xml(&mut self, line: Field<'_>) {
        let Open::Xml(xml) = &mut self.open else { return };
        let ends = ["</opensudoku>", "</svg>"].into_iter();
        let end = ends.filter_map(|tag| Some(line.text.find(tag)? + tag.len())).min();
        xml.text.push_str(&line.text[..end.unwrap_or(line.text.len())]);
        if xml.text.len() > LONGEST_XML {
            let error = xml.place.error("the XML is longer than the limit of 64 MiB");
            self.give_up(error);
        } else if let Some(end) = end {
            self.close();
            self.rest = Some(line.after(end)).filter(|rest| !rest.is_empty()).map(Into::into);
        }
    }

    /// Adds a line to the open cells or facts, if it belongs there.
    fn extend_run(&mut self, line: Field<'_>) -> bool {
        let bare = markup::split_remark(line).0;
        let lines = match &mut self.open {
            Open::Column { lines, .. }
                if line.is_empty() && line.width() <= 1 || column::is_one_cell(line) =>
            {
                lines
            }
            Open::Facts { lines, count, predicate } => {
                let found = facts::on_line(bare).map_or(0, |facts| facts.len());
                *count += found;
                let is_damaged =
                    *count >= facts::FEWEST && facts::is_near_miss(bare.text, predicate);
                match classify(line, self.around.options()).0 {
                    Class::Comment(_) if settings::split(line).1.is_none() => {
                        self.around.skip(Trivia::Comment, line, self.line);
                        return true;
                    }
                    _ if found > 0 || is_damaged => lines,
                    Class::Empty | Class::Text if !row::looks_like_data(line.text) => lines,
                    _ => return false,
                }
            }
            _ => return false,
        };
        lines.push(bare.into());
        if lines.len() > LONGEST_RUN {
            let cause =
                format!("cells or facts go on for more than the limit of {LONGEST_RUN} lines");
            let error = lines[0].place.error(cause);
            self.give_up(error);
        }
        true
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
            Open::Facts { lines, count, predicate } => self.facts(lines, count, &predicate),
        }
    }

    fn quoted_row(&mut self, row: &OwnedField) {
        // A stray quote must not swallow the rows after it, each with a puzzle and its solution.
        let grids =
            row.text.split(['\n', ',', ';', '\t', '"']).filter(|field| is_packed_grid(field));
        let is_one_row = row.text.matches('"').count().is_multiple_of(2) && grids.count() <= 2;
        match self
            .dataset
            .as_mut()
            .filter(|_| is_one_row)
            .and_then(|dataset| dataset.record(row.field()))
        {
            Some(record) => {
                self.flush();
                self.around.push(Content::Record(record), row.place.line..=self.line, None);
            }
            None => {
                for (text, line) in row.text.replace('"', " ").lines().zip(row.place.line..) {
                    self.line(Field { text, place: Place::start_of(line) });
                }
            }
        }
    }

    fn facts(&mut self, mut lines: Vec<OwnedField>, count: usize, predicate: &str) {
        let is_fact = |line: &OwnedField| {
            facts::on_line(line.field()).is_some() || facts::is_near_miss(&line.text, predicate)
        };
        let prose = lines.split_off(lines.iter().rposition(is_fact).map_or(1, |last| last + 1));
        let (first, last) = (&lines[0], lines[lines.len() - 1].place.line);
        let range = first.place.line..=last;
        let is_few = count < facts::FEWEST;
        // Beside a grid, they would add to its givens or its rules.
        if is_few && (first.text.contains('=') || mentions_rule(predicate))
            || !is_few && self.around.is_touched_by(first.place.line)
        {
            self.around.rule(Statement::unread(&first.text, first.place), range);
        } else if is_few {
            self.take_as_prose(&lines);
        } else {
            self.around.push_grid(Content::Facts(lines), range);
        }
        self.take_as_prose(&prose);
    }

    /// Lines that were held for a column or a list of facts, and made none.
    fn take_as_prose(&mut self, lines: &[OwnedField]) {
        for line in lines.iter().map(OwnedField::field) {
            match classify(line, self.around.options()).0 {
                Class::Facts if row::classify(line) == row::Kind::Row => self.cells(line, None),
                Class::Facts => self.take(Class::Text, line),
                class => self.take(class, line),
            }
        }
    }
}
