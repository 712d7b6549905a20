//! The clauses of each primitive.

use std::slice::Iter;

use super::clauses::Clauses;
use super::combination::{self, presence};
use super::meaning::Role;
use super::sum::SharedSums;
use super::too_large::{MOST_DIGIT_PAIRS, TooLarge};
use super::var_map::VarMap;
use super::{areas, connected, diagram, sum};
use crate::cnf::Lit;
use crate::model::{Diagram, Groups, MOST_STEPS, Model, OverBudget, Primitive, StepBudget, Var};
use crate::puzzle::{Digit, DigitSet, RuleIndex};
use crate::stop::Deadline;

/// A digit with up to this many non-partners has each banned by a clause of its own.
const MOST_BANS: usize = 2;
/// Up to this many digits, a digit's partners are listed even then: it propagates sooner.
const LARGEST_FOR_SUPPORTS: usize = 16;

/// Refuses pairs of cells whose digits it would take minutes even to go through.
pub(super) fn check_pairs(model: &Model, map: &VarMap) -> Result<(), TooLarge> {
    let digit_pairs = |primitive: &Primitive| match primitive {
        Primitive::Pair([a, b], _) => (map.domain(*a).len() * map.domain(*b).len()) as u64,
        _ => 0,
    };
    match model
        .constraints()
        .iter()
        .flat_map(|constraint| constraint.primitive.leaves())
        .map(digit_pairs)
        .sum()
    {
        ..=MOST_DIGIT_PAIRS => Ok(()),
        pairs => Err(TooLarge::digit_pairs(pairs)),
    }
}

/// For each of the model's constraints, the diagrams of its automata, if its rules are wanted.
pub(super) fn unroll(
    model: &Model,
    map: &VarMap,
    is_wanted: impl Fn(&[RuleIndex]) -> bool,
    deadline: &Deadline,
) -> Result<Vec<Vec<Diagram>>, OverBudget> {
    let mut budget = StepBudget::new(MOST_STEPS, deadline);
    let mut unroll = |leaf: &Primitive| match leaf {
        Primitive::Automaton(automaton) if sum::to_count(leaf, map).is_none() => Some(
            automaton
                .unroll(map.domains(), &mut budget)
                .and_then(|diagram| diagram.reduced(deadline)),
        ),
        _ => None,
    };
    let diagrams = model.constraints().iter().map(|constraint| {
        constraint
            .primitive
            .leaves()
            .into_iter()
            .filter(|_| is_wanted(&constraint.rules))
            .filter_map(&mut unroll)
            .collect()
    });
    diagrams.collect()
}

/// Writes primitives one at a time.
pub(super) struct PrimitiveWriter<'a> {
    map: &'a VarMap,
    /// If their houses always hold.
    groups: Option<&'a Groups>,
    sums: SharedSums,
}

impl<'a> PrimitiveWriter<'a> {
    pub fn new(map: &'a VarMap, groups: Option<&'a Groups>) -> Self {
        Self { map, groups, sums: SharedSums::default() }
    }

