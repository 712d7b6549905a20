//! Why a puzzle is broken and how to mend it, and making new ones.

mod ambiguity;
mod conflict;
mod explain;
mod generate;
mod minimize;
mod oracle;
mod reasons;
mod repair;

pub(crate) use ambiguity::candidates;
pub(crate) use explain::{Explanation, Findings, explain};
pub(crate) use generate::generate;
pub(crate) use minimize::{Minimized, Symmetry, minimize};
pub(crate) use oracle::Premise;

use crate::backtrack::Budget;
use crate::puzzle::{Cell, Digit, Grid, Puzzle, verify};
use crate::sat::SatSolver;
use crate::solve::{
    Answer, Backtracker, Lister, SatEngine, SolveError, SolveOptions, Stats, Tally, solve_until,
};
use crate::stop::{Deadline, GaveUp};

/// A digit in a cell.
pub(crate) type Placement = (Cell, Digit);

/// What long work answers to: a deadline, and someone to tell of its progress.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    pub solver: &'a SatSolver,
    pub deadline: &'a Deadline,
    /// Takes the step at hand, and how much of it is left.
    pub progress: &'a dyn Fn(&'static str, usize),
}

impl Watch<'_> {
    /// A cross-checked solve in the time that is left.
    fn solve(self, puzzle: &Puzzle) -> Result<Answer, SolveError> {
        let options = SolveOptions { solver: self.solver.clone(), ..SolveOptions::default() };
        solve_until(puzzle, &options, self.deadline)
    }
}

/// Whether the work was finished. What it found before running out of time or room still holds.
fn finished(result: Result<(), SolveError>) -> Result<bool, SolveError> {
    match result {
        Ok(()) => Ok(true),
        Err(SolveError::GaveUp(_) | SolveError::TooLarge(_)) => Ok(false),
        Err(error) => Err(error),
    }
}

fn verified(puzzle: &Puzzle, grid: Grid) -> Result<Grid, SolveError> {
    verify(puzzle, &grid).map_err(SolveError::BadModel)?;
    Ok(grid)
}

fn solutions_by(
    engine: &dyn Lister,
    puzzle: &Puzzle,
    limit: u64,
    mut budget: Budget<'_>,
) -> Result<Tally, SolveError> {
    let tally = Tally::of(engine, puzzle, limit, &mut budget, &mut Stats::default(), |_| ())?;
    tally.gave_up.clone().map_or(Ok(tally), |why| Err(why.into()))
}

/// Up to `limit` solutions from whichever engine is faster: the backtracker, unless it is still
/// guessing after about the time that varisat would need.
fn solutions(puzzle: &Puzzle, limit: u64, watch: Watch<'_>) -> Result<Tally, SolveError> {
    watch.deadline.check()?;
    let budget = Budget::of_guesses(200 + puzzle.shape().cell_count() as u64, watch.deadline);
    match solutions_by(&Backtracker, puzzle, limit, budget) {
        Err(SolveError::GaveUp(GaveUp::OutOfBudget)) => solutions_by(
            &SatEngine::new(watch.solver, None),
            puzzle,
            limit,
            Budget::until(watch.deadline),
        ),
        result => result,
    }
}
