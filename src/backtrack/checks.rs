//! Prunes candidates with the rules' own checks. It knows no rule, only the kinds of test.

use super::board::{Board, CellIndex, DeadEnd};
use crate::puzzle::{Check, Digit, DigitSet, Shape, Test};
use crate::stop::{Deadline, GaveUp};

/// A test with no structure is tried on every choice of digits once there are no more than this.
const MOST_TRIALS: usize = 4096;
/// Up to this side, a sum of distinct digits is pruned exactly, by a table over digit sets.
const LARGEST_EXACT: usize = 12;

struct Watched {
    when: Vec<(CellIndex, Option<Digit>)>,
    cells: Vec<CellIndex>,
    test: Test,
    /// For each cell, a bit for each earlier one that it must differ from. Long checks have none.
    differs_from: Vec<u64>,
}

pub(super) struct Checks {
    side: usize,
    all: Vec<Watched>,
    on_cell: Vec<Vec<usize>>,
    queue: std::collections::VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl Checks {
    pub fn new(
        checks: Vec<Check>,
        shape: Shape,
        board: &Board,
        deadline: &Deadline,
    ) -> Result<Self, GaveUp> {
        let mut on_cell = vec![Vec::new(); if checks.is_empty() { 0 } else { shape.cell_count() }];
        let mut all = Vec::new();
        for Check { when, cells, test } in checks {
            deadline.check_at(all.len())?;
            let when: Vec<_> = when
                .iter()
                .map(|&(cell, digit)| (shape.index(cell), Digit::new(digit as usize)))
                .collect();
            let cells = shape.indices(&cells);
            cells
                .iter()
                .chain(when.iter().map(|(cell, _)| cell))
                .for_each(|&cell| on_cell[cell].push(all.len()));
            let earlier = |k: usize| {
                let differing = (0..k).filter(|&before| board.must_differ(cells[before], cells[k]));
                differing.fold(0, |bits, before| bits | 1 << before)
            };
            let known = if cells.len() <= u64::BITS as usize { cells.len() } else { 0 };
            all.push(Watched {
                differs_from: (0..known).map(earlier).collect(),
                when,
                cells,
                test,
            });
        }
        Ok(Self {
            side: shape.side(),
            queue: (0..all.len()).collect(),
            is_queued: vec![true; all.len()],
            all,
            on_cell,
        })
    }

    /// Follows singles and checks to a fixed point. The board has changed since `mark`.
    pub fn settle(
        &mut self,
        board: &mut Board,
        mut mark: usize,
        deadline: &Deadline,
    ) -> Result<Result<(), DeadEnd>, GaveUp> {
        for step in 0.. {
            deadline.check_at(step)?;
            let settled = board.settle();
            if settled.is_err() || self.all.is_empty() {
                return Ok(settled);
            }
            for &check in board.changed_since(mark).flat_map(|cell| &self.on_cell[cell]) {
                if !std::mem::replace(&mut self.is_queued[check], true) {
                    self.queue.push_back(check);
                }
            }
            mark = board.mark();
            let Some(check) = self.queue.pop_front() else { break };
            self.is_queued[check] = false;
            if let Err(dead_end) = self.all[check].prune(board, self.side) {
                return Ok(Err(dead_end));
            }
        }
        Ok(Ok(()))
    }
}

impl Watched {
    fn prune(&self, board: &mut Board, side: usize) -> Result<(), DeadEnd> {
        let mut unsure = Vec::new();
        for &(cell, digit) in &self.when {
            match digit.filter(|&digit| board.candidates(cell).contains(digit)) {
                None => return Ok(()),
                Some(digit) if board.candidates(cell).len() > 1 => unsure.push((cell, digit)),
                Some(_) => {}
            }
        }
        if unsure.len() > 1 {
            return Ok(());
        }
        let as_if_so = |&cell: &CellIndex| match unsure[..] {
            [(assumed, digit)] if assumed == cell => DigitSet::only(digit),
            _ => board.candidates(cell),
        };
        match (self.usable(self.cells.iter().map(as_if_so).collect(), side), &unsure[..]) {
            (None, &[(cell, digit)]) => board.eliminate(cell, digit),
            (None, _) => Err(board.blame(&self.cells)),
            (Some(usable), []) => self
                .cells
                .iter()
                .zip(usable)
                .try_for_each(|(&cell, digits)| board.keep(cell, digits)),
            (Some(_), _) => Ok(()),
        }
    }

