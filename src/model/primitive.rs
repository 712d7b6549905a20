//! The few constraints, besides all-different, beneath all the variant rules.

use super::automaton::{Automaton, StepBudget};
use super::equation::Equation;
use super::var::Var;
use crate::puzzle::{Areas, Connected, Digit, DigitSet};
use crate::stop::Deadline;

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
    /// All the primitives of some branch hold.
    Any(Vec<Vec<Primitive>>),
    Connected(Connected<Var>),
    Areas(Areas<Var>),
}

impl Primitive {
    /// The variables that it speaks of. One may come several times.
    pub fn vars(&self) -> Vec<Var> {
        match self {
            Self::Among(var, _) => vec![*var],
            Self::Pair(vars, _) => vars.to_vec(),
            Self::Combination(vars, _) | Self::Automaton(Automaton { vars, .. }) => vars.clone(),
            Self::Cover(parts) => parts.concat(),
            Self::Any(branches) => branches.iter().flatten().flat_map(Self::vars).collect(),
            Self::Connected(graph) => graph.variables(),
            Self::Areas(areas) => areas.variables(),
        }
    }

    /// The equation that it states between its digits' indices, if any.
    pub fn equation(&self) -> Option<Equation> {
        match self {
            Self::Automaton(Automaton { sum: Some(sum), .. }) => {
                Some(Equation::new(sum.terms(), sum.total))
            }
            Self::Combination(vars, sets) => {
                let total = |set: &DigitSet| set.into_iter().map(|it| it.index() as i64).sum();
                let first = total(sets.first()?);
                sets.iter().all(|set| total(set) == first).then(|| Equation::plain(vars, first))
            }
            _ => None,
        }
    }

    /// Itself, or all that its branches hold at any depth, in order.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Any(branches) => branches.iter().flatten().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }

    pub(super) fn leaves_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Any(branches) => {
                branches.iter_mut().flatten().flat_map(Self::leaves_mut).collect()
            }
            _ => vec![self],
        }
    }

    /// Whether it holds where each variable has just one of `all_digits` left.
    pub fn holds(&self, domains: &[DigitSet], all_digits: DigitSet) -> bool {
        let together =
            |vars: &[Var]| vars.iter().flat_map(|var| domains[var.index()]).collect::<DigitSet>();
        let index = |var: Var| domains[var.index()].lowest().map_or(0, Digit::index);
        match self {
            Self::Connected(graph) => graph.holds(index),
            Self::Areas(areas) => areas.holds(index),
            Self::Among(var, allowed) => (domains[var.index()] - *allowed).is_empty(),
            Self::Pair(vars, allows) => {
                matches!(vars.map(|var| domains[var.index()].single()), [Some(a), Some(b)] if allows(a, b))
            }
            Self::Combination(vars, sets) => sets.contains(&together(vars)),
            Self::Cover(parts) => together(&parts.concat()) == all_digits,
            Self::Automaton(automaton) => automaton
                .unroll(domains, &mut StepBudget::new(usize::MAX, Deadline::NEVER))
                .is_ok_and(|diagram| diagram.accepts),
            Self::Any(branches) => branches
                .iter()
                .any(|branch| branch.iter().all(|part| part.holds(domains, all_digits))),
        }
    }
}
