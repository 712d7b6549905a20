//! A digit that some cells must hold between them is gone from any cell that sees all its places.

use std::collections::BTreeMap;

use crate::backtrack::board::{Board, CellIndex, Pruned};
use crate::backtrack::groups::Groups;
use crate::backtrack::mask::Mask;

/// The cells outside that see two or more of some cells, under a bit for each one that they see.
pub(super) struct Onlookers(Vec<(u64, Vec<CellIndex>)>);

impl Onlookers {
    pub fn of(cells: &[CellIndex], groups: &Groups) -> Self {
        let (mut seen, mut alike) =
            (BTreeMap::<CellIndex, u64>::new(), BTreeMap::<u64, Vec<CellIndex>>::new());
        for (k, &cell) in cells.iter().enumerate().filter(|_| cells.len() <= u64::BITS as usize) {
            groups.peers(cell).iter().for_each(|&peer| *seen.entry(peer).or_default() |= 1 << k);
        }
        for (peer, bits) in
            seen.into_iter().filter(|(peer, bits)| bits.count_ones() > 1 && !cells.contains(peer))
        {
            alike.entry(bits).or_default().push(peer);
        }
        Self(alike.into_iter().collect())
    }

    /// Each of the digits is in one of the cells.
    pub fn require<const W: usize>(
        &self,
        digits: Mask<W>,
        cells: &[CellIndex],
        board: &mut Board<W>,
    ) -> Pruned {
        for (seen, onlookers) in &self.0 {
            let unseen = cells.iter().enumerate().filter(|(k, _)| seen >> k & 1 == 0);
            let locked = unseen.fold(digits, |locked, (_, &cell)| locked - board.get(cell));
            if !locked.is_empty() {
                onlookers.iter().try_for_each(|&cell| board.remove(cell, locked))?;
            }
        }
        Ok(())
    }
}