    /// Drops candidates with which the test cannot pass, though perhaps not all of them. `None`
    /// if it cannot pass at all. With one candidate in each cell, the test itself decides.
    fn usable(&self, candidates: Vec<DigitSet>, side: usize) -> Option<Vec<DigitSet>> {
        let trials =
            candidates.iter().fold(1usize, |product, digits| product.saturating_mul(digits.len()));
        let all_differ =
            || (0..candidates.len()).all(|k| self.earlier(k).count_ones() as usize == k);
        let mut used = vec![DigitSet::EMPTY; candidates.len()];
        let passes = match &self.test {
            test if trials == 1 => {
                let digits: Vec<i64> =
                    candidates.iter().filter_map(|digits| digits.lowest()).map(value).collect();
                return test.passes(&digits).then_some(candidates);
            }
            Test::Sum { weights, total }
                if side <= LARGEST_EXACT && weights.iter().all(|&w| w == 1) && all_differ() =>
            {
                distinct_sum(&candidates, 0, *total, &mut vec![None; 1 << side], &mut used)
            }
            Test::Sum { weights, total } if trials > 64 => {
                return within_bounds(candidates, weights, *total);
            }
            _ if trials > MOST_TRIALS || candidates.len() > Shape::MAX_SIDE => {
                return Some(candidates);
            }
            _ => self.try_all(&candidates, &mut Vec::new(), &mut used),
        };
        passes.then_some(used)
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
                .any(|(k, &other)| other == value(digit) && earlier >> k & 1 == 1)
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
            return self.test.passes(chosen);
        }
        let mut passes = false;
        for digit in candidates[k] {
            // Once every later candidate has been used, one passing way for each digit is enough.
            let is_old_news =
                passes && used[k].contains(digit) && used[k + 1..] == candidates[k + 1..];
            if is_old_news || self.repeats(chosen, digit) {
                continue;
            }
            chosen.push(value(digit));
            if self.try_all(candidates, chosen, used) {
                used[k].insert(digit);
                passes = true;
            }
            chosen.pop();
        }
        passes
    }
}

fn value(digit: Digit) -> i64 {
    digit.value() as i64
}

/// Whether the cells can make `left` from digits not yet `taken`, noting the digits that they use.
fn distinct_sum(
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
    for digit in
        (first - DigitSet::from_mask(taken)).into_iter().take_while(|&digit| value(digit) <= left)
    {
        if distinct_sum(
            rest,
            taken | 1 << digit.index(),
            left - value(digit),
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
fn within_bounds(candidates: Vec<DigitSet>, weights: &[i64], total: i64) -> Option<Vec<DigitSet>> {
    let range = |(digits, weight): (&DigitSet, &i64)| {
        let (low, high) = (weight * value(digits.lowest()?), weight * value(digits.highest()?));
        Some((low.min(high), low.max(high)))
    };
    let ranges: Vec<(i64, i64)> =
        candidates.iter().zip(weights).map(range).collect::<Option<_>>()?;
    let (least, most) =
        ranges.iter().fold((0, 0), |(least, most), (low, high)| (least + low, most + high));
    let keep = |((digits, weight), (low, high)): ((DigitSet, &i64), (i64, i64))| {
        let room = total - (most - high)..=total - (least - low);
        Some(digits.filter(|digit| room.contains(&(weight * value(digit)))))
            .filter(|kept| !kept.is_empty())
    };
    candidates.into_iter().zip(weights).zip(ranges).map(keep).collect()
}
