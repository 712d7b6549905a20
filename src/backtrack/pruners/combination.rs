//! Prunes cells that all differ and hold one of a few sets of digits, as in a cage or on a renban.

use super::onlookers::Onlookers;
use super::pruner::Pruner;
use crate::backtrack::board::{Board, CellIndex, DeadEnd, Pruned};
use crate::backtrack::groups::Groups;
use crate::backtrack::mask::Mask;

/// With more digits than this, the sets are too many to go through.
pub(super) const MOST_DIGITS: usize = 16;

pub(super) struct Combination<const W: usize> {
    cells: Vec<CellIndex>,
    sets: Vec<Mask<W>>,
    onlookers: Onlookers,
}

/// Each set of `count` digits from index `first` to below `side`, added to `chosen`.
pub(super) fn each_set<const W: usize>(
    first: usize,
    side: usize,
    count: usize,
    chosen: Mask<W>,
    each: &mut dyn FnMut(Mask<W>),
) {
    match count.checked_sub(1) {
        None => each(chosen),
        Some(more) => (first..side.saturating_sub(more))
            .for_each(|digit| each_set(digit + 1, side, more, chosen | Mask::only(digit), each)),
    }
}

impl<const W: usize> Combination<W> {
    pub fn new(cells: &[CellIndex], sets: Vec<Mask<W>>, groups: &Groups) -> Self {
        Self { cells: cells.to_vec(), sets, onlookers: Onlookers::of(cells, groups) }
    }
}

/// Narrows each cell to its part in giving out exactly these digits, by one round of singles.
fn give_out<const W: usize>(digits: Mask<W>, cells: &[Mask<W>], parts: &mut [Mask<W>]) -> bool {
    let [mut once, mut twice, mut taken] = [Mask::EMPTY; 3];
    for own in cells.iter().map(|&cell| cell & digits) {
        if own.is_empty() || own.is_single() && taken.meets(own) {
            return false;
        }
        twice |= once & own;
        once |= own;
        taken |= if own.is_single() { own } else { Mask::EMPTY };
    }
    once == digits
        && cells.iter().zip(parts).all(|(&cell, part)| {
            let (own, alone) = (cell & digits, (cell & digits) - twice);
            *part = if own.is_single() {
                own
            } else if alone.is_empty() {
                own - taken
            } else {
                alone
            };
            !part.is_empty() && (alone.is_empty() || alone.is_single())
        })
}

impl<const W: usize> Pruner<W> for Combination<W> {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let [mut open, mut parts, mut kept] = [[Mask::EMPTY; MOST_DIGITS]; 3];
        let (mut places, mut count, mut placed, mut union) =
            ([0; MOST_DIGITS], 0, Mask::EMPTY, Mask::EMPTY);
        for &cell in &self.cells {
            let digits = board.get(cell);
            if !digits.is_single() {
                (open[count], places[count], count) = (digits, cell, count + 1);
            } else if placed.meets(digits) {
                return Err(DeadEnd);
            } else {
                placed |= digits;
            }
            union |= digits;
        }
        let (mut required, mut fits) = (union, false);
        for &set in self.sets.iter().filter(|&&set| ((set - union) | (placed - set)).is_empty()) {
            if give_out(set - placed, &open[..count], &mut parts) {
                kept.iter_mut().zip(&parts[..count]).for_each(|(kept, &part)| *kept |= part);
                (required, fits) = (required & set, true);
            }
        }
        if !fits {
            return Err(DeadEnd);
        }
        places
            .iter()
            .zip(&kept[..count])
            .try_for_each(|(&cell, &digits)| board.keep(cell, digits))?;
        if required == placed {
            Ok(())
        } else {
            self.onlookers.require(required - placed, &self.cells, board)
        }
    }
}
