//! Takes the lines of an input one by one, and hands each to the reader that it calls for.

use super::block::Block;
use super::bytes::{self, MAX_LINE};
use super::markup;
use super::queue::Queue;
use crate::formats::error::{Place, quote};
use crate::formats::field::Field;
use crate::formats::grid::cells;
use crate::formats::grid::layout::Wall;
use crate::formats::grid::row::{self, Extent, Kind};
use crate::formats::json::{self, brackets};
use crate::formats::line::dataset::{self, Dataset};
use crate::formats::line::record::{Record, is_packed_grid, join_label};
use crate::formats::{
    Entry, InputFormat, ReadError, ReadOptions, link, opensudoku, settings, solo, svg,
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

#[derive(Default)]
pub(super) struct TextReader {
    pub queue: Queue,
    line: u64,
    open: Open,
    block: Block,
    dataset: Option<Dataset>,
    /// A header has given each cell a column of its own: how many columns, ids included.
    cell_columns: Option<usize>,
    has_sections: bool,
    lookalikes: markup::Lookalikes,
}

impl TextReader {
    pub fn new(options: ReadOptions) -> Self {
        Self { queue: Queue::new(options), ..Self::default() }
    }

    pub fn has_given_up(&self) -> bool {
        matches!(self.open, Open::GivenUp)
    }

    /// Takes the next line; `None` stands for one that is too long.
    pub fn line(&mut self, line: Option<&[u8]>) {
        self.line += 1;
        let place = Place::start_of(self.line);
        let Some(line) = line else {
            self.flush();
            return self
                .queue
                .push([Err(place.error("the line is longer than the limit of 16 MiB"))]);
        };
        let is_idle =
            matches!(self.open, Open::Nothing) && self.block.is_empty() && self.queue.is_idle();
        if is_idle && let Some(grid) = cells::plain_9x9(line) {
            return self.queue.push_plain(Entry::new(Puzzle::new(grid), self.line));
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
                nodes
                    .iter()
                    .for_each(|node| self.queue.push(json::find(node, self.queue.options())));
                self.queue.push(error.map(Err));
            }
            Open::Xml { text, line } if text.contains("<svg") => {
                self.queue.push([svg::read(&text, Place::start_of(line), self.queue.options())])
            }
            Open::Xml { text, line } => {
                self.queue.push(opensudoku::read(&text, line, self.queue.options()))
            }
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
                        .filter(|f| is_packed_grid(f))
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
        self.queue.push([Err(error)]);
        self.open = Open::GivenUp;
    }

    fn dispatch(&mut self, mut line: Field<'_>) {
        if let Some(at) =
            line.text.find(settings::START).filter(|&at| !line.text[..at].contains('"'))
        {
            self.flush();
            self.queue.state(&line.text[at + settings::START.len()..], line.part(at, at).place);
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
            && Record::find(line, self.queue.options()).is_some();
        if let Some(comment) = markup::comment(line.text).filter(|_| !is_data) {
            if self.block.is_one_grid() {
                self.flush();
            }
            if self.block.is_empty() {
                self.queue.set_comment(comment, line.place.line);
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
        let options = self.queue.options();
        let before = self.queue.cells_before();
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
        let record = Record::find(line, self.queue.options())
            .filter(|_| self.queue.options().format != InputFormat::Grid);
        let puzzle_at = record.as_ref().map_or(usize::MAX, |record| record.puzzles[0].place.column);
        // Short brackets that close before a packed grid are its label. Long ones are the puzzle,
        // and the grid is its solution.
        let holds_puzzle = |&at: &usize| {
            let ahead = puzzle_at.saturating_sub(line.part(at, at).place.column);
            let between: String = line.text[at..].chars().take(ahead).collect();
            ahead > 32
                || between.matches(['[', '(', '{']).count()
                    > between.matches([']', ')', '}']).count()
        };
        if let Some(start) = brackets::find_start(line).filter(holds_puzzle) {
            self.flush();
            let before = line.text[..start].trim();
            if !before.is_empty()
                && !before.contains(['=', '('])
                && line.text[..start].ends_with([' ', '\t'])
            {
                self.queue.set_title(line.part(0, start));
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
            let before = self.queue.cells_before();
            let results = record.read(before, self.queue.options()).collect();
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
                self.queue.push([Err(line.place.error(cause))]);
            }
            Kind::Prose => {
                self.flush();
                match Dataset::from_header(line) {
                    Some(dataset) => {
                        self.dataset = Some(dataset);
                        self.queue.note_header();
                    }
                    None => self.queue.set_title(line),
                }
            }
        }
    }

    fn row(&mut self, line: Field<'_>, remark: Option<&str>) {
        let mut cells = row::cells_of_line(line);
        let (options, has_columns) = (self.queue.options(), self.cell_columns == Some(cells.len()));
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
            let options = self.queue.options();
            let fed =
                parser.feed(&mut line, |item, around| json::is_part_of_list(item, around, options));
            let is_closed = parser.is_closed();
            match fed {
                Err(error) => return self.give_up(error),
                Ok(None) => return,
                Ok(Some(node)) => self.queue.push(json::find(&node, self.queue.options())),
            }
            if is_closed {
                let next = brackets::find_start(line);
                self.open =
                    next.map_or(Open::Nothing, |_| Open::Brackets(brackets::Parser::default()));
                line = line.part(next.unwrap_or(0), line.text.len());
            }
        }
    }

    fn gap(&mut self) {
        self.block.gap().iter().for_each(|block| self.read_block(block));
        if self.block.is_empty() {
            self.queue.forget_comment();
        }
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
        self.queue.push_grids(block.read(
            self.queue.is_titled(),
            self.queue.is_in_list(),
            self.queue.options(),
        ));
    }

    fn emit_one_line(&mut self, line: Field<'_>, results: Vec<Result<Entry, ReadError>>) {
        self.flush();
        self.queue.push_listed(line, results);
    }
}
