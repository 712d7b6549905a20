//! Records that are a puzzle, and read back as one.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::View;
use crate::analyze::{Candidates, Minimized};
use crate::formats::Unconfirmed;
use crate::formats::escape::printable;
use crate::formats::json::PuzzleJson;
use crate::formats::{Figure, line};
use crate::logic::{Grade, Rating};
use crate::puzzle::{Grid, Puzzle};
use crate::render::page::Page;
use crate::render::{Format, unknowns};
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
    fn cells(&self, unconfirmed: Unconfirmed<'_>) -> Map<String, Value> {
        let text = line::text(Figure { unconfirmed, ..Figure::puzzle(self.puzzle) });
        Map::from_iter([
            ("puzzle".to_owned(), text.into()),
            ("complete".to_owned(), self.complete.into()),
        ])
    }

    fn write_text(&self, page: &mut Page<'_>) {
        page.figure(Figure::puzzle(self.puzzle));
    }
}

/// A puzzle that was copied or transformed, with any solution that came with it.
#[derive(Debug, Serialize)]
pub struct CopyRecord<'a> {
    #[serde(flatten)]
    puzzle: PuzzleRecord<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a Grid>,
    #[serde(skip)]
    shows_label: bool,
}

impl<'a> CopyRecord<'a> {
    /// On one line, the solution follows the puzzle after a comma.
    pub fn new(puzzle: &'a Puzzle, solution: Option<&'a Grid>) -> Self {
        Self {
            puzzle: puzzle.into(),
            solution: solution.filter(|grid| grid.shape().is_like(puzzle.shape())),
            shows_label: false,
        }
    }

    /// On one line, the label follows too.
    #[must_use]
    pub fn with_label(self) -> Self {
        Self { shows_label: true, ..self }
    }
}

impl View for CopyRecord<'_> {
    const COLUMNS: &'static [&'static str] = &["puzzle", "solution"];

    fn cells(&self, unconfirmed: Unconfirmed<'_>) -> Map<String, Value> {
        let mut cells = self.puzzle.cells(unconfirmed);
        cells.insert(
            "solution".to_owned(),
            self.solution.map(|grid| self.puzzle.puzzle.spell(grid)).into(),
        );
        cells
    }

    fn write_text(&self, page: &mut Page<'_>) {
        let (puzzle, label) = (self.puzzle.puzzle, page.info.label.filter(|_| self.shows_label));
        let text =
            || line::text(Figure { unconfirmed: page.info.unconfirmed, ..Figure::puzzle(puzzle) });
        // Cells with spaces between them would run into what follows.
        if page.format != Format::Line
            || label.is_none() && self.solution.is_none()
            || !puzzle.alphabet().is_packed(puzzle.shape().side())
            || puzzle.has_pencil_marks()
        {
            return self.puzzle.write_text(page);
        }
        let text = text();
        let (cells, settings) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let solution =
            self.solution.map(|grid| format!(",{}", puzzle.spell(grid))).unwrap_or_default();
        let label = label
            .map(|label| format!(" {}", printable(label).replace("sudoku-sat", "sudoku sat")))
            .unwrap_or_default();
        page.line(format_args!("{cells}{solution}{label}{settings}"));
    }
}

/// What [`generate_to_order`](crate::generate_to_order) made.
#[derive(Debug, Serialize)]
pub struct GeneratedRecord<'a> {
    #[serde(flatten)]
    copy: CopyRecord<'a>,
    clues: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    technique: Option<&'static str>,
}

impl<'a> GeneratedRecord<'a> {
    /// With its grade, if one was asked for.
    pub fn new(made: &'a Minimized, grade: Option<Grade>) -> Self {
        let rating = grade.map(|grade| grade.rating);
        Self {
            copy: CopyRecord {
                puzzle: made.into(),
                solution: Some(&made.solution),
                shows_label: false,
            },
            clues: made.puzzle.givens().filled().count(),
            rating: rating.map(Rating::number),
            level: rating.map(|rating| rating.level().name()),
            technique: grade.map(|grade| grade.technique),
        }
    }

    /// For a partly filled grid, of which `complete` would say nothing.
    pub(crate) fn never_minimized(mut self) -> Self {
        self.copy.puzzle.complete = None;
        self
    }
}

impl View for GeneratedRecord<'_> {
    const COLUMNS: &'static [&'static str] =
        &["puzzle", "complete", "solution", "clues", "rating", "level", "technique"];

    fn cells(&self, unconfirmed: Unconfirmed<'_>) -> Map<String, Value> {
        let mut cells = self.copy.cells(unconfirmed);
        cells.extend(
            [
                ("clues", self.clues.into()),
                ("rating", self.rating.into()),
                ("level", self.level.into()),
                ("technique", self.technique.into()),
            ]
            .map(|(name, value)| (name.to_owned(), value)),
        );
        cells
    }

    fn write_text(&self, page: &mut Page<'_>) {
        self.copy.puzzle.write_text(page);
    }
}

/// What [`candidates`](crate::candidates) found.
#[derive(Debug, Serialize)]
pub struct CandidatesRecord<'a> {
    status: &'static str,
    #[serde(flatten, serialize_with = "with_candidates")]
    puzzle: &'a Puzzle,
    #[serde(skip_serializing_if = "Map::is_empty")]
    unknowns: Map<String, Value>,
    cross_check: Agreement,
    #[serde(skip)]
    found: &'a Candidates,
}

impl<'a> From<&'a Candidates> for CandidatesRecord<'a> {
    fn from(found: &'a Candidates) -> Self {
        Self {
            status: found.status(),
            puzzle: &found.puzzle,
            cross_check: found.cross_check,
            unknowns: found
                .unknowns
                .iter()
                .map(|it| (it.name.clone(), serde_json::json!(it.value)))
                .collect(),
            found,
        }
    }
}

impl View for CandidatesRecord<'_> {
    const COLUMNS: &'static [&'static str] = &["status", "candidates", "cross_check"];

    fn write_text(&self, page: &mut Page<'_>) {
        if !self.found.is_solvable() {
            return page.status(self.status);
        }
        let figure = Figure { every_candidate: true, ..Figure::puzzle(self.puzzle) };
        page.figure(figure);
        page.remarks(|| {
            self.found.unknowns.iter().flat_map(|it| unknowns::of_candidates(figure, it)).collect()
        });
    }
}
