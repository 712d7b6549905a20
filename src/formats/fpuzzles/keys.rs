//! The key under which f-puzzles keeps each kind of rule, for reading and writing alike.

use crate::puzzle::{Direction, Indexer, Line, Outside, Rule};

/// Keys whose value is `true`.
pub(super) const SWITCHES: [(&str, Rule); 6] = [
    ("diagonal+", Rule::RisingDiagonal),
    ("diagonal-", Rule::FallingDiagonal),
    ("antiknight", Rule::AntiKnight),
    ("antiking", Rule::AntiKing),
    ("disjointgroups", Rule::DisjointGroups),
    ("nonconsecutive", Rule::NonConsecutive),
];

/// Names in the list under `negative`.
pub(super) const NEGATIVES: [(&str, Rule); 2] =
    [("ratio", Rule::NegativeRatio), ("xv", Rule::NegativeXv)];

/// The lines that have no number.
pub(super) const LINES: [(&str, Line); 11] = [
    ("thermometer", Line::Thermometer),
    ("slowthermometer", Line::SlowThermometer),
    ("palindrome", Line::Palindrome),
    ("betweenline", Line::Between),
    ("renban", Line::Renban),
    ("regionsumline", Line::RegionSum),
    ("entropicline", Line::Entropic),
    ("modularline", Line::Modular),
    ("zipperline", Line::Zipper),
    ("doublearrow", Line::DoubleArrow),
    ("nabner", Line::Nabner),
];

pub(super) const OUTSIDE: [(&str, Outside); 4] = [
    ("littlekillersum", Outside::LittleKiller),
    ("sandwichsum", Outside::Sandwich),
    ("xsum", Outside::XSum),
    ("skyscraper", Outside::Skyscraper),
];

pub(super) const INDEXERS: [(&str, Indexer); 3] = [
    ("rowindexer", Indexer::Row),
    ("columnindexer", Indexer::Column),
    ("boxindexer", Indexer::Box),
];

/// A little killer's `direction`.
pub(super) const DIAGONALS: [(&str, Direction); 4] = [
    ("UL", Direction::UpLeft),
    ("UR", Direction::UpRight),
    ("DL", Direction::DownLeft),
    ("DR", Direction::DownRight),
];

pub(super) fn named<T: Clone>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|(_, value)| value.clone())
}

pub(super) fn name_of<T: PartialEq>(
    table: &[(&'static str, T)],
    value: &T,
) -> Option<&'static str> {
    table.iter().find(|(_, known)| known == value).map(|&(name, _)| name)
}
