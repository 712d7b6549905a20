//! What all pruners have in common.

use crate::backtrack::board::{Board, CellIndex, Pruned};

pub(in crate::backtrack) trait Pruner<const W: usize> {
    /// Drops candidates with which its test cannot pass, though perhaps not all of them. With one
    /// candidate in each cell, the test itself decides.
    fn prune(&mut self, board: &mut Board<W>) -> Pruned;
}

/// A pruner, and when it is worth running.
pub(in crate::backtrack) struct Watcher<const W: usize> {
    pub pruner: Box<dyn Pruner<W>>,
    /// Those whose candidates it depends on.
    pub cells: Vec<CellIndex>,
    /// About how many steps a run takes. The cheapest that is due runs first.
    pub cost: usize,
    /// Whether a second run straight after would find nothing more.
    pub is_idempotent: bool,
    /// The search is right without it, so it may be skipped while it finds nothing.
    pub is_optional: bool,
    /// How many runs in a row have found nothing, and how many of the next ones are skipped.
    pub idle_runs: u32,
    pub skips: u32,
}

impl<const W: usize> Watcher<W> {
    pub fn new(pruner: impl Pruner<W> + 'static, cells: &[CellIndex], cost: usize) -> Self {
        Self {
            pruner: Box::new(pruner),
            cells: cells.to_vec(),
            cost,
            is_idempotent: false,
            is_optional: false,
            idle_runs: 0,
            skips: 0,
        }
    }

    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// A cell that is named twice may get two answers, so then it is not idempotent.
    pub fn idempotent(self) -> Self {
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        Self { is_idempotent: cells.windows(2).all(|pair| pair[0] != pair[1]), ..self }
    }
}
