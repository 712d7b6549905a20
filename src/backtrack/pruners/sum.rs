//! Prunes for a sum of digits with weights, by bounds that know which of its cells differ.

use super::common_peers::CommonPeers;
use super::pruner::Pruner;
use crate::backtrack::board::{Board, CellIndex, DeadEnd, Pruned};
use crate::backtrack::groups::Groups;
use crate::backtrack::mask::Mask;

/// Up to this many open cells, the totals that they can make are worked out one by one.
const MOST_EXACT: usize = 4;

/// Cells of one weight that all differ.
struct WeightedCells<const W: usize> {
    weight: i64,
    cells: Vec<CellIndex>,
    peers: CommonPeers,
    /// As of this run: the digits of its open cells, and the lowest and highest that they can take
    /// together.
    open: Mask<W>,
    lowest: Mask<W>,
    highest: Mask<W>,
}

/// It counts digits by their indices.
pub(super) struct Sum<const W: usize> {
    parts: Vec<WeightedCells<W>>,
    total: i64,
    side: usize,
}

impl<const W: usize> Sum<W> {
    pub fn new(
        parts: Vec<(i64, Vec<CellIndex>)>,
        total: i64,
        side: usize,
        groups: &Groups,
    ) -> Self {
        let [open, lowest, highest] = [Mask::EMPTY; 3];
        let part = |(weight, cells): (i64, Vec<_>)| WeightedCells {
            weight,
            peers: CommonPeers::of(&cells, groups),
            cells,
            open,
            lowest,
            highest,
        };
        Self { parts: parts.into_iter().map(part).collect(), total, side }
    }
}

impl<const W: usize> WeightedCells<W> {
    /// The least and the most that its cells add up to. Giving each in turn the nearest digit that is
    /// still free comes to the same in any order.
    fn bounds(
        &mut self,
        board: &Board<W>,
        open: &mut impl FnMut(CellIndex),
    ) -> Result<(i64, i64), DeadEnd> {
        let (mut placed, mut union) = (0, Mask::EMPTY);
        for &cell in &self.cells {
            let digits = board.get(cell);
            if digits.is_single() {
                placed += digits.first();
            } else {
                union |= digits;
                open(cell);
            }
        }
        let (mut least, mut most, mut lowest, mut highest) =
            (placed, placed, Mask::EMPTY, Mask::EMPTY);
        for digits in
            self.cells.iter().map(|&cell| board.get(cell)).filter(|digits| !digits.is_single())
        {
            let (up, down) = (
                union - lowest - Mask::below(digits.first()),
                (union - highest) & Mask::below(digits.last() + 1),
            );
            if up.is_empty() || down.is_empty() {
                return Err(DeadEnd);
            }
            (least, lowest) = (least + up.first(), lowest | Mask::only(up.first()));
            (most, highest) = (most + down.last(), highest | Mask::only(down.last()));
        }
        (self.open, self.lowest, self.highest) = (union, lowest, highest);
        Ok((least as i64, most as i64))
    }

    /// Its total may be only `rise` above the least. Without one cell, the least is lower by no more
    /// than the top of the run of digits that the cell had a part in.
    fn limit_rise(&self, rise: usize, board: &mut Board<W>) -> Pruned {
        let next_free = |from: usize| {
            Some(self.open - self.lowest - Mask::below(from))
                .filter(|free| !free.is_empty())
                .map(Mask::first)
        };
        for &cell in &self.cells {
            let digits = board.get(cell);
            if !digits.is_single()
                && let Some(free) = next_free(digits.first())
            {
                board
                    .keep(cell, Mask::below((self.lowest & Mask::below(free)).last() + rise + 1))?;
            }
        }
        let is_required = |&digit: &usize| next_free(digit).is_none_or(|free| free - digit > rise);
        self.peers.require(self.lowest.iter().filter(is_required).collect(), board)
    }

