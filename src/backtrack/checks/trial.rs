//! Prunes for a test with no structure, by trying choices of digits.

use crate::backtrack::board::{Board, CellIndex};
use crate::puzzle::{Digit, DigitSet, Shape};

/// Every choice of digits is tried once there are no more than this.
const MOST_TRIALS: usize = 4096;

pub(super) type Predicate = Box<dyn Fn(&[i64]) -> bool>;

pub(super) struct Trial {
    test: Predicate,
    shape: Shape,
    /// For each cell, a bit for each earlier one that it must differ from. Long checks have none.
    differs_from: Vec<u64>,
}

pub(super) fn choices(candidates: &[DigitSet]) -> usize {
    candidates.iter().fold(1, |product, digits| product.saturating_mul(digits.len()))
}

impl Trial {
    pub fn new(test: Predicate, cells: &[CellIndex], shape: Shape, board: &Board) -> Self {
        let earlier = |k: usize| {
            let differing = (0..k).filter(|&before| board.must_differ(cells[before], cells[k]));
            differing.fold(0, |bits, before| bits | 1 << before)
        };
        let known = if cells.len() <= u64::BITS as usize { cells.len() } else { 0 };
        Self { test, shape, differs_from: (0..known).map(earlier).collect() }
    }

    /// Whether each of this many cells must differ from every other.
    pub fn all_differ(&self, count: usize) -> bool {
        (0..count).all(|k| self.earlier(k).count_ones() as usize == k)
    }

    pub fn usable(&self, candidates: Vec<DigitSet>) -> Option<Vec<DigitSet>> {
        match choices(&candidates) {
            1 => {
                let numbers: Vec<i64> = candidates
                    .iter()
                    .copied()
                    .flatten()
                    .map(|digit| self.shape.number(digit))
                    .collect();
                (self.test)(&numbers).then_some(candidates)
            }
            choices if choices > MOST_TRIALS || candidates.len() > Shape::MAX_SIDE => {
                Some(candidates)
            }
            _ => {
                let mut used = vec![DigitSet::EMPTY; candidates.len()];
                self.try_all(&candidates, &mut Vec::new(), &mut used).then_some(used)
            }
        }
    }

    fn earlier(&self, k: usize) -> u64 {
        self.differs_from.get(k).copied().unwrap_or(0)
    }

    /// Whether the next cell after those `chosen` must differ from one that has this digit.
    fn repeats(&self, chosen: &[i64], digit: Digit) -> bool {
        let earlier = self.earlier(chosen.len());
        earlier != 0
            && chosen
                .iter()
                .enumerate()
                .any(|(k, &other)| other == self.shape.number(digit) && earlier >> k & 1 == 1)
    }

    /// Adds to `used` the digits of each way to extend `chosen` that passes.
    fn try_all(
        &self,
        candidates: &[DigitSet],
        chosen: &mut Vec<i64>,
        used: &mut [DigitSet],
    ) -> bool {
        let k = chosen.len();
        if k == candidates.len() {
            return (self.test)(chosen);
        }
        let mut passes = false;
        for digit in candidates[k] {
            // Once every later candidate has been used, one passing way for each digit is enough.
            let is_old_news =
                passes && used[k].contains(digit) && used[k + 1..] == candidates[k + 1..];
            if is_old_news || self.repeats(chosen, digit) {
                continue;
            }
            chosen.push(self.shape.number(digit));
            if self.try_all(candidates, chosen, used) {
                used[k].insert(digit);
                passes = true;
            }
            chosen.pop();
        }
        passes
    }
}
