//! Clauses by which a solver can be asked for a grid that fails a check.
//!
//! Each test is read as an automaton over its cells. The clauses force each state that a grid reaches,
//! and so a literal if the grid passes. To assume that literal false asks for a grid that does not.

use std::collections::BTreeMap;

use super::formula::Formula;
use crate::cnf::Lit;
use crate::puzzle::{Check, Memory, Purpose, Test};
use crate::sat::Solver;

/// The most clauses for one check.
const MOST_STEPS: usize = 300_000;

/// `None` if it would take too many clauses.
pub(super) fn true_if_passed(
    check: &Check,
    formula: &Formula<'_>,
    solver: &mut dyn Solver,
) -> Option<Lit> {
    let (passes, shape) = (solver.new_variable(), formula.puzzle.shape());
    let conditions: Option<Vec<Lit>> = check
        .when
        .iter()
        .map(|&(cell, number)| Some(formula.lit(cell, shape.digit(number)?)))
        .collect();
    let Some(conditions) = conditions.filter(|_| check.purpose != Purpose::Searching) else {
        solver.add_clause(&[passes]);
        return Some(passes);
    };
    conditions.into_iter().for_each(|condition| solver.add_clause(&[condition, passes]));
    if let Test::Any(branches) = &check.test {
        for branch in branches {
            let fails =
                branch.iter().map(|check| true_if_passed(check, formula, solver).map(|lit| !lit));
            let clause: Vec<Lit> = fails.chain([Some(passes)]).collect::<Option<_>>()?;
            solver.add_clause(&clause);
        }
        return Some(passes);
    }

    let start = solver.new_variable();
    solver.add_clause(&[start]);
    let mut states: BTreeMap<Memory, Lit> =
        starts(&check.test).into_iter().map(|memory| (memory, start)).collect();
    let mut steps = 0;
    for (position, &cell) in check.cells.iter().enumerate() {
        steps += states.len() * formula.puzzle.candidates(cell).len();
        if steps > MOST_STEPS {
            return None;
        }
        for (memory, state) in std::mem::take(&mut states) {
            for digit in formula.puzzle.candidates(cell) {
                for next in step(&check.test, position, &memory, shape.number(digit)) {
                    let next = *states.entry(next).or_insert_with(|| solver.new_variable());
                    solver.add_clause(&[!state, !formula.lit(cell, digit), next]);
                }
            }
        }
    }
    states
        .into_iter()
        .filter(|(memory, _)| accepts(check, memory))
        .for_each(|(_, state)| solver.add_clause(&[!state, passes]));
    Some(passes)
}

fn starts(test: &Test) -> Vec<Memory> {
    match test {
        Test::Scan(scan) => scan.starts.clone(),
        Test::Sum { .. } | Test::Count { .. } => vec![vec![0]],
        _ => vec![Vec::new()],
    }
}

fn step(test: &Test, position: usize, memory: &[i64], number: i64) -> Vec<Memory> {
    match test {
        Test::Scan(scan) => (scan.step)(position, memory, number),
        Test::Sum { weights, .. } => vec![vec![memory[0] + weights[position] * number]],
        Test::Count { digit, .. } => vec![vec![memory[0] + i64::from(number == *digit)]],
        Test::Distinct | Test::Set(_) => {
            let place = memory.binary_search(&number).err();
            Vec::from_iter(place.map(|at| [&memory[..at], &[number], &memory[at..]].concat()))
        }
        Test::Holds(_) | Test::Any(_) | Test::Connected(..) | Test::Areas(..) => {
            vec![[memory, &[number]].concat()]
        }
    }
}

fn accepts(check: &Check, memory: &[i64]) -> bool {
    let index = |cell, lowest: &i64| {
        check.cells.iter().position(|&own| own == cell).map_or(0, |k| (memory[k] - lowest) as usize)
    };
    match &check.test {
        Test::Scan(scan) => (scan.accepts)(memory),
        Test::Sum { total, .. } => memory[0] == *total,
        Test::Count { allows, .. } => allows(memory[0]),
        Test::Holds(holds) | Test::Set(holds) => holds(memory),
        Test::Distinct | Test::Any(_) => true,
        Test::Connected(graph, lowest) => graph.holds(|cell| index(cell, lowest)),
        Test::Areas(areas, lowest) => areas.holds(|cell| index(cell, lowest)),
    }
}
