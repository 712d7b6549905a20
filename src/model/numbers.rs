//! Makes primitives from statements about the numbers that digits count for.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use super::automaton::{Automaton, State};
use super::equation::Equation;
use super::primitive::Primitive;
use super::sum::{GroupedSum, WeightedGroup};
use super::var::Var;
use crate::puzzle::{Digit, DigitSet};

/// A cage with more combinations than this is cheaper as a running total.
const MOST_COMBINATIONS: usize = 600;

/// What the first and the last digit count for.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub lowest: i64,
    pub highest: i64,
}

impl Numbers {
    pub fn of(self, digit: Digit) -> i64 {
        self.lowest + digit.index() as i64
    }

    pub fn count(self) -> i64 {
        self.highest - self.lowest + 1
    }

    /// The digits whose numbers pass a test.
    pub fn digits(self, allows: impl Fn(i64) -> bool) -> DigitSet {
        DigitSet::up_to(self.count() as usize).filter(|digit| allows(self.of(digit)))
    }

    pub fn among(self, var: Var, allows: impl Fn(i64) -> bool) -> Primitive {
        Primitive::Among(var, self.digits(allows))
    }

    pub fn pair(
        self,
        a: Var,
        b: Var,
        allows: impl Fn(i64, i64) -> bool + Send + Sync + 'static,
    ) -> Primitive {
        Primitive::Pair([a, b], Box::new(move |x, y| allows(self.of(x), self.of(y))))
    }

    /// `step` leads from a position, a state and a number to each state that may follow.
    pub fn automaton<Next: IntoIterator<Item = State>>(
        self,
        vars: Vec<Var>,
        start: State,
        step: impl Fn(usize, State, i64) -> Next + Send + Sync + 'static,
        accepts: impl Fn(State) -> bool + Send + Sync + 'static,
    ) -> Primitive {
        let step = move |position, state, digit, next: &mut dyn FnMut(State)| {
            step(position, state, self.of(digit)).into_iter().for_each(next);
            0
        };
        Primitive::Automaton(Automaton {
            vars,
            start,
            step: Box::new(step),
            accepts: Box::new(accepts),
            sum: None,
        })
    }

    /// The same with states of any type, which get their numbers as they are met. `length` says how
    /// many numbers a state holds, if it is a list.
    pub fn machine<S: Clone + Eq + Hash + Send + 'static, Next: IntoIterator<Item = S>>(
        self,
        vars: Vec<Var>,
        start: S,
        length: fn(&S) -> usize,
        step: impl Fn(usize, &S, i64) -> Next + Send + Sync + 'static,
        accepts: impl Fn(&S) -> bool + Send + Sync + 'static,
    ) -> Primitive {
        let known = Arc::new(Mutex::new((vec![start.clone()], HashMap::from([(start, 0)]))));
        let shared = known.clone();
        let step = move |position, state: State, digit, tell: &mut dyn FnMut(State)| {
            let (states, numbers) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            let mut stored = 0;
            for next in step(position, &states[state as usize], self.of(digit)) {
                tell(*numbers.entry(next).or_insert_with_key(|next| {
                    stored += length(next);
                    states.push(next.clone());
                    states.len() as State - 1
                }));
            }
            stored
        };
        let accepts = move |state| {
            accepts(&known.lock().unwrap_or_else(PoisonError::into_inner).0[state as usize])
        };
        Primitive::Automaton(Automaton {
            vars,
            start: 0,
            step: Box::new(step),
            accepts: Box::new(accepts),
            sum: None,
        })
    }

    /// Each position and number scores something, and the scores together pass a test.
    pub fn tally(
        self,
        vars: &[Var],
        score: impl Fn(usize, i64) -> i64 + Send + Sync + 'static,
        accepts: impl Fn(i64) -> bool + Send + Sync + 'static,
    ) -> Primitive {
        self.automaton(
            vars.to_vec(),
            0,
            move |position, sum, number| [sum + score(position, number)],
            accepts,
        )
    }

    /// The digits of `added`, less those of `taken`, make `total`.
    pub fn sum(self, added: &[Var], taken: &[Var], total: i64) -> Primitive {
        self.weighted_sum(
            added.iter().map(|&var| (1, var)).chain(taken.iter().map(|&var| (-1, var))),
            total,
        )
    }

    pub fn weighted_sum(self, terms: impl Iterator<Item = (i64, Var)>, total: i64) -> Primitive {
        let Equation { terms: mut merged, total } = Equation::new(terms, total);
        // Heavy terms first leave the fewest totals open.
        merged.sort_by_key(|&(weight, _)| Reverse(weight.abs()));
        let total = total - self.lowest * merged.iter().map(|(weight, _)| weight).sum::<i64>();
        let parts =
            merged.into_iter().map(|(weight, var)| WeightedGroup { weight, vars: vec![var] });
        self.running_total(GroupedSum { parts: parts.collect(), total })
    }

    /// The state is what the remaining variables must still make.
    pub fn running_total(self, sum: GroupedSum) -> Primitive {
        let (weights, vars): (Vec<i64>, Vec<Var>) = sum.terms().unzip();
        let remainders = sum.remainders(self.count() - 1);
        let step =
            move |position: usize, left: State, digit: Digit, next: &mut dyn FnMut(State)| {
                let (left, (least, most)) =
                    (left - weights[position] * digit.index() as i64, remainders[position]);
                if (least..=most).contains(&left) {
                    next(left);
                }
                0
            };
        Primitive::Automaton(Automaton {
            vars,
            start: sum.total,
            step: Box::new(step),
            accepts: Box::new(|left| left == 0),
            sum: Some(sum),
        })
    }

    /// That variables which differ have indices whose sum is in this range, unless too many sets of
    /// digits do.
    pub fn distinct_within(
        self,
        vars: &[Var],
        totals: std::ops::RangeInclusive<i64>,
    ) -> Option<Primitive> {
        let (count, mut sets) = (vars.len() as i64, Vec::new());
        for total in totals {
            combinations(self.count(), count, total + count, DigitSet::EMPTY, &mut sets)?;
        }
        Some(Primitive::Combination(vars.to_vec(), sets))
    }

    /// The sum of variables that are known to differ. It may say again that they do.
    pub fn distinct_sum(self, vars: &[Var], total: i64) -> Primitive {
        match self.sets(vars.len(), total) {
            Some(sets) => Primitive::Combination(vars.to_vec(), sets),
            None => self.sum(vars, &[], total),
        }
    }

    /// The sets of `count` digits that make `total`, unless they are too many.
    pub fn sets(self, count: usize, total: i64) -> Option<Vec<DigitSet>> {
        let (count, mut sets) = (count as i64, Vec::new());
        let from_one = total + count * (1 - self.lowest);
        combinations(self.count(), count, from_one, DigitSet::EMPTY, &mut sets).map(|()| sets)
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
