//! The links of puzzle editors, and the packed text that they carry. Nothing is ever fetched.

mod lz_string;

use std::ops::Range;

use crate::formats::FormatError;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::error::Place;
use super::field::Field;
use super::line::record::is_packed_grid;
use super::{Entry, InLine, ReadError, editors, iss, sudokupad};
use crate::puzzle::quote;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Payload {
    /// f-puzzles, SudokuMaker or `scl`, which its keys tell apart.
    Packed,
    /// `scl` that was never packed.
    Zipped,
    Scf,
    Iss,
}

/// What may stand just before a packed puzzle. The longer of two that start alike comes first.
const PREFIXES: [&str; 5] = ["fpuzzles", "fpuz", "scl", "ctc", ""];
/// The names that SudokuPad's server gives have fewer characters, and may start like a prefix.
const SHORTEST_PAYLOAD: usize = 12;

/// Links that hold no puzzle that can be read: a part of their address, and what to say.
const REFUSED: [(&[&str], &str); 5] = [
    (
        &["penpa", "#m=solve&p=", "?m=solve&p=", "#m=edit&p="],
        "is a Penpa+ link, which cannot be read; type the puzzle, or convert the link to SudokuPad's",
    ),
    (
        &["puzz.link/", "pzv.jp/", "pzprxs.", "p?sudoku/"],
        "is a puzz.link link, which cannot be read; type the puzzle's grid instead",
    ),
    (
        &["Interactive-Sudoku-Solver/?code="],
        "holds a JavaScript program, which this program never runs: expected a link with `?q=`",
    ),
    (
        &["sudokupad.app/", "sudokupad://", "crackingthecryptic.com/"],
        "only names a puzzle on a server, and this program opens no connection; paste the long form, which is at https://sudokupad.app/api/puzzle/",
    ),
    (
        &["f-puzzles.com/", "tinyurl.com/", "sudokumaker.app/"],
        "only names a puzzle on a server, and this program opens no connection; open it in a browser, and paste the long link",
    ),
];

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '"' | '\'' | '<' | '>' | '(' | ')' | '[' | ']')
}

/// The form of the puzzle that a part of a link starts with, and where after its prefix it starts.
fn payload(part: &str, is_on_sudokupad: bool) -> Option<(Payload, usize)> {
    // Any JSON object packs to a text that starts with `N4` to `N7`.
    let is_packed = |text: &str| {
        matches!(text.as_bytes(), [b'N', b'4'..=b'7', ..])
            && text.contains(char::is_lowercase)
            && (text.starts_with("N4I") || text.len() >= SHORTEST_PAYLOAD)
    };
    let starts = |test: &dyn Fn(&str) -> bool| {
        PREFIXES
            .iter()
            .find(|prefix| part.strip_prefix(**prefix).is_some_and(test))
            .map(|prefix| prefix.len())
    };
    let is_scf = |cells: &str| {
        cells.len() >= SHORTEST_PAYLOAD && (is_on_sudokupad || sudokupad::is_whole_scf(cells))
    };
    let is_iss =
        |text: &str| text.starts_with('.') && !is_packed_grid(text) || text.starts_with("%23");
    (starts(&is_packed).map(|at| (Payload::Packed, at)))
        .or_else(|| {
            Some((
                Payload::Zipped,
                starts(&|text| {
                    text.starts_with("{id:")
                        || text.starts_with("{ce:")
                        || text.starts_with("%7Bid")
                })?,
            ))
        })
        .or_else(|| part.strip_prefix("scf").is_some_and(is_scf).then_some((Payload::Scf, 3)))
        .or_else(|| part.strip_prefix("q=").is_some_and(is_iss).then_some((Payload::Iss, 2)))
}

