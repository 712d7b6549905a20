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
struct Move<const W: usize> {
    from: u32,
    to: u32,
    digits: Mask<W>,
}

pub(super) struct Layers<const W: usize> {
    /// Each cell with its moves, in the order of the memories that they start from.
    layers: Vec<(CellIndex, Vec<Move<W>>)>,
    /// The memories below this number are those at the start.
    starts: usize,
    /// For each memory, the last stage of a run at which it was met. Every move leads on to an end.
    stages: Vec<u64>,
    stage: u64,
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
        Some(Self { layers, starts: scan.starts.len(), stages: vec![0; leads_on.len()], stage: 0 })
    }

    pub fn size(&self) -> usize {
        self.layers.iter().map(|(_, moves)| moves.len()).sum()
    }
}

impl<const W: usize> Pruner<W> for Layers<W> {
    /// Keeps the digits on some way from a start to an end.
    fn prune(&mut self, board: &mut Board<W>) -> Pruned {
        let (reached, useful) = (self.stage + 1, self.stage + 2);
        self.stage = useful;
        self.stages[..self.starts].fill(reached);
        for (k, (cell, moves)) in self.layers.iter().enumerate() {
            let (digits, stage) =
                (board.get(*cell), if k + 1 == self.layers.len() { useful } else { reached });
            let mut goes_on = false;
            for step in moves {
                if self.stages[step.from as usize] == reached && step.digits.meets(digits) {
                    (self.stages[step.to as usize], goes_on) = (stage, true);
                }
            }
            if !goes_on {
                return Err(DeadEnd);
            }
        }
        for (cell, moves) in self.layers.iter().rev() {
            let (digits, mut used) = (board.get(*cell), Mask::EMPTY);
            for step in moves {
                if self.stages[step.to as usize] == useful
                    && self.stages[step.from as usize] >= reached
                    && step.digits.meets(digits)
                {
                    (self.stages[step.from as usize], used) = (useful, used | step.digits);
                }
            }
            board.keep(*cell, used)?;
        }
        Ok(())
    }
}
