//! Hints and grades, in words and in JSON.

use serde_json::{Value, json};

use super::page::Page;
use super::style::Format;
use crate::analyze::Placement;
use crate::formats::{Figure, grid};
use crate::logic::{Grade, Hint, Level, Step, capitalized};
use crate::puzzle::{Cell, Puzzle, name_cells};

/// With more digits, a grid of pencil marks is wider than any screen.
const LARGEST_WITH_MARKS: usize = 9;

fn pairs(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row() + 1, cell.column() + 1])).collect()
}

fn triples(list: &[Placement]) -> Value {
    list.iter()
        .map(|(cell, digit)| json!([cell.row() + 1, cell.column() + 1, digit.value()]))
        .collect()
}

impl Step {
    fn as_json(&self) -> Value {
        json!({
            "technique": self.technique,
            "rating": self.rating.number(),
            "because": self.because,
            "cells": pairs(&self.cells),
            "place": triples(self.place.as_slice()),
            "remove": triples(&self.remove),
        })
    }

    fn text(&self) -> String {
        format!("{}: {}", capitalized(self.technique), self.because)
    }
}

impl Grade {
    /// The level, with a word if it is not sure.
    pub(crate) fn remark(&self) -> String {
        format!(
            "{}{}",
            self.rating.level().name(),
            if self.is_estimate { " (estimate)" } else { "" }
        )
    }
}

/// A sentence for each kind of mistake.
fn mistakes(puzzle: &Puzzle, hint: &Hint) -> Vec<String> {
    let (givens, others): (Vec<Cell>, Vec<Cell>) =
        hint.mistakes.iter().partition(|&&cell| puzzle.givens().get(cell).is_some());
    let (entries, marks): (Vec<Cell>, Vec<Cell>) =
        others.iter().partition(|&&cell| hint.grid.get(cell).is_some());
    let kinds = [
        (givens, "Your grid differs from the printed puzzle in", ""),
        (marks, "The right digit is missing from the pencil marks in", ""),
        match entries.len() {
            1 => (entries, "The entry in", " is wrong"),
            _ => (entries, "The entries in", " are wrong"),
        },
    ];
    let made = kinds.into_iter().filter(|(cells, ..)| !cells.is_empty());
    made.map(|(cells, before, after)| format!("{before} {}{after}.", name_cells(&cells))).collect()
}

impl Page<'_> {
    pub fn hint(&mut self, puzzle: &Puzzle, hint: &Hint) {
        if self.is_json() {
            let steps: Value = hint.steps.iter().map(Step::as_json).collect();
            self.json()
                .value("steps", steps)
                .value("mistakes", pairs(&hint.mistakes))
                .value("complete", hint.gave_up.is_none());
            return;
        }
        let (marked, lines): (&[Cell], _) = match (&hint.mistakes[..], &hint.steps[..]) {
            ([], []) => (&[], vec!["The grid is finished, and right.".to_owned()]),
            ([], [step]) => (&step.cells, vec![step.text()]),
            ([], steps) => (
                &[],
                steps.iter().zip(1..).map(|(step, k)| format!("{k}. {}", step.text())).collect(),
            ),
            (wrong, _) => (wrong, mistakes(puzzle, hint)),
        };
        if !matches!(self.style.format, Format::Grid | Format::Text) {
            return self.line(lines.join(" "));
        }
        if !marked.is_empty() {
            let bare = puzzle.with_cells(hint.grid.clone(), |_| puzzle.all_digits());
            let needs_marks = hint.steps.iter().any(|step| step.rating.level() >= Level::Hard)
                && puzzle.shape().side() <= LARGEST_WITH_MARKS;
            let so_far = hint.with_marks.as_ref().filter(|_| needs_marks).unwrap_or(&bare);
            let figure = Figure { marked, ..Figure::puzzle(so_far) };
            self.lines(grid::write::drawn(figure, self.style.color));
        }
        self.lines(lines);
    }

    pub fn grade(&mut self, grade: &Grade) {
        let Grade { rating, technique, is_estimate } = *grade;
        if self.is_json() {
            let json =
                self.json().value("rating", rating.number()).value("level", rating.level().name());
            json.value("technique", technique).value("estimate", is_estimate);
        } else {
            self.status(&format!("{rating} {}: {technique}", grade.remark()));
        }
    }
}
