//! The puzzle inside an SVG, alone or in a booklet. A picture cannot be read, so it carries its
//! puzzle as JSON.

use std::borrow::Cow;

use quick_xml::escape::{partial_escape, unescape};
use serde::Serialize;

use super::escape::printable_json;
use super::json::PuzzleJson;
use super::{Figure, Unconfirmed};

/// How an HTML booklet starts.
pub(crate) const BOOKLET: &str = "<!DOCTYPE html><!-- a sudoku-sat booklet -->";

const OPEN: &str = r#"<metadata id="sudoku-sat">"#;
const CLOSE: &str = "</metadata>";

pub(crate) fn write(label: Option<&str>, figure: Figure<'_>) -> String {
    #[derive(Serialize)]
    struct Metadata<'a> {
        label: Option<&'a str>,
        #[serde(flatten)]
        unconfirmed: Unconfirmed<'a>,
        #[serde(flatten)]
        puzzle: PuzzleJson<'a>,
    }
    let metadata =
        Metadata { label, unconfirmed: figure.unconfirmed, puzzle: PuzzleJson::new(figure.puzzle) };
    format!("{OPEN}{}{CLOSE}", partial_escape(printable_json(&metadata)))
}

/// The JSON of each puzzle in a picture or a booklet. A booklet's solutions carry none.
pub(crate) fn records(document: &str) -> impl Iterator<Item = Option<Cow<'_, str>>> {
    document.split(OPEN).skip(1).map(|rest| unescape(rest.split_once(CLOSE)?.0).ok())
}
