//! Before a count, the backtracker looks whether the limit is easily reached. It lists solutions
//! far faster than a SAT solver, and a count that stops at its limit rests on the grids alone.

use std::time::Instant;

use super::answer::{Agreement, Evidence, SolveError, Stats};
use super::engine::Backtracker;
use super::run::{Opinion, Outcome};
use super::tally::Tally;
use crate::backtrack::Budget;
use crate::puzzle::{Grid, Puzzle};
use crate::stop::{Deadline, GaveUp};

/// A SAT solver lists this many at once. The backtracker must too, to be given more time.
const FEW: u64 = 300;

/// The grids are held back until it is known who counts. They may have this many cells in all.
const MOST_CELLS: u64 = 30_000_000;

pub(super) enum Scouted {
    /// It reached the limit, or the deadline.
    Counted(Outcome),
    /// The SAT solver must count. If the backtracker got to the end, that is the cross-check.
    Open(Option<Opinion>),
}

pub(super) fn scout(
    puzzle: &Puzzle,
    limit: u64,
    deadline: &Deadline,
    each: impl FnMut(&Grid),
) -> Result<Scouted, SolveError> {
    if limit <= FEW || limit > MOST_CELLS / puzzle.shape().cell_count() as u64 {
        return Ok(Scouted::Open(None));
    }
    let (start, mut stats, mut grids) = (Instant::now(), Stats::default(), Vec::new());
    let mut list = |limit| {
        let budget = &mut Budget::for_checking(puzzle, deadline).with_room_for(limit);
        grids.clear();
        Tally::of(&Backtracker, puzzle, limit, budget, &mut stats, |grid| grids.push(grid.clone()))
    };
    let mut tally = list(FEW)?;
    if tally.count == FEW {
        tally = list(limit)?;
    }
    let evidence = match tally.gave_up {
        None if tally.complete => return Ok(Scouted::Open(Some(Opinion(Ok(tally), stats)))),
        None => Evidence::Grids,
        Some(GaveUp::TimedOut | GaveUp::Cancelled) => Evidence::None,
        Some(_) => return Ok(Scouted::Open(None)),
    };
    stats.solve_time = start.elapsed();
    grids.iter().for_each(each);
    Ok(Scouted::Counted(Outcome { tally, cross_check: Agreement::Inconclusive, evidence, stats }))
}
