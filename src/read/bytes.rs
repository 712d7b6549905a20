//! From bytes to lines: legacy encodings, line ends and look-alike characters.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;

use crate::formats::{ReadError, packing};

pub(super) const MAX_LINE: usize = 16 << 20;
/// How far to look for the end of an overlong line before giving the input up.
const MAX_SKIP: usize = 16 * MAX_LINE;
const BLOCK: usize = 1 << 16;
/// What a program that buffers its output writes at a time, when it has more to come.
const PIPE_BUFFER: usize = 4096;

type Source<'a> = Box<dyn Read + Send + 'a>;

/// What to expect after a block of input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    More,
    /// The block ended with a line. `is_short` shows that the writer has paused there.
    EndOfLine {
        is_short: bool,
    },
    End,
}

pub(super) struct LineSplitter<'a> {
    source: Source<'a>,
    opened: bool,
    block: Vec<u8>,
    /// The start of a line that the last block did not finish.
    partial: Vec<u8>,
    /// The length so far of a line that is past the limit.
    skipped: usize,
    after_carriage_return: bool,
}

impl<'a> LineSplitter<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self {
            source,
            opened: false,
            block: vec![0; BLOCK],
            partial: Vec::new(),
            skipped: 0,
            after_carriage_return: false,
        }
    }

    /// Reads once and passes on each line that is now complete, or `None` for an overlong one.
    pub fn advance(&mut self, mut each: impl FnMut(Option<&[u8]>)) -> Result<Flow, ReadError> {
        let first = !std::mem::replace(&mut self.opened, true);
        if first {
            let raw = std::mem::replace(&mut self.source, Box::new(io::empty()));
            self.source = Box::new(packing::unwrapped(raw).map_err(ReadError::whole)?);
        }
        let length = read_once(&mut self.source, &mut self.block).map_err(ReadError::whole)?;
        let mut rest = &self.block[..length];
        if first && let Some(kind) = binary_kind(rest) {
            return Err(ReadError::whole(format!(
                "this is {kind}, not text; save it as text or CSV"
            )));
        }
        if length == 0 {
            if self.skipped > 0 || !self.partial.is_empty() {
                each((self.skipped == 0).then_some(&self.partial));
            }
            return Ok(Flow::End);
        }
        while let Some(end) = memchr::memchr2(b'\n', b'\r', rest) {
            if self.skipped > 0 {
                each(None);
            } else if !self.partial.is_empty() {
                self.partial.extend_from_slice(&rest[..end]);
                each(Some(&self.partial));
            } else if !(self.after_carriage_return && end == 0 && rest[0] == b'\n') {
                each(Some(&rest[..end]));
            }
            self.partial.clear();
            self.skipped = 0;
            self.after_carriage_return = rest[end] == b'\r';
            rest = &rest[end + 1..];
        }
        if self.skipped > 0 || self.partial.len() + rest.len() > MAX_LINE {
            self.skipped += std::mem::take(&mut self.partial).len() + rest.len();
        } else {
            self.partial.extend_from_slice(rest);
        }
        if self.skipped > MAX_SKIP {
            return Err(ReadError::whole("a line has no end in sight; the limit is 16 MiB a line"));
        }
        Ok(if rest.is_empty() {
            Flow::EndOfLine { is_short: length < PIPE_BUFFER }
        } else {
            Flow::More
        })
    }
}

fn read_once(source: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

fn binary_kind(head: &[u8]) -> Option<&'static str> {
    let control = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    match head {
        [b'P', b'K', 3, 4, ..] => Some("a zip archive or a spreadsheet"),
        [b'%', b'P', b'D', b'F', b'-', ..] => Some("a PDF document"),
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Some("a binary image"),
        _ => (control * 32 > head.len()).then_some("a binary file"),
    }
}

/// The line as text. Bytes that are not UTF-8 are taken as Windows-1252, which at worst garbles
/// a title.
pub(super) fn decode(line: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(line) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
    }
}

/// Replaces look-alikes of digits, spaces and punctuation by their ASCII forms, and drops what
/// has no width.
pub(super) fn normalize(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte == b'\t' || (b' '..=b'~').contains(&byte)) {
        return Cow::Borrowed(text);
    }
    let shifted =
        |c: char, from: char, to: char| char::from_u32(c as u32 - from as u32 + to as u32);
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' | '\x1a' => None,
        '！'..='～' => shifted(c, '！', '!'),
        '٠'..='٩' => shifted(c, '٠', '0'),
        '۰'..='۹' => shifted(c, '۰', '0'),
        '०'..='९' => shifted(c, '०', '0'),
        '−' | '‐' | '‑' => Some('-'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '\t' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    Cow::Owned(text.replace('…', "...").chars().filter_map(plain).collect())
}
