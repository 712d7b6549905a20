//! What the solutions of a puzzle have in common, and which givens would leave just one.

use std::cmp::Reverse;

use super::context::{Context, verified};
use super::cross_checker::CrossChecker;
use crate::cnf::Lit;
use crate::encode::{Formula, FormulaSpec, VarMap};
use crate::model::{Var, lower};
use crate::puzzle::Placement;
use crate::puzzle::{DigitSet, Grid, Puzzle};
use crate::sat::Solver;
use crate::solve::SolveError;

/// How many solutions to look at when choosing the one that the fewest givens single out.
const SAMPLE: usize = 48;

/// The puzzle's simplified formula, loaded once and asked about under assumptions.
struct Solutions<'a> {
    puzzle: &'a Puzzle,
    map: VarMap,
    solver: Box<dyn Solver + 'a>,
}

impl<'a> Solutions<'a> {
    fn new(puzzle: &'a Puzzle, context: &'a Context<'a>) -> Result<Self, SolveError> {
        let model = lower(puzzle, &context.deadline)?;
        let spec = FormulaSpec::fastest(&model);
        let formula = Formula::new(model, spec, &context.deadline)?;
        let mut solver = context.solver.start(&context.deadline);
        formula.write(&mut *solver);
        Ok(Self { puzzle, map: formula.map().clone(), solver })
    }

    /// A solution with these candidates in place, other than those that were blocked.
    fn with(&mut self, placements: &[Placement]) -> Result<Option<Grid>, SolveError> {
        let lits = placements.iter().map(|&placement| self.lit(placement));
        let assumed: Vec<Lit> = lits.filter(|&lit| lit != Lit::TRUE).collect();
        let assignment = self.solver.solve(&assumed)?.assignment();
        assignment
            .map(|values| verified(self.puzzle, self.map.decode(self.puzzle.shape(), &values)))
            .transpose()
    }

    fn lit(&self, (cell, digit): Placement) -> Lit {
        self.map.lit(Var::of(self.puzzle.shape(), cell), digit)
    }

    fn block(&mut self, solution: &Grid) {
        self.solver.add_clause(&self.map.excluding(solution));
    }
}

/// Adds digits from solutions to `seen`, until each cell and each variable that is shown has `enough` or all that it can take.
pub(super) fn collect_digits(
    puzzle: &Puzzle,
    enough: usize,
    context: &Context<'_>,
    seen: &mut [DigitSet],
) -> Result<(), SolveError> {
    let (shape, mut solutions) = (puzzle.shape(), Solutions::new(puzzle, context)?);
    let mut note = |solution: &Grid, open: &mut Vec<Placement>| {
        puzzle.placements(solution).for_each(|(cell, digit)| seen[shape.index(cell)].insert(digit));
        open.retain(|&(cell, digit)| {
            !seen[shape.index(cell)].contains(digit) && seen[shape.index(cell)].len() < enough
        });
    };
    let map = &solutions.map;
    let mut open: Vec<Placement> = shape
        .cells()
        .chain(puzzle.declared_variables()[0].iter().copied())
        .flat_map(|cell| {
            map.domain(Var::of(shape, cell)).into_iter().map(move |digit| (cell, digit))
        })
        .collect();
    // A puzzle with one solution, or none, is done after this.
    for _ in 0..2 {
        let Some(solution) = solutions.with(&[])? else { return Ok(()) };
        note(&solution, &mut open);
        solutions.block(&solution);
    }
    // Asking for several open candidates at once lets one model settle them all, and more besides.
    let mut batch_size = 1;
    while !open.is_empty() {
        context.step("trying candidates", open.len())?;
        let wanted = compatible(&open, batch_size);
        match solutions.with(&wanted)? {
            Some(solution) => {
                note(&solution, &mut open);
                batch_size = shape.side().min(batch_size + 1);
            }
            None if wanted.len() > 1 => batch_size = wanted.len() / 2,
            None => {
                let impossible = solutions.lit(wanted[0]);
                solutions.solver.add_clause(&[!impossible]);
                open.remove(0);
            }
        }
    }
    Ok(())
}

/// The first placement, and more up to `count` that share no cell or digit with another.
fn compatible(open: &[Placement], count: usize) -> Vec<Placement> {
    let mut chosen: Vec<Placement> = Vec::new();
    for &(cell, digit) in open {
        if chosen.len() == count {
            break;
        }
        if chosen.iter().all(|&(other, taken)| other != cell && taken != digit) {
            chosen.push((cell, digit));
        }
    }
    chosen
}

/// Givens from `target` that rule out all of `others`, each chosen to rule out the most.
fn distinguishing_givens(target: &Grid, others: &[Grid]) -> Vec<Placement> {
    let mut left: Vec<&Grid> =
        others.iter().filter(|other| other.as_bytes() != target.as_bytes()).collect();
    let mut chosen = Vec::new();
    let ruled_out = |left: &[&Grid], (cell, digit): Placement| {
        left.iter().filter(|other| other.get(cell) != Some(digit)).count()
    };
    while let Some(best) = target
        .filled()
        .min_by_key(|&given| Reverse(ruled_out(&left, given)))
        .filter(|_| !left.is_empty())
    {
        left.retain(|other| other.get(best.0) == Some(best.1));
        chosen.push(best);
    }
    chosen
}

/// Sets `added` to a small set of givens that leaves one solution, none of them redundant. If
/// time runs out, it is either empty or still leaves one solution.
pub(super) fn additions(
    puzzle: &Puzzle,
    context: &Context<'_>,
    checker: &mut CrossChecker<'_>,
    added: &mut Vec<Placement>,
) -> Result<(), SolveError> {
    let (mut sampler, mut sample) = (Solutions::new(puzzle, context)?, Vec::new());
    let size = if puzzle.shape().side() <= 16 { SAMPLE } else { 2 };
    while sample.len() < size
        && let Some(solution) = sampler.with(&[])?
    {
        sampler.block(&solution);
        sample.push(solution);
    }
    // No givens can single out a solution that has a twin with the same digits.
    let is_alone = |target: &&Grid| {
        sample.iter().filter(|other| other.as_bytes() == target.as_bytes()).count() == 1
    };
    let plans = sample
        .iter()
        .filter(is_alone)
        .map(|target| (target, distinguishing_givens(target, &sample)));
    let Some((target, mut chosen)) = plans.min_by_key(|(_, chosen)| chosen.len()) else {
        return Ok(());
    };

    let mut others = Solutions::new(puzzle, context)?;
    others.block(target);
    while let Some(other) = others.with(&chosen)? {
        // Each new given goes where the fewest givens are in line with it.
        let givens_in_line = |&(cell, _): &Placement| {
            chosen
                .iter()
                .filter(|(c, _)| c.row() == cell.row() || c.column() == cell.column())
                .count()
        };
        let differing = target.filled().filter(|&(cell, digit)| other.get(cell) != Some(digit));
        let Some(given) = differing.min_by_key(givens_in_line) else { return Ok(()) };
        chosen.push(given);
        context.step("adding givens", 0)?;
    }
    *added = chosen;
    for k in (0..added.len()).rev() {
        context.step("dropping needless additions", k + 1)?;
        if others.with(&[&added[..k], &added[k + 1..]].concat())?.is_none() {
            added.remove(k);
        }
    }
    added.sort_unstable();
    let mut givens = puzzle.givens().clone();
    added.iter().for_each(|&(cell, digit)| givens.set(cell, Some(digit)));
    checker.confirm_none(&puzzle.with_givens(givens), Some(target))
}
