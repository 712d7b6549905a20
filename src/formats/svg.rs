//! The puzzle inside an SVG, alone or in a booklet. A picture cannot be read, so it carries its
//! puzzle as JSON.

use quick_xml::escape::{partial_escape, unescape};
use serde::Serialize;

use super::error::Place;
use super::escape::printable_json;
use super::field::Field;
use super::json::brackets::Parser;
use super::json::{PuzzleJson, find};
use super::{Entry, Figure, ReadError, ReadOptions};

/// How an HTML booklet starts.
pub(crate) const BOOKLET: &str = "<!DOCTYPE html><!-- a sudoku-sat booklet -->";

const OPEN: &str = r#"<metadata id="sudoku-sat">"#;
const CLOSE: &str = "</metadata>";

pub(crate) fn write(label: Option<&str>, figure: Figure<'_>) -> String {
    #[derive(Serialize)]
    struct Metadata<'a> {
        label: Option<&'a str>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        unread: &'a [String],
        #[serde(flatten)]
        puzzle: PuzzleJson<'a>,
    }
    let metadata =
        Metadata { label, unread: figure.unread, puzzle: PuzzleJson::new(figure.puzzle) };
    format!("{OPEN}{}{CLOSE}", partial_escape(printable_json(&metadata)))
}

/// Reads a whole document that starts at `place`.
pub(crate) fn read(text: &str, place: Place, options: &ReadOptions) -> Result<Entry, ReadError> {
    let no_puzzle = || {
        place.error("this SVG holds no puzzle: only a picture of a puzzle that this program drew can be read")
    };
    let inside = text.split_once(OPEN).and_then(|(_, rest)| rest.split_once(CLOSE));
    let json = inside.and_then(|(json, _)| unescape(json).ok()).ok_or_else(no_puzzle)?;
    let record = Parser::default().feed(&mut Field { text: &json, place }, |_, _| false)?;
    let found = record.and_then(|record| find(&record, options).pop());
    found.unwrap_or_else(|| Err(no_puzzle()))
}

/// Reads each puzzle of a booklet. Its solutions carry none.
pub(crate) fn read_booklet(
    text: &str,
    place: Place,
    options: &ReadOptions,
) -> Vec<Result<Entry, ReadError>> {
    let mut starts: Vec<usize> = text.match_indices(OPEN).map(|(start, _)| start).collect();
    if starts.is_empty() {
        starts.push(0);
    }
    starts.into_iter().map(|start| read(&text[start..], place, options)).collect()
}
