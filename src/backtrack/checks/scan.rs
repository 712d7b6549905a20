//! Prunes for a test that reads digits one by one, on the graph of all that it can remember.

use std::collections::HashMap;

use crate::puzzle::{Digit, DigitSet, Memory, Scan, Shape};

/// A digit leads from one memory to another. Memories are numbered across all the layers.
struct Move {
    from: u32,
    digit: Digit,
    to: u32,
}

pub(super) struct Layers {
    /// For each cell.
    moves: Vec<Vec<Move>>,
    /// The memories below this number are those at the start.
    starts: usize,
    /// For each memory, whether the test can end in it.
    accepts: Vec<bool>,
}

impl Layers {
    /// For cells with no more than these candidates. `None` if `room` runs out.
    pub fn new(
        scan: &Scan,
        candidates: &[DigitSet],
        shape: Shape,
        room: &mut usize,
    ) -> Option<Self> {
        let (mut memories, mut first, mut layers): (Vec<Memory>, u32, _) =
            (scan.starts.clone(), 0, Vec::new());
        for (position, &digits) in candidates.iter().enumerate() {
            let (mut moves, mut next, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
            let first_of_next = first + memories.len() as u32;
            for (from, memory) in (first..).zip(&memories) {
                for digit in digits {
                    let following = (scan.step)(position, memory, shape.number(digit));
                    *room = room.checked_sub(following.len().max(1))?;
                    for memory in following {
                        let to = *numbers.entry(memory).or_insert_with_key(|memory| {
                            next.push(memory.clone());
                            first_of_next + next.len() as u32 - 1
                        });
                        moves.push(Move { from, digit, to });
                    }
                }
            }
            (memories, first) = (next, first_of_next);
            layers.push(moves);
        }
        let mut accepts = vec![false; first as usize];
        accepts.extend(memories.iter().map(|memory| (scan.accepts)(memory)));
        let mut leads_on = accepts.clone();
        for moves in layers.iter_mut().rev() {
            moves.retain(|step| leads_on[step.to as usize]);
            moves.iter().for_each(|step| leads_on[step.from as usize] = true);
        }
        Some(Self { moves: layers, starts: scan.starts.len(), accepts })
    }

    /// The digits on some way from a start to an end.
    pub fn usable(&self, candidates: &[DigitSet]) -> Option<Vec<DigitSet>> {
        let mut is_reached = vec![false; self.accepts.len()];
        is_reached[..self.starts].fill(true);
        for (moves, digits) in self.moves.iter().zip(candidates) {
            for step in moves {
                is_reached[step.to as usize] |=
                    is_reached[step.from as usize] && digits.contains(step.digit);
            }
        }
        let (mut leads_on, mut used) =
            (self.accepts.clone(), vec![DigitSet::EMPTY; candidates.len()]);
        for (k, moves) in self.moves.iter().enumerate().rev() {
            for step in moves {
                if leads_on[step.to as usize]
                    && is_reached[step.from as usize]
                    && candidates[k].contains(step.digit)
                {
                    leads_on[step.from as usize] = true;
                    used[k].insert(step.digit);
                }
            }
        }
        leads_on[..self.starts].contains(&true).then_some(used)
    }
}
