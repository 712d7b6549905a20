//! A piece of text with its place, and what such a piece can stand for.

use std::ops::Range;

/// A position in the text. Both count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: u64,
    pub column: usize,
}

impl Place {
    pub fn start_of(line: u64) -> Self {
        Self { line, column: 1 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'a> {
    pub text: &'a str,
    pub place: Place,
}

/// A field that outlives its line.
#[derive(Clone, Debug)]
pub(crate) struct OwnedField {
    pub text: String,
    pub place: Place,
}

impl From<Field<'_>> for OwnedField {
    fn from(field: Field<'_>) -> Self {
        Self { text: field.text.to_owned(), place: field.place }
    }
}

impl OwnedField {
    pub fn field(&self) -> Field<'_> {
        Field { text: &self.text, place: self.place }
    }
}

impl<'a> Field<'a> {
    /// A text that is no part of a file.
    pub fn alone(text: &'a str) -> Self {
        Self { text, place: Place::start_of(1) }
    }

    /// The part from this byte offset on.
    pub fn after(self, start: usize) -> Self {
        self.part(start, self.text.len())
    }

    /// The same, where lines may end before that offset.
    pub fn after_lines(self, start: usize) -> Self {
        let (before, text) = self.text.split_at(start);
        let Some((above, last)) = before.rsplit_once('\n') else { return self.after(start) };
        let line = self.place.line + 1 + above.matches('\n').count() as u64;
        Self { text, place: Place { line, column: 1 + last.chars().count() } }
    }

    pub fn is_empty(self) -> bool {
        self.text.trim().is_empty()
    }

    /// The part that starts and ends at these byte offsets.
    pub fn part(self, start: usize, end: usize) -> Self {
        let column = self.place.column + self.text[..start].chars().count();
        Self { text: &self.text[start..end], place: Place { column, ..self.place } }
    }

    /// The byte offsets of a part of this text.
    pub fn range_of(self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    pub fn trim_by(self, is_padding: impl Fn(char) -> bool + Copy) -> Self {
        let start = self.text.len() - self.text.trim_start_matches(is_padding).len();
        self.part(start, start + self.text.trim_matches(is_padding).len())
    }

    /// Without the spaces and quotes around it.
    pub fn trim(self) -> Self {
        self.trim_by(|c| matches!(c, ' ' | '\t' | '"' | '\'' | '`'))
    }

    /// The pieces between separators, empty ones too.
    pub fn split(self, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        self.text.split(is_separator).scan(self.place, |place, text| {
            let field = Self { text, place: *place };
            place.column += text.chars().count() + 1;
            Some(field)
        })
    }

    /// Each character as a field.
    pub fn symbols(self) -> impl Iterator<Item = Self> {
        self.text.char_indices().zip(self.place.column..).map(move |((at, c), column)| Self {
            text: &self.text[at..at + c.len_utf8()],
            place: Place { column, ..self.place },
        })
    }

    pub fn width(self) -> usize {
        self.text.chars().count()
    }

    /// The character, if there is exactly one.
    pub fn symbol(self) -> Option<char> {
        let mut chars = self.text.chars();
        chars.next().filter(|_| chars.next().is_none())
    }

    /// Whether it stands for a blank in every alphabet, which `0` and `x` do not.
    pub fn is_blank(self) -> bool {
        const WORDS: [&str; 7] = ["-1", "null", "none", "nil", "nan", "na", "undefined"];
        self.text.chars().all(is_blank_mark)
            || self.text.len() > 1 && WORDS.iter().any(|word| word.eq_ignore_ascii_case(self.text))
            || self.text.strip_prefix("-1.").is_some_and(|rest| rest.bytes().all(|b| b == b'0'))
    }

    /// The value of a whole number, also as spreadsheets and numpy write it: `5.`, `5,0`, `5.0e+00`.
    pub fn number(self) -> Option<u64> {
        if !self.text.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        self.text.parse().ok().or_else(|| {
            let value: f64 = self.text.replace(',', ".").parse().ok()?;
            (self.text.contains(['.', ',', '+']) && value.fract() == 0.0 && value < 1e6)
                .then_some(value as u64)
        })
    }

    /// Whether it could be the candidates of one cell: `1279`, or `1/12/15` at any size.
    pub fn is_candidate_list(self) -> bool {
        let bytes = self.text.as_bytes();
        let rising = bytes.len() > 1 && bytes[0] != b'0' && bytes.is_sorted_by(|a, b| a < b);
        let listed = bytes.contains(&b'/') && !bytes.contains(&b'.');
        rising && bytes[0].is_ascii_digit() && bytes.iter().all(u8::is_ascii_alphanumeric)
            || listed && self.split(|c| c == '/').all(|part| part.width() <= 3)
    }

    /// Whether it could be one cell, whatever the size and alphabet.
    pub fn is_cell(self) -> bool {
        self.symbol().is_some_and(char::is_alphanumeric)
            || self.is_blank()
            || self.number().is_some()
            || self.is_candidate_list()
    }
}

pub(crate) fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '*' | '?' | '+' | ' ')
        || matches!(c, '·' | '•' | '∙' | '⋅' | '・' | '□' | '–' | '—')
}

/// The commonest value; of equally common ones, the largest.
pub(crate) fn commonest<T: Ord + Clone>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.chunk_by(T::eq).max_by_key(|run| run.len()).map(|run| run[0].clone())
}
