//! Estimates the number of solutions from a few random paths through the search tree.
//!
//! This is Rubinstein's stochastic enumeration, which extends Knuth's estimate from one path to
//! several. At each depth it keeps a random share of the branches, and they count for the rest.

use rand::Rng;
use rand::seq::SliceRandom;

use super::board::Board;
use super::budget::Budget;
use super::mask::Mask;
use super::propagation::Propagation;
use super::start::{is_wide, set_up};
use crate::puzzle::{Grid, Puzzle};
use crate::stop::{Deadline, GaveUp};

/// The paths of one round may take about this many cells of memory together.
const MOST_CELLS: usize = 4_000_000;

pub(crate) enum Sampler {
    Narrow(Tree<1>),
    Wide(Tree<4>),
}

pub(crate) struct Tree<const W: usize> {
    puzzle: Puzzle,
    /// `None` if there is plainly no solution.
    root: Option<(Board<W>, Propagation<W>)>,
}

impl Sampler {
    pub fn new(puzzle: &Puzzle, deadline: &Deadline) -> Result<Self, GaveUp> {
        Ok(match is_wide(puzzle) {
            false => Self::Narrow(Tree::new(puzzle, deadline)?),
            true => Self::Wide(Tree::new(puzzle, deadline)?),
        })
    }

    /// The natural logarithm of an unbiased estimate, and a solution if one was met.
    pub fn round(
        &mut self,
        paths: usize,
        rng: &mut impl Rng,
        budget: &mut Budget<'_>,
    ) -> Result<(f64, Option<Grid>), GaveUp> {
        match self {
            Self::Narrow(tree) => tree.round(paths, rng, budget),
            Self::Wide(tree) => tree.round(paths, rng, budget),
        }
    }
}

impl<const W: usize> Tree<W> {
    fn new(puzzle: &Puzzle, deadline: &Deadline) -> Result<Self, GaveUp> {
        let mut root = set_up(puzzle, deadline)?;
        if let Some((board, propagation)) = &mut root
            && !propagation.propagate(board, 0, deadline)?
        {
            root = None;
        }
        Ok(Self { puzzle: puzzle.clone(), root })
    }

    fn round(
        &mut self,
        paths: usize,
        rng: &mut impl Rng,
        budget: &mut Budget<'_>,
    ) -> Result<(f64, Option<Grid>), GaveUp> {
        let (mut log_total, mut example) = (f64::NEG_INFINITY, None);
        let Some((root, propagation)) = &mut self.root else { return Ok((log_total, example)) };
        let paths = paths.min(MOST_CELLS / root.cells().len());
        let (mut level, mut log_weight) = (vec![root.cells().to_vec()], 0.0);
        // All paths branch on one cell at a time, so those of a level have much the same prospects.
        while let Some(first) = level.first() {
            let open =
                (0..first.len()).filter(|&cell| level.iter().any(|cells| !cells[cell].is_single()));
            let choices =
                |&cell: &usize| level.iter().take(8).map(|cells| cells[cell].len()).sum::<usize>();
            let Some(cell) = open.min_by_key(choices) else {
                log_total = log_weight + (level.len() as f64).ln();
                example = level.pop().map(|cells| Board::new(cells, Vec::new()).grid(&self.puzzle));
                break;
            };
            let digits =
                |path: usize| level[path][cell].iter().map(move |digit| (path, Mask::only(digit)));
            let mut branches: Vec<_> = (0..level.len()).flat_map(digits).collect();
            let all = branches.len();
            let (chosen, _) = branches.partial_shuffle(rng, paths);
            log_weight += (all as f64 / chosen.len() as f64).ln();
            let mut next = Vec::new();
            for &mut (path, digit) in chosen {
                budget.spend(16)?;
                let mut board = Board::new(level[path].clone(), Vec::new());
                _ = board.keep(cell, digit);
                if propagation.propagate(&mut board, 0, budget.deadline)? {
                    next.push(board.cells().to_vec());
                }
            }
            level = next;
        }
        Ok((log_total, example))
    }
}
