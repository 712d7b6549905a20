//! Runs the pruners whose cells have changed, the cheapest first, until none has more to say.

use super::board::{Board, CellIndex, DeadEnd, Pruned};
use super::groups::Groups;
use super::pruners::Watched;
use crate::stop::{Deadline, GaveUp};

pub(super) struct Propagation<const W: usize> {
    pub groups: Groups,
    pub pruners: Vec<Watched<W>>,
    /// For each cell: words of `due`, each with the bits of the pruners that watch the cell.
    watchers: Vec<Vec<(usize, u64)>>,
    /// A bit for each pruner.
    due: Vec<u64>,
    /// The pruner that met the last dead end, unless that was two cells with one digit.
    at_fault: Option<usize>,
    /// How many pruners have run.
    runs: usize,
}

impl<const W: usize> Propagation<W> {
    /// At first, every pruner is due.
    pub fn new(groups: Groups, mut pruners: Vec<Watched<W>>, cell_count: usize) -> Self {
        pruners.sort_by_key(|pruner| pruner.cost);
        let (mut watchers, mut due) =
            (vec![Vec::<(usize, u64)>::new(); cell_count], vec![0; pruners.len().div_ceil(64)]);
        for (number, pruner) in pruners.iter().enumerate() {
            let (word, bit) = (number / 64, 1 << (number % 64));
            due[word] |= bit;
            for &cell in &pruner.cells {
                match watchers[cell].last_mut() {
                    Some((last, bits)) if *last == word => *bits |= bit,
                    _ => watchers[cell].push((word, bit)),
                }
            }
        }
        Self { groups, pruners, watchers, due, at_fault: None, runs: 0 }
    }

    fn wake(&mut self, cells: impl Iterator<Item = CellIndex>) {
        for cell in cells {
            self.watchers[cell].iter().for_each(|&(word, bits)| self.due[word] |= bits);
        }
    }

    /// The cells of the pruner that met the last dead end.
    pub fn cells_at_fault(&self) -> &[CellIndex] {
        self.at_fault.map_or(&[], |number| &self.pruners[number].cells)
    }

    /// The board has had `changes` changes that the pruners know of.
    pub fn settle(
        &mut self,
        board: &mut Board<W>,
        changes: usize,
        deadline: &Deadline,
    ) -> Result<Pruned, GaveUp> {
        match self.run(board, changes, deadline) {
            Ok(in_time) => in_time.map(Ok),
            Err(DeadEnd) => {
                self.due.fill(0);
                Ok(Err(DeadEnd))
            }
        }
    }

    fn run(
        &mut self,
        board: &mut Board<W>,
        mut changes: usize,
        deadline: &Deadline,
    ) -> Result<Result<(), GaveUp>, DeadEnd> {
        loop {
            self.at_fault = None;
            while let Some(cell) = board.singles.pop() {
                self.groups.strike(cell, board)?;
            }
            self.wake(board.changed_after(changes));
            changes = board.mark().changes;
            while board.mark().changes == changes {
                let Some(word) = self.due.iter().position(|&bits| bits != 0) else {
                    return Ok(Ok(()));
                };
                let bit = self.due[word].trailing_zeros();
                self.due[word] ^= 1 << bit;
                self.runs += 1;
                if let Err(gave_up) = deadline.check_at(self.runs) {
                    return Ok(Err(gave_up));
                }
                let number = 64 * word + bit as usize;
                self.at_fault = Some(number);
                self.pruners[number].pruner.prune(board)?;
                if self.pruners[number].is_thorough && board.mark().changes > changes {
                    self.wake(board.changed_after(changes));
                    self.due[word] &= !(1 << bit);
                    changes = board.mark().changes;
                    break;
                }
            }
        }
    }
}
