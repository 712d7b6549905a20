//! Prunes for a test that reads digits one by one, on the graph of all that it can remember.

use std::collections::HashMap;

use super::pruner::Pruner;
use crate::backtrack::board::{Board, CellIndex, DeadEnd, Pruned};
use crate::backtrack::mask::Mask;
use crate::puzzle::{Memory, Scan};
use crate::stop::Deadline;

/// The most numbers that the memories of one layer may hold together.
const MOST_REMEMBERED: usize = 4_000_000;

/// Some digits lead from one memory to another. Memories are numbered across all the layers.
#[derive(Clone, Copy)]
struct Move<const W: usize> {
    from: u32,
    to: u32,
    digits: Mask<W>,
}

pub(super) struct Layers<const W: usize> {
    cells: Vec<CellIndex>,
    /// In the order of the memories that they start from. Each leads on to an end.
    moves: Vec<Move<W>>,
    /// For each memory, where its moves start, and then where the last ones end.
    first_moves: Vec<u32>,
    /// The memories below this number are those at the start.
    starts: u32,
    /// For each memory, the last stage of a run at which it was met.
    stages: Vec<u64>,
    stage: u64,
    /// As of this run: the memories that were reached, the moves that were open, and where each cell's moves start.
    reached: Vec<u32>,
    open: Vec<Move<W>>,
    open_starts: Vec<usize>,
}

impl<const W: usize> Layers<W> {
    /// For cells with no more candidates than they have now. `None` if `room` or the time runs out.
    pub fn new(
        scan: &Scan,
        cells: &[CellIndex],
        board: &Board<W>,
        lowest: i64,
        room: &mut usize,
        deadline: &Deadline,
    ) -> Option<Self> {
        let (mut memories, mut first, mut layers): (Vec<Memory>, u32, _) =
            (scan.starts.clone(), 0, Vec::new());
        for (position, &cell) in cells.iter().enumerate() {
            let (mut moves, mut next, mut numbers) =
                (Vec::<Move<W>>::new(), Vec::new(), HashMap::new());
            let (first_of_next, mut remembered) = (first + memories.len() as u32, 0);
            for (from, memory) in (first..).zip(&memories) {
                if remembered > MOST_REMEMBERED || deadline.check_at(from as usize).is_err() {
                    return None;
                }
                let own = moves.len();
                for digit in board.get(cell).iter() {
                    let following = (scan.step)(position, memory, lowest + digit as i64);
                    *room = room.checked_sub(following.len().max(1))?;
                    for memory in following {
                        let to = *numbers.entry(memory).or_insert_with_key(|memory| {
                            remembered += memory.len();
                            next.push(memory.clone());
                            first_of_next + next.len() as u32 - 1
                        });
                        match moves[own..]
                            .iter_mut()
                            .rev()
                            .take(u64::BITS as usize)
                            .find(|step| step.to == to)
                        {
                            Some(step) => step.digits |= Mask::only(digit),
                            None => moves.push(Move { from, to, digits: Mask::only(digit) }),
                        }
                    }
                }
            }
            (memories, first) = (next, first_of_next);
            layers.push((cell, moves));
        }
        let mut leads_on = vec![false; first as usize];
        leads_on.extend(memories.iter().map(|memory| (scan.accepts)(memory)));
        for (_, moves) in layers.iter_mut().rev() {
            moves.retain(|step| leads_on[step.to as usize]);
            moves.iter().for_each(|step| leads_on[step.from as usize] = true);
        }
        let moves: Vec<Move<W>> = layers.into_iter().flat_map(|(_, moves)| moves).collect();
        let first_move =
            |memory: usize| moves.partition_point(|step| (step.from as usize) < memory) as u32;
        Some(Self {
            cells: cells.to_vec(),
            first_moves: (0..=leads_on.len()).map(first_move).collect(),
            starts: scan.starts.len() as u32,
            stages: vec![0; leads_on.len()],
            stage: 0,
            // One more than can be needed, since each is written before it is known to count.
            reached: vec![0; leads_on.len() + 1],
            open: vec![Move { from: 0, to: 0, digits: Mask::EMPTY }; moves.len() + 1],
            open_starts: vec![0; cells.len() + 1],
            moves,
        })
    }

    pub fn size(&self) -> usize {
        self.moves.len()
    }
}

impl<const W: usize> Pruner<W> for Layers<W> {
    /// Keeps the digits on some way from a start to an end. Only the memories that can be reached are
    /// looked at, and deep in a search those are few.
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let (is_reached, is_useful) = (self.stage + 1, self.stage + 2);
        self.stage = is_useful;
        self.reached.iter_mut().zip(0..self.starts).for_each(|(slot, start)| *slot = start);
        let (mut layer, mut open) = (0..self.starts as usize, 0);
        for (k, &cell) in self.cells.iter().enumerate() {
            let (digits, mut end) = (board.get(cell), layer.end);
            let stage = if k + 1 == self.cells.len() { is_useful } else { is_reached };
            for at in layer.clone() {
                let from = self.reached[at] as usize;
                for &step in &self.moves
                    [self.first_moves[from] as usize..self.first_moves[from + 1] as usize]
                {
                    self.open[open] = step;
                    open += usize::from(step.digits.meets(digits));
                }
            }
            for step in &self.open[self.open_starts[k]..open] {
                self.reached[end] = step.to;
                end += usize::from(
                    std::mem::replace(&mut self.stages[step.to as usize], stage) != stage,
                );
            }
            (layer, self.open_starts[k + 1]) = (layer.end..end, open);
            if layer.is_empty() {
                return Err(DeadEnd);
            }
        }
        for (&cell, ends) in self.cells.iter().zip(self.open_starts.windows(2)).rev() {
            let mut used = Mask::EMPTY;
            for step in &self.open[ends[0]..ends[1]] {
                if self.stages[step.to as usize] == is_useful {
                    (self.stages[step.from as usize], used) = (is_useful, used | step.digits);
                }
            }
            board.keep(cell, used)?;
        }
        Ok(())
    }
}
