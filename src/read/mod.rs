//! From bytes to a stream of puzzles. `lines` makes lines, `kind` says what each one is, `scan`
//! takes those that belong together, `attach` gives each grid its title and rules, and a `draft`
//! is then read with its format.
//!
//! Each piece of the input is read, an error, unread or harmless. Only what holds no cells, names
//! none and names no rule can be harmless.

mod answers;
mod attach;
mod draft;
mod kind;
mod lines;
mod markup;
mod scan;
mod skipped;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::io::Read;

pub use answers::{Attempt, Attempts};
use attach::Attacher;
use lines::Lines;
use scan::Scanner;
pub use skipped::Skipped;
use skipped::SkippedKind;

use crate::formats::error::Place;
use crate::formats::field::Field;
use crate::formats::{Entry, InputFormat, ReadError, ReadOptions};

/// Notes that quote the input are each new, so only this many are remembered.
const MOST_NOTES: usize = 256;
/// How many results are read ahead, where their lines are at hand.
const READ_AHEAD: usize = 256;

/// Reads puzzles in any supported form, as they arrive.
///
/// A damaged puzzle is an `Err` in its place, and reading goes on after it. An input with no
/// puzzle in it gives one `Err`. A rule may follow its grid, so a puzzle comes once the next one has
/// begun or the input has ended; with [`InputFormat::Line`] it comes at once.
///
/// An entry may have been read only in part: [`confirm`](crate::confirm) it before you solve it.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    on_skip: Box<dyn FnMut(&Skipped) + Send + 'a>,
    has_ended: bool,
    gave_something: bool,
    noted: HashSet<String>,
}

impl<'a> Reader<'a> {
    /// Reads from `input`, which needs no buffering.
    pub fn new(input: impl Read + Send + 'a, options: &ReadOptions) -> Self {
        let lines = Lines::new(Box::new(input), options.format == InputFormat::Line);
        Self {
            scanner: Scanner::new(lines, Attacher::new(options.clone())),
            on_skip: Box::new(|_| {}),
            has_ended: false,
            gave_something: false,
            noted: HashSet::new(),
        }
    }

    /// For a terminal: a whole grid is passed on as soon as the input pauses after it.
    #[must_use]
    pub fn interactive(mut self) -> Self {
        self.scanner.lines.is_interactive = true;
        self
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
        self.on_skip = Box::new(each);
        self
    }

    /// Whether `next` can return without waiting for input.
    pub(crate) fn is_ready(&self) -> bool {
        !self.scanner.out.results.is_empty()
    }

    fn advance(&mut self) {
        let (before, scanner) = (self.scanner.out.results.len(), &mut self.scanner);
        match scanner.step() {
            Some(line) if scanner.lines.is_one_by_one => self.answer_line(line, before),
            Some(_) if scanner.lines.has_paused() && !scanner.is_in_brackets() => {
                scanner.out.pause()
            }
            Some(_) => {}
            None => {
                self.has_ended = true;
                scanner.out.finish();
                let cause = "no puzzle found: expected a line of 81 cells, or the rows of a grid";
                let is_empty = !self.gave_something && scanner.out.results.is_empty();
                let fault = scanner
                    .lines
                    .fault
                    .take()
                    .or_else(|| is_empty.then(|| ReadError::whole(cause)));
                scanner.out.results.extend(fault.map(Err));
            }
        }
        self.scanner.out.skipped.drain(..).for_each(|text| (self.on_skip)(&text));
    }

    /// Gives a line exactly one result now, unless it is empty or a comment.
    fn answer_line(&mut self, line: u64, before: usize) {
        while self.scanner.is_in_brackets() || self.scanner.lines.is_still_on(line) {
            self.scanner.step();
        }
        let (out, place) = (&mut self.scanner.out, Place::start_of(line));
        out.end_line();
        let text = out.skipped.iter().find(|text| text.kind != SkippedKind::Comment);
        let error = match (text, out.results.len() - before) {
            (Some(Skipped { text, .. }), 0) => attach::no_puzzle(Field { text, place }),
            (_, 0 | 1) => return,
            (_, count) => {
                let several = place.error(format!("the line has {count} puzzles: expected one"));
                out.results.drain(before..).find_map(Result::err).unwrap_or(several)
            }
        };
        out.results.push_back(Err(error));
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.is_ready() {
            while !self.has_ended
                && (!self.is_ready()
                    || self.scanner.lines.is_ready() && self.scanner.out.results.len() < READ_AHEAD)
            {
                self.advance();
            }
        }
        let mut result = self.scanner.out.results.pop_front()?;
        self.gave_something = true;
        if let Ok(entry) = &mut result {
            entry.notes.retain(|note| !self.noted.contains(note));
            let room = MOST_NOTES.saturating_sub(self.noted.len());
            self.noted.extend(entry.notes.iter().take(room).cloned());
        }
        Some(result)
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
