//! The input as numbered lines. A parser takes as many as it needs, and gives back the rest.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use crate::formats::error::Place;
use crate::formats::field::{Field, OwnedField};
use crate::formats::{ReadError, decompress};

pub(super) const MAX_LINE: usize = 16 << 20;

type Source<'a> = Box<dyn Read + Send + 'a>;

#[derive(Default)]
pub(super) struct Lines<'a> {
    /// Opening reads the first bytes, so that waits until a line is asked for.
    unopened: Option<Source<'a>>,
    /// `None` once it has ended.
    text: Option<BufReader<Source<'a>>>,
    /// The lines that were read or given back, and not yet taken.
    waiting: VecDeque<OwnedField>,
    count: u64,
    /// How much has been read of a line that is too long.
    cut_after: Option<usize>,
    /// Why the input ended early.
    pub fault: Option<ReadError>,
    /// The first line that is not UTF-8.
    pub garbled: Option<u64>,
    /// A person is typing, and waits for answers.
    pub is_interactive: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: Source<'a>) -> Self {
        Self { unopened: Some(input), ..Self::default() }
    }

    pub fn of(lines: Vec<OwnedField>) -> Self {
        Self { waiting: lines.into(), ..Self::default() }
    }

    /// The lines of a text, with their places.
    pub fn split(text: Field<'_>) -> Vec<OwnedField> {
        let places =
            std::iter::once(text.place).chain((text.place.line + 1..).map(Place::start_of));
        text.text.lines().zip(places).map(|(text, place)| Field { text, place }.into()).collect()
    }

    /// A line that is too long is cut at a comma. Its rest comes `in_pieces`, or else is skipped.
    fn read(&mut self, in_pieces: bool) -> io::Result<()> {
        if let Some(input) = self.unopened.take() {
            let text: Source<'a> = Box::new(decompress::as_text(input)?);
            self.text = Some(BufReader::with_capacity(decompress::BUFFER, text));
        }
        let Some(input) = &mut self.text else { return Ok(()) };
        let (mut bytes, longest) = (Vec::new(), 16 * MAX_LINE);
        let is_skipped = self.cut_after.take_if(|_| !in_pieces).is_some();
        if is_skipped && input.take(longest as u64).skip_until(b'\n')? == longest {
            return Err(io::Error::other("a line has no end in sight; the limit is 16 MiB a line"));
        } else if input.take(MAX_LINE as u64 + 2).read_until(b'\n', &mut bytes)? == 0 {
            self.text = None;
            return Ok(());
        }
        let is_cut = bytes.len() > MAX_LINE + 1 && !bytes.ends_with(b"\n");
        while is_cut
            && input.fill_buf()?.first().is_some_and(|byte| byte & 0xc0 == 0x80)
            && bytes.len() < MAX_LINE + 8
        {
            input.take(1).read_to_end(&mut bytes)?;
        }
        let column = 1 + self.cut_after.unwrap_or(0);
        self.count -= u64::from(self.cut_after.is_some());
        self.cut_after = is_cut.then_some(column - 1 + bytes.len());
        let mut text = String::from_utf8(bytes).unwrap_or_else(|error| {
            self.garbled.get_or_insert(self.count + 1);
            String::from_utf8_lossy(error.as_bytes()).into_owned()
        });
        text.truncate(text.trim_end_matches(['\n', '\r']).len());
        let mut add = |text| {
            self.count += 1;
            self.waiting.push_back(OwnedField { text, place: Place { line: self.count, column } });
        };
        match text.contains('\r') && !is_cut {
            true => text.split('\r').map(str::to_owned).for_each(add),
            false => add(text),
        }
        Ok(())
    }

    fn load(&mut self, in_pieces: bool) {
        if let Err(error) = self.read(in_pieces) {
            (self.fault, self.text) = (Some(ReadError::whole(error)), None);
        }
    }

    /// Up to this many of the next lines, and no more than a person has typed.
    pub fn look_ahead(&mut self, count: usize) -> &[OwnedField] {
        let is_open = |lines: &Self| lines.text.is_some() || lines.unopened.is_some();
        let is_due = |lines: &Self| !lines.is_interactive || lines.has_line_in_buffer();
        while self.waiting.len() < count
            && is_open(self)
            && (self.waiting.is_empty() || is_due(self) && self.cut_after.is_none())
        {
            self.load(false);
        }
        let lines = self.waiting.make_contiguous();
        &lines[..count.min(lines.len())]
    }

    /// Parses the next line where it lies, without a copy, if it has this length and is at hand.
    pub fn parse_in_place<T>(
        &mut self,
        length: usize,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<(T, u64)> {
        let is_next = self.waiting.is_empty() && self.cut_after.is_none();
        let text = self.text.as_mut().filter(|_| is_next)?;
        let parsed = parse(text.buffer().get(..=length)?.strip_suffix(b"\n")?)?;
        text.consume(length + 1);
        self.count += 1;
        Some((parsed, self.count))
    }

    pub fn next(&mut self) -> Option<OwnedField> {
        if self.waiting.is_empty() {
            self.load(false);
        }
        self.waiting.pop_front()
    }

    /// The next line, or the next piece of one that is too long.
    pub fn next_piece(&mut self) -> Option<OwnedField> {
        if self.waiting.is_empty() {
            self.load(true);
        }
        self.waiting.pop_front()
    }

    /// One more line of the same thing, if it passes the test.
    pub fn next_if(&mut self, test: impl FnOnce(&OwnedField) -> bool) -> Option<OwnedField> {
        let line = self.next()?;
        if line.text.len() <= MAX_LINE && test(&line) {
            return Some(line);
        }
        self.waiting.push_front(line);
        None
    }

    pub fn give_back(
        &mut self,
        lines: impl IntoIterator<Item = OwnedField, IntoIter: DoubleEndedIterator>,
    ) {
        lines.into_iter().rev().for_each(|line| self.waiting.push_front(line));
    }

    fn has_line_in_buffer(&self) -> bool {
        self.text.as_ref().is_some_and(|text| text.buffer().contains(&b'\n'))
    }

    /// Whether there is a line to take without waiting for input.
    pub fn is_ready(&self) -> bool {
        !self.waiting.is_empty() || self.has_line_in_buffer()
    }

    /// Whether a person has stopped typing, and may be waiting for an answer.
    pub fn has_paused(&self) -> bool {
        self.is_interactive && !self.is_ready()
    }

    /// Reads no more, since there is no telling where the next puzzle starts.
    pub fn give_up(&mut self) {
        (self.waiting, self.text) = Default::default();
    }
}
