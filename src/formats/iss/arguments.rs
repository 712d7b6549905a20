//! The numbers, digits and cells after a type's name.

use std::str::FromStr;

use super::groups::Groups;
use crate::formats::FormatError;
use crate::puzzle::{Cell, Digit, Direction, Shape, quote};

pub(super) type Read<T> = Result<T, FormatError>;

pub(super) fn number<T: FromStr>(text: &str) -> Read<T> {
    text.parse().map_err(|_| format!("found {}: expected a whole number", quote(text)).into())
}

#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    pub rest: &'a [String],
    pub shape: Shape,
    pub groups: &'a Groups,
    /// The rows down and the columns to the right by which a `Replicate` moves every cell.
    pub shift: (isize, isize),
}

/// `R`, a row, `C` and a column, each one character in base 17.
pub(super) fn place(text: &str) -> Option<(usize, usize)> {
    let index = |byte: u8| (char::from(byte).to_digit(17)? as usize).checked_sub(1);
    match *text.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => index(row).zip(index(column)),
        _ => None,
    }
}

impl<'a> Arguments<'a> {
    pub fn text(&mut self) -> Read<&'a str> {
        self.rest.split_off_first().map(String::as_str).ok_or_else(|| "it ends too soon".into())
    }

    pub fn number<T: FromStr>(&mut self) -> Read<T> {
        number(self.text()?)
    }

    pub fn digit(&self, text: &str) -> Read<Digit> {
        let (shape, digit) = (self.shape, self.shape.digit(number(text)?));
        digit.ok_or_else(|| {
            format!(
                "found {}: expected a digit from {} to {}",
                quote(text),
                shape.lowest(),
                shape.highest()
            )
            .into()
        })
    }

    /// Digits with `_` between them.
    pub fn digits(&self, list: &str) -> Read<Vec<Digit>> {
        list.split('_').filter(|text| !text.is_empty()).map(|text| self.digit(text)).collect()
    }

    pub fn named(&self, text: &str) -> Read<Cell> {
        let cell = match place(text) {
            Some((row, column)) => self.shape.cell(row, column),
            None => Some(self.groups.cell(text).ok_or_else(|| {
                format!(
                    "found {}: expected a cell such as R1C2, or one that a `Var` declares",
                    quote(text)
                )
            })?),
        };
        let moved = if self.shift == (0, 0) { "" } else { " in one of its copies" };
        cell.and_then(|cell| self.groups.moved(cell, self.shift)).ok_or_else(|| {
            format!("{text} is outside the {} grid{moved}", self.shape.size()).into()
        })
    }

    pub fn cell(&mut self) -> Read<Cell> {
        let text = self.text()?;
        self.named(text)
    }

    /// All that is left.
    pub fn cells(&mut self) -> Read<Vec<Cell>> {
        std::mem::take(&mut self.rest).iter().map(|text| self.named(text)).collect()
    }

    /// All that is left, cut at each `-`. A part may be empty.
    pub fn parts(&mut self) -> Read<Vec<Vec<Cell>>> {
        let parts = std::mem::take(&mut self.rest).split(|text| text == "-");
        parts.map(|rest| Self { rest, ..*self }.cells()).collect()
    }

    /// All that is left, as lines that each start after a name or an empty argument.
    pub fn lines(&mut self) -> impl Iterator<Item = Self> + use<'a> {
        let (lines, base) = (
            std::mem::take(&mut self.rest).split(|text| text.is_empty() || text.starts_with('_')),
            *self,
        );
        lines.filter(|rest| !rest.is_empty()).map(move |rest| Self { rest, ..base })
    }

    /// The two ways along a line such as `R3` or `C10`: from the left or the top, then back.
    pub fn rays(&mut self) -> Read<[(Cell, Direction); 2]> {
        let (text, shape) = (self.text()?, self.shape);
        let rays = || {
            let (kind, number) = text.split_at_checked(1).filter(|_| self.shift == (0, 0))?;
            let k = number.parse::<usize>().ok()?.checked_sub(1)?;
            match kind {
                "R" | "r" => Some([
                    (shape.cell(k, 0)?, Direction::Right),
                    (shape.cell(k, shape.columns() - 1)?, Direction::Left),
                ]),
                "C" | "c" => Some([
                    (shape.cell(0, k)?, Direction::Down),
                    (shape.cell(shape.rows() - 1, k)?, Direction::Up),
                ]),
                _ => None,
            }
        };
        rays().ok_or_else(|| {
            format!("found {}: expected a row or a column of the grid, such as R3", quote(text))
                .into()
        })
    }

    pub fn finish(&self) -> Read<()> {
        self.rest
            .iter()
            .find(|text| !text.is_empty())
            .map_or(Ok(()), |text| Err(format!("{} is one argument too many", quote(text)).into()))
    }
}
