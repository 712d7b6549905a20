//! Values that follow from a formula's own clauses: by unit propagation, and by the failed-literal
//! rule. Lynce and Ouaknine compare the two in "Sudoku as a SAT Problem".

use crate::cnf::{ClauseList, ClauseSink, Lit};
use crate::stop::{Deadline, GaveUp};

/// Takes a formula, and keeps what the units so far have left of each clause.
pub(super) struct Reducer<'a> {
    deadline: &'a Deadline,
    /// By variable.
    values: Vec<Option<bool>>,
    trail: Vec<Lit>,
    clauses: ClauseList,
    is_refuted: bool,
    buffer: Vec<Lit>,
}

impl ClauseSink for Reducer<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if clause.iter().any(|&lit| value(&self.values, lit) == Some(true)) {
            return;
        }
        self.buffer.clear();
        self.buffer.extend(clause.iter().filter(|&&lit| value(&self.values, lit).is_none()));
        match self.buffer[..] {
            [] => self.is_refuted = true,
            [unit] => assign(&mut self.values, &mut self.trail, unit),
            _ => self.clauses.add_clause(&self.buffer),
        }
    }

    fn has_stopped(&mut self) -> bool {
        self.is_refuted || self.deadline.has_passed()
    }
}

fn value(values: &[Option<bool>], lit: Lit) -> Option<bool> {
    values[lit.variable()].map(|value| value == lit.is_positive())
}

fn assign(values: &mut [Option<bool>], trail: &mut Vec<Lit>, lit: Lit) {
    values[lit.variable()] = Some(lit.is_positive());
    trail.push(lit);
}

fn slot(lit: Lit) -> usize {
    2 * lit.variable() + usize::from(lit.is_positive())
}

impl<'a> Reducer<'a> {
    pub fn new(variables: usize, deadline: &'a Deadline) -> Self {
        let (trail, clauses, buffer) = Default::default();
        Self {
            deadline,
            values: vec![None; variables + 1],
            trail,
            clauses,
            is_refuted: false,
            buffer,
        }
    }

    /// The value of each variable from 1 that has one, or `None` if the formula has no model.
    pub fn run(self, tries_literals: bool) -> Result<Option<Vec<Option<bool>>>, GaveUp> {
        let Self { deadline, values, trail, clauses, is_refuted, .. } = self;
        deadline.check()?;
        let mut with = vec![Vec::new(); 2 * values.len()];
        clauses
            .iter()
            .for_each(|clause| clause.iter().for_each(|&lit| with[slot(lit)].push(clause)));
        let mut state = Propagation { with, values, trail };
        if is_refuted || !state.propagate(0) {
            return Ok(None);
        }
        let mut is_worth_a_round = tries_literals;
        while std::mem::take(&mut is_worth_a_round) {
            for lit in (1..state.values.len()).map(Lit::positive).flat_map(|lit| [lit, !lit]) {
                deadline.check_at(slot(lit))?;
                if value(&state.values, lit).is_none() && state.fails(lit) {
                    is_worth_a_round = true;
                    if !state.decide(!lit) {
                        return Ok(None);
                    }
                }
            }
        }
        Ok(Some(state.values.split_off(1)))
    }
}

struct Propagation<'a> {
    /// The clauses that have each literal.
    with: Vec<Vec<&'a [Lit]>>,
    values: Vec<Option<bool>>,
    trail: Vec<Lit>,
}

impl Propagation<'_> {
    /// Follows the trail from this position. Returns whether no clause has become false.
    fn propagate(&mut self, mut next: usize) -> bool {
        while let Some(&lit) = self.trail.get(next) {
            next += 1;
            for clause in &self.with[slot(!lit)] {
                let mut alive =
                    clause.iter().filter(|&&lit| value(&self.values, lit) != Some(false));
                match (alive.next(), alive.next()) {
                    (None, _) => return false,
                    (Some(&unit), None) if value(&self.values, unit).is_none() => {
                        assign(&mut self.values, &mut self.trail, unit)
                    }
                    _ => {}
                }
            }
        }
        true
    }

    fn decide(&mut self, lit: Lit) -> bool {
        assign(&mut self.values, &mut self.trail, lit);
        self.propagate(self.trail.len() - 1)
    }

    /// Whether assuming the literal leads to a conflict.
    fn fails(&mut self, lit: Lit) -> bool {
        let before = self.trail.len();
        let holds = self.decide(lit);
        self.trail.drain(before..).for_each(|lit| self.values[lit.variable()] = None);
        !holds
    }
}