    /// The same from above.
    fn limit_fall(&self, fall: usize, board: &mut Board<W>) -> Pruned {
        let next_free = |from: usize| {
            Some((self.open - self.highest) & Mask::below(from + 1))
                .filter(|free| !free.is_empty())
                .map(Mask::last)
        };
        for &cell in &self.cells {
            let digits = board.get(cell);
            if !digits.is_single()
                && let Some(free) = next_free(digits.last())
            {
                board.remove(
                    cell,
                    Mask::below((self.highest - Mask::below(free)).first().saturating_sub(fall)),
                )?;
            }
        }
        let is_required = |&digit: &usize| next_free(digit).is_none_or(|free| digit - free > fall);
        self.peers.require(self.highest.iter().filter(is_required).collect(), board)
    }
}

impl<const W: usize> Pruner<W> for Sum<W> {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let (mut above_least, mut below_most) = (self.total, -self.total);
        let (mut open, mut count) = ([(0, 0); MOST_EXACT], 0);
        for part in &mut self.parts {
            let weight = part.weight;
            let (least, most) = part.bounds(board, &mut |cell| {
                open[count % MOST_EXACT] = (weight, cell);
                count += 1;
            })?;
            above_least -= (weight * least).min(weight * most);
            below_most += (weight * least).max(weight * most);
        }
        if above_least < 0 || below_most < 0 {
            return Err(DeadEnd);
        }
        for part in self.parts.iter().filter(|part| !part.open.is_empty()) {
            let (rise, fall) =
                if part.weight > 0 { (above_least, below_most) } else { (below_most, above_least) };
            let (weight, reach) = (
                part.weight.abs(),
                part.weight.abs() * (part.open.last() - part.open.first()) as i64,
            );
            if rise < reach {
                part.limit_rise(if weight == 1 { rise } else { rise / weight } as usize, board)?;
            }
            if fall < reach {
                part.limit_fall(if weight == 1 { fall } else { fall / weight } as usize, board)?;
            }
        }
        if (2..=MOST_EXACT).contains(&count) { self.exactly(&open[..count], board) } else { Ok(()) }
    }
}

impl<const W: usize> Sum<W> {
    /// Keeps the digits with which the open cells can make the total, were they free to repeat. Bit t
    /// of a set of totals stands for t more than the least.
    fn exactly(&self, open: &[(i64, CellIndex)], board: &mut Board<W>) -> Pruned {
        let top = self.side as i64 - 1;
        if open.iter().map(|(weight, _)| weight.abs() * top).sum::<i64>() >= u64::BITS.into() {
            return Ok(());
        }
        let worth =
            |weight: i64, digit: usize| (weight * digit as i64 - weight.min(0) * top) as u32;
        let mut left =
            self.total - open.iter().map(|(weight, _)| weight.min(&0) * top).sum::<i64>();
        for part in &self.parts {
            let placed =
                part.cells.iter().filter(|&&cell| open.iter().all(|&(_, other)| other != cell));
            left -= part.weight * placed.map(|&cell| board.get(cell).first() as i64).sum::<i64>();
        }
        let mut made = [1u64; MOST_EXACT];
        for (k, &(weight, cell)) in open[..open.len() - 1].iter().enumerate() {
            made[k + 1] = board
                .get(cell)
                .iter()
                .fold(0, |totals, digit| totals | made[k] << worth(weight, digit));
        }
        let mut wanted =
            u32::try_from(left).ok().and_then(|left| 1u64.checked_shl(left)).ok_or(DeadEnd)?;
        for (&(weight, cell), made) in open.iter().zip(made).rev() {
            let (mut kept, mut before) = (Mask::EMPTY, 0);
            for digit in board.get(cell).iter() {
                let from = wanted >> worth(weight, digit) & made;
                kept |= if from == 0 { Mask::EMPTY } else { Mask::only(digit) };
                before |= from;
            }
            board.keep(cell, kept)?;
            wanted = before;
        }
        Ok(())
    }
}
