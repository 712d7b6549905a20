//! From bytes to a stream of puzzles.
//!
//! `bytes` makes lines, and `text` decides what each one is and hands it to its format. The rows
//! of a grid gather in a `block` first. The `queue` adds titles and settings.

mod block;
mod bytes;
mod markup;
mod queue;
mod text;

use std::collections::HashSet;
use std::io::Read;
use std::str::FromStr;

use bytes::{Flow, LineSplitter};
use text::TextReader;

use crate::formats::{Entry, ReadError, ReadOptions};
use crate::puzzle::Puzzle;

/// Reads puzzles in any supported form, as they arrive.
///
/// A damaged puzzle is an `Err` in its place, and reading goes on after it. An input with no
/// puzzle in it gives one `Err`.
pub struct Reader<'a> {
    lines: LineSplitter<'a>,
    text: TextReader,
    ended: bool,
    gave_something: bool,
    noted: HashSet<String>,
}

impl<'a> Reader<'a> {
    /// Reads from `input`, which needs no buffering.
    pub fn new(input: impl Read + Send + 'a, options: &ReadOptions) -> Self {
        Self {
            lines: LineSplitter::new(Box::new(input)),
            text: TextReader::new(options.clone()),
            ended: false,
            gave_something: false,
            noted: HashSet::new(),
        }
    }

    /// Whether `next` can return without waiting for input.
    pub(crate) fn is_ready(&self) -> bool {
        !self.text.queue.results.is_empty()
    }

    fn advance(&mut self) {
        let flow = self.lines.advance(|line| self.text.line(line));
        match flow {
            Ok(Flow::More) if !self.text.has_given_up() => return,
            Ok(Flow::Paused) => return self.text.pause(),
            _ => self.text.finish(),
        }
        self.ended = true;
        if let Err(error) = flow {
            self.text.queue.results.push_back(Err(error));
        } else if !self.gave_something && !self.is_ready() {
            let cause = "no puzzle found: expected a line of 81 cells, or the rows of a grid";
            self.text.queue.results.push_back(Err(ReadError::whole(cause)));
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_ready() && !self.ended {
            self.advance();
        }
        let mut result = self.text.queue.results.pop_front()?;
        self.gave_something = true;
        if let Ok(entry) = &mut result {
            // Notes that quote the input are each new, so the memory of them is bounded.
            entry.notes.retain(|note| !self.noted.contains(note));
            let room = 256usize.saturating_sub(self.noted.len());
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
