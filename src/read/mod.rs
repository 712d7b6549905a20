//! From bytes to a stream of puzzles, in stages: `bytes` makes lines, `classify` says what each
//! one is, `group` gathers them into spans, and each `span` is parsed with its format.
//!
//! Every line that is not empty ends up in a puzzle, in an error, or in what is recorded as
//! skipped. Text that looks like cells or like a rule is never skipped.

mod bytes;
mod classify;
mod group;
mod markup;
mod setup;
mod span;

#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};
use std::io::Read;
use std::str::FromStr;

use bytes::{Flow, LineSplitter};
use group::Grouper;
pub use span::Skipped;
use span::{Span, Trivia};

use crate::formats::error::{Place, quote};
use crate::formats::field::Field;
use crate::formats::grid::cells;
use crate::formats::{Entry, InputFormat, ReadError, ReadOptions};
use crate::puzzle::Puzzle;

/// Notes that quote the input are each new, so only this many are remembered.
const MOST_NOTES: usize = 256;

/// Reads puzzles in any supported form, as they arrive.
///
/// A damaged puzzle is an `Err` in its place, and reading goes on after it. An input with no
/// puzzle in it gives one `Err`.
pub struct Reader<'a> {
    lines: LineSplitter<'a>,
    stages: Stages<'a>,
    ended: bool,
    gave_something: bool,
    noted: HashSet<String>,
}

/// From lines to results.
struct Stages<'a> {
    options: ReadOptions,
    line: u64,
    grouper: Grouper,
    results: VecDeque<Result<Entry, ReadError>>,
    on_skip: Box<dyn FnMut(&Skipped) + Send + 'a>,
}

impl<'a> Reader<'a> {
    /// Reads from `input`, which needs no buffering.
    pub fn new(input: impl Read + Send + 'a, options: &ReadOptions) -> Self {
        let stages = Stages {
            options: options.clone(),
            line: 0,
            grouper: Grouper::new(options.clone()),
            results: VecDeque::new(),
            on_skip: Box::new(|_| {}),
        };
        let lines = LineSplitter::new(Box::new(input));
        Self { lines, stages, ended: false, gave_something: false, noted: HashSet::new() }
    }

    /// Calls `each` with every title, comment, header and other text that is no part of a puzzle.
    ///
    /// ```
    /// use sudoku_sat::{ReadOptions, Reader};
    ///
    /// let mut skipped = Vec::new();
    /// let reader = Reader::new(&b"Monday\n1...\n..2.\n.3..\n...4\n"[..], &ReadOptions::default());
    /// assert_eq!(reader.on_skip(|text| skipped.push(text.to_string())).count(), 1);
    /// assert_eq!(skipped, ["1: title: `Monday`"]);
    /// ```
    #[must_use]
    pub fn on_skip(mut self, each: impl FnMut(&Skipped) + Send + 'a) -> Self {
        self.stages.on_skip = Box::new(each);
        self
    }

    /// Whether `next` can return without waiting for input.
    pub(crate) fn is_ready(&self) -> bool {
        !self.stages.results.is_empty()
    }

    fn advance(&mut self) {
        let flow = self.lines.advance(|line| self.stages.line(line));
        let grouper = &mut self.stages.grouper;
        self.ended = grouper.has_given_up() || matches!(flow, Ok(Flow::End) | Err(_));
        match flow {
            _ if self.ended => grouper.finish(),
            Ok(Flow::EndOfLine { is_short }) => grouper.end_of_line(is_short),
            _ => {}
        }
        self.stages.parse_spans();
        if let Err(error) = flow {
            self.stages.results.push_back(Err(error));
        } else if self.ended && !self.gave_something && !self.is_ready() {
            let cause = "no puzzle found: expected a line of 81 cells, or the rows of a grid";
            self.stages.results.push_back(Err(ReadError::whole(cause)));
        }
    }
}

impl Stages<'_> {
    /// Takes the next line; `None` stands for one that is too long.
    fn line(&mut self, line: Option<&[u8]>) {
        self.line += 1;
        let (place, grouper) = (Place::start_of(self.line), &mut self.grouper);
        let plain = line.filter(|_| grouper.takes_plain()).and_then(cells::plain_9x9);
        match (plain, line) {
            (Some(grid), _) => {
                if let Some(entry) = grouper.plain(grid, self.line) {
                    return self.results.push_back(Ok(entry));
                }
            }
            (None, None) => grouper
                .refuse(place.error("the line is longer than the limit of 16 MiB"), self.line),
            (None, Some(line)) => {
                // Unicode's line ends are ordinary characters inside a string.
                let is_in_string = grouper.is_in_string();
                let is_end = |c| !is_in_string && matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}');
                for text in bytes::decode(line).split(is_end) {
                    grouper.line(Field { text: &bytes::normalize(text), place });
                }
            }
        }
        if self.options.format == InputFormat::Line {
            self.answer_line(place);
        } else {
            self.parse_spans();
        }
    }

    /// Returns the first text that was skipped and is no comment.
    fn parse_spans(&mut self) -> Option<Skipped> {
        let mut first = None;
        for span in self.grouper.around.finished.drain(..) {
            match span {
                Span::Puzzles(puzzles) => {
                    puzzles.parse(&self.options, |result| self.results.push_back(result))
                }
                Span::Trivia(skipped) => {
                    (self.on_skip)(&skipped);
                    first =
                        first.or(Some(skipped).filter(|skipped| skipped.kind != Trivia::Comment));
                }
            }
        }
        first
    }

    /// Gives a line exactly one result now, unless it is empty or a comment.
    fn answer_line(&mut self, place: Place) {
        self.grouper.settle();
        self.grouper.around.drop_title();
        self.grouper.around.release(None);
        let before = self.results.len();
        let error = match (self.parse_spans(), self.results.len() - before) {
            (Some(skipped), 0) => place.error(format!(
                "{} is no puzzle: expected one on each line, or `#` before a comment",
                quote(&skipped.text)
            )),
            (_, 0 | 1) => return,
            (_, count) => {
                let several = place.error(format!("the line has {count} puzzles: expected one"));
                self.results.drain(before..).find_map(Result::err).unwrap_or(several)
            }
        };
        self.results.push_back(Err(error));
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_ready() && !self.ended {
            self.advance();
        }
        let mut result = self.stages.results.pop_front()?;
        self.gave_something = true;
        if let Ok(entry) = &mut result {
            entry.notes.retain(|note| !self.noted.contains(note));
            let room = MOST_NOTES.saturating_sub(self.noted.len());
            self.noted.extend(entry.notes.iter().take(room).cloned());
        }
        Some(result)
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads a text that holds exactly one puzzle, in any form that [`Reader`] knows.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new(text.as_bytes(), &ReadOptions::default()).only().map(|entry| entry.puzzle)
    }
}

impl Reader<'_> {
    /// The one puzzle in the input.
    pub(crate) fn only(mut self) -> Result<Entry, ReadError> {
        match (self.next(), self.next()) {
            (Some(Ok(entry)), None) => Ok(entry),
            (Some(Err(error)), _) | (_, Some(Err(error))) => Err(error),
            _ => Err(ReadError::whole("there are several puzzles: expected one")),
        }
    }
}
