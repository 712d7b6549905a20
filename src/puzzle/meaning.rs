//! What each rule means, written from its plain definition.

use super::{Cell, Puzzle, Rule};

/// One thing that a rule asks of some cells.
pub(crate) struct Check {
    pub cells: Vec<Cell>,
    pub test: Test,
}

pub(crate) enum Test {
    /// No digit repeats.
    Distinct,
}

impl Test {
    pub fn passes(&self, digits: &[i64]) -> bool {
        (1..digits.len()).all(|k| !digits[..k].contains(&digits[k]))
    }
}

impl Rule {
    /// The checks that a grid passes exactly when it keeps this rule.
    pub fn checks(&self, _: &Puzzle) -> Vec<Check> {
        let Self::ExtraRegion(cells) = self;
        vec![Check { cells: cells.clone(), test: Test::Distinct }]
    }
}
