//! Hints and grades, in words and in JSON.

use serde_json::{Value, json};

use super::page::Page;
use super::style::Format;
use crate::analyze::Placement;
use crate::formats::{Figure, grid};
use crate::logic::{Grade, Hint, Step, capitalized};
use crate::puzzle::{Cell, Puzzle, name_cells};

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
            (wrong @ [_], _) => {
                (wrong, vec![format!("The entry in {} is wrong.", name_cells(wrong))])
            }
            (wrong, _) => (wrong, vec![format!("The entries in {} are wrong.", name_cells(wrong))]),
        };
        if !matches!(self.style.format, Format::Grid | Format::Text) {
            return self.line(lines.join(" "));
        }
        if !marked.is_empty() {
            let so_far = puzzle.with_cells(hint.grid.clone(), |_| puzzle.all_digits());
            self.lines(grid::write::drawn(
                Figure { marked, ..Figure::puzzle(&so_far) },
                self.style.color,
            ));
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
