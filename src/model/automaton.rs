//! A finite automaton that reads the digits of some variables, and its decision diagram.

use std::collections::{BTreeMap, HashMap};

use super::sum::GroupedSum;
use super::var::Var;
use crate::puzzle::{Digit, DigitSet};
use crate::stop::{Deadline, GaveUp};

/// The most steps that all the diagrams of one model may have together.
pub(crate) const MOST_STEPS: usize = 5_000_000;

pub(crate) type State = i64;

/// From a position, a state and a digit, it tells each state that may follow. It returns how many
/// numbers it had to store for new states, which count as steps so that memory is bounded too.
pub(super) type Transition =
    Box<dyn Fn(usize, State, Digit, &mut dyn FnMut(State)) -> usize + Send + Sync>;

/// It holds if some way through the digits ends in a state that accepts.
pub(crate) struct Automaton {
    pub(super) vars: Vec<Var>,
    pub(super) start: State,
    pub(super) step: Transition,
    pub(super) accepts: Box<dyn Fn(State) -> bool + Send + Sync>,
    /// What it says, if that is a sum.
    pub sum: Option<GroupedSum>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub from: State,
    pub digit: Digit,
    pub to: State,
}

/// For each variable, the steps that lie on some way from the start to an accepting state.
pub(crate) struct Diagram {
    pub layers: Vec<(Var, Vec<Step>)>,
    pub accepts: bool,
}

/// Why an automaton has no diagram.
#[derive(Debug)]
pub(crate) enum OverBudget {
    TooManySteps,
    GaveUp(GaveUp),
}

/// The steps and the time that the automata of one model may still take.
pub(crate) struct StepBudget<'a> {
    pub steps: usize,
    deadline: &'a Deadline,
    /// The steps that were left when the clock was last read.
    checked_at: usize,
}

impl<'a> StepBudget<'a> {
    pub fn new(steps: usize, deadline: &'a Deadline) -> Self {
        Self { steps, deadline, checked_at: steps }
    }

    fn spend(&mut self, steps: usize) -> Result<(), OverBudget> {
        const STEPS_BETWEEN_CHECKS: usize = 4096;
        self.steps = self.steps.checked_sub(steps).ok_or(OverBudget::TooManySteps)?;
        if self.checked_at - self.steps >= STEPS_BETWEEN_CHECKS {
            self.checked_at = self.steps;
            self.deadline.check().map_err(OverBudget::GaveUp)?;
        }
        Ok(())
    }
}

fn sorted_set(states: impl Iterator<Item = State>) -> Vec<State> {
    let mut states: Vec<State> = states.collect();
    states.sort_unstable();
    states.dedup();
    states
}

impl Automaton {
    /// Tries every digit of these domains in every state.
    pub fn unroll(
        &self,
        domains: &[DigitSet],
        budget: &mut StepBudget<'_>,
    ) -> Result<Diagram, OverBudget> {
        let (mut states, mut layers) = (vec![self.start], Vec::new());
        for (position, &var) in self.vars.iter().enumerate() {
            let (digits, mut steps) = (domains[var.index()], Vec::new());
            for from in states {
                let (before, mut stored) = (steps.len(), 0);
                for digit in digits {
                    stored += (self.step)(position, from, digit, &mut |to| {
                        steps.push(Step { from, digit, to })
                    });
                }
                budget.spend(digits.len().max(steps.len() - before) + stored)?;
            }
            states = sorted_set(steps.iter().map(|step| step.to));
            layers.push((var, steps));
        }
        states.retain(|&state| (self.accepts)(state));
        let (accepts, mut alive) = (!states.is_empty(), states);
        for (_, steps) in layers.iter_mut().rev() {
            steps.retain(|step| alive.binary_search(&step.to).is_ok());
            alive = sorted_set(steps.iter().map(|step| step.from));
        }
        Ok(Diagram { layers, accepts })
    }
}

impl Diagram {
    /// Merges the states of a layer that have the same ways on.
    pub fn reduced(mut self, deadline: &Deadline) -> Result<Self, OverBudget> {
        // The accepting states are all alike.
        let mut merged: Option<HashMap<State, State>> = None;
        for (_, steps) in self.layers.iter_mut().rev() {
            deadline.check().map_err(OverBudget::GaveUp)?;
            steps
                .iter_mut()
                .for_each(|step| step.to = merged.as_ref().map_or(0, |merged| merged[&step.to]));
            steps.sort_unstable();
            steps.dedup();
            let mut first_with = BTreeMap::<Vec<(Digit, State)>, State>::new();
            let twin = |ways: &[Step]| {
                let onward = ways.iter().map(|step| (step.digit, step.to)).collect();
                (ways[0].from, *first_with.entry(onward).or_insert(ways[0].from))
            };
            let twins: HashMap<State, State> =
                steps.chunk_by(|a, b| a.from == b.from).map(twin).collect();
            steps.retain(|step| twins[&step.from] == step.from);
            merged = Some(twins);
        }
        Ok(self)
    }
}
