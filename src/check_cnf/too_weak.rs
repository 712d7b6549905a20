//! Looks for a model that is no solution, by asking of each rule in turn whether a model can break it.

use itertools::Itertools;

use super::cardinality::Cardinalities;
use super::formula::Formula;
use super::negation;
use super::report::Finding;
use crate::cnf::{Assignment, Lit};
use crate::model::{Model, Var, lower_as_stated};
use crate::puzzle::{Check, Definitions, DigitSet, Grid, Origin, Test};
use crate::sat::Solver;
use crate::solve::{SolveError, verify_until};
use crate::stop::{Deadline, GaveUp};

const SAMPLES: usize = 100;

type Found = Result<Option<Assignment>, SolveError>;

/// The digits of each cell in such a model.
pub(super) fn non_solution(
    formula: &Formula<'_>,
    deadline: &Deadline,
) -> Result<Finding<Vec<DigitSet>>, SolveError> {
    let (puzzle, model) = (formula.puzzle, lower_as_stated(formula.puzzle, deadline)?);
    let known = Cardinalities::new(formula, &model, deadline)?;
    let solver = &mut *formula.load(deadline);
    let mut found = breaking_a_count(formula, known, solver)?;
    if found.is_none() {
        let is_ruled_out = |&(cell, digit): &_| !puzzle.candidates(cell).contains(digit);
        let lits: Vec<Lit> = formula
            .candidates()
            .filter(is_ruled_out)
            .map(|(cell, digit)| formula.lit(cell, digit))
            .collect();
        found = with_one_of(solver, &lits, None)?;
    }
    if found.is_none() && !model.constraints().is_empty() {
        found = match formula.solutions()? {
            Some(solutions) => other_than(formula, solutions, solver)?,
            None => breaking_a_rule(formula, &model, solver, deadline)?,
        };
    }
    let Some(found) = found else { return Ok(Finding::None) };
    let (digits, grid) = cells_in(formula, &found);
    if verify_until(puzzle, &grid, deadline)?.is_ok() {
        return Err(SolveError::Disagreement(format!(
            "{grid} was taken to break a rule, but is a solution"
        )));
    }
    Ok(Finding::Fault(digits))
}

/// The digits of each cell, and the grid of those that have one.
fn cells_in(formula: &Formula<'_>, model: &Assignment) -> (Vec<DigitSet>, Grid) {
    let puzzle = formula.puzzle;
    let of_cell =
        |cell| puzzle.all_digits().filter(|digit| model.satisfies(formula.lit(cell, digit)));
    let digits = Vec::from_iter(puzzle.shape().cells().map(of_cell));
    let grid = Grid::from_digits(puzzle.shape(), digits.iter().map(|digits| digits.single()));
    (digits, grid)
}

/// A model in which one of `lits` is true, and `assumed` too.
fn with_one_of(solver: &mut dyn Solver, lits: &[Lit], assumed: Option<Lit>) -> Found {
    if lits.is_empty() {
        return Ok(None);
    }
    let selector = solver.new_variable();
    solver.add_clause(&[lits, &[!selector]].concat());
    let found = solver.solve(&Vec::from_iter(assumed.into_iter().chain([selector])))?.assignment();
    solver.add_clause(&[!selector]);
    Ok(found)
}

/// A model with an empty cell, a repeat in a group, or two digits in a cell.
fn breaking_a_count(
    formula: &Formula<'_>,
    mut known: Cardinalities,
    solver: &mut dyn Solver,
) -> Found {
    let (cells, all) = (formula.puzzle.shape().cell_count(), known.choices.len());
    known.count(solver);
    for cell in 0..cells {
        let choice = &mut known.choices[cell];
        if !choice.has_at_least_one {
            let none: Vec<Lit> = choice.lits.iter().map(|&lit| !lit).collect();
            if let Some(found) = solver.solve(&none)?.assignment() {
                return Ok(Some(found));
            }
            choice.learn_at_least_one(solver);
            known.count(solver);
        }
    }
    // The cells come last, since they are the ones that often follow by counting.
    for at in (cells..all).chain(0..cells) {
        let choice = &mut known.choices[at];
        if !choice.has_at_most_one {
            for (k, &lit) in choice.lits.iter().enumerate() {
                if let Some(found) = with_one_of(solver, &choice.lits[k + 1..], Some(lit))? {
                    return Ok(Some(found));
                }
            }
            choice.learn_at_most_one(solver);
            known.count(solver);
        }
    }
    Ok(None)
}

fn other_than(formula: &Formula<'_>, solutions: &[Grid], solver: &mut dyn Solver) -> Found {
    for grid in solutions {
        solver.add_clause(
            &grid.filled().map(|(cell, digit)| !formula.lit(cell, digit)).collect::<Vec<_>>(),
        );
    }
    Ok(solver.solve(&[])?.assignment())
}

fn breaking_a_rule(
    formula: &Formula<'_>,
    model: &Model,
    solver: &mut dyn Solver,
    deadline: &Deadline,
) -> Found {
    let (puzzle, mut too_large) = (formula.puzzle, None);
    let is_in_groups = |check: &Check| {
        let vars: Vec<_> = check.cells.iter().map(|&cell| Var::of(puzzle.shape(), cell)).collect();
        matches!(check.test, Test::Distinct)
            && (0..vars.len()).all(|k| {
                vars[..k].iter().all(|&other| model.groups().separating(vars[k], other).is_some())
            })
    };
    let definitions = Definitions::new(puzzle);
    let mut expanded = puzzle.expanded_checks(&definitions).into_group_map();
    for (index, rule) in puzzle.rules_in_force() {
        let checks = match expanded.remove(&Origin::Rule(index)).unwrap_or_default() {
            _ if !puzzle.is_expanded(index) => definitions.checks(rule).collect(),
            checks if checks.iter().all(Check::is_on_grid) => checks,
            _ if !puzzle.has_unknowns() => vec![puzzle.check_as_written(index)],
            _ => {
                too_large = Some(rule);
                continue;
            }
        };
        for check in checks.into_iter().filter(|check| !is_in_groups(check)) {
            match negation::true_if_passed(&check, formula, solver) {
                Some(passes) => {
                    if let Some(found) = solver.solve(&[!passes])?.assignment() {
                        return Ok(Some(found));
                    }
                }
                None => too_large = Some(rule),
            }
        }
    }
    // Where no proof is to be had, some models may still show a fault.
    for _ in 0..if too_large.is_some() { SAMPLES } else { 0 } {
        let Some(found) = solver.solve(&[])?.assignment() else { return Ok(None) };
        let (_, grid) = cells_in(formula, &found);
        if verify_until(puzzle, &grid, deadline)?.is_err() {
            return Ok(Some(found));
        }
        solver.add_clause(&Vec::from_iter(
            grid.filled().map(|(cell, digit)| !formula.lit(cell, digit)),
        ));
    }
    let why = |rule| {
        GaveUp::NoAnswer(format!("the {} has too many cases to go through", puzzle.describe(rule)))
    };
    too_large.map_or(Ok(None), |rule| Err(why(rule).into()))
}
