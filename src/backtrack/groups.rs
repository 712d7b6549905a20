//! Which cells must differ.

use std::cmp::Reverse;

use super::board::{Board, CellIndex, Pruned};
use super::mask::Mask;

/// Up to this many cells, each one's peers are listed. A larger grid's would take too much room.
const MOST_CELLS_WITH_PEERS: usize = 1300;

pub(super) struct Groups {
    /// The houses come first.
    pub all: Vec<Vec<CellIndex>>,
    of_cell: Vec<Vec<usize>>,
    /// Rising, or no lists at all.
    peers: Vec<Vec<CellIndex>>,
}

impl Groups {
    pub fn new(all: Vec<Vec<CellIndex>>, cell_count: usize) -> Self {
        let mut of_cell = vec![Vec::new(); cell_count];
        for (number, group) in all.iter().enumerate() {
            group.iter().for_each(|&cell| of_cell[cell].push(number));
        }
        let peers_of = |(cell, groups): (CellIndex, &Vec<usize>)| {
            let mut peers: Vec<CellIndex> = groups
                .iter()
                .flat_map(|&group| &all[group])
                .copied()
                .filter(|&peer| peer != cell)
                .collect();
            peers.sort_unstable();
            peers.dedup();
            peers
        };
        let peers = if of_cell.iter().filter(|groups| !groups.is_empty()).count()
            <= MOST_CELLS_WITH_PEERS
        {
            of_cell.iter().enumerate().map(peers_of).collect()
        } else {
            Vec::new()
        };
        Self { all, of_cell, peers }
    }

    pub fn cell_count(&self) -> usize {
        self.of_cell.len()
    }

    pub fn of(&self, cell: CellIndex) -> &[usize] {
        &self.of_cell[cell]
    }

    pub fn must_differ(&self, a: CellIndex, b: CellIndex) -> bool {
        a != b && self.of_cell[a].iter().any(|group| self.of_cell[b].contains(group))
    }

    pub fn all_differ(&self, cells: &[CellIndex]) -> bool {
        (1..cells.len()).all(|k| cells[..k].iter().all(|&other| self.must_differ(cells[k], other)))
    }

    /// For each group of `side` cells that has several of these cells, its other cells.
    pub fn rests_of_houses(&self, cells: &[CellIndex], side: usize) -> Vec<Vec<CellIndex>> {
        let mut met: Vec<usize> = cells.iter().flat_map(|&cell| self.of(cell)).copied().collect();
        met.sort_unstable();
        let shared =
            met.chunk_by(usize::eq).filter(|run| run.len() > 1).map(|run| &self.all[run[0]]);
        let rest = |house: &Vec<CellIndex>| {
            house.iter().copied().filter(|cell| !cells.contains(cell)).collect()
        };
        shared.filter(|house| house.len() == side).map(rest).collect()
    }

    /// None, on a large grid.
    pub fn peers(&self, cell: CellIndex) -> &[CellIndex] {
        self.peers.get(cell).map_or(&[], Vec::as_slice)
    }

    /// Takes a cell's one digit from all that must differ from it.
    #[inline]
    pub fn strike<const W: usize>(&self, cell: CellIndex, board: &mut Board<W>) -> Pruned {
        let digit: Mask<W> = board.get(cell);
        match self.peers.get(cell) {
            // Few peers still have the digit, and finding those without a branch is far quicker.
            Some(peers) => peers.chunks(u64::BITS as usize).try_for_each(|peers| {
                let has_digit = |bits: u64, &peer: &CellIndex| {
                    bits << 1 | u64::from(board.get(peer).meets(digit))
                };
                let mut bits = peers.iter().rev().fold(0, has_digit);
                while bits != 0 {
                    board.remove(peers[bits.trailing_zeros() as usize], digit)?;
                    bits &= bits - 1;
                }
                Ok(())
            }),
            None => {
                let peers = self.of_cell[cell].iter().flat_map(|&group| &self.all[group]);
                peers.filter(|&&peer| peer != cell).try_for_each(|&peer| board.remove(peer, digit))
            }
        }
    }

    /// The cells by rows, by columns and by regions, and in as few parts as `cover` finds. A cell that
    /// is named twice is in two parts.
    pub fn splits(&self, cells: &[CellIndex]) -> Vec<Vec<Vec<CellIndex>>> {
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        if sorted.windows(2).any(|pair| pair[0] == pair[1]) {
            return vec![sorted.chunks(1).map(<[_]>::to_vec).collect()];
        }
        let by_house = |kind: usize| {
            let (mut cells, house) = (sorted.clone(), |cell: &CellIndex| self.of(*cell).get(kind));
            cells.sort_by_key(house);
            cells
                .chunk_by(|a, b| house(a).is_some() && house(a) == house(b))
                .map(<[_]>::to_vec)
                .collect()
        };
        let mut splits = vec![self.cover(cells, 0)];
        if splits[0].len() > 2 {
            splits.extend((0..3).map(by_house));
        }
        splits
    }

    /// Parts the cells into sets that all differ, the largest first. `turn` varies the ties.
    pub fn cover(&self, cells: &[CellIndex], turn: usize) -> Vec<Vec<CellIndex>> {
        let (mut left, free): (Vec<_>, Vec<_>) =
            cells.iter().partition(|&&cell| !self.of(cell).is_empty());
        let mut parts = Vec::from_iter(free.into_iter().map(|cell| vec![cell]));
        while !left.is_empty() {
            let mut groups: Vec<usize> =
                left.iter().flat_map(|&cell| self.of(cell)).copied().collect();
            groups.sort_unstable();
            let tie =
                |group: usize| group.wrapping_mul(2 * turn + 1).wrapping_mul(0x9E37_79B9) % 101;
            let best = groups
                .chunk_by(usize::eq)
                .min_by_key(|run| (Reverse(run.len()), tie(run[0])))
                .map(|run| run[0]);
            let mut part: Vec<CellIndex> = left
                .extract_if(.., |cell| best.is_some_and(|best| self.of(*cell).contains(&best)))
                .collect();
            // Other groups may keep one more cell apart from all of these.
            while let Some(at) =
                left.iter().position(|&cell| part.iter().all(|&own| self.must_differ(cell, own)))
            {
                part.push(left.remove(at));
            }
            part.sort_unstable();
            parts.push(part);
        }
        parts.sort_unstable();
        parts
    }
}

/// Whether these cells can each get a digit of their own, by augmenting paths.
pub(super) fn can_all_differ<const W: usize>(
    cells: &[CellIndex],
    board: &Board<W>,
    side: usize,
) -> bool {
    fn augment<const W: usize>(
        cell: CellIndex,
        board: &Board<W>,
        holders: &mut [Option<CellIndex>],
        tried: &mut Mask<W>,
    ) -> bool {
        let digits = board.get(cell) - *tried;
        *tried |= digits;
        let free = digits.iter().find(|&digit| holders[digit].is_none());
        let found = free.or_else(|| {
            digits.iter().find(|&digit| {
                holders[digit].is_some_and(|holder| augment(holder, board, holders, tried))
            })
        });
        found.map(|digit| holders[digit] = Some(cell)).is_some()
    }
    let mut holders = vec![None; side];
    cells.iter().all(|&cell| augment(cell, board, &mut holders, &mut { Mask::EMPTY }))
}
