//! Looks for a solution that the formula rules out.

use std::time::{Duration, Instant};

use super::elimination::clauses_in_doubt;
use super::formula::Formula;
use super::report::Finding;
use crate::analyze::{MinimizeError, random_solution};
use crate::cnf::{Lit, Propagator};
use crate::encode::EncodeOptions;
use crate::export::Cnf;
use crate::puzzle::{DigitSet, Grid};
use crate::sat::Solver;
use crate::seed::Seed;
use crate::solve::SolveError;

/// Sampling ends with whichever of these comes first.
const SAMPLES: usize = 1000;
const SAMPLING_TIME: Duration = Duration::from_secs(2);

pub(super) fn lost_solution(formula: &Formula<'_>) -> Result<Finding<Grid>, SolveError> {
    let deadline = &formula.context.deadline;
    if formula.variables > formula.cell_variables()
        && let Some(solutions) = formula.solutions()?
    {
        let solver = &mut *formula.load(deadline);
        for grid in solutions {
            if !allows(formula, solver, grid)? {
                return Ok(Finding::Fault(grid.clone()));
            }
        }
        return Ok(Finding::None);
    }
    let mut rules = Propagator::default();
    Cnf::until(formula.puzzle, EncodeOptions::default(), deadline)?.write_clauses(&mut rules, None);
    let (in_doubt, is_all) = clauses_in_doubt(formula, &mut rules)?;
    for clause in in_doubt {
        if !rules.implies(&clause)
            && let Some(grid) = solution_against(formula, &clause)?
        {
            return Ok(Finding::Fault(grid));
        }
        rules.add(&clause);
    }
    if is_all { Ok(Finding::None) } else { sample(formula) }
}

fn allows(formula: &Formula<'_>, solver: &mut dyn Solver, grid: &Grid) -> Result<bool, SolveError> {
    let value = |(cell, digit)| formula.lit(cell, digit).with_sign(grid.get(cell) == Some(digit));
    Ok(solver.solve(&formula.candidates().map(value).collect::<Vec<_>>())?.assignment().is_some())
}

/// A solution in which a clause over the cells is false.
fn solution_against(formula: &Formula<'_>, clause: &[Lit]) -> Result<Option<Grid>, SolveError> {
    if let Some(solutions) = formula.solutions()? {
        return Ok(solutions.iter().find(|grid| formula.is_false_in(clause, grid)).cloned());
    }
    let mut puzzle = formula.puzzle.clone();
    for (lit, (cell, digit)) in
        clause.iter().filter_map(|&lit| Some((lit, formula.candidate(lit)?)))
    {
        let only = DigitSet::only(digit);
        puzzle.restrict(cell, if lit.is_positive() { puzzle.all_digits() - only } else { only });
    }
    Ok(formula.context.solutions(&puzzle, 1)?.first)
}

fn sample(formula: &Formula<'_>) -> Result<Finding<Grid>, SolveError> {
    let (solver, mut rng, start) =
        (&mut *formula.load(&formula.context.deadline), Seed::new(0).rng(), Instant::now());
    let mut tried = 0;
    while tried < SAMPLES && start.elapsed() < SAMPLING_TIME {
        let grid = match random_solution(formula.puzzle, &mut rng, formula.context) {
            Ok(grid) => grid,
            Err(MinimizeError::Solve(error)) => return Err(error),
            Err(other) => {
                return Err(SolveError::Disagreement(format!(
                    "solutions were found, and yet {other}"
                )));
            }
        };
        if !allows(formula, solver, &grid)? {
            return Ok(Finding::Fault(grid));
        }
        tried += 1;
    }
    Ok(Finding::NoneInSample(tried))
}