    pub fn write(
        &mut self,
        out: &mut Clauses<'_>,
        primitive: &Primitive,
        diagrams: &mut Iter<'_, Diagram>,
    ) {
        let map = self.map;
        match primitive {
            Primitive::Among(var, digits) => {
                for digit in map.domain(*var) - *digits {
                    out.add([!map.lit(*var, digit)]);
                }
            }
            Primitive::Pair([a, b], allows) if !map.is_cell(*a) && map.domain(*a).len() == 2 => {
                of_flag(out, map, [*a, *b], allows)
            }
            Primitive::Pair([a, b], allows) if !map.is_cell(*b) && map.domain(*b).len() == 2 => {
                of_flag(out, map, [*b, *a], &|y, x| allows(x, y))
            }
            Primitive::Pair([a, b], allows)
                if !out.is_unconditional()
                    && bans(map, [*a, *b], allows).count() <= map.domain(*a).len() =>
            {
                bans(map, [*a, *b], allows).for_each(|ban| out.add(ban));
            }
            Primitive::Pair([a, b], allows) => {
                supports(out, map, [*a, *b], allows);
                supports(out, map, [*b, *a], &|y, x| allows(x, y));
            }
            Primitive::Combination(vars, sets) => combination::write(out, map, vars, sets),
            Primitive::Cover(parts) => {
                for digit in map.all_digits() {
                    let present: Vec<Lit> =
                        parts.iter().map(|vars| presence(out, map, vars, digit)).collect();
                    out.add(present);
                }
            }
            Primitive::Automaton(_) => match sum::to_count(primitive, map) {
                Some(sum) => sum::write(out, map, &mut self.sums, sum),
                None => {
                    diagram::write(out, map, self.groups, diagrams.next().expect("it was unrolled"))
                }
            },
            Primitive::Connected(graph) => connected::write(out, map, graph),
            Primitive::Areas(own) => areas::write(out, map, self.groups, own),
            Primitive::Any(branches) => {
                let (mut clause, mut others) = (Vec::new(), Vec::new());
                for (number, branch) in branches.iter().enumerate() {
                    match branch[..] {
                        [Primitive::Among(var, digits)] => clause.extend(among(map, var, digits)),
                        _ => others.push((number, branch)),
                    }
                }
                // Under `if`, the condition's own literal can select the rest.
                let is_apart = |branch: &[Primitive]| {
                    let mut lits =
                        branch.iter().flat_map(Primitive::vars).flat_map(|it| map.choices(it));
                    lits.all(|(_, lit)| lit.is_constant() || lit.variable() != clause[0].variable())
                };
                let condition = match (&clause[..], &others[..]) {
                    (&[lit], [(_, branch)])
                        if out.is_unconditional() && !lit.is_constant() && is_apart(branch) =>
                    {
                        Some(!lit)
                    }
                    _ => None,
                };
                for (number, branch) in others {
                    let chosen =
                        condition.unwrap_or_else(|| out.auxiliary_for(|| Role::Branch(number)));
                    out.selected_by(chosen, |out| {
                        branch.iter().for_each(|part| self.write(out, part, diagrams))
                    });
                    clause.push(chosen);
                }
                // One literal may stand for a digit in several branches.
                clause.sort_unstable();
                clause.dedup();
                if !clause.iter().any(|&lit| clause.binary_search(&!lit).is_ok()) {
                    out.add(clause);
                }
            }
        }
    }
}

/// Literals of which one is true exactly when the variable takes one of these digits.
fn among(map: &VarMap, var: Var, digits: DigitSet) -> Vec<Lit> {
    match (map.domain(var) - digits).single() {
        Some(other) => vec![!map.lit(var, other)],
        None => (map.domain(var) & digits).into_iter().map(|digit| map.lit(var, digit)).collect(),
    }
}

/// A clause against each two digits that do not go together.
fn bans<'a>(
    map: &'a VarMap,
    [a, b]: [Var; 2],
    allows: &'a dyn Fn(Digit, Digit) -> bool,
) -> impl Iterator<Item = [Lit; 2]> + 'a {
    let pairs = map.choices(a).flat_map(move |own| map.choices(b).map(move |other| (own, other)));
    pairs.filter(|((x, _), (y, _))| !allows(*x, *y)).map(|((_, here), (_, there))| [!here, !there])
}

/// Where `a` has one literal, each of its two digits bans what it does not go with, and needs one of the rest.
fn of_flag(
    out: &mut Clauses<'_>,
    map: &VarMap,
    [a, b]: [Var; 2],
    allows: &dyn Fn(Digit, Digit) -> bool,
) {
    for (x, here) in map.choices(a) {
        let (partners, others): (Vec<_>, Vec<_>) = map.choices(b).partition(|&(y, _)| allows(x, y));
        others.iter().for_each(|&(_, there)| out.add([!here, !there]));
        if others.len() > 1 && !partners.is_empty() {
            out.add(partners.iter().map(|&(_, there)| there).chain([!here]));
        }
    }
}

/// The support encoding (Gent, "Arc Consistency in SAT"): a digit in `a` needs one of its
/// partners in `b`. Where it has few non-partners, banning those says the same in shorter clauses.
fn supports(
    out: &mut Clauses<'_>,
    map: &VarMap,
    [a, b]: [Var; 2],
    allows: &dyn Fn(Digit, Digit) -> bool,
) {
    for (x, here) in map.choices(a) {
        let (partners, others): (Vec<_>, Vec<_>) = map.choices(b).partition(|&(y, _)| allows(x, y));
        if others.len() <= MOST_BANS {
            others.iter().for_each(|&(_, there)| out.add([!here, !there]));
        }
        if !others.is_empty()
            && (others.len() > MOST_BANS || map.all_digits().len() <= LARGEST_FOR_SUPPORTS)
        {
            out.add(partners.iter().map(|&(_, there)| there).chain([!here]));
        }
    }
}
