//! What every analysis runs under: a solver, a deadline, and someone to tell of its progress.

use std::fmt;
use std::time::Duration;

use crate::puzzle::{Grid, Puzzle, verify};
use crate::sat::SatSolver;
use crate::solve::{
    Answer, CrossCheck, Enumeration, SolveError, SolveOptions, Task, Verdict, run, solve_until,
};
use crate::stop::{Cancel, Deadline, GaveUp};

type Progress<'a> = &'a (dyn Fn(&str, usize) + Sync);

/// The options of [`explain`](crate::explain), [`candidates`](crate::candidates),
/// [`minimize`](crate::minimize) and [`generate`](crate::generate).
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct AnalysisOptions<'a> {
    /// The SAT solver. An external one is started anew for each of many questions.
    pub solver: SatSolver,
    /// Stop after this long.
    pub timeout: Option<Duration>,
    /// Stop when this is cancelled.
    pub cancel: Option<Cancel>,
    /// Is told the step at hand, in words, and how much of it is left, or 0 if that is not known.
    pub progress: Option<Progress<'a>>,
}

impl fmt::Debug for AnalysisOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnalysisOptions")
            .field("solver", &self.solver)
            .field("timeout", &self.timeout)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// The options of an analysis that has started.
pub(crate) struct Context<'a> {
    pub solver: &'a SatSolver,
    pub deadline: Deadline,
    progress: Option<Progress<'a>>,
}

impl<'a> Context<'a> {
    pub fn start(options: &'a AnalysisOptions<'_>) -> Self {
        let deadline = Deadline::new(options.timeout, options.cancel.as_ref());
        Self { solver: &options.solver, deadline, progress: options.progress }
    }

    /// Reports a step, unless it is too late to take one.
    pub fn step(&self, step: &str, left: usize) -> Result<(), GaveUp> {
        self.deadline.check()?;
        self.progress.inspect(|report| report(step, left));
        Ok(())
    }

    /// A cross-checked solve in the time that is left.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Answer, SolveError> {
        let options = SolveOptions { solver: self.solver.clone(), ..SolveOptions::default() };
        solve_until(puzzle, &options, &self.deadline)
    }

    /// The same, where giving up is an error.
    pub fn decide(&self, puzzle: &Puzzle, first: bool) -> Result<Answer, SolveError> {
        let options =
            SolveOptions { solver: self.solver.clone(), first, ..SolveOptions::default() };
        match solve_until(puzzle, &options, &self.deadline)? {
            Answer { verdict: Verdict::Unknown(why, _), .. } => Err(why.into()),
            answer => Ok(answer),
        }
    }

    /// Up to `limit` solutions from the SAT solver alone.
    pub fn solutions_by_sat(&self, puzzle: &Puzzle, limit: u64) -> Result<Enumeration, SolveError> {
        self.unchecked(Task::Answer, puzzle, limit)
    }

    /// Up to `limit` solutions from whichever engine is faster.
    pub fn solutions(&self, puzzle: &Puzzle, limit: u64) -> Result<Enumeration, SolveError> {
        self.unchecked(Task::Step, puzzle, limit)
    }

    fn unchecked(
        &self,
        task: Task,
        puzzle: &Puzzle,
        limit: u64,
    ) -> Result<Enumeration, SolveError> {
        self.deadline.check()?;
        let options = SolveOptions {
            solver: self.solver.clone(),
            cross_check: CrossCheck::Never,
            ..SolveOptions::default()
        };
        let found = run(task, puzzle, &options, &self.deadline, limit, |_| ())?.found;
        found.gave_up.clone().map_or(Ok(found), |why| Err(why.into()))
    }
}

/// Whether the work was finished. What it found before running out of time or room still holds.
pub(super) fn finished(result: Result<(), SolveError>) -> Result<bool, SolveError> {
    match result {
        Ok(()) => Ok(true),
        Err(SolveError::GaveUp(_) | SolveError::TooLarge(_)) => Ok(false),
        Err(error) => Err(error),
    }
}

pub(super) fn verified(puzzle: &Puzzle, grid: Grid) -> Result<Grid, SolveError> {
    verify(puzzle, &grid).map_err(SolveError::BadModel)?;
    Ok(grid)
}
