//! Prunes for a test with no structure, by trying choices of digits.

use super::pruner::Pruner;
use crate::backtrack::board::{Board, CellIndex, DeadEnd, Pruned};
use crate::backtrack::mask::Mask;
use crate::puzzle::Predicate;

/// Every choice of digits is tried once there are no more than this.
pub(super) const MOST_TRIALS: usize = 1024;

pub(super) struct Trial {
    pub cells: Vec<CellIndex>,
    pub test: Predicate,
    /// What the first digit counts for.
    pub lowest: i64,
}

/// A cell with several candidates: its place in the test, and those of them that have passed.
struct Open<const W: usize> {
    place: usize,
    digits: Mask<W>,
    used: Mask<W>,
}

impl Trial {
    /// Whether some choice for the open cells passes.
    fn try_all<const W: usize>(&self, open: &mut [Open<W>], numbers: &mut [i64]) -> bool {
        let Some((first, rest)) = open.split_first_mut() else { return (self.test)(numbers) };
        let mut passes = false;
        for digit in first.digits.iter() {
            // Once every later candidate has been used, one passing way for each digit is enough.
            if passes
                && first.used.contains(digit)
                && rest.iter().all(|later| later.used == later.digits)
            {
                continue;
            }
            numbers[first.place] = self.lowest + digit as i64;
            if self.try_all(rest, numbers) {
                (first.used, passes) = (first.used | Mask::only(digit), true);
            }
        }
        passes
    }
}

impl<const W: usize> Pruner<W> for Trial {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let candidates = || self.cells.iter().map(|&cell| board.get(cell));
        if candidates()
            .try_fold(1, |choices, digits| {
                Some(choices * digits.len()).filter(|&choices| choices <= MOST_TRIALS)
            })
            .is_none()
        {
            return Ok(());
        }
        let mut numbers: Vec<i64> =
            candidates().map(|digits| self.lowest + digits.first() as i64).collect();
        let several = candidates().enumerate().filter(|(_, digits)| !digits.is_single());
        let mut open: Vec<_> =
            several.map(|(place, digits)| Open { place, digits, used: Mask::EMPTY }).collect();
        if !self.try_all(&mut open, &mut numbers) {
            return Err(DeadEnd);
        }
        open.iter().try_for_each(|open| board.keep(self.cells[open.place], open.used))
    }
}
