//! Cuts a statement's text into tokens, and passes over spaces and comments.

use super::tree::Name;
use crate::puzzle::cell::{Cell, parse_cell_name};
use crate::puzzle::error::SyntaxError;

const MOST_NESTED: usize = 48;

/// The longer of two that start alike comes first.
const SIGNS: [&str; 7] = ["==", "!=", "<>", "<=", ">=", "//", ".."];

/// They cannot be names.
const RESERVED: [&str; 8] = ["and", "or", "not", "if", "else", "for", "in", "is"];

pub(super) type Parsed<T> = Result<T, SyntaxError>;

/// A line without its comment.
pub(crate) fn code_of(line: &str) -> &str {
    let mut is_quoted = false;
    let end = line.find(|c| {
        is_quoted ^= c == '"';
        c == '#' && !is_quoted
    });
    &line[..end.unwrap_or(line.len())]
}

/// How many more brackets and braces a line opens than it closes.
pub(crate) fn open_brackets(line: &str) -> isize {
    let unquoted = code_of(line).split('"').step_by(2).flat_map(str::chars);
    unquoted.map(|c| isize::from("([{".contains(c)) - isize::from(")]}".contains(c))).sum()
}

pub(super) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    pub text: &'a str,
    /// Where the next token starts.
    pub at: usize,
    /// Where the last one ended.
    pub end: usize,
    /// Inside round or square brackets, a line break is a space.
    brackets: usize,
    depth: usize,
    pub cells: Vec<Cell>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut scanner = Self { text, at: 0, end: 0, brackets: 0, depth: 0, cells: Vec::new() };
        scanner.move_to(0);
        scanner
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Goes to the first token from this offset on.
    pub fn move_to(&mut self, at: usize) {
        (self.at, self.end) = (at, at);
        while let Some(c) = self.rest().chars().next() {
            self.at += match c {
                '#' => self.rest().find('\n').unwrap_or(self.rest().len()),
                '\n' if self.brackets == 0 => return,
                _ if c.is_whitespace() => c.len_utf8(),
                _ => return,
            };
        }
    }

    /// Empty at the end.
    pub fn peek(&self) -> &'a str {
        let rest = self.rest();
        let word = rest.find(|c| !is_in_name(c)).unwrap_or(rest.len());
        let sign = SIGNS.iter().find(|&sign| rest.starts_with(sign)).map(|sign| sign.len());
        &rest[..word.max(sign.or(rest.chars().next().map(char::len_utf8)).unwrap_or(0))]
    }

    pub fn advance(&mut self) {
        match self.peek() {
            "(" | "[" => self.brackets += 1,
            ")" | "]" => self.brackets = self.brackets.saturating_sub(1),
            _ => {}
        }
        self.move_to(self.at + self.peek().len());
    }

    pub fn is_at(&self, token: &str) -> bool {
        self.peek().eq_ignore_ascii_case(token)
    }

    pub fn take(&mut self, token: &str) -> bool {
        self.is_at(token).then(|| self.advance()).is_some()
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    pub fn skip_line_breaks(&mut self) {
        while self.take("\n") {}
    }

    pub fn is_at_end_of_statement(&self) -> bool {
        matches!(self.peek(), "" | "\n" | ";" | "}")
    }

    pub fn expected(&self, what: &str) -> SyntaxError {
        match self.peek() {
            "" | "\n" => SyntaxError::new(self.end, format!("the line ends here: expected {what}")),
            "/" => {
                SyntaxError::new(self.at, "`/` does not divide: expected `//`, which rounds down")
            }
            token => {
                SyntaxError::new(self.at, format!("`{token:.40}` is out of place: expected {what}"))
            }
        }
    }

    pub fn is_at_name(&self) -> bool {
        let word = self.peek();
        word.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && parse_cell_name(word).is_none()
            && !RESERVED.iter().any(|reserved| self.is_at(reserved))
    }

    /// As it was typed.
    pub fn typed_name(&mut self) -> Parsed<&'a str> {
        let word = self.is_at_name().then(|| self.peek()).ok_or_else(|| self.expected("a name"))?;
        self.advance();
        Ok(word)
    }

    pub fn name(&mut self) -> Parsed<Name> {
        Ok(self.typed_name()?.to_lowercase().into())
    }

    /// One or more, with commas between them.
    pub fn several<T>(&mut self, one: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut all = vec![one(self)?];
        while self.take(",") {
            all.push(one(self)?);
        }
        Ok(all)
    }

    /// Whatever goes through the tree later may then recurse.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.deepen()?;
        let depth = self.depth;
        let parsed = inner(self);
        self.depth = depth - 1;
        parsed
    }

    /// Counts one more level, until the nearest [`Self::nested`] ends.
    pub fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        let cause = || format!("the nesting is past the limit of {MOST_NESTED}");
        if self.depth > MOST_NESTED { Err(SyntaxError::new(self.at, cause())) } else { Ok(()) }
    }

    /// Returns the cells that were named.
    pub fn finish(mut self) -> Parsed<Vec<Cell>> {
        self.skip_line_breaks();
        match self.peek() {
            "" => Ok(self.cells),
            ";" => Err(SyntaxError::new(
                self.at,
                "`;` is out of place: put each statement on a line of its own, or several in `{ }`",
            )),
            _ => Err(self.expected("the end of the statement")),
        }
    }
}
