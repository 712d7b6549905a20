//! Takes the lines of an input one by one, and hands each to the reader that it calls for.

use std::collections::VecDeque;

use super::block::Block;
use super::bytes::{self, MAX_LINE};
use super::dataset::{self, Dataset};
use super::error::{Place, quote};
use super::field::Field;
use super::layout::Wall;
use super::record::{Record, join_label, tidy_label};
use super::row::{self, Extent, Kind};
use super::{
    Entry, InputFormat, ReadError, ReadOptions, arrays, brackets, cells, link, markup, opensudoku,
    solo,
};
use crate::puzzle::Puzzle;

/// A construct that goes on over several lines and has a syntax of its own.
#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    Brackets(brackets::Parser),
    Xml {
        text: String,
        line: u64,
    },
    /// A data set's row with a line break inside a quoted field.
    QuotedRow {
        text: String,
        line: u64,
    },
    /// A section of a `.sdk` file that holds a player's progress.
    SkippedSection,
    /// Past a limit inside brackets or XML, there is no telling where the next puzzle starts.
    GivenUp,
}

/// The last line of prose, which names the puzzle that follows it.
struct Title {
    text: String,
    line: u64,
    is_comment: bool,
}

#[derive(Default)]
pub(super) struct TextReader {
    pub results: VecDeque<Result<Entry, ReadError>>,
    given: ReadOptions,
    /// The given options, with the settings that the input states for its next puzzle.
    stated: Option<ReadOptions>,
    /// Why those settings cannot be followed. It takes that puzzle's place.
    fault: Option<ReadError>,
    line: u64,
    open: Open,
    block: Block,
    dataset: Option<Dataset>,
    title: Option<Title>,
    uses_titles: bool,
    has_sections: bool,
    /// The last one-line puzzle came with its solution.
    states_solutions: bool,
    /// A header has given each cell a column of its own: how many columns, ids included.
    cell_columns: Option<usize>,
    lookalikes: markup::Lookalikes,
    /// The line and the number of cells of the last one-line puzzle, unless a grid came since.
    last_in_list: Option<(u64, usize)>,
}

impl TextReader {
    pub fn new(given: ReadOptions) -> Self {
        Self { given, ..Self::default() }
    }

    pub fn has_given_up(&self) -> bool {
        matches!(self.open, Open::GivenUp)
    }

    fn options(&self) -> &ReadOptions {
        self.stated.as_ref().unwrap_or(&self.given)
    }

    /// Takes the next line; `None` stands for one that is too long.
    pub fn line(&mut self, line: Option<&[u8]>) {
        self.line += 1;
        let place = Place::start_of(self.line);
        let Some(line) = line else {
            self.flush();
            return self.emit([Err(place.error("the line is longer than the limit of 16 MiB"))]);
        };
        let is_idle = matches!(self.open, Open::Nothing)
            && self.block.is_empty()
            && self.title.is_none()
            && self.stated.is_none()
            && self.fault.is_none()
            && self.given.rules.is_empty();
        if is_idle
            && self.given.allows_plain_9x9()
            && let Some(grid) = cells::plain_9x9(line)
        {
            self.last_in_list = Some((self.line, 81));
            return self.results.push_back(Ok(Entry::new(Puzzle::new(grid), self.line)));
        }
        let text = bytes::decode(line);
        if matches!(self.open, Open::Nothing) {
            for text in text.split(['\u{85}', '\u{2028}', '\u{2029}']) {
                self.continue_with(Field { text: &bytes::normalize(text), place });
            }
        } else {
            self.continue_with(Field { text: &bytes::normalize(&text), place });
        }
    }

    /// The writer has paused: a grid that is complete need not wait for what follows it.
    pub fn pause(&mut self) {
        if self.block.is_one_grid() {
            self.flush();
        }
    }

    pub fn finish(&mut self) {
        self.close();
        self.flush();
    }

    /// Ends whatever is open, whole or not.
    fn close(&mut self) {
        match std::mem::take(&mut self.open) {
            Open::Brackets(parser) => {
                let (nodes, error) = parser.abandon();
                nodes.iter().for_each(|node| self.emit(arrays::find(node, self.options())));
                self.emit(error.map(Err));
            }
            Open::Xml { text, line } => self.emit(opensudoku::read(&text, line, self.options())),
            Open::QuotedRow { text, line } => self.unquoted_rows(&text, line),
            Open::Nothing | Open::SkippedSection | Open::GivenUp => {}
        }
    }

