//! The SAT engine: encode, solve, decode, block the solution, and solve again.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::Instant;

use super::answer::{SolveError, Stats};
use super::engine::Lister;
use crate::backtrack::{Budget, Found};
use crate::cnf::Assignment;
use crate::encode::{EncodeOptions, Formula, Plan, TooLarge};
use crate::model::{Model, lower};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::sat::SatSolver;
use crate::stop::Deadline;

/// Each blocking clause slows the next solve, so past this many the puzzle is split in two.
const MOST_BLOCKED: usize = 256;

/// With more than this left open, varisat takes gigabytes to load a formula that it cannot finish.
const MOST_CANDIDATES: usize = 5_000_000;

pub(crate) struct SatEngine<'a> {
    solver: &'a SatSolver,
    encoding: Option<EncodeOptions>,
}

/// A share of the solutions, and those of them that have been reported.
struct Part<'a> {
    puzzle: Cow<'a, Puzzle>,
    known: Vec<Grid>,
}

impl<'a> SatEngine<'a> {
    pub fn new(solver: &'a SatSolver, encoding: Option<EncodeOptions>) -> Self {
        Self { solver, encoding }
    }

    fn plan(&self, model: &Model) -> Plan {
        // Whoever names an external solver wants to see it work, and probing would leave it little.
        let fastest = || Plan { probe: !self.solver.is_external(), ..Plan::fastest(model) };
        self.encoding.map_or_else(fastest, Plan::from)
    }

    /// Lists more of a part, until it is done or has grown enough to be split.
    fn list_part(
        &self,
        Part { puzzle, known }: &mut Part<'_>,
        deadline: &Deadline,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<ControlFlow<()>, SolveError> {
        let start = Instant::now();
        let model = lower(puzzle, deadline)?;
        let plan = self.plan(&model);
        let formula = Formula::new(model, plan, deadline)??;
        let decode = |assignment: &Assignment| formula.decode(puzzle.shape(), assignment);
        if let Some(is_solved) = formula.settled().filter(|_| !self.solver.is_external()) {
            stats.encode_time += start.elapsed();
            let solution = is_solved.then(|| decode(&Assignment::default()));
            let new = solution.filter(|grid| !known.contains(grid));
            known.clear();
            return Ok(new.map_or(ControlFlow::Continue(()), found));
        }
        let candidates = formula.map().variables();
        if candidates > MOST_CANDIDATES && self.encoding.is_none() && !self.solver.is_external() {
            return Err(TooLarge::candidates(candidates, MOST_CANDIDATES).into());
        }
        let mut solver = self.solver.start(deadline);
        let size = formula.write(&mut *solver);
        if known.is_empty() {
            stats.formula += size;
        }
        known.iter().for_each(|grid| solver.add_clause(&formula.excluding(grid)));
        stats.encode_time += start.elapsed();

        while known.len() < MOST_BLOCKED {
            let decision = solver.solve(&[]);
            // An external solver is run even on an empty formula, so that a missing one shows.
            stats.solver_runs += u64::from(size.variables > 0);
            stats.effort += solver.effort();
            let Some(assignment) = decision??.assignment() else { break };
            let grid = decode(&assignment);
            if known.contains(&grid) {
                let what = format!("the SAT solver gave {grid} again after it was ruled out");
                return Err(SolveError::Disagreement(what));
            }
            if found(grid.clone()).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            solver.add_clause(&formula.excluding(&grid));
            known.push(grid);
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl Part<'_> {
    /// Splits on the cell and digit that divide the known solutions most evenly.
    fn split(self) -> [Self; 2] {
        let share = |&(cell, digit): &(Cell, Digit)| {
            self.known.iter().filter(|grid| grid.get(cell) == Some(digit)).count()
        };
        let middle = self.known.len() / 2;
        let evenest = self.known[middle].filled().min_by_key(|choice| {
            let share = share(choice);
            (share == self.known.len(), share.abs_diff(middle))
        });
        let (cell, digit) = evenest.expect("a verified solution has digits");
        let (with, without) =
            self.known.into_iter().partition(|grid| grid.get(cell) == Some(digit));
        let only = DigitSet::only(digit);
        [(only, with), (self.puzzle.all_digits() - only, without)].map(|(digits, known)| {
            let mut puzzle = Puzzle::clone(&self.puzzle);
            puzzle.restrict(cell, digits);
            Part { puzzle: Cow::Owned(puzzle), known }
        })
    }
}

impl Lister for SatEngine<'_> {
    fn name(&self) -> &'static str {
        "the SAT solver"
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<(), SolveError> {
        let mut parts = vec![Part { puzzle: Cow::Borrowed(puzzle), known: Vec::new() }];
        while let Some(mut part) = parts.pop() {
            if self.list_part(&mut part, budget.deadline, stats, found)?.is_break() {
                break;
            }
            if part.known.len() == MOST_BLOCKED {
                parts.extend(part.split());
            }
        }
        Ok(())
    }
}
