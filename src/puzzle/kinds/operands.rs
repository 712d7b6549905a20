//! The numbers and cells after a rule's name.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::str::FromStr;

use super::{Form, RuleKind};
use crate::puzzle::cell::{Cell, Direction, parse_cell_name};
use crate::puzzle::digit::{Digit, DigitSet};
use crate::puzzle::error::{SyntaxError, quote};
use crate::puzzle::shape::Shape;
use crate::puzzle::syntax::run_of_cells;

pub(super) type Read<T> = Result<T, SyntaxError>;

/// Runs of cells multiply, so a short line could ask for any number.
const MOST_WORDS: usize = 1_000_000;

pub(super) struct Operands<'a> {
    words: VecDeque<Word<'a>>,
    end: usize,
    shape: Shape,
    kind: &'static RuleKind,
}

/// A number, a cell, a run of cells or a stroke.
pub(crate) struct Word<'a> {
    pub text: Cow<'a, str>,
    /// Its offset in the rule's text.
    pub at: usize,
    /// Whether it may be an extra cell, which nobody can type.
    pub may_be_extra: bool,
}

/// `None` if the word is no run of cells.
fn run(word: &Word<'_>, kind: &RuleKind) -> Option<Read<Vec<Cell>>> {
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
    // In a sum, the dash could be a minus sign.
    let run = run_of_cells(&word.text, may_slant).filter(|_| !matches!(kind.form, Form::Sum))?;
    Some(run.map_err(|error| error.at(word.at, &word.text)))
}

impl<'a> Operands<'a> {
    pub fn new(
        words: impl Iterator<Item = Word<'a>>,
        end: usize,
        shape: Shape,
        kind: &'static RuleKind,
    ) -> Read<Self> {
        let mut all = VecDeque::new();
        for word @ Word { at, .. } in words {
            match run(&word, kind).transpose()? {
                Some(cells) => all.extend(
                    cells.iter().map(|cell| Word { text: cell.to_string().into(), ..word }),
                ),
                None => all.push_back(word),
            }
            if all.len() > MOST_WORDS {
                let cause = format!("a rule has at most {MOST_WORDS} numbers and cells");
                return Err(SyntaxError::new(at, cause));
            }
        }
        Ok(Self { words: all, end, shape, kind })
    }

    pub fn expected(&self, what: &str) -> SyntaxError {
        let (at, found) = match self.words.front() {
            Some(word) if word.may_be_extra => (word.at, "this is out of place".to_owned()),
            Some(word) => (word.at, format!("{} is out of place", quote(&word.text))),
            None => (self.end, "the rule ends too soon".to_owned()),
        };
        SyntaxError::new(at, format!("{found}: expected {what}, as in `{}`", self.kind.example()))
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
            && let Some(word) = self.words.pop_front()
        {
            for digit in word.text.chars().rev() {
                self.words.push_front(Word { text: digit.to_string().into(), ..word });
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
        if self.words.front().is_some_and(|word| word.may_be_extra) {
            return self.take(Cell::extra_named).ok_or_else(|| self.expected("a cell"));
        }
        let word = self.words.front().filter(|word| parse_cell_name(&word.text).is_some());
        let (word, shape) = (word.ok_or_else(|| self.expected("a cell"))?, self.shape);
        let outside = || {
            SyntaxError::new(
                word.at,
                format!("{:.40} is outside the {} grid", word.text, shape.size()),
            )
        };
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
            word.at += if word.may_be_extra { 0 } else { length };
            word.text.to_mut().drain(..length);
            Ok((weight, operands.cell()?))
        })
    }

    /// A line from the edge of the grid: the place outside it, or its cells, or its two ends.
    pub fn ray(&mut self) -> Read<(Cell, Direction)> {
        let (shape, start) = (self.shape, self.words.front().map_or(self.end, |word| word.at));
        let is_margin = |&(row, column): &(usize, usize)| {
            let (below, beyond) = (shape.rows() + 1, shape.columns() + 1);
            row <= below
                && column <= beyond
                && ([0, below].contains(&row) || [0, beyond].contains(&column))
        };
        let outside = self.take(|word| parse_cell_name(word).filter(is_margin));
        let cells =
            if outside.is_some() && self.words.is_empty() { Vec::new() } else { self.cells()? };
        if cells.iter().any(|cell| cell.is_extra()) {
            return Err(SyntaxError::new(
                start,
                "a clue outside the grid takes only cells of the grid",
            ));
        }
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
            SyntaxError::new(start, format!("this is no whole line across the grid: expected its cells, its two ends, or the clue's place outside, as in `{}`", self.kind.example()))
        })
    }
}
