//! From bytes to a stream of puzzles.
//!
//! `bytes` makes lines, and `text` decides what each one is. A puzzle on one line goes to
//! `record` or `dataset`. The rows of a grid gather in a `block`, which `layout` splits into
//! cells and `table` trims to squares. Brackets go through `brackets` to `arrays`. All of them end
//! in `cells`, the one place where text becomes digits. Variants, from JSON, a `link` or a `solo`
//! ID, all end in `fpuzzles`. The `queue` adds titles and settings.

mod arrays;
mod block;
mod brackets;
mod bytes;
mod cells;
mod dataset;
mod error;
mod field;
mod fpuzzles;
mod layout;
mod link;
mod lz_string;
mod markup;
mod opensudoku;
mod queue;
mod record;
mod row;
mod solo;
mod table;
mod text;

use std::collections::HashSet;
use std::io::Read;
use std::str::FromStr;

use bytes::{Flow, LineSplitter};
pub use error::ReadError;
pub(crate) use fpuzzles::{puzzle as from_fpuzzles, with_named_rules};
use text::TextReader;

use crate::puzzle::{Alphabet, Grid, NamedRule, Puzzle, Shape};

/// How to read what the text leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum InputFormat {
    /// Tell from the text
    #[default]
    Auto,
    /// A whole puzzle on each line
    Line,
    /// A row of a puzzle on each line
    #[value(alias = "csv", alias = "rows")]
    Grid,
    /// Groups of digits are a cell's candidates, even among blanks
    Candidates,
    /// A place for each candidate of each cell: 729 characters at 9x9
    Sukaku,
}

/// Overrules what the reader would infer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// How to read what the text leaves open.
    pub format: InputFormat,
    /// The shape of the boxes.
    pub boxes: Option<Shape>,
    /// The symbols that stand for the digits.
    pub alphabet: Option<Alphabet>,
    /// Rules to add to each puzzle.
    pub rules: Vec<NamedRule>,
    /// A puzzle whose regions and rules the next grid takes.
    pub(crate) variant: Option<Puzzle>,
}

impl ReadOptions {
    /// The side, if the options fix it.
    fn side(&self) -> Option<usize> {
        self.boxes.map(Shape::side).or_else(|| Some(self.alphabet.as_ref()?.symbols()?.len()))
    }

    /// Puts a puzzle under the rules that these options state.
    fn apply_rules(&self, mut entry: Entry) -> Result<Entry, ReadError> {
        let (place, label) = (error::Place::start_of(entry.line), entry.label.clone());
        let refuse = |cause: String| place.error(cause).labelled(label.clone());
        if let Some(variant) = &self.variant {
            if variant.shape().side() != entry.puzzle.shape().side() {
                return Err(refuse(
                    "the rules in the settings are for a grid of another size".to_owned(),
                ));
            }
            entry.puzzle = entry.puzzle.under_rules_of(variant);
        }
        if !self.rules.is_empty() {
            entry.puzzle = with_named_rules(entry.puzzle, &self.rules).map_err(refuse)?;
        }
        Ok(entry)
    }

    fn allows_plain_9x9(&self) -> bool {
        matches!(self.format, InputFormat::Auto | InputFormat::Line)
            && self.boxes.is_none_or(|shape| shape == Shape::CLASSIC)
            && self.alphabet.as_ref().is_none_or(|alphabet| alphabet.symbols().is_none())
    }
}

/// A puzzle, and what the input said about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its id, name or rating. This is the input's own text: escape it before showing it.
    pub label: Option<String>,
    /// The line where it starts, from 1.
    pub line: u64,
    /// What the reader had to assume. Each note comes once in an input, at its first puzzle.
    pub notes: Vec<String>,
    /// The solution that the input gives for it, unchecked.
    pub stated_solution: Option<Grid>,
    /// The boxes are oblong, and nothing said which way they lie.
    pub(crate) boxes_assumed: bool,
    /// What the input has besides that might state more rules.
    pub(crate) ignored: Option<&'static str>,
}

impl Entry {
    pub(crate) fn new(puzzle: Puzzle, line: u64) -> Self {
        Self {
            puzzle,
            line,
            label: None,
            notes: Vec::new(),
            stated_solution: None,
            boxes_assumed: false,
            ignored: None,
        }
    }
}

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
