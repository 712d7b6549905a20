//! Prunes candidates with the rules' own checks. It knows no rule, only the kinds of test.

mod pruner;
mod scan;
mod sum;
mod trial;

use std::collections::VecDeque;

use self::pruner::{Pruner, Setup};
use super::board::{Board, DeadEnd};
use crate::puzzle::{Check, Shape};
use crate::stop::{Deadline, GaveUp};

pub(super) struct Checks {
    all: Vec<Pruner>,
    on_cell: Vec<Vec<usize>>,
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl Checks {
    pub fn new(
        checks: Vec<Check>,
        shape: Shape,
        board: &Board,
        deadline: &Deadline,
    ) -> Result<Self, GaveUp> {
        let mut on_cell = vec![Vec::new(); if checks.is_empty() { 0 } else { shape.cell_count() }];
        let (mut all, mut setup) = (Vec::new(), Setup::new(shape, board, deadline));
        for check in checks {
            let pruner = setup.pruner(check)?;
            pruner.watched().for_each(|cell| on_cell[cell].push(all.len()));
            all.push(pruner);
        }
        Ok(Self { queue: (0..all.len()).collect(), is_queued: vec![true; all.len()], all, on_cell })
    }

    /// Follows singles and checks to a fixed point. The board has changed since `mark`.
    pub fn settle(
        &mut self,
        board: &mut Board,
        mut mark: usize,
        deadline: &Deadline,
    ) -> Result<Result<(), DeadEnd>, GaveUp> {
        for step in 0.. {
            deadline.check_at(step)?;
            let settled = board.settle();
            if settled.is_err() || self.all.is_empty() {
                return Ok(settled);
            }
            for &check in board.changed_since(mark).flat_map(|cell| &self.on_cell[cell]) {
                if !std::mem::replace(&mut self.is_queued[check], true) {
                    self.queue.push_back(check);
                }
            }
            mark = board.mark();
            let Some(check) = self.queue.pop_front() else { break };
            self.is_queued[check] = false;
            if let Err(dead_end) = self.all[check].prune(board) {
                return Ok(Err(dead_end));
            }
        }
        Ok(Ok(()))
    }
}
