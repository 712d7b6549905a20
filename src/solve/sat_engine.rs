//! The SAT engine: encode, solve, decode, block the solution, and solve again. A puzzle that varisat
//! does not finish quickly is presolved further and solved in cubes. On large plain grids a local
//! search takes turns with varisat instead.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::answer::{SolveError, Stats};
use super::engine::Enumerator;
use super::listing::Listing;
use super::local_search::{LocalSearch, SharedSearch};
use super::options::SolveOptions;
use super::plan::{LARGEST_FOR_CUBES, may_be_hard};
use super::proof::SearchProof;
use crate::backtrack::{Budget, Found};
use crate::encode::{Depth, EncodeOptions, Formula, FormulaSpec, TooLarge};
use crate::model::{Model, lower};
use crate::puzzle::{DigitSet, Grid, Puzzle};
use crate::sat::{SatSolver, SearchLimits, Solver};
use crate::schedule::SpareCores;
use crate::stop::GaveUp;

/// With more than this left open, varisat takes gigabytes to load a formula that it cannot finish.
const MOST_CANDIDATES: usize = 5_000_000;

/// Each blocking clause slows the next solve, so past this many the puzzle is split in two.
const MOST_BLOCKED: usize = 256;
/// A single solve, which only shows that there is no further solution, can bear more.
const MOST_BLOCKED_AT_ONCE: usize = 1500;

/// The bytes of proof after which varisat's first search gives way to cubes: about a tenth of a second,
/// or twice what it takes to find the cubes. Both grow alike with the formula.
const FIRST_WORK: usize = 400_000;

/// Local search first gets this many steps for each candidate, before varisat is even loaded.
const FIRST_STEPS: usize = 100;

#[derive(Clone, Copy)]
pub(crate) struct SatEngine<'a> {
    solver: &'a SatSolver,
    encoding: Option<EncodeOptions>,
    cores: &'a SpareCores,
    first_work: usize,
    /// Whether it searches in another way than usual.
    is_varied: bool,
    proof: Option<&'a SearchProof>,
}

/// A share of the solutions, and those of them that have been reported.
struct Subproblem<'a> {
    puzzle: Cow<'a, Puzzle>,
    known: Vec<Grid>,
}

impl<'a> SatEngine<'a> {
    pub fn new(SolveOptions { solver, encoding, spare_cores, .. }: &'a SolveOptions) -> Self {
        Self {
            solver,
            encoding: *encoding,
            cores: spare_cores,
            first_work: FIRST_WORK,
            is_varied: false,
            proof: None,
        }
    }

