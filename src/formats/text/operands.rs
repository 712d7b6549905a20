//! The numbers and cells after a rule's name.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::str::FromStr;

use crate::formats::ReadError;
use crate::formats::error::{Place, quote};
use crate::formats::field::Field;
use crate::puzzle::{Cell, Digit, DigitSet, Direction, Form, RuleKind, Shape, parse_cell_name};

pub(super) type Read<T> = Result<T, ReadError>;

/// Runs of cells multiply, so a short line could ask for any number.
const MOST_WORDS: usize = 1_000_000;

/// The words of a list. A comma parts them as a space does, and a stroke is a word by itself.
pub(super) fn words(text: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    let around_strokes = text.split(|c| c.is_whitespace() || c == ',').flat_map(|word| {
        let pieces = word.split(|c| c == '/').enumerate();
        pieces.flat_map(|(k, piece)| {
            let place = Place { column: piece.place.column.saturating_sub(1), ..piece.place };
            (k > 0).then_some(Field { text: "/", place }).into_iter().chain([piece])
        })
    });
    around_strokes.map(|word| word.trim_by(|c| c == ':')).filter(|word| !word.text.is_empty())
}

pub(super) struct Operands<'a> {
    words: VecDeque<Word<'a>>,
    end: Place,
    shape: Shape,
    kind: &'static RuleKind,
}

struct Word<'a> {
    text: Cow<'a, str>,
    place: Place,
}

/// The cells of a run such as `r1c1-r1c4` or `r1c1-r1c3-r3c3`. `None` if the word is no run.
fn run(word: Field<'_>, kind: &RuleKind) -> Option<Read<Vec<Cell>>> {
    let ends = word.text.split(['-', '–', '.']).filter(|name| !name.is_empty());
    let ends: Vec<Cell> = ends.map(|name| name.parse().ok()).collect::<Option<_>>()?;
    // In a sum, the dash could be a minus sign.
    if ends.len() < 2 || matches!(kind.form, Form::Sum) {
        return None;
    }
    // In an area, two corners could as well stand for the block between them.
    let may_slant = matches!(
        kind.form,
        Form::Line(_)
            | Form::NumberAndLine(_)
            | Form::Whisper
            | Form::Lockout
            | Form::Arrow
            | Form::Pill
            | Form::Cycle
            | Form::Outside(_)
            | Form::Dot(..)
            | Form::Mark(_)
    );
    let mut cells = vec![ends[0]];
    for pair in ends.windows(2) {
        let [down, right] =
            [Cell::row, Cell::column].map(|of| of(pair[1]) as isize - of(pair[0]) as isize);
        if down * right != 0 && !(may_slant && down.abs() == right.abs()) {
            let ways =
                if may_slant { "a row, a column or a diagonal" } else { "a row or a column" };
            let cause = format!("{} does not run along {ways}; list its cells", quote(word.text));
            return Some(Err(word.place.error(cause)));
        }
        let along = |from: usize, way: isize, k| from.saturating_add_signed(k * way.signum());
        let cell = |k| Cell::new(along(pair[0].row(), down, k), along(pair[0].column(), right, k));
        cells.extend((1..=down.abs().max(right.abs())).map(cell));
    }
    Some(Ok(cells))
}

impl<'a> Operands<'a> {
    pub fn new(text: Field<'a>, shape: Shape, kind: &'static RuleKind) -> Read<Self> {
        let mut all = VecDeque::new();
        for word @ Field { text, place } in words(text) {
            match run(word, kind).transpose()? {
                Some(cells) => all
                    .extend(cells.iter().map(|cell| Word { text: cell.to_string().into(), place })),
                None => all.push_back(Word { text: text.into(), place }),
            }
            if all.len() > MOST_WORDS {
                return Err(
                    place.error(format!("a rule has at most {MOST_WORDS} numbers and cells"))
                );
            }
        }
        Ok(Self { words: all, end: text.after(text.text.trim_end().len()).place, shape, kind })
    }

    pub fn expected(&self, what: &str) -> ReadError {
        let (place, found) = match self.words.front() {
            Some(word) => (word.place, format!("{} is out of place", quote(&word.text))),
            None => (self.end, "the rule ends too soon".to_owned()),
        };
        place.error(format!("{found}: expected {what}, as in `{}`", self.kind.example()))
    }

