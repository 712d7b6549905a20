//! A finite automaton that reads the digits of some variables, and its decision diagram.

use super::var::Var;
use crate::puzzle::{Digit, DigitSet};

/// The most steps that all the diagrams of one model may have together.
pub(crate) const MOST_STEPS: usize = 5_000_000;

pub(crate) type State = i64;

type Transition = Box<dyn Fn(usize, State, i64) -> Option<State> + Send + Sync>;

pub(crate) struct Automaton {
    pub(super) vars: Vec<Var>,
    pub(super) start: State,
    pub(super) step: Transition,
    pub(super) accept: State,
}

pub(crate) struct Step {
    pub from: State,
    pub digit: Digit,
    pub to: State,
}

/// For each variable, the steps that lie on some way from the start to the accepting state.
pub(crate) struct Diagram {
    pub layers: Vec<(Var, Vec<Step>)>,
    pub accepts: bool,
}

/// A diagram would not fit in the room that is left.
#[derive(Debug)]
pub(crate) struct TooManySteps;

fn sorted_set(states: impl Iterator<Item = State>) -> Vec<State> {
    let mut states: Vec<State> = states.collect();
    states.sort_unstable();
    states.dedup();
    states
}

impl Automaton {
    /// Tries every digit of these domains in every state, and takes the tries from `room`.
    pub fn unroll(&self, domains: &[DigitSet], room: &mut usize) -> Result<Diagram, TooManySteps> {
        let (mut states, mut layers) = (vec![self.start], Vec::new());
        for (position, &var) in self.vars.iter().enumerate() {
            let digits = domains[var.index()];
            *room = room.checked_sub(states.len() * digits.len()).ok_or(TooManySteps)?;
            let steps_from = |from: State| {
                digits.into_iter().filter_map(move |digit| {
                    let to = (self.step)(position, from, digit.value() as i64)?;
                    Some(Step { from, digit, to })
                })
            };
            let steps: Vec<Step> = states.into_iter().flat_map(steps_from).collect();
            states = sorted_set(steps.iter().map(|step| step.to));
            layers.push((var, steps));
        }
        let mut alive = vec![self.accept];
        for (_, steps) in layers.iter_mut().rev() {
            steps.retain(|step| alive.binary_search(&step.to).is_ok());
            alive = sorted_set(steps.iter().map(|step| step.from));
        }
        Ok(Diagram { layers, accepts: states.contains(&self.accept) })
    }
}
