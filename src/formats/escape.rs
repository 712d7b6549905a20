//! Keeps a user's text from acting on whatever shows it.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

/// Whether a character could command a terminal, break a line or reorder the text around it.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with every such character spelled out.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// JSON to stand in a comment: nothing in it can end the line, command a terminal or start a
/// spreadsheet's formula.
pub(crate) fn ascii_json(value: &serde_json::Value) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') if !b"=@".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    value.to_string().encode_utf16().map(escape).collect()
}

/// The same for a user's text in a CSV file, where it must not start another field either.
pub(crate) fn csv_safe_string(text: &str) -> String {
    ascii_json(&text.into()).replace(',', r"\u002c").replace(';', r"\u003b")
}

/// Writes JSON with escapes for the characters that JSON allows raw, but a terminal would obey.
pub(crate) fn write_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    struct Printable;
    impl Formatter for Printable {
        fn write_string_fragment<W: Write + ?Sized>(
            &mut self,
            out: &mut W,
            text: &str,
        ) -> io::Result<()> {
            if text.bytes().all(|byte| byte < 0x7f) {
                return out.write_all(text.as_bytes());
            }
            text.chars().try_for_each(|c| match is_unprintable(c) {
                true => write!(out, "\\u{:04x}", c as u32),
                false => write!(out, "{c}"),
            })
        }
    }
    let mut serializer = serde_json::Serializer::with_formatter(out, Printable);
    value.serialize(&mut serializer).expect("its keys are strings, and memory takes any write");
}

/// The same as text.
pub(crate) fn printable_json(value: &(impl Serialize + ?Sized)) -> String {
    let mut json = Vec::new();
    write_json(&mut json, value);
    String::from_utf8_lossy(&json).into_owned()
}
