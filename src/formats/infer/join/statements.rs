//! Adds what is said in the rule language.

use std::collections::HashSet;

use super::Joiner;
use crate::formats::infer::colour_filter::ColourFilter;
use crate::formats::infer::formula::Formula;
use crate::formats::infer::lines::paths;
use crate::formats::infer::lists::{Items, kind_of, lists};
use crate::formats::infer::mark::{Form, Mark};
use crate::formats::infer::meaning::Meaning;
use crate::puzzle::{Cell, Rule, list_cells};

impl Joiner<'_> {
    /// All of them, or none.
    pub(super) fn add_statements(&mut self, meaning: &Meaning, lines: &[String]) -> bool {
        let (mut puzzle, mut added) = (self.puzzle.clone(), Vec::new());
        for line in lines {
            let Ok(rule) = line.parse().map(Rule::Statement) else { return false };
            if !puzzle.rules().contains(&rule) {
                if puzzle.add_rule(rule.clone()).is_err() {
                    return false;
                }
                added.push(rule);
            }
        }
        *self.puzzle = puzzle;
        self.rules.extend(added);
        self.taken.entry(meaning.clone()).or_default();
        true
    }

    /// A rule that takes several sentences needs them all.
    pub(super) fn part(&mut self, meaning: &Meaning, statement: &'static str, of: u8) {
        if (1..=of).all(|number| self.states(&Meaning::Part { statement, number, of })) {
            self.add_statements(meaning, &[statement.to_owned()]);
        }
    }

    /// Each starts at a diamond or, if there are none, at a circle.
    pub(super) fn index_lines(&mut self, colours: &ColourFilter) {
        let has_diamonds = self.marks.iter().any(|it| matches!(it.form, Form::Diamond(_)));
        let start = |mark: &Mark| match mark.form {
            Form::Diamond(cell) => Some(cell),
            Form::Circle(cell) if !has_diamonds => Some(cell),
            _ => None,
        };
        let starts: HashSet<Cell> = self.marks.iter().filter_map(start).collect();
        self.take(&Meaning::IndexLines, |_, mark| {
            let Form::Line(strokes) = &mark.form else { return None };
            let line = |mut path: Vec<Cell>| {
                let [first, last] =
                    [path[0], path[path.len() - 1]].map(|end| starts.contains(&end));
                last.then(|| path.reverse());
                let rule = format!("index-line {}", list_cells(&path)).parse().ok()?;
                (first != last).then_some((Rule::Statement(rule), path[0]))
            };
            paths(strokes)
                .into_iter()
                .map(line)
                .collect::<Option<_>>()
                .filter(|_| colours.accepts(mark))
        });
    }

    /// It also holds for marks that another rule has taken, if they are of its colour.
    pub(super) fn formula(&mut self, meaning: &Meaning, formula: &Formula, colours: &ColourFilter) {
        // It speaks of digits, and the setter may mean their values.
        if self.trusted.iter().any(|it| matches!(it.meaning, Meaning::Part { of: 3, .. })) {
            return;
        }
        let shape = self.puzzle.shape();
        let is_own = |mark: &Mark| {
            let is_letter = |text: &str| text.len() == 1 && text.starts_with(char::is_alphabetic);
            let fits = |(kind, text)| {
                formula.is_about(kind) && (kind != Items::CagesWithText || is_letter(text))
            };
            kind_of(mark, shape).is_some_and(fits) && colours.accepts(mark)
        };
        let own =
            Vec::from_iter(self.used.iter().chain(&self.marks).filter(|it| is_own(it)).cloned());
        let is_drawn = |mark: &Mark| self.used.contains(mark) || self.plain_cages.contains(mark);
        let has_new_marks = !own.iter().all(is_drawn);
        let lists = lists(&own, shape, &mut self.names);
        let mut lines = Vec::new();
        for list in &lists {
            lines.extend(
                [list.declaration()].into_iter().chain(has_new_marks.then(|| list.drawing())),
            );
        }
        lines.extend(formula.statements(&lists, &mut self.names));
        if !own.is_empty() && self.add_statements(meaning, &lines) {
            self.taken
                .entry(meaning.clone())
                .or_default()
                .extend(own.iter().filter_map(|it| it.colour));
            self.take(meaning, |_, mark| is_own(mark).then(Default::default));
        }
    }
}
