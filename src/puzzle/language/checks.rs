//! The expanded rules as checks, for the backtracker and the hints.

use super::constraint::{Constraint, Origin};
use super::evaluate::Evaluator;
use crate::puzzle::Puzzle;
use crate::puzzle::cell::Cell;
use crate::puzzle::check::{Check, Checks, Test, all, any, check, holds, scan, weighted_sum};
use crate::puzzle::digit::{Digit, DigitSet};
use crate::puzzle::graph::Connected;
use crate::puzzle::grid::Grid;
use crate::puzzle::meaning::Definitions;
use crate::puzzle::rule::RuleIndex;

/// To a check, a variable's digits count from the grid's lowest, whatever they stand for.
fn checks<'a>(
    constraint: &'a Constraint,
    definitions: &Definitions<'_>,
    puzzle: &Puzzle,
) -> Checks<'a> {
    let (lowest, cells) = (puzzle.shape().lowest(), || constraint.cells(puzzle.areas()));
    let among = |&(cell, digits): &(Cell, DigitSet)| {
        holds(&[cell], move |d| digits.contains(Digit::from_index((d[0] - lowest) as usize)))
    };
    all([match constraint {
        Constraint::Rule(rule) => return definitions.checks(rule),
        Constraint::Clause(literals) => match literals[..] {
            [only] => among(&only),
            [(a, own), (b, other)] => holds(&[a, b], move |d| {
                let digit = |k: usize| Digit::from_index((d[k] - lowest) as usize);
                own.contains(digit(0)) || other.contains(digit(1))
            }),
            _ => any(literals.iter().map(|literal| vec![among(literal)]).collect()),
        },
        Constraint::Sum(terms, total) => {
            let weights = Vec::from_iter(terms.iter().map(|&(weight, _)| weight));
            let total = total + lowest * weights.iter().sum::<i64>();
            weighted_sum(&cells(), weights, total)
        }
        Constraint::Test(test) if test.cells.len() <= 3 => {
            let own = test.clone();
            holds(&test.cells, move |d| own.passes(|place| d[place] - lowest))
        }
        Constraint::Test(test) => {
            let (reader, judge) = (test.clone(), test.clone());
            let step = move |position, stack: &[i64], digit| {
                [reader.read(position, stack.to_vec(), digit - lowest)]
            };
            scan(&test.reads, vec![test.start()], step, move |stack| judge.accepts(stack))
        }
        Constraint::Connected(graph) => {
            check(&cells(), Test::Connected(Connected::clone(graph), lowest))
        }
        Constraint::Areas(k) => check(&cells(), Test::Areas(puzzle.areas()[*k].clone(), lowest)),
        Constraint::Any(branches) => {
            let of_branch = |branch: &Vec<Constraint>| {
                branch.iter().flat_map(|part| checks(part, definitions, puzzle)).collect()
            };
            any(branches.iter().map(of_branch).collect())
        }
    }])
}

impl Puzzle {
    /// The checks that a solution passes, each with where it comes from. They may name extra cells.
    pub(crate) fn checks<'a>(
        &'a self,
        definitions: &'a Definitions<'a>,
    ) -> impl Iterator<Item = (Origin, Check)> + 'a {
        let stated = self.rules_in_force().filter(|&(index, _)| !self.is_expanded(index));
        let of_rule =
            |(index, rule)| definitions.checks(rule).map(move |check| (Origin::Rule(index), check));
        stated.flat_map(of_rule).chain(self.expanded_checks(definitions))
    }

    /// The same for the expanded rules alone.
    pub(crate) fn expanded_checks<'a>(
        &'a self,
        definitions: &'a Definitions<'a>,
    ) -> impl Iterator<Item = (Origin, Check)> + 'a {
        self.constraints().flat_map(|(origin, constraint)| {
            checks(constraint, definitions, self).map(|check| (*origin, check))
        })
    }

    /// A rule with no unknowns as one check on cells of the grid, which evaluates it.
    pub(crate) fn check_as_written(&self, rule: RuleIndex) -> Check {
        let (puzzle, cells) = (self.clone(), self.cells_under(rule));
        holds(&cells.clone(), move |numbers| {
            let (shape, mut grid) = (puzzle.shape(), Grid::empty(puzzle.shape()));
            cells.iter().zip(numbers).for_each(|(&cell, &it)| grid.set(cell, shape.digit(it)));
            Evaluator::new(&puzzle, &grid).fault(rule).is_none()
        })
    }
}
