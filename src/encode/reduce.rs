//! Values that follow from a formula's own clauses: by unit propagation, and by the failed-literal
//! rule. Lynce and Ouaknine compare the two in "Sudoku as a SAT Problem".

use crate::cnf::{ClauseSink, Lit, Propagator};
use crate::stop::{Deadline, GaveUp};

pub(super) struct Reducer<'a> {
    deadline: &'a Deadline,
    variables: usize,
    propagator: Propagator,
}

impl ClauseSink for Reducer<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.propagator.add(clause);
    }

    fn has_stopped(&mut self) -> bool {
        self.propagator.is_refuted() || self.deadline.has_passed()
    }
}

impl<'a> Reducer<'a> {
    pub fn new(variables: usize, deadline: &'a Deadline) -> Self {
        Self { deadline, variables, propagator: Propagator::default() }
    }

    /// The value of each variable from 1 that has one, or `None` if the formula has no model.
    pub fn run(self, tries_literals: bool) -> Result<Option<Vec<Option<bool>>>, GaveUp> {
        let Self { deadline, variables, mut propagator } = self;
        deadline.check()?;
        let all = || (1..=variables).map(Lit::positive);
        let mut is_worth_a_round = tries_literals;
        while std::mem::take(&mut is_worth_a_round) && !propagator.is_refuted() {
            for lit in all().flat_map(|lit| [!lit, lit]) {
                deadline.check_at(lit.index())?;
                if propagator.value(lit).is_none() && propagator.implies(&[lit]) {
                    is_worth_a_round = true;
                    propagator.add(&[lit]);
                }
            }
        }
        Ok((!propagator.is_refuted()).then(|| all().map(|lit| propagator.value(lit)).collect()))
    }
}