    fn continue_with(&mut self, line: Field<'_>) {
        match &mut self.open {
            Open::Nothing => self.dispatch(line),
            Open::GivenUp => {}
            Open::Brackets(parser) if parser.is_interrupted_by(line) => {
                self.close();
                self.dispatch(line);
            }
            Open::Brackets(_) => self.brackets(line),
            Open::SkippedSection if markup::section(line.text).is_some() => self.dispatch(line),
            Open::SkippedSection => {}
            Open::Xml { text, line: start } if text.len() > 4 * MAX_LINE => {
                let error =
                    Place::start_of(*start).error("the XML is longer than the limit of 64 MiB");
                self.give_up(error);
            }
            Open::Xml { text, .. } => text.extend(["\n", line.text]),
            Open::QuotedRow { text, line: start } => {
                text.extend(["\n", line.text]);
                let (is_closed, start) = (text.matches('"').count() % 2 == 0, *start);
                if is_closed || line.place.line - start > 32 {
                    let text = std::mem::take(text);
                    self.open = Open::Nothing;
                    // A stray quote must not swallow the puzzles after it.
                    let puzzles = text
                        .split(['\n', ',', ';', '\t', '"'])
                        .filter(|f| super::record::is_packed_grid(f))
                        .count();
                    if !(is_closed
                        && puzzles <= 2
                        && self.dataset_row(Field { text: &text, place: Place::start_of(start) }))
                    {
                        self.unquoted_rows(&text, start);
                    }
                }
            }
        }
    }

    fn unquoted_rows(&mut self, text: &str, first_line: u64) {
        for (text, line) in text.replace('"', " ").lines().zip(first_line..) {
            self.continue_with(Field { text, place: Place::start_of(line) });
        }
    }

    fn give_up(&mut self, error: ReadError) {
        self.emit([Err(error)]);
        self.open = Open::GivenUp;
    }

    fn dispatch(&mut self, mut line: Field<'_>) {
        if let Some(at) =
            line.text.find(markup::SETTINGS).filter(|&at| !line.text[..at].contains('"'))
        {
            self.flush();
            let settings = &line.text[at + markup::SETTINGS.len()..];
            let options = self.stated.get_or_insert_with(|| self.given.clone());
            if let Err(cause) = markup::apply_settings(settings, options) {
                self.fault = Some(line.part(at, at).place.error(cause));
            }
            line = line.part(0, at);
            if line.text.trim().is_empty() {
                return;
            }
        }
        if let Some(name) = markup::section(line.text) {
            let is_puzzle = name.eq_ignore_ascii_case("puzzle");
            self.flush();
            self.has_sections |= is_puzzle;
            self.open =
                if self.has_sections && !is_puzzle { Open::SkippedSection } else { Open::Nothing };
            return;
        }
        if opensudoku::starts_here(line.text) {
            self.flush();
            self.open = Open::Xml { text: line.text.to_owned(), line: line.place.line };
            return;
        }
        // An id such as `#12` may come first.
        let id = line
            .text
            .strip_prefix('#')
            .and_then(|rest| rest.split([' ', '\t', ',', ';', ':']).next());
        let is_data = id.is_some_and(|id| id.len() < 16 && id.parse::<u64>().is_ok())
            && Record::find(line, self.options()).is_some();
        if let Some(comment) = markup::comment(line.text).filter(|_| !is_data) {
            if self.block.is_one_grid() {
                self.flush();
            }
            if self.block.is_empty() && self.title.as_ref().is_none_or(|title| title.is_comment) {
                self.title = Some(Title {
                    text: comment.to_owned(),
                    line: line.place.line,
                    is_comment: true,
                });
            }
            return;
        }
        if self.dataset.as_ref().is_some_and(|dataset| dataset.is_unfinished(line.text)) {
            self.open = Open::QuotedRow { text: line.text.to_owned(), line: line.place.line };
        } else if !self.dataset_row(line) {
            self.content(Field { text: &markup::strip(line.text), ..line });
        }
    }

    fn dataset_row(&mut self, line: Field<'_>) -> bool {
        let options = self.stated.as_ref().unwrap_or(&self.given);
        let before = self.last_in_list.map(|(_, cells)| cells);
        let result = self.dataset.as_mut().and_then(|dataset| dataset.read(line, before, options));
        result.map(|result| self.emit_one_line(line, vec![result])).is_some()
    }

