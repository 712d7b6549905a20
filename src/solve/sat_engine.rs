//! The SAT engine: encode, solve, decode, block the solution, and solve again. On large plain
//! grids a local search takes turns with varisat.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::Instant;

use super::answer::{SolveError, Stats};
use super::engine::Enumerator;
use super::listing::Listing;
use super::local_search::{LocalSearch, SharedSearch};
use crate::backtrack::{Budget, Found};
use crate::cnf::Assignment;
use crate::encode::{Depth, EncodeOptions, Formula, FormulaSpec, TooLarge};
use crate::model::{Model, lower};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::sat::{ProgressHook, SatSolver, Solver, Varisat};
use crate::stop::Deadline;

/// With more than this left open, varisat takes gigabytes to load a formula that it cannot finish.
const MOST_CANDIDATES: usize = 5_000_000;

/// Each blocking clause slows the next solve, so past this many the puzzle is split in two.
const MOST_BLOCKED: usize = 256;
/// A single solve, which only shows that there is no further solution, can bear more.
const MOST_BLOCKED_AT_ONCE: usize = 1500;

/// Local search first gets this many steps for each candidate, before varisat is even loaded.
const FIRST_STEPS: usize = 100;

#[derive(Clone, Copy)]
pub(crate) struct SatEngine<'a> {
    solver: &'a SatSolver,
    encoding: Option<EncodeOptions>,
    /// Whether it searches in another way than usual.
    is_varied: bool,
}

/// A share of the solutions, and those of them that have been reported.
struct Subproblem<'a> {
    puzzle: Cow<'a, Puzzle>,
    known: Vec<Grid>,
}

impl<'a> SatEngine<'a> {
    pub fn new(solver: &'a SatSolver, encoding: Option<EncodeOptions>) -> Self {
        Self { solver, encoding, is_varied: false }
    }

    /// The same with another search, to race this one.
    pub fn varied(self) -> Self {
        Self { is_varied: true, ..self }
    }

    /// Whether the user has left the choice of formula and solver to us.
    pub fn is_default(&self) -> bool {
        self.encoding.is_none() && !self.solver.is_external()
    }

    fn spec(&self, model: &Model) -> FormulaSpec {
        match self.encoding {
            Some(options) => FormulaSpec::from(options).shortened(model),
            // Whoever names an external solver wants to see it work, and probing would leave it little.
            None if self.solver.is_external() => {
                FormulaSpec { presolve: Some(Depth::Matching), ..FormulaSpec::fastest(model) }
            }
            None => FormulaSpec::fastest(model),
        }
    }

    fn start(&self, deadline: &Deadline, hook: Option<ProgressHook>) -> Box<dyn Solver + '_> {
        if self.solver.is_external() {
            return self.solver.start(deadline);
        }
        let mut varisat = Varisat::with_hook(deadline, hook);
        if self.is_varied {
            varisat.vary();
        }
        Box::new(varisat)
    }

    /// Lists more of a part, until it is done or has grown enough to be split.
    fn list_part(
        &self,
        Subproblem { puzzle, known }: &mut Subproblem<'_>,
        most: usize,
        deadline: &Deadline,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<ControlFlow<()>, SolveError> {
        let start = Instant::now();
        let model = lower(puzzle, deadline)?;
        let spec = self.spec(&model);
        let formula = Formula::of_any_size(model, spec, deadline)?;
        let mut search = (self.is_default() && formula.settled().is_none())
            .then(|| {
                LocalSearch::new(formula.model(), formula.map().domains(), self.is_varied.into())
            })
            .flatten();
        stats.encode_time += start.elapsed();

        let mut listing = Listing { shape: puzzle.shape(), known, most, deadline, stats, found };
        let steps = FIRST_STEPS * formula.map().variables();
        if let Some(search) = &mut search
            && listing.by_local_search(search, steps)?.is_break()
        {
            return Ok(ControlFlow::Break(()));
        }

        let start = Instant::now();
        let formula = formula.finished(deadline)?;
        listing.stats.encode_time += start.elapsed();
        if let Some(is_solved) = formula.settled().filter(|_| !self.solver.is_external()) {
            let solution =
                is_solved.then(|| formula.decode(puzzle.shape(), &Assignment::default()));
            let new = solution.filter(|grid| !listing.known.contains(grid));
            listing.known.clear();
            return Ok(new.map_or(ControlFlow::Continue(()), listing.found));
        }
        let candidates = formula.map().variables();
        if candidates > MOST_CANDIDATES && self.is_default() {
            return Err(TooLarge::candidates(candidates, MOST_CANDIDATES).into());
        }
        // A solver that local search has stopped cannot go on, so a fresh one follows it.
        while let Some(mut local) = search.take().filter(|_| listing.known.len() < most) {
            let shared = SharedSearch::new(local);
            let outcome = listing.by_solver(&formula, self.start(deadline, Some(shared.hook())));
            local = shared.into_search();
            if !local.is_solved() || !matches!(outcome, Err(SolveError::GaveUp(_))) {
                return outcome;
            }
            let before = listing.known.len();
            if listing.by_local_search(&mut local, steps)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            // If it only finds again what is known, it is of no more use.
            search = (listing.known.len() > before).then_some(local);
        }
        listing.by_solver(&formula, self.start(deadline, None))
    }
}

impl Subproblem<'_> {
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
            Subproblem { puzzle: Cow::Owned(puzzle), known }
        })
    }
}

impl Enumerator for SatEngine<'_> {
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
        self.list_others(Vec::new(), puzzle, budget, stats, found)
    }

    fn list_others(
        &self,
        known: Vec<Grid>,
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<(), SolveError> {
        let mut parts = vec![Subproblem { puzzle: Cow::Borrowed(puzzle), known }];
        while let Some(mut part) = parts.pop() {
            let most = (part.known.len() + 1).clamp(MOST_BLOCKED, MOST_BLOCKED_AT_ONCE);
            if part.known.len() < most
                && self.list_part(&mut part, most, budget.deadline, stats, found)?.is_break()
            {
                break;
            }
            if part.known.len() >= most {
                parts.extend(part.split());
            }
        }
        Ok(())
    }
}