    /// The same, which leaves its proof there if one search lists all the solutions.
    pub fn keeping(self, proof: Option<&'a SearchProof>) -> Self {
        Self { proof, ..self }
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

    fn start(&self, limits: SearchLimits<'_>) -> Box<dyn Solver + '_> {
        let mut solver = self.solver.start_within(limits);
        if self.is_varied {
            solver.vary();
        }
        solver
    }

    /// Lists more of a part, until it is done or has grown enough to be split.
    fn list_part(
        &self,
        Subproblem { puzzle, known }: &mut Subproblem<'_>,
        most: usize,
        budget: &Budget<'_>,
        stats: &mut Stats,
        found: Found<'_>,
    ) -> Result<ControlFlow<()>, SolveError> {
        let (shape, deadline) = (puzzle.shape(), budget.deadline);
        let limits = || SearchLimits {
            time_share: budget.time_share.clone(),
            ..SearchLimits::new(deadline)
        };
        let mut listing = Listing { shape, known, most, budget, stats, found };
        let (formula, mut search) = listing.encoding(|| {
            let model = lower(puzzle, deadline)?;
            let spec = self.spec(&model);
            let formula = Formula::of_any_size(model, spec, deadline)?;
            let search = (self.is_default() && formula.settled().is_none()).then(|| {
                LocalSearch::new(formula.model(), formula.map().domains(), self.is_varied.into())
            });
            Ok((formula, search.flatten()))
        })?;

        let steps = FIRST_STEPS * formula.map().variables();
        if let Some(search) = &mut search
            && listing.by_local_search(search, steps)?.is_break()
        {
            return Ok(ControlFlow::Break(()));
        }

        let formula = listing.encoding(|| formula.finished(deadline))?;
        if formula.settled().is_some() && !self.solver.is_external() {
            return Ok(listing.by_presolve(&formula));
        }
        let candidates = formula.map().variables();
        if candidates > MOST_CANDIDATES && self.is_default() {
            return Err(TooLarge::candidates(candidates, MOST_CANDIDATES).into());
        }
        if self.is_default() && shape.side() as u64 <= LARGEST_FOR_CUBES && may_be_hard(puzzle) {
            let kept = self.proof.filter(|_| listing.known.is_empty());
            let proof = kept.map(|_| Rc::default());
            // Cubes choose digits and unknowns. What is learned about connecting cells spans many of them.
            let work = (!formula.model().has_graphs()).then_some(self.first_work);
            let first = self.start(SearchLimits { work, proof: proof.clone(), ..limits() });
            match listing.by_solver(&formula, first) {
                Err(SolveError::GaveUp(GaveUp::OutOfBudget)) => {}
                Ok(ControlFlow::Continue(())) if listing.known.len() < most => {
                    if let Some((kept, proof)) = kept.zip(proof) {
                        _ = kept.set((formula, proof.take()));
                    }
                    return Ok(ControlFlow::Continue(()));
                }
                outcome => return outcome,
            }
            let formula = listing.encoding(|| formula.bounded(deadline))?;
            return match formula.settled() {
                Some(_) => Ok(listing.by_presolve(&formula)),
                None => {
                    listing.by_solver(&formula, self.solver.start_in_cubes(self.cores, limits()))
                }
            };
        }
        // A solver that local search has stopped cannot go on, so a fresh one follows it.
        while let Some(mut local) = search.take().filter(|_| listing.known.len() < most) {
            let shared = SharedSearch::new(local);
            let solver = self.start(SearchLimits { hook: Some(shared.hook()), ..limits() });
            let outcome = listing.by_solver(&formula, solver);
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
        listing.by_solver(&formula, self.start(limits()))
    }
}

impl Subproblem<'_> {
    /// Splits on the cell and digit that divide the known solutions most evenly.
    fn split(self) -> [Self; 2] {
        let lists = Vec::from_iter(
            self.known.iter().map(|grid| Vec::from_iter(self.puzzle.placements(grid))),
        );
        let middle = lists.len() / 2;
        let evenest = lists[middle].iter().enumerate().min_by_key(|&(k, choice)| {
            let share = lists.iter().filter(|list| list[k] == *choice).count();
            (share == lists.len(), share.abs_diff(middle))
        });
        let (_, &choice @ (cell, digit)) = evenest.expect("a verified solution has digits");
        let has_choice = |grid: &Grid| self.puzzle.placements(grid).any(|own| own == choice);
        let (with, without) = self.known.into_iter().partition(has_choice);
        let only = DigitSet::only(digit);
        [(only, with), (self.puzzle.digits_of(cell) - only, without)].map(|(digits, known)| {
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
                && self.list_part(&mut part, most, budget, stats, found)?.is_break()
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::stop::Deadline;
    use crate::testing::solutions;
    use crate::testing::strategies::{cases, shape, variant};

    proptest! {
        #![proptest_config(cases(150))]

        #[test]
        fn bounding_and_splitting_at_once_finds_the_same_grids(
            puzzle in shape(&["2x2", "1x4"]).prop_flat_map(|shape| variant(shape, 0.05, 4)),
            cores in 0..3usize,
        ) {
            let options = SolveOptions { spare_cores: SpareCores::new(cores), ..SolveOptions::default() };
            let (engine, mut grids) = (SatEngine { first_work: 0, ..SatEngine::new(&options) }, Vec::new());
            engine.list(&puzzle, &mut Budget::until(Deadline::NEVER), &mut Stats::default(), &mut |grid| {
                grids.push(grid);
                ControlFlow::Continue(())
            }).unwrap();
            let expected = solutions(&puzzle);
            prop_assert_eq!(grids.len(), expected.len());
            prop_assert_eq!(HashSet::<Grid>::from_iter(grids), HashSet::from_iter(expected));
        }
    }
}
