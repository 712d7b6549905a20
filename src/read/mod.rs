//! From bytes to a stream of puzzles. `lines` makes lines, and `container` chooses what holds the
//! puzzles. A `record` of a data set or of JSON has its puzzle in one field. In free text, `kind`
//! says what each line is, `scan` takes those that belong together, `attach` gives each grid its
//! title and rules, and a `draft` is then read with its format.

mod answers;
mod attach;
mod blank;
mod container;
mod draft;
mod entries;
mod kind;
mod lines;
mod markup;
mod nested;
mod record;
mod reply;
mod scan;
mod schema;
mod skipped;

use std::collections::HashSet;
use std::io::Read;

pub use answers::{Attempt, Attempts};
use container::Container;
#[cfg(feature = "cli")]
pub(crate) use entries::names_cells;
pub use entries::read_entries;
use lines::Lines;
use scan::Scanner;
pub use skipped::Skipped;

use crate::formats::line::record::read_whole;
use crate::formats::{Entry, Field, Place, ReadError, ReadOptions, ReadResult, text};
use crate::puzzle::Shape;

/// Notes that quote the input are each new, so only this many are remembered.
const MOST_NOTES: usize = 256;
/// How many results are read ahead, where their lines are at hand.
const READ_AHEAD: usize = 256;

/// Reads puzzles in any supported form, as they arrive.
///
/// A damaged puzzle is an `Err` in its place, and reading goes on after it. An input with no
/// puzzle in it gives one `Err`. A rule may follow its grid, so a puzzle comes once the next one has
/// begun or the input has ended; with [`InputFormat::Line`](crate::InputFormat::Line) it comes at once.
///
/// An entry may have been read only in part: [`confirm`](crate::confirm) it before you solve it.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    /// It is chosen at the first call. In it, `None` is free text.
    container: Option<Option<Container>>,
    options: ReadOptions,
    on_skip: Box<dyn FnMut(&Skipped) + Send + 'a>,
    has_ended: bool,
    gave_something: bool,
    noted: HashSet<String>,
}

impl<'a> Reader<'a> {
    /// Reads from `input`, which needs no buffering.
    pub fn new(input: impl Read + Send + 'a, options: &ReadOptions) -> Self {
        Self {
            scanner: Scanner::new(Lines::new(Box::new(input)), options),
            container: None,
            options: options.clone(),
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

    fn can_read_ahead(&self) -> bool {
        self.scanner.lines.is_ready() && self.scanner.out.results.len() < READ_AHEAD
    }

    /// Whether the input is a data set, JSON Lines or a JSON array.
    fn has_records(&mut self) -> bool {
        let choose = || Container::choose(&mut self.scanner, &self.options);
        self.container.get_or_insert_with(choose).is_some()
    }

    fn advance(&mut self) {
        if self.has_records()
            && let Some(Some(container)) = &mut self.container
        {
            match container.next(&mut self.scanner) {
                Some(result) => self.scanner.out.results.push_back(result),
                None => self.container = Some(None),
            }
        } else if !self.scanner.step() {
            let Scanner { lines, out, .. } = &mut self.scanner;
            out.finish();
            let cause = "no puzzle found: expected a line of 81 cells, or the rows of a grid";
            let nothing =
                (!self.gave_something && out.results.is_empty()).then(|| ReadError::whole(cause));
            out.results.extend(lines.fault.take().or(nothing).map(Err));
            self.has_ended = true;
        } else if self.scanner.lines.has_paused() {
            self.scanner.out.pause();
        }
    }

    /// Adds what the options give every puzzle, and keeps only the notes that are new.
    fn finish(&mut self, mut entry: Entry) -> ReadResult {
        let (place, puzzle) = (Place::start_of(entry.line), &mut entry.puzzle);
        let named = self.options.rules.iter().try_for_each(|&rule| puzzle.add_named_rule(rule));
        let mut typed = self.options.typed_rules.iter().map(|text| Field { text, place });
        let add_typed = |()| typed.try_for_each(|rule| text::apply(rule, puzzle));
        if let Err(error) = named.map_err(|error| place.error(error)).and_then(add_typed) {
            return Err(error.labelled(entry.label).in_row(entry.columns));
        }
        // Only the title of a bare grid is heeded.
        entry.unread_title.take_if(|_| !entry.puzzle.has_ordinary_rules());
        if let Some(line) = self.scanner.lines.garbled
            && !matches!(self.scanner.out.results.front(), Some(Ok(next)) if next.line <= line)
        {
            entry.notes.push(format!("line {line} is not UTF-8, so it has `\u{fffd}` for what cannot be read, as may later lines; save the file as UTF-8"));
        }
        entry.notes.retain(|note| !self.noted.contains(note));
        let room = MOST_NOTES.saturating_sub(self.noted.len());
        self.noted.extend(entry.notes.iter().take(room).cloned());
        Ok(entry)
    }

    /// The one puzzle in the input.
    pub(crate) fn only(mut self) -> Result<Entry, ReadError> {
        match (self.next(), self.next()) {
            (Some(Ok(entry)), None) => Ok(entry),
            (Some(Err(error)), _) | (_, Some(Err(error))) => Err(error),
            _ => Err(ReadError::whole("there are several puzzles: expected one")),
        }
    }
}

impl Entry {
    /// Reads an input that holds exactly one puzzle.
    ///
    /// # Errors
    /// If it has none or several, or is damaged.
    pub fn read(input: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        // Starting a reader takes longer than solving the commonest input.
        let is_plain = input.len() == Shape::CLASSIC.cell_count()
            && input.iter().all(|&byte| byte == b'.' || byte.is_ascii_digit())
            && !(input.contains(&b'.') && input.contains(&b'0'))
            && options.allows_plain_9x9()
            && options.rules.is_empty()
            && options.typed_rules.is_empty();
        match str::from_utf8(input) {
            Ok(text) if is_plain => read_whole(Field { text, place: Place::start_of(1) }, options),
            _ => Reader::new(input, options).only(),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_due = !self.is_ready();
        while is_due && !self.has_ended && (!self.is_ready() || self.can_read_ahead()) {
            self.advance();
            self.scanner.out.take_skipped().for_each(|text| (self.on_skip)(&text));
        }
        let result = self.scanner.out.results.pop_front()?;
        self.gave_something = true;
        Some(result.and_then(|entry| self.finish(entry)))
    }
}
