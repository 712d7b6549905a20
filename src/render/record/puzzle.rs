//! Records that are a puzzle, and read back as one.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::View;
use crate::analyze::{Candidates, Minimized};
use crate::formats::json::PuzzleJson;
use crate::formats::{Figure, line};
use crate::puzzle::Puzzle;
use crate::render::page::Page;
use crate::solve::Agreement;

/// A puzzle with all its rules.
#[derive(Debug, Serialize)]
pub struct PuzzleRecord<'a> {
    #[serde(flatten, serialize_with = "with_givens")]
    puzzle: &'a Puzzle,
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
}

fn with_givens<S: Serializer>(puzzle: &&Puzzle, serializer: S) -> Result<S::Ok, S::Error> {
    PuzzleJson::new(puzzle).serialize(serializer)
}

fn with_candidates<S: Serializer>(puzzle: &&Puzzle, serializer: S) -> Result<S::Ok, S::Error> {
    PuzzleJson::without_givens(puzzle, true).serialize(serializer)
}

impl<'a> From<&'a Puzzle> for PuzzleRecord<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, complete: None }
    }
}

impl<'a> From<&'a Minimized> for PuzzleRecord<'a> {
    fn from(made: &'a Minimized) -> Self {
        Self { puzzle: &made.puzzle, complete: Some(made.complete) }
    }
}

impl View for PuzzleRecord<'_> {
    const COLUMNS: &'static [&'static str] = &["puzzle", "complete"];

    /// The puzzle is one field, which reads back with all its rules.
    fn cells(&self, unread: &[String]) -> Map<String, Value> {
        let text = line::text(Figure { unread, ..Figure::puzzle(self.puzzle) });
        Map::from_iter([
            ("puzzle".to_owned(), text.into()),
            ("complete".to_owned(), self.complete.into()),
        ])
    }

    fn write_text(&self, page: &mut Page<'_>) {
        page.figure(Figure::puzzle(self.puzzle));
    }
}

/// What [`candidates`](crate::candidates) found.
#[derive(Debug, Serialize)]
pub struct CandidatesRecord<'a> {
    status: &'static str,
    #[serde(flatten, serialize_with = "with_candidates")]
    puzzle: &'a Puzzle,
    cross_check: Agreement,
    #[serde(skip)]
    is_solvable: bool,
}

impl<'a> From<&'a Candidates> for CandidatesRecord<'a> {
    fn from(found: &'a Candidates) -> Self {
        Self {
            status: found.status(),
            puzzle: &found.puzzle,
            cross_check: found.cross_check,
            is_solvable: found.is_solvable(),
        }
    }
}

impl View for CandidatesRecord<'_> {
    const COLUMNS: &'static [&'static str] = &["status", "candidates", "cross_check"];

    fn write_text(&self, page: &mut Page<'_>) {
        match self.is_solvable {
            true => page.figure(Figure { every_candidate: true, ..Figure::puzzle(self.puzzle) }),
            false => page.status(self.status),
        }
    }
}
