//! The tokens of nested brackets, in JSON and in the arrays of Python, numpy, C and their like.

use crate::formats::field::Field;

pub(crate) const OPENERS: [char; 3] = ['[', '{', '('];
pub(crate) const CLOSERS: [char; 3] = [']', '}', ')'];

/// Brackets, `:`, `=`, strings and words, without the commas and comments between them. It holds
/// the rest of the text, which at the end is empty, or a `/*` that is not closed.
pub(crate) struct Tokens<'a>(pub Field<'a>);

impl<'a> Iterator for Tokens<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|');
        let is_sign = |c: char| OPENERS.contains(&c) || CLOSERS.contains(&c) || ":=".contains(c);
        loop {
            let (text, first) = (self.0.text, self.0.text.chars().next()?);
            let up_to =
                |is_end: &mut dyn FnMut(char) -> bool| text.find(is_end).unwrap_or(text.len());
            let (length, is_token) = match first {
                _ if is_gap(first) => (up_to(&mut |c| !is_gap(c)), false),
                _ if is_sign(first) => (1, true),
                '/' if text.starts_with("/*") => (text.find("*/")? + 2, false),
                '#' | '%' => (up_to(&mut |c| c == '\n'), false),
                '/' if text.starts_with("//") => (up_to(&mut |c| c == '\n'), false),
                '"' | '\'' => {
                    let mut is_escaped = true;
                    let end = up_to(&mut |c| {
                        let is_end = c == '\n' || c == first && !is_escaped;
                        is_escaped = c == '\\' && !is_escaped;
                        is_end
                    });
                    (end + usize::from(text[end..].starts_with(first)), true)
                }
                _ => (up_to(&mut |c| is_gap(c) || is_sign(c) || "\"#%".contains(c)), true),
            };
            let token = Field { text: &text[..length], ..self.0 };
            self.0 = self.0.after_lines(length);
            if is_token {
                return Some(token);
            }
        }
    }
}

/// By how much a token changes the number of open brackets.
pub(crate) fn nesting(token: Field<'_>) -> isize {
    isize::from(token.text.starts_with(OPENERS)) - isize::from(token.text.starts_with(CLOSERS))
}

/// The byte offset at which the first value ends, if it does.
pub(crate) fn end_of_value(text: Field<'_>) -> Option<usize> {
    let mut depth = 0;
    let last = Tokens(text).find(|&token| {
        depth += nesting(token);
        depth <= 0
    });
    last.map(|token| text.range_of(token.text).end)
}

/// The byte offset of the first bracket that opens data, and not a remark such as `(hard)`.
pub(crate) fn find_start(line: Field<'_>) -> Option<usize> {
    let opens_data = |&at: &usize| {
        let (rest, is_round) = (&line.text[at..], line.text[at..].starts_with('('));
        let inside = rest.trim_start_matches(|c| OPENERS.contains(&c) || " \t|".contains(c));
        // Three numbers in round brackets are a fact.
        let fewest = if is_round && !rest[1..].starts_with(OPENERS) { 4 } else { 3 };
        let words = Tokens(Field::alone(inside)).take(fewest);
        match inside.chars().next() {
            None => !(is_round && line.text[..at].ends_with(':')),
            Some('#' | '%' | '/') => !is_round,
            Some('"' | '\'') => true,
            Some(_) => words.filter(|word| word.is_cell()).count() == fewest,
        }
    };
    let data = line.text.match_indices(OPENERS).take(64).map(|(at, _)| at).find(opens_data)?;
    // In `vec![vec![1, 2` the data is inside a bracket that opened earlier.
    let mut open = Vec::new();
    for (at, c) in line.text[..data].char_indices() {
        let is_call = line.text[..at].ends_with(char::is_alphanumeric);
        if CLOSERS.contains(&c) {
            open.pop();
        } else if OPENERS.contains(&c) && (c != '(' || is_call) {
            open.push(at);
        }
    }
    Some(open.first().copied().unwrap_or(data))
}
