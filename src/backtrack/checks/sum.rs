//! Prunes for a sum of digits with weights.

use super::trial::{Predicate, Trial, choices};
use crate::puzzle::{DigitSet, Shape};

/// Up to this side, a sum of distinct digits is pruned exactly, by a table over digit sets.
const LARGEST_EXACT: usize = 12;
/// With more choices of digits than this, a sum is pruned by its bounds alone.
const MOST_TRIALS: usize = 64;

pub(super) struct Sum {
    weights: Vec<i64>,
    total: i64,
    shape: Shape,
    trial: Trial,
    is_small_cage: bool,
}

impl Sum {
    pub fn new(
        weights: Vec<i64>,
        total: i64,
        shape: Shape,
        trial: impl Fn(Predicate) -> Trial,
    ) -> Self {
        let own = weights.clone();
        let trial = trial(Box::new(move |digits| {
            digits.iter().zip(&own).map(|(d, w)| d * w).sum::<i64>() == total
        }));
        let is_small_cage = shape.side() <= LARGEST_EXACT
            && weights.iter().all(|&weight| weight == 1)
            && trial.all_differ(weights.len());
        Self { weights, total, shape, trial, is_small_cage }
    }

    pub fn usable(&self, candidates: Vec<DigitSet>) -> Option<Vec<DigitSet>> {
        match choices(&candidates) {
            2.. if self.is_small_cage => {
                let (mut known, mut used) =
                    (vec![None; 1 << self.shape.side()], vec![DigitSet::EMPTY; candidates.len()]);
                self.distinct_sum(&candidates, 0, self.total, &mut known, &mut used).then_some(used)
            }
            ..=MOST_TRIALS => self.trial.usable(candidates),
            _ => self.within_bounds(candidates),
        }
    }

    /// Whether the cells can make `left` from digits not yet `taken`, noting the digits that they use.
    fn distinct_sum(
        &self,
        cells: &[DigitSet],
        taken: u64,
        left: i64,
        known: &mut [Option<bool>],
        used: &mut [DigitSet],
    ) -> bool {
        let Some((&first, rest)) = cells.split_first() else { return left == 0 };
        if let Some(known) = known[taken as usize] {
            return known;
        }
        let mut possible = false;
        for digit in (first - DigitSet::from_mask(taken))
            .into_iter()
            .take_while(|&digit| self.shape.number(digit) <= left)
        {
            if self.distinct_sum(
                rest,
                taken | 1 << digit.index(),
                left - self.shape.number(digit),
                known,
                &mut used[1..],
            ) {
                used[0].insert(digit);
                possible = true;
            }
        }
        known[taken as usize] = Some(possible);
        possible
    }

    /// Keeps the digits that the other cells' least and greatest contributions leave room for.
    fn within_bounds(&self, candidates: Vec<DigitSet>) -> Option<Vec<DigitSet>> {
        let (weights, total) = (&self.weights, self.total);
        let range = |(digits, weight): (&DigitSet, &i64)| {
            let (low, high) = (
                weight * self.shape.number(digits.lowest()?),
                weight * self.shape.number(digits.highest()?),
            );
            Some((low.min(high), low.max(high)))
        };
        let ranges: Vec<(i64, i64)> =
            candidates.iter().zip(weights).map(range).collect::<Option<_>>()?;
        let (least, most) =
            ranges.iter().fold((0, 0), |(least, most), (low, high)| (least + low, most + high));
        let keep = |((digits, weight), (low, high)): ((DigitSet, &i64), (i64, i64))| {
            let room = total - (most - high)..=total - (least - low);
            Some(digits.filter(|digit| room.contains(&(weight * self.shape.number(digit)))))
                .filter(|kept| !kept.is_empty())
        };
        candidates.into_iter().zip(weights).zip(ranges).map(keep).collect()
    }
}
