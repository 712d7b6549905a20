//! The words for colours and signs in the f-puzzles links of earlier releases, whose prose must still
//! be known as this program's own.

use crate::puzzle::{Indexer, Line, Outside, Rule};

pub(crate) fn look(rule: &Rule) -> Option<String> {
    let words = match *rule {
        Rule::Line(Line::SlowThermometer, _) => "tan",
        Rule::Line(Line::Renban, _) => "pink",
        Rule::Line(Line::Whisper(_), _) | Rule::Indexer(Indexer::Box, _) => "green",
        Rule::Line(Line::RegionSum, _) | Rule::Indexer(Indexer::Row, _) => "blue",
        Rule::Line(Line::Entropic, _) => "peach",
        Rule::Line(Line::Modular, _) => "teal",
        Rule::Line(Line::Zipper, _) => "lavender",
        Rule::Line(Line::DoubleArrow, _) | Rule::Indexer(Indexer::Column, _) => "red",
        Rule::Line(Line::Nabner, _) => "gold",
        Rule::Line(Line::Lockout(_), _) => "dark blue",
        Rule::Outside { clue: Outside::XSum, .. } => "after an x",
        Rule::Outside { clue: Outside::Skyscraper, .. } => "after an s",
        _ => return None,
    };
    Some(words.to_owned())
}
