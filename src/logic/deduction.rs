//! One step of reasoning, as a technique finds it.

use std::collections::BTreeMap;

use super::board::{Board, Candidate, Left};
use super::link::Link;
use super::rating::Rating;
use super::words::{Words, by_digits};
use crate::model::Var;
use crate::puzzle::DigitSet;

pub(super) struct Deduction {
    pub technique: &'static str,
    pub rating: Rating,
    pub place: Option<Candidate>,
    pub remove: Vec<Candidate>,
    /// The cells to look at.
    pub cells: Vec<Var>,
    /// The cells for which it is shorter to say what stays than what goes.
    pub left: Vec<Left>,
    pub chain: Vec<Link>,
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
            left: Vec::new(),
            chain: Vec::new(),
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
            left: Vec::new(),
            chain: Vec::new(),
            because: Box::new(because),
        })
    }

    /// Keeps only these digits in these cells. If that just leaves one cell one digit, it is placed.
    pub fn narrowing(
        name: (&'static str, usize),
        board: &Board<'_>,
        left: &[Left],
        cells: &[Var],
        because: impl Fn(&Words<'_>) -> String + 'static,
    ) -> Option<Self> {
        let changed = left.iter().map(|&(var, digits)| (var, digits & board.marks[var]));
        let mut changed: Vec<Left> =
            changed.filter(|&(var, digits)| digits != board.marks[var]).collect();
        if let [(var, digits)] = changed[..]
            && let Some(digit) = digits.single()
        {
            return Some(Self::placing(name, (var, digit), cells.to_vec(), because));
        }
        let remove = changed
            .iter()
            .flat_map(|&(var, digits)| board.marks_among([var], board.marks[var] - digits))
            .collect();
        changed.retain(|&(var, digits)| 2 * digits.len() <= board.marks[var].len());
        Some(Self { left: changed, ..Self::removing(name, remove, cells, because)? })
    }

    pub fn apply_to(&self, board: &mut Board<'_>) {
        self.remove.iter().for_each(|&mark| board.eliminate(mark));
        self.place.into_iter().for_each(|placed| board.place(placed));
    }

    /// The reason, and then the conclusion.
    pub fn explain(&self, words: &Words<'_>) -> String {
        let mut gone = BTreeMap::<Var, DigitSet>::new();
        let others =
            self.remove.iter().filter(|mark| self.left.iter().all(|left| left.0 != mark.0));
        others.for_each(|&(var, digit)| gone.entry(var).or_default().insert(digit));
        let clauses = |cells: Vec<Left>, verb: &str| {
            Vec::from_iter(by_digits(&cells).iter().map(|(digits, vars)| {
                format!("{} {verb} {}", words.cells(vars), words.any_digit(*digits))
            }))
        };
        let placed = Vec::from_iter(self.place.map(|mark| words.claim(mark, true)));
        let conclusion = [
            clauses(self.left.clone(), "can only be"),
            clauses(gone.into_iter().collect(), "cannot be"),
            placed,
        ]
        .concat();
        let because = (self.because)(words);
        let end = match () {
            () if because.ends_with('\n') => "",
            () if self.chain.is_empty() => ". ",
            () => "\n",
        };
        format!("{because}{end}So {}.", conclusion.join("; "))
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
