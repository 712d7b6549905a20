//! Characters that look like digits, spaces or punctuation, and count as those.

use std::borrow::Cow;

/// Replaces look-alikes by their ASCII forms, and drops what has no width.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    if text
        .bytes()
        .fold(true, |is_plain, byte| is_plain & (byte == b'\t' || (b' '..=b'~').contains(&byte)))
    {
        return Cow::Borrowed(text);
    }
    let shifted =
        |c: char, from: char, to: char| char::from_u32(c as u32 - from as u32 + to as u32);
    // Inside a string, curly quotes are text.
    let has_strings = text.contains('"');
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' | '\x1a' => None,
        '！'..='～' => shifted(c, '！', '!'),
        '٠'..='٩' => shifted(c, '٠', '0'),
        '۰'..='۹' => shifted(c, '۰', '0'),
        '०'..='९' => shifted(c, '०', '0'),
        '−' | '‐' | '‑' => Some('-'),
        '‘' | '’' if !has_strings => Some('\''),
        '“' | '”' if !has_strings => Some('"'),
        '\t' | '\n' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    Cow::Owned(text.replace('…', "...").chars().filter_map(plain).collect())
}
