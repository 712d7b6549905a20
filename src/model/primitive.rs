//! The few constraints, besides all-different, beneath all the variant rules.

use super::automaton::{Automaton, State};
use super::var::Var;
use crate::puzzle::{Digit, DigitSet};

/// A cage with more combinations than this is cheaper as a running total.
const MOST_COMBINATIONS: usize = 600;

pub(crate) enum Primitive {
    /// The variable takes one of these digits.
    Among(Var, DigitSet),
    /// The two digits stand in this relation.
    Pair([Var; 2], Box<dyn Fn(Digit, Digit) -> bool + Send + Sync>),
    /// The variables take the digits of one of these sets, each once.
    Combination(Vec<Var>, Vec<DigitSet>),
    /// Every digit is in one of these parts, which do not overlap.
    Cover(Vec<Vec<Var>>),
    Automaton(Automaton),
}

impl Primitive {
    /// A relation between the values of two digits.
    pub fn pair(a: Var, b: Var, allows: impl Fn(i64, i64) -> bool + Send + Sync + 'static) -> Self {
        Self::Pair([a, b], Box::new(move |x, y| allows(x.value() as i64, y.value() as i64)))
    }

    /// `step` leads from a position, a state and a digit's value to the next state, if any.
    pub fn automaton(
        vars: Vec<Var>,
        start: State,
        step: impl Fn(usize, State, i64) -> Option<State> + Send + Sync + 'static,
        accept: State,
    ) -> Self {
        Self::Automaton(Automaton { vars, start, step: Box::new(step), accept })
    }

    /// The digits of `added`, less those of `taken`, make `total`. No digit is above `top`.
    pub fn sum(added: &[Var], taken: &[Var], total: i64, top: i64) -> Self {
        let (split, length) = (added.len(), added.len() + taken.len());
        // The state is what the remaining variables must still make.
        let step = move |position: usize, left: i64, digit: i64| {
            let left = if position < split { left - digit } else { left + digit };
            let plus = split.saturating_sub(position + 1) as i64;
            let minus = (length - split.max(position + 1)) as i64;
            (plus - minus * top..=plus * top - minus).contains(&left).then_some(left)
        };
        Self::automaton([added, taken].concat(), total, step, 0)
    }

    /// The sum of variables that are known to differ. It may say again that they do.
    pub fn distinct_sum(vars: &[Var], total: i64, top: i64) -> Self {
        let mut sets = Vec::new();
        match combinations(top, vars.len() as i64, total, DigitSet::EMPTY, &mut sets) {
            Some(()) => Self::Combination(vars.to_vec(), sets),
            None => Self::sum(vars, &[], total, top),
        }
    }

    /// The variables that it speaks of. One may come several times.
    pub fn vars(&self) -> Vec<Var> {
        match self {
            Self::Among(var, _) => vec![*var],
            Self::Pair(vars, _) => vars.to_vec(),
            Self::Combination(vars, _) | Self::Automaton(Automaton { vars, .. }) => vars.clone(),
            Self::Cover(parts) => parts.concat(),
        }
    }
}

/// Adds each way to extend `chosen` by `count` digits up to `top` that make `total`. `None` if
/// there are too many.
fn combinations(
    top: i64,
    count: i64,
    total: i64,
    chosen: DigitSet,
    sets: &mut Vec<DigitSet>,
) -> Option<()> {
    let (least, most) = (count * (count + 1) / 2, count * (2 * top - count + 1) / 2);
    if count > top || !(least..=most).contains(&total) {
        return Some(());
    }
    if count == 0 {
        sets.push(chosen);
        return (sets.len() <= MOST_COMBINATIONS).then_some(());
    }
    combinations(
        top - 1,
        count - 1,
        total - top,
        chosen | DigitSet::only(Digit::from_index(top as usize - 1)),
        sets,
    )?;
    combinations(top - 1, count, total, chosen, sets)
}
