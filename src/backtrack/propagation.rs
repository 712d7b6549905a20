//! Runs the pruners whose cells have changed, the cheapest first, until none has more to say.
//!
//! Those of one cost each have a run before any cheaper one goes again. A house then gets many
//! changes at once, and a dead end is more often met, and blamed, in the rule that caused it.

use super::board::{Board, CellIndex, DeadEnd, Placement};
use super::groups::Groups;
use super::pruners::Watcher;
use crate::stop::{Deadline, GaveUp};

/// An optional pruner skips one more run for each so many in a row that have found nothing.
const IDLE_RUNS_PER_SKIP: u32 = 16;

pub(super) struct Propagation<const W: usize> {
    pub groups: Groups,
    pub placements: Vec<Placement<W>>,

    pub pruners: Vec<Watcher<W>>,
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
    pub fn new(
        groups: Groups,
        mut pruners: Vec<Watcher<W>>,
        placements: Vec<Placement<W>>,
        cell_count: usize,
    ) -> Self {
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
        Self { groups, placements, pruners, watchers, due, at_fault: None, runs: 0 }
    }

    /// Makes the pruners due whose cells have changed since the board had `known` changes.
    #[inline]
    fn schedule(&mut self, board: &Board<W>, known: &mut usize) {
        for cell in board.changed_after(std::mem::replace(known, board.mark().changes)) {
            self.watchers[cell].iter().for_each(|&(word, bits)| self.due[word] |= bits);
        }
    }

    /// The cells of the pruner that met the last dead end.
    pub fn cells_at_fault(&self) -> &[CellIndex] {
        self.at_fault.map_or(&[], |number| &self.pruners[number].cells)
    }

    /// Prunes to a fixed point, and returns whether a solution may be left. The board has had `changes`
    /// changes that the pruners know of.
    pub fn propagate(
        &mut self,
        board: &mut Board<W>,
        changes: usize,
        deadline: &Deadline,
    ) -> Result<bool, GaveUp> {
        match self.run(board, changes, deadline) {
            Ok(stopped) => stopped.map_or(Ok(true), Err),
            Err(DeadEnd) => {
                self.due.fill(0);
                Ok(false)
            }
        }
    }

    /// Returns why it stopped early, if it did.
    fn run(
        &mut self,
        board: &mut Board<W>,
        mut changes: usize,
        deadline: &Deadline,
    ) -> Result<Option<GaveUp>, DeadEnd> {
        let mut last = None;
        loop {
            self.at_fault = None;
            while let Some(cell) = board.singles.pop() {
                self.groups.strike(cell, board)?;
            }
            self.schedule(board, &mut changes);
            let Some(number) = self.next_after(last) else { return Ok(None) };
            self.runs += 1;
            if let Err(gave_up) = deadline.check_at(self.runs) {
                return Ok(Some(gave_up));
            }
            (last, self.at_fault) = (Some(number), Some(number));
            let watcher = &mut self.pruners[number];
            if watcher.skips > 0 {
                watcher.skips -= 1;
            } else {
                let idle_runs = std::mem::take(&mut watcher.idle_runs);
                watcher.pruner.prune(board)?;
                if watcher.is_optional && board.mark().changes == changes {
                    (watcher.idle_runs, watcher.skips) =
                        (idle_runs + 1, idle_runs / IDLE_RUNS_PER_SKIP);
                } else if watcher.is_idempotent {
                    self.schedule(board, &mut changes);
                }
            }
            self.due[number / 64] &= !(1 << (number % 64));
        }
    }

    #[inline]
    fn next_after(&self, last: Option<usize>) -> Option<usize> {
        let of_same_cost = |last: usize| {
            let next = self.due_from(last + 1);
            next.filter(|&next| self.pruners[next].cost == self.pruners[last].cost)
        };
        last.and_then(of_same_cost).or_else(|| self.due_from(0))
    }

    /// The first pruner that is due, from this one on.
    #[inline]
    fn due_from(&self, first: usize) -> Option<usize> {
        let mut wanted = u64::MAX << (first % 64);
        (first / 64..self.due.len()).find_map(|word| {
            let bits = self.due[word] & std::mem::replace(&mut wanted, u64::MAX);
            (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize)
        })
    }
}
