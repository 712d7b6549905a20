//! Verdicts, solutions and checked grids.

use serde::Serialize;
use serde_json::{Map, Value};

use super::{View, unknowns, with_solution_as_text};
use crate::analyze::Marking;
use crate::formats::Figure;
use crate::formats::Unconfirmed;
use crate::formats::grid::write::drawn;
use crate::puzzle::{Grid, Puzzle, Violation};
use crate::render::Format;
use crate::render::page::Page;
use crate::sat::SatSolver;
use crate::solve::{Agreement, Answer, Evidence, Verdict};

impl Page<'_> {
    /// The first solution, or the verdict's word if there is none.
    pub(super) fn verdict(&mut self, puzzle: &Puzzle, solution: Option<&Grid>, status: &str) {
        match solution {
            Some(solution) => self.figure(Figure::solution(puzzle, solution)),
            None => self.status(status),
        }
    }
}

/// What [`solve`](crate::solve()) found.
#[derive(Debug, Serialize)]
pub struct AnswerRecord<'a> {
    #[serde(skip)]
    puzzle: &'a Puzzle,
    status: &'static str,
    solution: Option<&'a Grid>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    unknowns: Map<String, Value>,
    /// Those in which a second solution with the same digits differs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    differing_unknowns: Vec<String>,
    cross_check: Agreement,
    decided_by: Option<&'a str>,
    evidence: Evidence,
    #[serde(skip_serializing_if = "Option::is_none")]
    stated_solution: Option<&'static str>,
}

impl<'a> AnswerRecord<'a> {
    /// `solver` is the one that the options named.
    pub fn new(puzzle: &'a Puzzle, answer: &'a Answer, solver: &'a SatSolver) -> Self {
        let Answer { verdict, cross_check, evidence, .. } = answer;
        let is_decided = !matches!(verdict, Verdict::Unknown(..));
        Self {
            puzzle,
            status: verdict.status(),
            solution: verdict.solution(),
            unknowns: unknowns(puzzle, verdict.solution()),
            differing_unknowns: match verdict {
                Verdict::Multiple(first, second) => puzzle.only_differences(first, second),
                _ => Vec::new(),
            },
            cross_check: *cross_check,
            decided_by: is_decided.then(|| answer.decided_by.name(solver)),
            evidence: *evidence,
            stated_solution: None,
        }
    }

    /// Also says whether the solution that came with the puzzle is correct, if there was one.
    #[must_use]
    pub fn with_stated_solution(self, is_correct: Option<bool>) -> Self {
        Self {
            stated_solution: is_correct
                .map(|is_correct| if is_correct { "correct" } else { "wrong" }),
            ..self
        }
    }
}

impl View for AnswerRecord<'_> {
    const COLUMNS: &'static [&'static str] =
        &["status", "solution", "cross_check", "decided_by", "evidence", "stated_solution"];

    fn cells(&self, _: Unconfirmed<'_>) -> Map<String, Value> {
        with_solution_as_text(self, self.puzzle, self.solution)
    }

    fn write_text(&self, page: &mut Page<'_>) {
        page.verdict(self.puzzle, self.solution, self.status);
    }
}

/// One solution of a list.
#[derive(Debug, Serialize)]
pub struct SolutionRecord<'a> {
    #[serde(skip)]
    puzzle: &'a Puzzle,
    solution: &'a Grid,
    #[serde(skip_serializing_if = "Map::is_empty")]
    unknowns: Map<String, Value>,
    #[serde(skip)]
    is_first: bool,
}

impl<'a> SolutionRecord<'a> {
    /// In the formats that take many lines, all but the first follow an empty line.
    pub fn new(puzzle: &'a Puzzle, solution: &'a Grid, is_first: bool) -> Self {
        Self { puzzle, solution, unknowns: unknowns(puzzle, Some(solution)), is_first }
    }
}

