//! The limits on a formula's size.

use std::fmt;

use super::options::{Amo, FormulaSpec};
use crate::model::{MOST_STEPS, OverBudget};
use crate::stop::GaveUp;

/// About 1.5 GB, as a file or in a solver.
pub(super) const MOST_CLAUSES: u64 = 100_000_000;

/// A few seconds to go through.
pub(super) const MOST_DIGIT_PAIRS: u64 = 1_000_000_000;

/// The formula would be past the limit of 100 million clauses, or its rules past one of theirs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLarge {
    estimate: String,
    /// Whether simplifying is left to try.
    pub(crate) can_simplify: bool,
    /// Whether the product encoding is left to try.
    pub(crate) can_use_product: bool,
}

impl TooLarge {
    pub(super) fn clauses(clauses: u64, spec: FormulaSpec) -> Self {
        Self {
            estimate: format!("{clauses} clauses, and the limit is {MOST_CLAUSES}"),
            can_simplify: spec.presolve.is_none(),
            can_use_product: spec.amo == Amo::Pairwise,
        }
    }

    pub(super) fn digit_pairs(pairs: u64) -> Self {
        let estimate = format!(
            "its rules compare {pairs} pairs of digits, and the limit is {MOST_DIGIT_PAIRS}"
        );
        Self { estimate, can_simplify: false, can_use_product: false }
    }

    fn steps() -> Self {
        let estimate = format!("its sums and lines take more than {MOST_STEPS} steps");
        Self { estimate, can_simplify: false, can_use_product: false }
    }

    pub(crate) fn candidates(open: usize, limit: usize) -> Self {
        let estimate = format!("{open} candidates are open, and the limit for varisat is {limit}");
        Self { estimate, can_simplify: false, can_use_product: false }
    }

    /// The refusal with its advice, in the caller's names for simplifying, the product encoding
    /// and the backtracker. `None` is a way that the caller does not offer.
    pub(crate) fn message(&self, [simplify, product, backtracker]: [Option<&str>; 3]) -> String {
        let ways: Vec<&str> =
            [simplify.filter(|_| self.can_simplify), product.filter(|_| self.can_use_product)]
                .into_iter()
                .flatten()
                .collect();
        let advice = match backtracker {
            _ if !ways.is_empty() => format!("{} makes it smaller", ways.join(" or ")),
            Some(backtracker) => {
                format!("more givens make it smaller, and {backtracker} needs no formula")
            }
            None => "more givens make it smaller".to_owned(),
        };
        format!("the formula is too large: {}; {advice}", self.estimate)
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.message(["simplifying", "the product encoding", "the backtracker"].map(Some)),
        )
    }
}

impl std::error::Error for TooLarge {}

/// Why no formula was made.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FormulaError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

impl From<OverBudget> for FormulaError {
    fn from(over: OverBudget) -> Self {
        match over {
            OverBudget::TooManySteps => TooLarge::steps().into(),
            OverBudget::GaveUp(why) => why.into(),
        }
    }
}

impl FormulaError {
    /// Says whether the message should advise simplifying.
    pub fn advising_to_simplify(mut self, can_simplify: bool) -> Self {
        if let Self::TooLarge(error) = &mut self {
            error.can_simplify = can_simplify;
        }
        self
    }
}
