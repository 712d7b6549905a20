//! The few kinds of test that the rules' plain definitions are written in.

use super::cell::Cell;

/// One thing that a rule asks of some cells.
pub(crate) struct Check {
    /// It is asked only of grids that have these digits in these cells.
    pub when: Vec<(Cell, i64)>,
    pub cells: Vec<Cell>,
    pub test: Test,
}

type Predicate = Box<dyn Fn(&[i64]) -> bool>;

pub(crate) enum Test {
    /// No digit repeats.
    Distinct,
    /// The digits, each times its weight, add up to the total.
    Sum {
        weights: Vec<i64>,
        total: i64,
    },
    Holds(Predicate),
}

impl Test {
    pub fn passes(&self, digits: &[i64]) -> bool {
        match self {
            Self::Distinct => (1..digits.len()).all(|k| !digits[..k].contains(&digits[k])),
            Self::Sum { weights, total } => {
                digits.iter().zip(weights).map(|(d, w)| d * w).sum::<i64>() == *total
            }
            Self::Holds(holds) => holds(digits),
        }
    }
}

fn check(cells: &[Cell], test: Test) -> Check {
    Check { when: Vec::new(), cells: cells.to_vec(), test }
}

pub(super) fn distinct(cells: &[Cell]) -> Check {
    check(cells, Test::Distinct)
}

pub(super) fn holds(cells: &[Cell], holds: impl Fn(&[i64]) -> bool + 'static) -> Check {
    check(cells, Test::Holds(Box::new(holds)))
}

pub(super) fn sum(cells: &[Cell], total: i64) -> Check {
    check(cells, Test::Sum { weights: vec![1; cells.len()], total })
}

pub(super) fn equal_sums(left: &[Cell], right: &[Cell]) -> Check {
    let weights = [vec![1; left.len()], vec![-1; right.len()]].concat();
    check(&[left, right].concat(), Test::Sum { weights, total: 0 })
}

pub(super) fn when(digits: &[(Cell, i64)], check: Check) -> Check {
    Check { when: digits.to_vec(), ..check }
}
