//! What follows from a house's holding every digit.

use super::pruner::Pruner;
use crate::backtrack::board::{Board, CellIndex, DeadEnd, Pruned};
use crate::backtrack::mask::Mask;

/// Places a digit that has one place left.
pub(super) struct HiddenSingles<const W: usize> {
    pub cells: Vec<CellIndex>,
    pub all_digits: Mask<W>,
}

impl<const W: usize> Pruner<W> for HiddenSingles<W> {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let [mut once, mut twice, mut placed] = [Mask::EMPTY; 3];
        for digits in self.cells.iter().map(|&cell| board.get(cell)) {
            twice |= once & digits;
            once |= digits;
            placed |= if digits.is_single() { digits } else { Mask::EMPTY };
        }
        if once != self.all_digits {
            return Err(DeadEnd);
        }
        let hidden = once - twice - placed;
        for &cell in self.cells.iter().filter(|_| !hidden.is_empty()) {
            match board.get(cell) & hidden {
                own if own.is_empty() => {}
                own if own.is_single() => board.keep(cell, own)?,
                _ => return Err(DeadEnd),
            }
        }
        Ok(())
    }
}

/// Where as many full houses as others cover nearly the same cells, what is left of each side holds
/// the same digits. For one house on each side, that is locked candidates.
pub(super) struct Leftovers(pub [Vec<CellIndex>; 2]);

impl<const W: usize> Pruner<W> for Leftovers {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let (first, second) = (board.union(&self.0[0]), board.union(&self.0[1]));
        self.0
            .iter()
            .flatten()
            .filter(|_| first != second)
            .try_for_each(|&cell| board.keep(cell, first & second))
    }
}
