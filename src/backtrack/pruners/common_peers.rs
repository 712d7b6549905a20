//! A digit that some cells must hold between them is gone from any cell that sees all its places.

use std::collections::BTreeMap;

use crate::backtrack::board::{Board, CellIndex, Pruned};
use crate::backtrack::groups::Groups;
use crate::backtrack::mask::Mask;

/// The cells outside that see two or more of some cells.
pub(super) struct CommonPeers(Vec<PeerGroup>);

/// Peers that see the same cells, and so all but these.
struct PeerGroup {
    peers: Vec<CellIndex>,
    unseen: Vec<CellIndex>,
}

impl CommonPeers {
    pub fn of(cells: &[CellIndex], groups: &Groups) -> Self {
        let mut seen_by = BTreeMap::<CellIndex, Vec<CellIndex>>::new();
        for &cell in cells {
            groups.peers(cell).iter().for_each(|&peer| seen_by.entry(peer).or_default().push(cell));
        }
        let mut alike = BTreeMap::<Vec<CellIndex>, Vec<CellIndex>>::new();
        for (peer, seen) in seen_by {
            if seen.len() > 1 && !cells.contains(&peer) {
                alike.entry(seen).or_default().push(peer);
            }
        }
        let view = |(seen, peers): (Vec<CellIndex>, _)| PeerGroup {
            peers,
            unseen: cells.iter().copied().filter(|cell| !seen.contains(cell)).collect(),
        };
        Self(alike.into_iter().map(view).collect())
    }

    /// Each of the digits is in one of the cells.
    #[inline]
    pub fn require<const W: usize>(&self, digits: Mask<W>, board: &mut Board<W>) -> Pruned {
        for PeerGroup { peers, unseen } in self.0.iter().filter(|_| !digits.is_empty()) {
            let locked = digits - board.union(unseen);
            if !locked.is_empty() && board.union(peers).meets(locked) {
                peers.iter().try_for_each(|&cell| board.remove(cell, locked))?;
            }
        }
        Ok(())
    }
}
