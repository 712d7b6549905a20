//! Each command's result, as a JSON record or in the other formats.

use super::page::Page;
use crate::analyze::{Candidates, Minimized};
use crate::cnf::FormulaSize;
use crate::formats::Figure;
use crate::formats::json::JsonLine;
use crate::puzzle::{Grid, Puzzle, Violation};
use crate::sat::SatSolver;
use crate::solve::{Agreement, Answer, Count, DecidedBy, Estimate, Evidence, Verdict};

/// In a table a puzzle is one field, which reads back with all its rules.
pub(crate) const PUZZLE_FIELDS: &[&str] = &["puzzle", "complete"];

impl Page<'_> {
    /// A status word where there is no result.
    pub fn failure(&mut self, status: &str, error: &str) {
        if self.is_json() {
            self.json().value("status", status).grid("solution", None).value("error", error);
        } else {
            self.status(status);
        }
    }

    pub fn answer(&mut self, puzzle: &Puzzle, answer: &Answer, solver: &SatSolver) {
        let Answer { verdict, cross_check, decided_by, .. } = answer;
        if self.is_json() {
            let who = (!matches!(verdict, Verdict::Unknown(..))).then(|| decided_by.name(solver));
            self.verdict_as_json(verdict)
                .value("cross_check", cross_check.word())
                .value("decided_by", who)
                .value("evidence", answer.evidence.word());
        } else {
            self.verdict(puzzle, verdict);
        }
    }

    /// `check` is the command that checks the proof.
    pub fn proof(&mut self, puzzle: &Puzzle, verdict: &Verdict, check: &str) {
        if self.is_json() {
            self.verdict_as_json(verdict).value("check", check);
        } else {
            self.verdict(puzzle, verdict);
        }
    }

    /// A verdict with every solution behind it. A picture holds only the first.
    pub fn solutions(&mut self, puzzle: &Puzzle, verdict: &Verdict, solutions: &[Grid]) {
        if self.is_json() {
            self.verdict_as_json(verdict).grids("solutions", solutions);
            return;
        }
        self.verdict(puzzle, verdict);
        if !self.style.format.is_picture() {
            solutions
                .iter()
                .skip(1)
                .for_each(|grid| self.another_figure(Figure::solution(puzzle, grid)));
        }
    }

    fn verdict(&mut self, puzzle: &Puzzle, verdict: &Verdict) {
        match verdict.solution() {
            Some(solution) => self.figure(Figure::solution(puzzle, solution)),
            None => self.status(verdict.status()),
        }
    }

    fn verdict_as_json(&mut self, verdict: &Verdict) -> JsonLine<'_> {
        self.json().value("status", verdict.status()).grid("solution", verdict.solution())
    }

    pub fn count(&mut self, counted: &Count, solver: &SatSolver) {
        if self.is_json() {
            let json =
                self.json().number("count", counted.count).value("complete", counted.complete);
            let who = counted.gave_up.is_none().then(|| counted.decided_by.name(solver));
            json.value("cross_check", counted.cross_check.word())
                .value("decided_by", who)
                .value("evidence", counted.evidence.word());
        } else {
            self.status(&counted.text());
        }
    }

    pub fn estimate(&mut self, Estimate { value, low, high }: Estimate, is_exact: bool) {
        // It may be too large for a double, so a table takes it as text.
        if self.style.format == super::Format::Table {
            let [value, low, high] = [value, low, high].map(|number| number.to_string());
            self.json()
                .value("estimate", value)
                .value("low", low)
                .value("high", high)
                .value("complete", is_exact);
        } else if self.is_json() {
            self.json()
                .numeral("estimate", value)
                .numeral("low", low)
                .numeral("high", high)
                .value("complete", is_exact);
        } else if is_exact {
            self.status(&value.to_string());
        } else {
            self.status(&format!("about {value} (95% interval: {low} to {high})"));
        }
    }

    pub fn verification(&mut self, status: &str, violations: &[Violation]) {
        let violations: Vec<String> = violations.iter().map(ToString::to_string).collect();
        if self.is_json() {
            self.json().value("status", status).value("violations", violations);
        } else {
            self.line(status);
            self.lines(violations);
        }
    }

    pub fn size(
        &mut self,
        FormulaSize { variables, clauses }: FormulaSize,
        families: &[(String, u64)],
    ) {
        if self.is_json() {
            let families: serde_json::Value = families.iter().cloned().collect();
            self.json()
                .number("variables", variables)
                .number("clauses", clauses)
                .value("families", families);
        } else {
            self.status(&format!("{variables} variables, {clauses} clauses"));
        }
    }

    pub fn candidates(&mut self, found: &Candidates) {
        let puzzle = &found.puzzle;
        if self.is_json() {
            let json = self.json().value("status", found.status()).candidates(puzzle).rules(puzzle);
            json.value("cross_check", found.cross_check.word());
        } else if found.is_solvable() {
            self.figure(Figure { every_candidate: true, ..Figure::puzzle(puzzle) });
        } else {
            self.status(found.status());
        }
    }

    pub fn minimized(&mut self, Minimized { puzzle, complete }: &Minimized) {
        if self.is_json() {
            self.puzzle_as_json(puzzle).value("complete", *complete);
        } else {
            self.figure(Figure::puzzle(puzzle));
        }
    }
}

impl Count {
    /// The number, with a `+` if there may be more.
    pub(crate) fn text(&self) -> String {
        format!("{}{}", self.count, if self.complete { "" } else { "+" })
    }
}

impl Candidates {
    pub(crate) fn status(&self) -> &'static str {
        match (self.is_solvable(), self.puzzle.givens().is_full()) {
            (false, _) => "unsolvable",
            (true, true) => "unique",
            (true, false) => "multiple",
        }
    }
}

impl DecidedBy {
    pub(crate) fn name(self, solver: &SatSolver) -> &str {
        match self {
            Self::Presolve => "presolve",
            Self::SatSolver => solver.name(),
            Self::Backtracker => "backtracker",
            Self::LocalSearch => "local-search",
        }
    }
}

impl Evidence {
    fn word(self) -> &'static str {
        match self {
            Self::Grids => "grids",
            Self::CrossCheck => "cross-check",
            Self::Proof => "proof",
            Self::None => "none",
        }
    }
}

impl Agreement {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Agreed => "agreed",
            Self::Inconclusive => "inconclusive",
            Self::Off => "off",
        }
    }
}
