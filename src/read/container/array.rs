//! A JSON array of records, read an element at a time.

use itertools::Itertools;
use serde::de::IgnoredAny;

use crate::formats::brackets::{Node, Tokens, end_of_value};
use crate::formats::{Entry, Field, Place, ReadResult};
use crate::puzzle::Shape;
use crate::read::lines::{Lines, MAX_LINE};
use crate::read::record::Records;

/// Under these keys, an object's first array is known to be its records before its end has come.
const WRAPPERS: [&str; 7] = ["puzzles", "sudokus", "grids", "boards", "games", "data", "records"];

pub(super) struct Array {
    /// What has been read of the input, and where the part of it starts that is not yet used.
    text: String,
    used: usize,
    place: Place,
    last_line: u64,
    /// How each element starts. After a damaged one, the next is found by this.
    opening: String,
    is_wrapped: bool,
}

/// Whether the input starts with a short object that has several keys.
fn has_other_keys(lines: &mut Lines<'_>) -> bool {
    const SHORT: usize = 1 << 20;
    let sample = lines.look_ahead(SHORT / 32).iter();
    let text: String = sample.flat_map(|it| it.text.chars().chain(['\n'])).take(SHORT).collect();
    Node::new(Field::alone(&text)).members().is_ok_and(|members| members.len() > 1)
}

impl Array {
    /// Takes no line unless the input starts with one.
    pub fn start(lines: &mut Lines<'_>, records: &Records) -> Option<Self> {
        /// Enough for the first tokens of the first element, if each has a line of its own.
        const SAMPLE: usize = 6;
        let is_one_line = end_of_value(lines.look_ahead(1).first()?.field()).is_some();
        let sample = lines.look_ahead(if is_one_line { 1 } else { SAMPLE });
        let (count, last_line, place) = (sample.len(), sample.last()?.place.line, sample[0].place);
        let text = sample.iter().map(|line| &line.text).join("\n");
        let whole = Field { text: &text, place };
        let head: Vec<Field<'_>> = Tokens(whole).take(SAMPLE).collect();
        let is_wrapped = matches!(head[..], [open, key, ..] if open.text == "{" && WRAPPERS.contains(&key.text.trim_matches('"')));
        let [open, first, second] = *head.get(if is_wrapped { 3 } else { 0 }..)?.first_chunk()?;
        // A row of a grid can pass for a whole 4x4.
        let is_large = |entry: Entry| entry.puzzle.shape().side() > Shape::MIN_SIDE;
        let is_puzzle = |&it| records.value(&Node::new(it), &records.options).is_ok_and(is_large);
        let are_grids = head[head.len() - 1].text != "[" || is_wrapped;
        let are_grids = are_grids && records.options.special_shape().is_none();
        let [open_at, first_at, second_at] =
            [open, first, second].map(|it| whole.range_of(it.text));
        let end = match (open.text, first.text.get(..1)?, second.text) {
            ("[", "{", key) if key.starts_with('"') => second_at.end,
            ("[", "[", "[") if are_grids => second_at.end,
            ("[", "\"", _) if head.iter().any(is_puzzle) => first_at.start + 1,
            _ => return None,
        };
        let (opening, used) = (text[first_at.start..end].to_owned(), open_at.end);
        let place = whole.after_lines(used).place;
        // A later key may state a rule, which a short object can still give to its puzzles.
        if is_wrapped && has_other_keys(lines) {
            return None;
        }
        (0..count).for_each(|_| drop(lines.next()));
        Some(Self { text, used, place, last_line, opening, is_wrapped })
    }

    fn rest(&self) -> Field<'_> {
        Field { text: &self.text[self.used..], place: self.place }
    }

    fn advance(&mut self, length: usize) {
        (self.place, self.used) = (self.rest().after_lines(length).place, self.used + length);
    }

    /// At least doubles what is at hand. Returns whether the input had more.
    fn read_more(&mut self, lines: &mut Lines<'_>) -> bool {
        const ENOUGH: usize = 1 << 16;
        self.text.drain(..std::mem::take(&mut self.used));
        let before = self.text.len();
        while (self.text.len() <= 2 * before || self.text.len() < ENOUGH && lines.is_ready())
            && let Some(piece) = lines.next_piece()
        {
            self.text.extend((self.last_line < piece.place.line).then_some('\n'));
            self.text.push_str(&piece.text);
            self.last_line = piece.place.line;
        }
        self.text.len() > before
    }

    /// The length of the next element. `None` if that takes more of the input to tell.
    fn element_length(&self, has_all: bool) -> Option<usize> {
        let rest = self.rest();
        let follows = |at: usize, sign: char| rest.text[at..].trim_start().starts_with(sign);
        let mut values = serde_json::Deserializer::from_str(rest.text).into_iter::<IgnoredAny>();
        match (values.next()?, values.byte_offset()) {
            (Ok(_), end) if follows(end, ',') || follows(end, ']') => return Some(end),
            (Err(error), _) if error.is_eof() && !has_all => return None,
            _ => {}
        }
        let before_comma = |(at, _)| Some(rest.text[..at].trim_end().strip_suffix(',')?.len());
        let next = rest.text.match_indices(&self.opening).find_map(before_comma);
        let last = || end_of_value(rest).filter(|&end| follows(end, ']'));
        next.or_else(|| has_all.then(|| last().unwrap_or(rest.text.len())))
    }

    /// After the last element, what follows the array is given back.
    pub fn next(&mut self, lines: &mut Lines<'_>, records: &mut Records) -> Option<ReadResult> {
        let mut has_all = self.opening.is_empty();
        let length = loop {
            let is_gap = |c: char| c.is_whitespace() || c == ',';
            self.advance(self.rest().text.find(|c| !is_gap(c)).unwrap_or(self.rest().text.len()));
            if let Some(after) = self.rest().text.strip_prefix(']') {
                let start = if self.is_wrapped { " {" } else { " " };
                let text = &[start, after.trim_start().trim_start_matches(',')].concat();
                lines.give_back(Lines::split(Field { text, place: self.place }));
                return None;
            } else if let Some(length) = self.element_length(has_all) {
                break length;
            } else if has_all {
                let cause = "the array is never closed: the input may have been cut off";
                return (!std::mem::take(&mut self.opening).is_empty())
                    .then(|| Err(self.place.error(cause)));
            }
            has_all = self.rest().text.len() > MAX_LINE || !self.read_more(lines);
        };
        let read = records.element(&Node::new(self.rest().part(0, length)));
        self.advance(length);
        // The error for a last element that takes the array's end with it says enough.
        if has_all && read.is_err() && self.rest().is_empty() {
            self.opening.clear();
        }
        Some(read)
    }
}
