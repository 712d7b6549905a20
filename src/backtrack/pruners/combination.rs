//! Prunes cells that all differ and hold one of a few sets of digits, as in a cage or on a renban.

use std::array::from_fn;

use super::common_peers::CommonPeers;
use super::pruner::Pruner;
use crate::backtrack::board::{Board, CellIndex, Pruned};
use crate::backtrack::groups::Groups;
use crate::backtrack::mask::Mask;

/// With more digits than this, the sets are too many to go through.
pub(super) const MOST_DIGITS: usize = crate::puzzle::LARGEST_WITH_SETS;

/// Sets of digits side by side. Plain loops over these become vector instructions.
type Lanes = [u16; 8];

pub(super) struct Combination {
    cells: Vec<CellIndex>,
    /// Filled up with empty sets, which never fit.
    sets: Vec<Lanes>,
    peers: CommonPeers,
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

impl Combination {
    pub fn new<const W: usize>(cells: &[CellIndex], sets: &[Mask<W>], groups: &Groups) -> Self {
        let lanes = |sets: &[Mask<W>]| from_fn(|k| sets.get(k).map_or(0, |set| set.low_bits()));
        Self {
            cells: cells.to_vec(),
            sets: sets.chunks(Lanes::default().len()).map(lanes).collect(),
            peers: CommonPeers::of(cells, groups),
        }
    }
}

/// All bits, or none.
fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

fn without_lowest(digits: u16) -> u16 {
    digits & digits.wrapping_sub(1)
}

/// For each set, narrows each cell to its part in giving out exactly those digits, by one round of
/// singles. Returns all bits in the lanes of the sets that fit.
#[inline]
fn distribute(sets: &Lanes, cells: &[u16], parts: &mut [Lanes]) -> Lanes {
    let [mut once, mut twice, mut taken, mut clashes] = [Lanes::default(); 4];
    for &cell in cells {
        for k in 0..sets.len() {
            let own = cell & sets[k];
            let single = own & all_if(without_lowest(own) == 0);
            clashes[k] |= taken[k] & single;
            taken[k] |= single;
            twice[k] |= once[k] & own;
            once[k] |= own;
        }
    }
    for (&cell, part) in cells.iter().zip(parts) {
        for k in 0..sets.len() {
            let own = cell & sets[k];
            let alone = own & !twice[k];
            let free = own & !(taken[k] & all_if(without_lowest(own) != 0));
            part[k] = alone | free & all_if(alone == 0);
            clashes[k] |= without_lowest(alone) | all_if(part[k] == 0);
        }
    }
    from_fn(|k| all_if(clashes[k] | (once[k] ^ sets[k]) == 0))
}

impl<const W: usize> Pruner<W> for Combination {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let (mut digits, mut placed) = ([0; MOST_DIGITS], 0);
        for (digits, &cell) in digits.iter_mut().zip(&self.cells) {
            *digits = board.get(cell).low_bits();
            placed |= *digits & all_if(without_lowest(*digits) == 0);
        }
        let digits = &digits[..self.cells.len()];
        let [mut parts, mut kept] = [[Lanes::default(); MOST_DIGITS]; 2];
        let mut spared = Lanes::default();
        for sets in &self.sets {
            let fits = distribute(sets, digits, &mut parts);
            for (kept, part) in kept.iter_mut().zip(&parts[..digits.len()]) {
                *kept = from_fn(|k| kept[k] | part[k] & fits[k]);
            }
            spared = from_fn(|k| spared[k] | !sets[k] & fits[k]);
        }
        let union = |lanes: &Lanes| lanes.iter().fold(0, |all, lane| all | lane);
        for (&cell, kept) in self.cells.iter().zip(&kept) {
            board.keep(cell, Mask::from_low_bits(union(kept)))?;
        }
        self.peers.require(Mask::from_low_bits(!(union(&spared) | placed)), board)
    }
}
