//! Prunes for how often a digit is among some cells, by bounds that know which of them differ.

use super::common_peers::CommonPeers;
use super::pruner::Pruner;
use crate::backtrack::board::{Board, CellIndex, DeadEnd, Pruned};
use crate::backtrack::groups::Groups;
use crate::backtrack::mask::Mask;

/// Cells that all differ, and so hold the digit once at most.
struct DistinctCells {
    cells: Vec<CellIndex>,
    peers: CommonPeers,
    /// The other cells of the full houses that hold the whole part.
    rests: Vec<Vec<CellIndex>>,
}

pub(super) struct Count<const W: usize> {
    digit: Mask<W>,
    /// For each count, whether it passes.
    allowed: Vec<bool>,
    /// Several ways to split the cells into parts. Each gives its own bounds.
    splits: Vec<Vec<DistinctCells>>,
}

impl<const W: usize> Count<W> {
    pub fn new(
        cells: &[CellIndex],
        digit: Mask<W>,
        allows: &dyn Fn(i64) -> bool,
        groups: &Groups,
        side: usize,
    ) -> Self {
        let part = |cells: Vec<CellIndex>| {
            let mut rests = groups.rests_of_houses(&cells, side);
            rests.retain(|rest| rest.len() + cells.len() == side);
            DistinctCells { peers: CommonPeers::of(&cells, groups), cells, rests }
        };
        let splits =
            groups.splits(cells).into_iter().map(|parts| parts.into_iter().map(part).collect());
        Self {
            digit,
            allowed: (0..=cells.len() as i64).map(allows).collect(),
            splits: splits.collect(),
        }
    }
}

impl DistinctCells {
    fn may_hold<const W: usize>(&self, digit: Mask<W>, board: &Board<W>) -> bool {
        board.union(&self.cells).meets(digit)
    }

    fn must_hold<const W: usize>(&self, digit: Mask<W>, board: &Board<W>) -> bool {
        self.cells.iter().any(|&cell| board.get(cell) == digit)
            || !digit.is_empty() && self.rests.iter().any(|rest| !board.union(rest).meets(digit))
    }
}

impl<const W: usize> Pruner<W> for Count<W> {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let digit = self.digit;
        for parts in &self.splits {
            let least = parts.iter().filter(|part| part.must_hold(digit, board)).count();
            let most = parts.iter().filter(|part| part.may_hold(digit, board)).count();
            let mut counts = (least..=most).filter(|&count| self.allowed[count]);
            let count = counts.next().ok_or(DeadEnd)?;
            if least == most || counts.next().is_some() || count != least && count != most {
                continue;
            }
            for part in parts {
                let mut places = part.cells.iter().filter(|&&cell| board.get(cell).meets(digit));
                match (places.next(), places.next()) {
                    (None, _) => {}
                    _ if part.must_hold(digit, board) => {}
                    _ if count == least => {
                        part.cells.iter().try_for_each(|&cell| board.remove(cell, digit))?
                    }
                    (Some(&only), None) => board.keep(only, digit)?,
                    _ => part.peers.require(digit, board)?,
                }
            }
        }
        Ok(())
    }
}