impl View for SolutionRecord<'_> {
    const COLUMNS: &'static [&'static str] = &["solution"];

    fn cells(&self, _: Unconfirmed<'_>) -> Map<String, Value> {
        with_solution_as_text(self, self.puzzle, Some(self.solution))
    }

    fn write_text(&self, page: &mut Page<'_>) {
        let figure = Figure::solution(self.puzzle, self.solution);
        if self.is_first { page.figure(figure) } else { page.another_figure(figure) }
    }
}

/// What [`verify`](crate::verify) found.
#[derive(Debug, Serialize)]
pub struct VerificationRecord {
    status: &'static str,
    violations: Vec<String>,
    cells_right: Option<usize>,
    cells_wrong: Option<usize>,
    cells_blank: Option<usize>,
    givens_changed: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    right_so_far: Option<bool>,
    #[serde(skip)]
    is_in_batch: bool,
}

impl VerificationRecord {
    /// The grid is correct if there are no violations.
    pub fn new(violations: &[Violation]) -> Self {
        let status = if violations.is_empty() { "correct" } else { "wrong" };
        Self {
            status,
            violations: violations.iter().map(ToString::to_string).collect(),
            cells_right: None,
            cells_wrong: None,
            cells_blank: None,
            givens_changed: None,
            right_so_far: None,
            is_in_batch: true,
        }
    }

    /// For the only answer, whose violations are listed in every format.
    #[cfg(feature = "cli")]
    pub(crate) fn alone(self) -> Self {
        Self { is_in_batch: false, ..self }
    }

    /// `correct` or `wrong`.
    pub fn status(&self) -> &'static str {
        self.status
    }
}

impl From<&Marking> for VerificationRecord {
    fn from(marking: &Marking) -> Self {
        Self {
            cells_right: marking.cells.map(|cells| cells.right),
            cells_wrong: marking.cells.map(|cells| cells.wrong),
            cells_blank: marking.cells.map(|cells| cells.blank),
            givens_changed: Some(marking.givens_changed),
            right_so_far: marking.is_right_so_far,
            ..Self::new(&marking.violations)
        }
    }
}

impl View for VerificationRecord {
    const COLUMNS: &'static [&'static str] = &[
        "status",
        "violations",
        "cells_right",
        "cells_wrong",
        "cells_blank",
        "givens_changed",
        "right_so_far",
    ];

    fn write_text(&self, page: &mut Page<'_>) {
        page.status(self.status);
        // In a batch, line k must answer puzzle k.
        if self.is_in_batch && page.format == Format::Line {
            return;
        }
        self.violations.iter().for_each(|violation| page.line(violation));
        match self.right_so_far {
            Some(true) => page.line("The grid is not finished, but it is right so far."),
            Some(false) => page.line("The grid is not finished, and has a wrong digit already."),
            None => {}
        }
    }
}

/// It stands in the place of a result that could not be had.
#[derive(Debug, Serialize)]
pub struct FailureRecord<'a> {
    status: &'a str,
    /// Always null, so that a script can read this field of every line of `solve`.
    solution: (),
    #[serde(skip_serializing_if = "Option::is_none")]
    solution_as_read: Option<&'a Grid>,
    error: &'a str,
}

impl<'a> FailureRecord<'a> {
    /// `status` is one word, such as `invalid`. Only JSON and tables show the error.
    pub fn new(status: &'a str, error: &'a str) -> Self {
        Self { status, solution: (), solution_as_read: None, error }
    }

    /// For an `incomplete` puzzle, the one solution of what was read.
    #[must_use]
    pub fn with_solution_as_read(self, solution_as_read: Option<&'a Grid>) -> Self {
        Self { solution_as_read, ..self }
    }
}

impl View for FailureRecord<'_> {
    const COLUMNS: &'static [&'static str] = &["status"];

    fn write_text(&self, page: &mut Page<'_>) {
        page.status(self.status);
        // In any other format, a program could take the grid for the answer.
        let as_read = page.info.puzzle.zip(self.solution_as_read);
        if let Some((puzzle, solution)) = as_read.filter(|_| page.format == Format::Grid) {
            page.line("# The solution of what was read, which may break the other rules:");
            page.lines(drawn(Figure::solution(puzzle, solution), page.color));
        }
    }
}
