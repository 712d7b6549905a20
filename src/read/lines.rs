//! The input as numbered lines. A parser takes as many as it needs, and gives back the rest.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use crate::formats::error::Place;
use crate::formats::field::OwnedField;
use crate::formats::{ReadError, decompress};

pub(super) const MAX_LINE: usize = 16 << 20;

type Source<'a> = Box<dyn Read + Send + 'a>;

pub(super) struct Lines<'a> {
    /// Opening reads the first bytes, so that waits until a line is asked for.
    unopened: Option<Source<'a>>,
    text: BufReader<Source<'a>>,
    /// The lines that were read or given back, and not yet taken.
    waiting: VecDeque<OwnedField>,
    count: u64,
    has_ended: bool,
    /// Why the input ended early.
    pub fault: Option<ReadError>,
    /// Nothing spans lines, so `next_if` takes none.
    pub is_one_by_one: bool,
    /// A person is typing, and waits for answers.
    pub is_interactive: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: Source<'a>, is_one_by_one: bool) -> Self {
        Self {
            unopened: Some(input),
            text: BufReader::with_capacity(decompress::BUFFER, Box::new(io::empty())),
            waiting: VecDeque::new(),
            count: 0,
            has_ended: false,
            fault: None,
            is_one_by_one,
            is_interactive: false,
        }
    }

    /// Of a line that is too long, only the start is kept.
    fn read(&mut self) -> io::Result<()> {
        if let Some(input) = self.unopened.take() {
            *self.text.get_mut() = Box::new(decompress::as_text(input)?);
        }
        let mut bytes = Vec::new();
        let length = self.text.by_ref().take(MAX_LINE as u64 + 2).read_until(b'\n', &mut bytes)?;
        let longest = 16 * MAX_LINE;
        if length > MAX_LINE + 1
            && !bytes.ends_with(b"\n")
            && self.text.by_ref().take(longest as u64).skip_until(b'\n')? == longest
        {
            return Err(io::Error::other("a line has no end in sight; the limit is 16 MiB a line"));
        }
        self.has_ended = length == 0;
        let mut text = String::from_utf8(bytes)
            .unwrap_or_else(|cut| String::from_utf8_lossy(cut.as_bytes()).into_owned());
        text.truncate(text.trim_end_matches(['\n', '\r']).len());
        let mut add = |text| {
            self.count += 1;
            self.waiting.push_back(OwnedField { text, place: Place::start_of(self.count) })
        };
        match text.contains('\r') && text.len() <= MAX_LINE {
            true => text.split('\r').map(str::to_owned).for_each(add),
            false if length > 0 => add(text),
            false => {}
        }
        Ok(())
    }

    fn peek(&mut self) -> Option<&OwnedField> {
        if self.waiting.is_empty()
            && !self.has_ended
            && let Err(error) = self.read()
        {
            (self.fault, self.has_ended) = (Some(ReadError::whole(error)), true);
        }
        self.waiting.front()
    }

    /// The line that the next thing in the input starts on.
    pub fn start(&mut self) -> Option<OwnedField> {
        self.peek()?;
        self.waiting.pop_front()
    }

    /// Parses the next line where it lies, without a copy, if it has this length and is at hand.
    pub fn parse_in_place<T>(
        &mut self,
        length: usize,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<(T, u64)> {
        let line = self
            .text
            .buffer()
            .get(..=length)
            .filter(|_| self.waiting.is_empty() && !self.has_ended)?;
        let parsed = parse(line.strip_suffix(b"\n")?)?;
        self.text.consume(length + 1);
        self.count += 1;
        Some((parsed, self.count))
    }

    /// One more line of the same thing, if it passes the test.
    pub fn next_if(&mut self, test: impl FnOnce(&OwnedField) -> bool) -> Option<OwnedField> {
        let may_belong = |line: &OwnedField| line.text.len() <= MAX_LINE && test(line);
        (!self.is_one_by_one && self.peek().is_some_and(may_belong)).then(|| self.start())?
    }

    pub fn next(&mut self) -> Option<OwnedField> {
        self.next_if(|_| true)
    }

    pub fn give_back(
        &mut self,
        lines: impl IntoIterator<Item = OwnedField, IntoIter: DoubleEndedIterator>,
    ) {
        lines.into_iter().rev().for_each(|line| self.waiting.push_front(line));
    }

    /// Whether the rest of this line waits to be read.
    pub fn is_still_on(&self, line: u64) -> bool {
        self.waiting.front().is_some_and(|next| next.place.line == line)
    }

    /// Whether there is a line to take without waiting for input.
    pub fn is_ready(&self) -> bool {
        !self.waiting.is_empty() || self.text.buffer().contains(&b'\n')
    }

    /// Whether a person has stopped typing, and may be waiting for an answer.
    pub fn has_paused(&self) -> bool {
        self.is_interactive && !self.is_ready()
    }

    /// Reads no more, since there is no telling where the next puzzle starts.
    pub fn give_up(&mut self) {
        if !self.is_one_by_one {
            self.waiting.clear();
            self.has_ended = true;
        }
    }
}
