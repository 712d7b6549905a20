//! What a formula is known to say about how many of a cell's digits, or of a digit's places, are true.
//!
//! A minimal encoding says "at most one digit in a cell" only by counting: nine cells each have a digit,
//! and nine digits each have at most one cell. That is a pigeonhole argument, which takes a SAT solver
//! exponential time, so it is made here.

use super::formula::Formula;
use crate::cnf::{ClauseSink, Lit, Propagator};
use crate::model::{Model, Var};
use crate::stop::{Deadline, GaveUp};

/// Candidates of which a solution has at most one: a cell's digits, or a digit's places in a group.
pub(super) struct Choice {
    pub lits: Vec<Lit>,
    pub has_at_least_one: bool,
    pub has_at_most_one: bool,
}

pub(super) struct Cardinalities {
    /// The cells in reading order, and then each group with each digit.
    pub choices: Vec<Choice>,
    /// Two ways to divide the same candidates into equally many choices.
    partitions: Vec<[Vec<usize>; 2]>,
}

impl Cardinalities {
    /// Starts from what unit propagation shows.
    pub fn new(formula: &Formula<'_>, model: &Model, deadline: &Deadline) -> Result<Self, GaveUp> {
        let (shape, groups, digits) = (formula.puzzle.shape(), model.groups(), model.all_digits());
        let mut propagator = Propagator::default();
        formula.clauses.send_until(&mut propagator, deadline);
        let of_cells = shape
            .cells()
            .map(|cell| digits.into_iter().map(|digit| formula.lit(cell, digit)).collect());
        let places = |vars: &[Var], digit| {
            vars.iter().map(|var| formula.lit(var.cell(shape), digit)).collect()
        };
        let of_groups = groups
            .all()
            .iter()
            .flat_map(|group| digits.into_iter().map(|digit| places(&group.vars, digit)));
        let choice = |lits: Vec<Lit>| {
            deadline.check()?;
            let mut excludes_others = |&lit: &Lit| {
                propagator.assuming(&[lit], |known| {
                    lits.iter().all(|&other| other == lit || known.value(other) == Some(false))
                }) != Some(false)
            };
            let has_at_most_one = lits.iter().all(&mut excludes_others);
            Ok(Choice { has_at_least_one: propagator.implies(&lits), has_at_most_one, lits })
        };
        let choices = of_cells.chain(of_groups).map(choice).collect::<Result<_, GaveUp>>()?;

        let place = |group: usize, digit: usize| shape.cell_count() + group * shape.side() + digit;
        let full = (0..groups.all().len()).filter(|&group| groups.is_full(group));
        let cells_and_digits = full.map(|group| {
            [
                groups.all()[group].vars.iter().map(|var| var.index()).collect(),
                (0..shape.side()).map(|digit| place(group, digit)).collect(),
            ]
        });
        let crossings = groups
            .crossings()
            .iter()
            .filter(|crossing| crossing.base.len() == crossing.cover.len());
        let of_one_digit = crossings.flat_map(|crossing| {
            (0..shape.side()).map(move |digit| {
                [&crossing.base, &crossing.cover]
                    .map(|houses| houses.iter().map(|&house| place(house, digit)).collect())
            })
        });
        Ok(Self { choices, partitions: cells_and_digits.chain(of_one_digit).collect() })
    }

    /// If one side of a partition has at least one everywhere and the other at most one, both have exactly
    /// one. `solver` gets what is new as clauses.
    pub fn count(&mut self, solver: &mut dyn ClauseSink) {
        while let Some(at) = self.partitions.iter().position(|sides| self.is_tight(sides)) {
            for choice in self.partitions.swap_remove(at).concat() {
                self.choices[choice].learn_at_least_one(solver);
                self.choices[choice].learn_at_most_one(solver);
            }
        }
    }

    fn is_tight(&self, [a, b]: &[Vec<usize>; 2]) -> bool {
        [(a, b), (b, a)].into_iter().any(|(low, high)| {
            low.iter().all(|&choice| self.choices[choice].has_at_least_one)
                && high.iter().all(|&choice| self.choices[choice].has_at_most_one)
        })
    }
}

impl Choice {
    pub fn learn_at_least_one(&mut self, solver: &mut dyn ClauseSink) {
        if !std::mem::replace(&mut self.has_at_least_one, true) {
            solver.add_clause(&self.lits);
        }
    }

    pub fn learn_at_most_one(&mut self, solver: &mut dyn ClauseSink) {
        if !std::mem::replace(&mut self.has_at_most_one, true) {
            for (k, &first) in self.lits.iter().enumerate() {
                self.lits[k + 1..].iter().for_each(|&second| solver.add_clause(&[!first, !second]));
            }
        }
    }
}