/// The first link on the line, whatever its host, or the packed text from one.
pub(crate) fn read(line: Field<'_>) -> Option<InLine> {
    /// Less than the smallest puzzle takes.
    const SHORTEST: usize = 40;
    let mut words = line.text.contains(['N', '/', '{']).then(|| line.text.split(is_separator))?;
    words.find_map(|word| {
        let range = line.range_of(word);
        let starts = word.match_indices(['/', '=', '?', '&', '#']).map(|(at, _)| at + 1);
        let is_address = word.contains("://")
            || word.contains("/?")
            || word.contains(".app")
            || word.contains(".com");
        let is_long = line.text.len() - range.start >= SHORTEST
            && (word.len() >= SHORTEST || word.contains("N4I") || word.starts_with('{'));
        let found = (is_long.then_some(0).into_iter().chain(starts.filter(|_| is_address)))
            .find_map(|at| {
                let (payload, prefix) = payload(&word[at..], word.contains("sudokupad"))?;
                Some((payload, range.start + at + prefix))
            });
        match found {
            Some((payload, at)) => Some(read_payload(line, range, at, payload)),
            None => refusal(line, word).map(|error| (range, Err(error))),
        }
    })
}

/// In prose a link is a mere mention, and one with a plain grid in it is read as that.
fn refusal(line: Field<'_>, word: &str) -> Option<ReadError> {
    let is_alone = line.trim().text.starts_with(word) && !line.trim().text.contains(' ');
    let is_link =
        is_alone && word.contains('/') && !word.split(['/', '=', '&']).any(is_packed_grid);
    let (_, cause) = REFUSED
        .iter()
        .find(|(parts, _)| is_link && parts.iter().any(|part| word.contains(part)))?;
    let address = word.split_once("://").map_or(word, |(_, rest)| rest);
    let path = address.split_once('/').map_or("", |(_, path)| path);
    let id = path.rsplit("puzzleid=").next().and_then(|path| path.split(['?', '&', '#']).next());
    let id = id.filter(|_| cause.ends_with('/')).unwrap_or_default();
    let id =
        ["sudoku/", "api/", "puzzle/"].into_iter().fold(id, |id, part| id.trim_start_matches(part));
    Some(line.trim().place.error(format!("{} {cause}{id:.100}", quote(word))))
}

/// `word` is where the link stands on the line, and `at` where its payload starts.
fn read_payload(line: Field<'_>, mut word: Range<usize>, at: usize, payload: Payload) -> InLine {
    let place = line.part(word.start, word.start).place;
    let up_to = |end: usize| {
        let text = line.text[at..end].split(['&', '?', '#']).next().unwrap_or_default();
        percent_decode_str(text).decode_utf8_lossy()
    };
    let column_end = line.text[at..].find('\t').map_or(line.text.len(), |tab| at + tab);
    let json = match payload {
        Payload::Scf => return (word.clone(), sudokupad::read_scf(&up_to(word.end), place)),
        Payload::Iss => {
            return (
                word.clone(),
                read_iss(&up_to(word.end).replace('+', " "), line.after(at).place),
            );
        }
        Payload::Zipped => {
            word.end = column_end;
            parse_json(&percent_decode_str(&line.text[at..column_end]).decode_utf8_lossy())
        }
        // Mail and chat programs turn `+` into a space, and then the link goes on after its word.
        Payload::Packed => unpack(&up_to(word.end)).or_else(|_| {
            word.end = column_end;
            unpack(&up_to(column_end))
        }),
    };
    let json = json.map_err(|cause| place.error(format!("the link is damaged: {cause}")));
    (word, json.and_then(|json| editors::read(&json, place)))
}

fn read_iss(text: &str, place: Place) -> Result<Entry, ReadError> {
    let text: String = text.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    iss::read(&[Field { text: &text, place }])
}

fn unpack(text: &str) -> Result<Value, FormatError> {
    // SudokuMaker has `-` for `/`.
    let units = lz_string::unpack(&text.trim_end().replace(' ', "+").replace('-', "/"))?;
    parse_json(&String::from_utf16_lossy(&units))
}

fn parse_json(text: &str) -> Result<Value, FormatError> {
    serde_json::from_str(text).or_else(|error| {
        sudokupad::unzip(text)
            .filter(|json| json["cells"].is_array())
            .ok_or_else(|| format!("it does not unpack to JSON ({error})").into())
    })
}

/// A link that opens the puzzle in SudokuPad.
pub(crate) fn write(publication: &sudokupad::Publication<'_>) -> String {
    let packed = lz_str::compress_to_base64(&publication.json().to_string());
    // A server or a chat program could take these for parts of the address.
    format!(
        "https://sudokupad.app/scl{}",
        packed.trim_end_matches('=').replace('+', "%2B").replace('/', "%2F")
    )
}