    fn content(&mut self, line: Field<'_>) {
        if let Some(name) = markup::refused_format(line.text) {
            let cause = format!(
                "{} is {name}, which mixes givens with a player's entries; export the puzzle as plain text",
                quote(line.text)
            );
            return self.emit_one_line(line, vec![Err(line.place.error(cause))]);
        }
        let is_json = line.text.trim_start().starts_with(['{', '[']) && line.text.contains('"');
        if !is_json && let Some(result) = link::read(line).or_else(|| solo::read(line)) {
            return self.emit_one_line(line, vec![result]);
        }
        let (bare, remark) = markup::split_remark(line);
        if let Some(inside) = markup::row_in_code(bare) {
            return self.row(inside, remark);
        }
        let record = Record::find(line, self.options())
            .filter(|_| self.options().format != InputFormat::Grid);
        let puzzle_at = record.as_ref().map_or(usize::MAX, |record| record.puzzles[0].place.column);
        if let Some(start) =
            brackets::find_start(line).filter(|&at| line.part(at, at).place.column < puzzle_at)
        {
            self.flush();
            let before = line.text[..start].trim();
            if !before.is_empty()
                && !before.contains(['=', '('])
                && line.text[..start].ends_with([' ', '\t'])
            {
                self.set_title(line.part(0, start));
            }
            self.open = Open::Brackets(brackets::Parser::default());
            return self.brackets(line.part(start, line.text.len()));
        }
        if let Some(columns) = dataset::cell_columns(line) {
            self.flush();
            self.cell_columns = Some(columns);
            return;
        }
        let kind = row::classify(bare);
        // Sixteen symbols with little else on the line may be a row of a 16x16.
        let may_be_row = |record: &Record<'_>| {
            record.puzzles[0].width() == 16
                && record.solution.is_none()
                && kind == Kind::Row
                && record.label.as_deref() == remark
        };
        if let Some(record) =
            record.filter(|record| !may_be_row(record) && !matches!(kind, Kind::Border { .. }))
        {
            let before = self.last_in_list.map(|(_, cells)| cells);
            let results = record.read(before, self.options()).collect();
            return self.emit_one_line(line, results);
        }
        match kind {
            Kind::Row => self.row(bare, remark),
            // With spaces for blanks, a row can be all spaces or nearly so.
            Kind::Empty | Kind::Prose if self.block.continues_with_spaces(bare) => {
                self.row(bare, remark)
            }
            Kind::Prose if self.block.expects(bare) => self.row(bare, remark),
            Kind::Empty => self.gap(),
            Kind::Dashes(mark) => self.block.push(bare, Some(mark)),
            Kind::Border { heavy } => {
                if self.block.border(if heavy { Wall::Heavy } else { Wall::Light }) {
                    self.gap();
                }
            }
            Kind::Prose if self.lookalikes.make_a_grid(line) => {
                let cause = format!(
                    "{} and the lines like it may be a grid, but in no form that can be read",
                    quote(line.text)
                );
                self.title = None;
                self.emit([Err(line.place.error(cause))]);
            }
            Kind::Prose => {
                self.flush();
                match Dataset::from_header(line) {
                    Some(dataset) => (self.dataset, self.title) = (Some(dataset), None),
                    None => self.set_title(line),
                }
            }
        }
    }

    fn set_title(&mut self, line: Field<'_>) {
        self.reject_stray_line(line.place.line);
        let text = tidy_label(&line.text.replace("\"\"", "")).to_owned();
        self.title = Some(Title { text, line: line.place.line, is_comment: false });
    }

    /// In a list of one-line puzzles that has no titles, a line of prose is a puzzle gone wrong.
    fn reject_stray_line(&mut self, next_line: u64) {
        let last = self.last_in_list.filter(|_| !self.uses_titles && self.dataset.is_none());
        let is_stray = |title: &mut Title| {
            !title.is_comment
                && title.line + 1 == next_line
                && last.is_some_and(|(line, _)| line + 1 == title.line)
        };
        if let Some(Title { text, line, .. }) = self.title.take_if(is_stray) {
            let cause = format!(
                "{} is no puzzle: expected one on each line, or `#` before a comment",
                quote(&text)
            );
            self.results.push_back(Err(Place::start_of(line).error(cause)));
            self.last_in_list = last.map(|(_, cells)| (line, cells));
        }
    }

    fn row(&mut self, line: Field<'_>, remark: Option<&str>) {
        let mut cells = row::cells_of_line(line);
        let (options, has_columns) = (self.options(), self.cell_columns == Some(cells.len()));
        let ids = if has_columns { cells.len() - cells.len().isqrt().pow(2) } else { 0 };
        let label = join_label(cells.drain(..ids).map(|id| id.text).chain(remark));
        let is_whole = match (options.format, options.side()) {
            _ if has_columns => true,
            (InputFormat::Line | InputFormat::Sukaku, _) => cells.len() > 8,
            (InputFormat::Grid, _) => false,
            (_, Some(side)) => cells.len() == side * side,
            _ => row::extent(&cells) == Extent::WholeGrid && !self.block.awaits_row(cells.len()),
        };
        if is_whole {
            let entry =
                cells::read_flat(&cells, line, options).map(|entry| Entry { label, ..entry });
            return self.emit_one_line(line, vec![entry]);
        }
        self.block.push(line, None);
        if let Some(block) = self.block.overflow() {
            self.read_block(&block);
        }
    }

    fn brackets(&mut self, mut line: Field<'_>) {
        while let Open::Brackets(parser) = &mut self.open {
            let options = self.stated.as_ref().unwrap_or(&self.given);
            let rest =
                parser.feed(line, |node| arrays::find(node, options).iter().any(Result::is_ok));
            for node in std::mem::take(&mut parser.finished) {
                self.emit(arrays::find(&node, self.options()));
            }
            match rest {
                Err(error) => self.give_up(error),
                Ok(None) => return,
                Ok(Some(rest)) => {
                    let next = brackets::find_start(rest);
                    self.open =
                        next.map_or(Open::Nothing, |_| Open::Brackets(brackets::Parser::default()));
                    line = rest.part(next.unwrap_or(0), rest.text.len());
                }
            }
        }
    }

    fn gap(&mut self) {
        self.block.gap().iter().for_each(|block| self.read_block(block));
        self.title.take_if(|title| title.is_comment && self.block.is_empty());
    }

    fn flush(&mut self) {
        if !self.block.is_empty() {
            self.block.gap().iter().for_each(|block| self.read_block(block));
        }
        let block = std::mem::take(&mut self.block);
        if !block.is_empty() {
            self.read_block(&block);
        }
    }

    fn read_block(&mut self, block: &Block) {
        let results = block.read(self.title.is_some(), self.last_in_list.is_some(), self.options());
        if results.iter().any(Result::is_ok) {
            self.last_in_list = None;
        }
        self.emit(results);
    }

    fn emit_one_line(&mut self, line: Field<'_>, mut results: Vec<Result<Entry, ReadError>>) {
        self.flush();
        self.reject_stray_line(line.place.line);
        self.title.take_if(|title| title.is_comment);
        let cells = results.iter().flatten().map(|entry| entry.puzzle.shape().cell_count()).next();
        let before = self.last_in_list.map(|(_, cells)| cells).filter(|&cells| cells > 0);
        if let [Ok(entry)] = &mut results[..] {
            if before.is_some_and(|before| Some(before) > cells) && self.stated.is_none() {
                let side = entry.puzzle.shape().side();
                entry.notes.push(format!(
                    "read a {side}x{side} after a larger puzzle; the line may have been cut short"
                ));
            }
            let is_full = !entry.puzzle.givens().values().contains(&0);
            let lacks_partner = entry.stated_solution.is_none()
                && self.states_solutions
                && line.text.contains([',', ';', '\t']);
            self.states_solutions = entry.stated_solution.is_some() || is_full && lacks_partner;
            if is_full && lacks_partner && self.dataset.is_none() {
                results = vec![Err(line.place.error(
                    "this row has a solution but no puzzle: expected both, as in the row before",
                ))];
            }
        }
        let cells = cells.or(before);
        self.last_in_list = Some((line.place.line, cells.unwrap_or(0)));
        self.emit(results);
    }

    /// Queues results. The first takes the title, and uses up the stated settings.
    fn emit(&mut self, results: impl IntoIterator<Item = Result<Entry, ReadError>>) {
        for result in results {
            let title = self.title.take();
            self.uses_titles |=
                title.as_ref().is_some_and(|title| title.text.contains(char::is_alphabetic));
            let title =
                title.map(|title| title.text).filter(|text| text.contains(char::is_alphabetic));
            let result = self
                .fault
                .take()
                .map_or(result, Err)
                .and_then(|entry| self.options().apply_rules(entry));
            self.stated = None;
            self.results.push_back(match result {
                Ok(entry) => Ok(Entry { label: entry.label.or(title), ..entry }),
                Err(error) if error.label().is_none() => Err(error.labelled(title)),
                Err(error) => Err(error),
            });
        }
    }
}
