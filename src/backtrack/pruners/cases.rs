//! Prunes for tests that apply only in some cases.

use super::pruner::Pruner;
use crate::backtrack::board::{Board, CellIndex, DeadEnd, Pruned};
use crate::backtrack::mask::Mask;

/// Tests that all hold together.
pub(super) struct Branch<const W: usize> {
    /// The narrowest first, since most branches fail on these.
    pub allowed: Vec<(CellIndex, Mask<W>)>,
    pub pruners: Vec<Box<dyn Pruner<W>>>,
}

impl<const W: usize> Branch<W> {
    /// Looks at the board as the branch would leave it, if it may hold, and then puts it back.
    pub fn try_out(&mut self, board: &mut Board<W>, look: impl FnOnce(&Board<W>)) -> bool {
        if !self.allowed.iter().all(|&(cell, digits)| board.get(cell).meets(digits)) {
            return false;
        }
        let mark = board.mark();
        let may_hold = self.prune(board).is_ok();
        if may_hold {
            look(board);
        }
        board.undo(mark);
        may_hold
    }

    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        self.allowed.iter().try_for_each(|&(cell, digits)| board.keep(cell, digits))?;
        self.pruners.iter_mut().try_for_each(|pruner| pruner.prune(board))
    }
}

/// Some branch holds, so a digit that none of them allows is gone.
pub(super) struct Any<const W: usize> {
    /// Each with the digits that the branches so far have allowed.
    pub cells: Vec<(CellIndex, Mask<W>)>,
    pub branches: Vec<Branch<W>>,
}

impl<const W: usize> Pruner<W> for Any<W> {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        self.cells.iter_mut().for_each(|(_, allowed)| *allowed = Mask::EMPTY);
        for branch in &mut self.branches {
            let note = |board: &Board<W>| {
                self.cells.iter_mut().for_each(|(cell, allowed)| *allowed |= board.get(*cell))
            };
            if branch.try_out(board, note)
                && self.cells.iter().all(|&(cell, allowed)| allowed == board.get(cell))
            {
                return Ok(());
            }
        }
        // With no cells, a branch that may hold would have ended the loop.
        if self.cells.is_empty() {
            return Err(DeadEnd);
        }
        self.cells.iter().try_for_each(|&(cell, allowed)| board.keep(cell, allowed))
    }
}

/// One of these cells has one of its digits.
pub(super) struct Clause<const W: usize>(pub Vec<(CellIndex, Mask<W>)>);

impl<const W: usize> Pruner<W> for Clause<W> {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let mut open =
            self.0.iter().copied().filter(|&(cell, digits)| board.get(cell).meets(digits));
        let (cell, first) = open.next().ok_or(DeadEnd)?;
        let only =
            open.try_fold(first, |all, (other, digits)| (other == cell).then(|| all | digits));
        only.map_or(Ok(()), |digits| board.keep(cell, digits))
    }
}

/// A branch that must hold once some cells have some digits.
pub(super) struct When<const W: usize> {
    pub digits: Vec<(CellIndex, Mask<W>)>,
    pub then: Branch<W>,
}

impl<const W: usize> Pruner<W> for When<W> {
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let mut unsure =
            self.digits.iter().filter(|&&(cell, digit)| board.get(cell) != digit).copied();
        match (unsure.next(), unsure.next()) {
            (None, _) => self.then.prune(board),
            (Some((cell, digit)), None) if board.get(cell).meets(digit) => {
                let mark = board.mark();
                let may_hold = board.keep(cell, digit).is_ok() && self.then.try_out(board, |_| ());
                board.undo(mark);
                if may_hold { Ok(()) } else { board.remove(cell, digit) }
            }
            _ => Ok(()),
        }
    }
}
