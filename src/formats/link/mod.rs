//! The links of puzzle editors, and the packed text that they carry. Nothing is ever fetched.

mod lz_string;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::error::{Place, quote};
use super::field::Field;
use super::line::record::{is_packed_grid, join_label, tidy_label};
use super::{Credits, Entry, ReadError, Whole, fpuzzles, iss, sudokumaker, sudokupad};
use crate::puzzle::Puzzle;

const HOSTS: [&str; 8] = [
    "f-puzzles.com",
    "sudokupad.app",
    "sudokupad://",
    "crackingthecryptic.com",
    "tinyurl.com",
    "sudokumaker.app/?",
    "sudokumaker.app?",
    "Interactive-Sudoku-Solver/?",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Payload {
    /// f-puzzles, SudokuMaker or `scl`, which its keys tell apart.
    Packed,
    Scf,
    Iss,
}

/// What stands just before the puzzle. The longer of two that start alike comes first.
const MARKERS: [(&str, Payload); 8] = [
    ("load=", Payload::Packed),
    ("puzzle=", Payload::Packed),
    ("fpuzzles", Payload::Packed),
    ("fpuz", Payload::Packed),
    ("scl", Payload::Packed),
    ("ctc", Payload::Packed),
    ("scf", Payload::Scf),
    ("q=", Payload::Iss),
];

/// The names that SudokuPad's server gives have fewer characters, and may start like a marker.
const SHORTEST_PAYLOAD: usize = 12;

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '"' | '\'' | '<' | '>' | '(' | ')' | '[' | ']')
}

/// Any JSON object packs to a text that starts with `N4` to `N7`.
fn is_packed_json(word: &str) -> bool {
    matches!(word.as_bytes(), [b'N', b'4'..=b'7', ..])
        && word.len() >= 8
        && word.contains(char::is_lowercase)
}

/// Where in a link its puzzle starts, and in which form.
fn find_payload(link: &str) -> Option<(usize, Payload)> {
    let starts = link.match_indices(['/', '=', '?', '&']).map(|(at, _)| at + 1);
    std::iter::once(0).chain(starts).find_map(|at| {
        let &(marker, payload) =
            MARKERS.iter().find(|(marker, _)| link[at..].starts_with(marker))?;
        let rest = &link[at + marker.len()..];
        let is_puzzle = match (marker, payload) {
            ("puzzle=" | "q=", _) => {
                is_packed_json(rest) || rest.contains(['~', '%']) || !is_packed_grid(rest)
            }
            ("scl" | "ctc", _) => is_packed_json(rest) && rest.len() >= SHORTEST_PAYLOAD,
            (_, Payload::Scf) => rest.len() >= SHORTEST_PAYLOAD,
            _ => true,
        };
        is_puzzle.then_some((at + marker.len(), payload))
    })
}

/// `None` if the line holds no such link or text.
pub(crate) fn read(line: Field<'_>) -> Option<Whole<'_>> {
    if !line.text.contains(['N', '/']) {
        return None;
    }
    let mut words = line
        .text
        .split(is_separator)
        .scan(0, |at, word| Some((std::mem::replace(at, *at + word.len() + 1), word)));
    let is_link = |word: &str| {
        HOSTS.iter().any(|host| word.contains(host))
            || ["fpuz", "sclN", "ctcN"].iter().any(|start| word.starts_with(start))
            || word.contains("?q=.")
    };
    let is_bare = |&(at, word): &(usize, &str)| {
        is_packed_json(word)
            && line.text.len() - at >= 40
            && (word.starts_with("N4I") || word.len() >= 40)
    };
    let (start, word) = words.find(|found| is_link(found.1) || is_bare(found))?;
    read_word(line, start, word, is_link(word)).map(|result| Whole::at(word, line, result))
}

/// `word` stands at `start`, and is a link or else bare packed text.
fn read_word(
    line: Field<'_>,
    start: usize,
    word: &str,
    is_link: bool,
) -> Option<Result<Entry, ReadError>> {
    let place = line.part(start, start).place;
    let (at, payload) = match find_payload(word) {
        _ if !is_link => (0, Payload::Packed),
        Some(found) => found,
        // Such a link may be a mere mention in prose, or hold a plain grid.
        None if word != line.text.trim() || word.split(['/', '=']).any(is_packed_grid) => return None,
        None if word.contains("code=") => return Some(Err(place.error("this link holds a JavaScript program, which this program never runs: expected a link with `?q=`"))),
        None => {
            let cause = format!("{} only names a puzzle on a server, and this program opens no connection: expected the long link", quote(word));
            return Some(Err(place.error(cause)));
        }
    };
    // Packed text ends itself, so whatever follows it on the line does no harm.
    let text = if payload == Payload::Packed { &line.text[start + at..] } else { &word[at..] };
    let text = percent_decode_str(text.split(['&', '?', '#', '\t']).next().unwrap_or_default())
        .decode_utf8_lossy();
    let entry = match payload {
        Payload::Packed => unpack(&text)
            .map_err(|cause| place.error(format!("the link is damaged: {cause}")))
            .and_then(|json| read_json(&json, place)),
        Payload::Scf => sudokupad::read_scf(&text, place),
        Payload::Iss => read_iss(&text.replace('+', " "), line.after(start + at).place),
    };
    let name = join_label([tidy_label(&line.text[..start])].into_iter());
    Some(entry.map(|entry| Entry { label: entry.label.or(name), ..entry }))
}

fn read_iss(text: &str, place: Place) -> Result<Entry, ReadError> {
    let text: String = text.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    iss::read(&[Field { text: &text, place }])
}

fn read_json(json: &Value, place: Place) -> Result<Entry, ReadError> {
    match () {
        () if !json["formatVersion"].is_null() => sudokumaker::read(json, place),
        () if json["grid"].is_null() && !json["cells"].is_null() => sudokupad::read(json, place),
        () => fpuzzles::read(json, place, fpuzzles::Source::Anyone),
    }
}

fn unpack(text: &str) -> Result<Value, String> {
    // Mail and chat programs turn `+` into a space, and SudokuMaker has `-` for `/`.
    let units = lz_string::unpack(&text.trim_end().replace(' ', "+").replace('-', "/"))?;
    let text = String::from_utf16_lossy(&units);
    serde_json::from_str(&text).or_else(|error| {
        sudokupad::unzip(&text)
            .filter(|json| json["cells"].is_array())
            .ok_or_else(|| format!("it does not unpack to JSON ({error})"))
    })
}

/// A link that opens the puzzle in SudokuPad. The error names what a link cannot carry.
pub(crate) fn write(
    puzzle: &Puzzle,
    title: Option<&str>,
    credits: Option<&Credits>,
) -> Result<String, String> {
    let packed =
        lz_str::compress_to_base64(&fpuzzles::publish(puzzle, title, credits)?.to_string());
    // A server or a chat program could take these for parts of the address.
    Ok(format!(
        "https://sudokupad.app/fpuzzles{}",
        packed.trim_end_matches('=').replace('+', "%2B").replace('/', "%2F")
    ))
}
