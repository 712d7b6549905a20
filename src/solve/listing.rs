//! Draws new solutions from a SAT solver or a local search.

use std::ops::ControlFlow;
use std::time::Instant;

use super::answer::{SolveError, Stats};
use super::local_search::LocalSearch;
use crate::backtrack::{Budget, Found};
use crate::cnf::Assignment;
use crate::encode::{Formula, FormulaError};
use crate::puzzle::{Grid, Shape};
use crate::sat::Solver;

/// Reports the solutions of one part.
pub(super) struct Listing<'a> {
    pub shape: Shape,
    pub known: &'a mut Vec<Grid>,
    /// It stops when this many are known.
    pub most: usize,
    pub budget: &'a Budget<'a>,
    pub stats: &'a mut Stats,
    pub found: Found<'a>,
}

impl Listing<'_> {
    fn report(&mut self, grid: Grid) -> ControlFlow<()> {
        self.known.push(grid.clone());
        (self.found)(grid)
    }

    /// Counts the time of this work as that of encoding.
    pub fn encoding<T>(
        &mut self,
        work: impl FnOnce() -> Result<T, FormulaError>,
    ) -> Result<T, FormulaError> {
        let (start, result) = (Instant::now(), work());
        self.stats.encode_time += start.elapsed();
        result
    }

    /// For a formula that has nothing left to decide. No further solution is then to be blocked.
    pub fn by_presolve(&mut self, formula: &Formula) -> ControlFlow<()> {
        let is_solved = formula.settled() == Some(true);
        let solution = is_solved.then(|| formula.decode(self.shape, &Assignment::default()));
        let new = solution.filter(|grid| !self.known.contains(grid));
        self.known.clear();
        new.map_or(ControlFlow::Continue(()), &mut self.found)
    }

    /// Gives it this many steps for each new solution.
    pub fn by_local_search(
        &mut self,
        search: &mut LocalSearch,
        steps: usize,
    ) -> Result<ControlFlow<()>, SolveError> {
        const STRETCH: usize = 10_000;
        let mut left = steps;
        while left > 0 && self.known.len() < self.most {
            self.budget.pause()?;
            search.run(STRETCH);
            left = left.saturating_sub(STRETCH);
            let grid = search
                .take_solution()
                .map(|digits| Grid::from_digits(self.shape, digits.into_iter()));
            if let Some(grid) = grid.filter(|grid| !self.known.contains(grid)) {
                (left, self.stats.is_by_local_search) = (steps, true);
                if self.report(grid).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub fn by_solver(
        &mut self,
        formula: &Formula,
        mut solver: Box<dyn Solver + '_>,
    ) -> Result<ControlFlow<()>, SolveError> {
        if self.known.len() >= self.most {
            return Ok(ControlFlow::Continue(()));
        }
        let start = Instant::now();
        let size = formula.write(&mut *solver);
        if self.stats.solver_runs == 0 {
            self.stats.formula += size;
        }
        self.known.iter().for_each(|grid| solver.add_clause(&formula.excluding(grid)));
        self.stats.encode_time += start.elapsed();

        while self.known.len() < self.most {
            let decision = solver.solve(&[]);
            // An external solver is run even on an empty formula, so that a missing one shows.
            self.stats.solver_runs += u64::from(size.variables > 0);
            self.stats.effort += solver.effort();
            let assignment = decision?.assignment();
            self.stats.is_by_local_search = false;
            let Some(assignment) = assignment else { break };
            let grid = formula.decode(self.shape, &assignment);
            if self.known.contains(&grid) {
                let what = format!("the SAT solver gave {grid} again after it was ruled out");
                return Err(SolveError::Disagreement(what));
            }
            let clause = formula.excluding(&grid);
            if self.report(grid).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            solver.add_clause(&clause);
        }
        Ok(ControlFlow::Continue(()))
    }
}
