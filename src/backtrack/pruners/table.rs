//! Prunes for a test of up to three cells, from a table of all that passes it.

use super::pruner::Pruner;
use crate::backtrack::board::{Board, CellIndex, Pruned};
use crate::backtrack::mask::Mask;

/// The digits that each of some cells may have.
pub(super) struct Among<const W: usize>(pub Vec<(CellIndex, Mask<W>)>);

impl<const W: usize> Pruner<W> for Among<W> {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        self.0.iter().try_for_each(|&(cell, digits)| board.keep(cell, digits))
    }
}

/// For each digit of the first cell, the digits of the second that go with it.
pub(super) struct Pair<const W: usize>(pub [CellIndex; 2], pub Vec<Mask<W>>);

/// The digits of each side that have a partner on the other.
#[inline]
fn supported<const W: usize>(partners: &[Mask<W>], left: Mask<W>, right: Mask<W>) -> [Mask<W>; 2] {
    left.iter().fold([Mask::EMPTY; 2], |[left, found], digit| {
        let own = partners[digit] & right;
        [if own.is_empty() { left } else { left | Mask::only(digit) }, found | own]
    })
}

impl<const W: usize> Pruner<W> for Pair<W> {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let Self([a, b], partners) = self;
        let [left, right] = supported(partners, board.get(*a), board.get(*b));
        board.keep(*a, left).and_then(|()| board.keep(*b, right))
    }
}

/// For each digit of the first cell, a table of the other two.
pub(super) struct Triple<const W: usize>(pub [CellIndex; 3], pub Vec<Vec<Mask<W>>>);

impl<const W: usize> Pruner<W> for Triple<W> {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let ([first, second, third], mut kept) =
            (self.0.map(|cell| board.get(cell)), [Mask::EMPTY; 3]);
        for digit in first.iter() {
            let [left, right] = supported(&self.1[digit], second, third);
            if !left.is_empty() {
                kept = [kept[0] | Mask::only(digit), kept[1] | left, kept[2] | right];
            }
        }
        self.0.into_iter().zip(kept).try_for_each(|(cell, digits)| board.keep(cell, digits))
    }
}