    fn take<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(&self.words.front()?.text)?;
        self.words.pop_front();
        Some(value)
    }

    pub fn take_stroke(&mut self) -> bool {
        self.take(|word| (word == "/").then_some(())).is_some()
    }

    pub fn finish(&self) -> Read<()> {
        if self.words.is_empty() { Ok(()) } else { Err(self.expected("the end of the rule")) }
    }

    pub fn optional_number<T: FromStr>(&mut self) -> Option<T> {
        self.take(|word| word.parse().ok())
    }

    pub fn number<T: FromStr>(&mut self) -> Read<T> {
        self.optional_number().ok_or_else(|| self.expected("a number"))
    }

    pub fn digit(&mut self) -> Read<Digit> {
        let shape = self.shape;
        let digit = self.take(|word| shape.digit(word.parse().ok()?));
        digit.ok_or_else(|| {
            self.expected(&format!("a digit from {} to {}", shape.lowest(), shape.highest()))
        })
    }

    pub fn is_at_number(&self) -> bool {
        self.words.front().is_some_and(|word| word.text.bytes().all(|byte| byte.is_ascii_digit()))
    }

    pub fn digits(&mut self) -> Read<Vec<Digit>> {
        self.while_at_number(Self::digit)
    }

    pub fn while_at_number<T>(&mut self, read: impl Fn(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        std::iter::from_fn(|| self.is_at_number().then(|| read(self))).collect()
    }

    /// Reads a lone number such as `2305` digit by digit.
    pub fn spell_out(&mut self) {
        let is_alone = self.words.get(1).is_none_or(|next| next.text.parse::<u32>().is_err());
        if self.is_at_number()
            && is_alone
            && let Some(Word { text, place }) = self.words.pop_front()
        {
            for digit in text.chars().rev() {
                self.words.push_front(Word { text: digit.to_string().into(), place });
            }
        }
    }

    pub fn groups(&mut self) -> Read<Vec<DigitSet>> {
        self.parted(|operands| {
            Ok([operands.digit()?].into_iter().chain(operands.digits()?).collect())
        })
    }

    fn parted<T>(&mut self, read: impl Fn(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut parts = vec![read(self)?];
        while self.take_stroke() {
            parts.push(read(self)?);
        }
        Ok(parts)
    }

    pub fn cell(&mut self) -> Read<Cell> {
        let word = self.words.front().filter(|word| parse_cell_name(&word.text).is_some());
        let (word, shape) = (word.ok_or_else(|| self.expected("a cell"))?, self.shape);
        let outside =
            || word.place.error(format!("{:.40} is outside the {} grid", word.text, shape.size()));
        let cell = shape.cell_named(&word.text).ok_or_else(outside)?;
        self.words.pop_front();
        Ok(cell)
    }

    /// One or more, up to a stroke or the end.
    pub fn cells(&mut self) -> Read<Vec<Cell>> {
        self.list(Self::cell)
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut list = vec![read(self)?];
        while !self.is_at_end_of_part() {
            list.push(read(self)?);
        }
        Ok(list)
    }

    pub fn parts(&mut self) -> Read<Vec<Vec<Cell>>> {
        self.parted(Self::cells)
    }

    /// The same, but a part may be empty.
    pub fn loose_parts(&mut self) -> Read<Vec<Vec<Cell>>> {
        if self.words.iter().all(|word| word.text == "/") {
            return Err(self.expected("a cell"));
        }
        self.parted(|operands| match operands.is_at_end_of_part() {
            true => Ok(Vec::new()),
            false => operands.cells(),
        })
    }

    fn is_at_end_of_part(&self) -> bool {
        self.words.front().is_none_or(|word| word.text == "/")
    }

    /// Cells, each perhaps after a weight: `r1c1 -r1c2 10*r1c3`.
    pub fn terms(&mut self) -> Read<Vec<(i32, Cell)>> {
        self.list(|operands| {
            let Some(word) = operands.words.front_mut() else {
                return Err(operands.expected("a cell"));
            };
            let (weight, length) = match word.text.split_once('*') {
                Some((weight, _)) => (weight.parse().ok(), weight.len() + 1),
                None if word.text.starts_with('-') => (Some(-1), 1),
                None => (Some(1), 0),
            };
            let Some(weight) = weight else { return Err(operands.expected("a weight and a cell")) };
            word.place.column += length;
            word.text.to_mut().drain(..length);
            Ok((weight, operands.cell()?))
        })
    }

    /// A line from the edge of the grid: the place outside it, or its cells, or its two ends.
    pub fn ray(&mut self) -> Read<(Cell, Direction)> {
        let (shape, start) = (self.shape, self.words.front().map_or(self.end, |word| word.place));
        let is_margin = |&(row, column): &(usize, usize)| {
            let (below, beyond) = (shape.rows() + 1, shape.columns() + 1);
            row <= below
                && column <= beyond
                && ([0, below].contains(&row) || [0, beyond].contains(&column))
        };
        let outside = self.take(|word| parse_cell_name(word).filter(is_margin));
        let cells =
            if outside.is_some() && self.words.is_empty() { Vec::new() } else { self.cells()? };
        let place = |cell: &Cell| (cell.row() + 1, cell.column() + 1);
        let places: Vec<(usize, usize)> =
            outside.into_iter().chain(cells.iter().map(place)).collect();
        let towards = match places[..] {
            [(row, column)] if outside.is_some() => {
                (row.clamp(1, shape.rows()), column.clamp(1, shape.columns()))
            }
            _ => places[1.min(places.len() - 1)],
        };
        let step = |from: usize, to: usize| (to as isize - from as isize).signum();
        let (down, right) = (step(places[0].0, towards.0), step(places[0].1, towards.1));
        let first = match outside {
            Some((row, column)) => (row as isize - 1 + down, column as isize - 1 + right),
            None => (cells[0].row() as isize, cells[0].column() as isize),
        };
        let ray = shape.step(Cell::FIRST, first).zip(Direction::of_step((down, right))).filter(
            |&(first, direction)| {
                let whole = shape.ray(first, direction);
                cells == whole
                    || cells == [first, whole[whole.len() - 1]]
                    || outside.is_some() && [first].starts_with(&cells)
            },
        );
        ray.ok_or_else(|| {
            start.error(format!("this is no whole line across the grid: expected its cells, its two ends, or the clue's place outside, as in `{}`", self.kind.example()))
        })
    }
}
