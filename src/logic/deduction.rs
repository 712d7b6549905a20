//! One step of reasoning, as a technique finds it.

use std::collections::BTreeMap;

use super::rating::Rating;
use super::words::Words;
use crate::model::Var;
use crate::puzzle::{Digit, DigitSet};

pub(super) type Candidate = (Var, Digit);

pub(super) struct Deduction {
    pub technique: &'static str,
    pub rating: Rating,
    pub place: Option<Candidate>,
    pub remove: Vec<Candidate>,
    /// The cells to look at.
    pub cells: Vec<Var>,
    /// The reason, without the conclusion. Grading never needs it.
    pub because: Box<dyn Fn(&Words<'_>) -> String>,
}

impl Deduction {
    pub fn placing(
        (technique, tenths): (&'static str, usize),
        place: Candidate,
        cells: Vec<Var>,
        because: impl Fn(&Words<'_>) -> String + 'static,
    ) -> Self {
        Self {
            technique,
            rating: Rating(tenths),
            place: Some(place),
            remove: Vec::new(),
            cells,
            because: Box::new(because),
        }
    }

    /// `None` if there is nothing to remove.
    pub fn removing(
        (technique, tenths): (&'static str, usize),
        mut remove: Vec<Candidate>,
        cells: &[Var],
        because: impl Fn(&Words<'_>) -> String + 'static,
    ) -> Option<Self> {
        remove.sort_unstable();
        remove.dedup();
        (!remove.is_empty()).then(|| Self {
            technique,
            rating: Rating(tenths),
            place: None,
            remove,
            cells: cells.to_vec(),
            because: Box::new(because),
        })
    }

    /// The reason and the conclusion, as two sentences.
    pub fn explain(&self, words: &Words<'_>) -> String {
        let mut by_digit = BTreeMap::<Digit, Vec<Var>>::new();
        self.remove.iter().for_each(|&(var, digit)| by_digit.entry(digit).or_default().push(var));
        let mut by_cells = BTreeMap::<Vec<Var>, DigitSet>::new();
        by_digit
            .into_iter()
            .for_each(|(digit, vars)| by_cells.entry(vars).or_default().insert(digit));
        let removed = by_cells.iter().map(|(vars, digits)| {
            format!("{} cannot be {}", words.cells(vars), words.any_digit(*digits))
        });
        let placed =
            self.place.map(|(var, digit)| format!("{} is {}", words.cell(var), words.digit(digit)));
        format!(
            "{}. So {}.",
            (self.because)(words),
            removed.chain(placed).collect::<Vec<_>>().join("; ")
        )
    }
}

/// Keeps the easier of two, or at the same rating the one that removes more.
pub(super) fn keep_easiest(best: &mut Option<Deduction>, other: Option<Deduction>) {
    let rank =
        |deduction: &Deduction| (deduction.rating, std::cmp::Reverse(deduction.remove.len()));
    if other.as_ref().is_some_and(|other| best.as_ref().is_none_or(|best| rank(other) < rank(best)))
    {
        *best = other;
    }
}
