//! The clauses of a long sum, as a tree of partial sums in the order encoding.
//!
//! Each partial sum has an auxiliary variable for "at least k", as in the totalizer of Bailleux and
//! Boufkhad. What the solver learns of one total then holds for all beyond it, which a decision
//! diagram's states cannot give.

use std::collections::HashMap;

use super::clauses::Clauses;
use super::combination::presence;
use super::meaning::Role;
use super::var_map::VarMap;
use crate::cnf::Lit;
use crate::model::{GroupedSum, Primitive, Reach, Var, WeightedGroup};
use crate::puzzle::{Digit, DigitSet};

/// A shorter sum does better as a table, which also sees the gaps between totals.
const FEWEST_TERMS: usize = 4;
/// The clauses grow with the square of the range of totals.
const WIDEST: i64 = 1200;
/// Up to this side there are few enough sets of digits to bound a part by each.
const LARGEST_FOR_SETS: usize = 9;

/// The sum that a primitive states, if this encoding suits it.
pub(super) fn to_count<'a>(primitive: &'a Primitive, map: &VarMap) -> Option<&'a GroupedSum> {
    let Primitive::Automaton(automaton) = primitive else { return None };
    automaton.sum.as_ref().filter(|sum| {
        let top = |var| {
            if map.is_cell(var) { map.all_digits() } else { map.domain(var) }.width() as i64 - 1
        };
        let width: i64 = sum.terms().map(|(weight, var)| weight.abs() * top(var)).sum();
        let open = sum.terms().filter(|&(_, var)| map.domain(var).len() > 1);
        open.count() >= FEWEST_TERMS && width <= WIDEST
    })
}

#[derive(Clone)]
struct Partial {
    terms: Vec<(i64, Var)>,
    /// The totals that it can make, rising, each with the literal for "at least this".
    steps: Vec<(i64, Lit)>,
    /// What its terms could make if there were no total to meet.
    reach: Reach,
}

impl Partial {
    fn at_least(&self, total: i64) -> Lit {
        let next = self.steps.partition_point(|&(value, _)| value < total);
        self.steps.get(next).map_or(Lit::FALSE, |&(_, lit)| lit)
    }

    fn at_most(&self, total: i64) -> Lit {
        !self.at_least(total + 1)
    }

    /// The same literals, for `constant` plus `factor` times its total.
    fn mapped(&self, constant: i64, factor: i64) -> Self {
        let step = |&(value, lit): &(i64, Lit)| {
            (constant + factor * value, if factor > 0 { lit } else { self.at_most(value) })
        };
        let mut steps = Vec::from_iter(self.steps.iter().map(step));
        steps.sort_unstable();
        let terms = self.terms.iter().map(|&(weight, var)| (factor * weight, var)).collect();
        let [a, b] = [self.reach.0, self.reach.1].map(|end| constant + factor * end);
        Self { terms, steps, reach: (a.min(b), a.max(b)) }
    }
}

/// The partial sums that hold whatever is selected, by their terms. The first is added.
#[derive(Default)]
pub(super) struct SharedSums(HashMap<Vec<(i64, Var)>, Partial>);

struct Writer<'a, 'b> {
    out: &'a mut Clauses<'b>,
    map: &'a VarMap,
    shared: &'a mut SharedSums,
    /// How far the total is above the least that the terms can make, and below the most.
    slack: (i64, i64),
}

pub(super) fn write(
    out: &mut Clauses<'_>,
    map: &VarMap,
    shared: &mut SharedSums,
    sum: &GroupedSum,
) {
    let reaches = sum.parts.iter().map(|part| reach(map, part.weight, &part.vars));
    let (least, most) = reaches.fold((0, 0), |all, own| (all.0 + own.0, all.1 + own.1));
    let mut writer = Writer { out, map, shared, slack: (sum.total - least, most - sum.total) };
    let mut partials: Vec<Partial> = sum.parts.iter().map(|part| writer.part(part)).collect();
    // Neighbours are joined, the narrowest first.
    let width = |pair: &[Partial]| pair[0].steps.len() + pair[1].steps.len();
    while partials.len() > 3
        && let Some(k) = (1..partials.len()).min_by_key(|&k| width(&partials[k - 1..]))
    {
        let (second, first) = (partials.remove(k), &partials[k - 1]);
        let reach = (first.reach.0 + second.reach.0, first.reach.1 + second.reach.1);
        partials[k - 1] = writer.join(first, &second, reach, reach);
    }
    // Of the last three, two make what the widest leaves of the total. That takes no new variables.
    let nothing = Partial { terms: Vec::new(), steps: vec![(0, Lit::TRUE)], reach: (0, 0) };
    partials.resize(3, nothing);
    partials.sort_by_key(|partial| partial.steps.len());
    writer.add_up(&partials[0], &partials[1], &partials[2].mapped(sum.total, -1));
}

/// What variables that all differ can make.
fn reach(map: &VarMap, weight: i64, vars: &[Var]) -> Reach {
    let indices = |digits: DigitSet| digits.into_iter().map(|digit| digit.index() as i64);
    let union: Vec<i64> = indices(vars.iter().flat_map(|&var| map.domain(var)).collect()).collect();
    let each = || vars.iter().map(|&var| indices(map.domain(var)));
    let least =
        union.iter().take(vars.len()).sum::<i64>().max(each().filter_map(Iterator::min).sum());
    let most = union
        .iter()
        .rev()
        .take(vars.len())
        .sum::<i64>()
        .min(each().filter_map(Iterator::max).sum());
    if weight > 0 { (weight * least, weight * most) } else { (weight * most, weight * least) }
}

impl Writer<'_, '_> {
    /// A variable's ladder of "at least this digit". Its first and last rung are digits' own literals.
    fn term(&mut self, weight: i64, var: Var) -> Partial {
        let (out, map) = (&mut *self.out, self.map);
        let ladder = self.shared.0.entry(vec![(1, var)]).or_insert_with(|| {
            let digits = Vec::from_iter(map.choices(var).map(|(it, lit)| (it.index() as i64, lit)));
            let rung = |(k, &(index, lit)): (usize, &(i64, Lit))| match k {
                0 => (index, Lit::TRUE),
                1 => (index, !digits[0].1),
                _ if k + 1 == digits.len() => (index, lit),
                _ => (index, out.auxiliary_for(|| Role::AtLeast(vec![(1, var)], index))),
            };
            let steps = digits.iter().enumerate().map(rung).collect();
            let ladder = Partial { terms: vec![(1, var)], steps, reach: reach(map, 1, &[var]) };
            out.selected_by(Lit::TRUE, |out| {
                for &(index, digit) in digits.iter().skip(1).take(digits.len().saturating_sub(2)) {
                    let (here, above) = (ladder.at_least(index), ladder.at_least(index + 1));
                    out.add([!digit, here]);
                    out.add([!digit, !above]);
                    out.add([!above, here]);
                    out.add([!here, above, digit]);
                }
            });
            ladder
        });
        ladder.mapped(0, weight)
    }

    fn part(&mut self, &WeightedGroup { weight, ref vars }: &WeightedGroup) -> Partial {
        let (mut partial, whole) = (self.term(weight, vars[0]), reach(self.map, weight, vars));
        for count in 2..=vars.len() {
            let (next, rest) =
                (self.term(weight, vars[count - 1]), reach(self.map, weight, &vars[count..]));
            let own = reach(self.map, weight, &vars[..count]);
            partial = self.join(&partial, &next, own, (whole.0 - rest.0, whole.1 - rest.1));
        }
        if vars.len() > 1 && self.map.all_digits().len() <= LARGEST_FOR_SETS {
            self.bound_by_sets(weight, vars, &partial);
        }
        partial
    }

    /// The two together can make `reach`. `share` is what they add to the least and to the most of
    /// the whole sum.
    fn join(&mut self, a: &Partial, b: &Partial, reach: Reach, share: Reach) -> Partial {
        let mut terms = [&a.terms[..], &b.terms].concat();
        terms.sort_by_key(|&(_, var)| var);
        let sign = terms[0].0.signum();
        let key = Vec::from_iter(terms.iter().map(|&(weight, var)| (sign * weight, var)));
        if let Some(known) = self.shared.0.get(&key) {
            return Partial { reach, ..known.mapped(0, sign) };
        }
        let window = reach.0.max(share.1 - self.slack.1)..=reach.1.min(share.0 + self.slack.0);
        let pairs = || a.steps.iter().flat_map(|&(x, _)| b.steps.iter().map(move |&(y, _)| (x, y)));
        let mut values: Vec<i64> =
            pairs().map(|(x, y)| x + y).filter(|value| window.contains(value)).collect();
        values.sort_unstable();
        values.dedup();
        let mut sum = Partial { terms, steps: Vec::new(), reach };
        for value in values {
            let before = sum.steps.last().map(|&(_, lit)| lit);
            let lit = before.map_or(Lit::TRUE, |_| {
                self.out.auxiliary_for(|| Role::AtLeast(sum.terms.clone(), value))
            });
            self.out.add([!lit, before.unwrap_or(Lit::TRUE)]);
            sum.steps.push((value, lit));
        }
        self.add_up(a, b, &sum);
        if self.out.is_unconditional() {
            self.shared.0.insert(key, sum.mapped(0, sign));
        }
        sum
    }

    fn add_up(&mut self, a: &Partial, b: &Partial, sum: &Partial) {
        if sum.steps.is_empty() {
            self.out.add([]);
        }
        for &(x, _) in &a.steps {
            // A clause that concludes no more than the one before it is left out.
            let mut last = Lit::TRUE;
            for &(y, _) in &b.steps {
                let goal = sum.at_least(x + y);
                if std::mem::replace(&mut last, goal) != goal {
                    self.out.add([!a.at_least(x), !b.at_least(y), goal]);
                }
            }
            last = Lit::TRUE;
            for &(y, _) in b.steps.iter().rev() {
                let goal = sum.at_most(x + y);
                if std::mem::replace(&mut last, goal) != goal {
                    self.out.add([!a.at_most(x), !b.at_most(y), goal]);
                }
            }
        }
    }

    /// Digits that differ make no more than a set does, unless one of them is outside that set and
    /// above its lowest; and likewise no less.
    fn bound_by_sets(&mut self, weight: i64, vars: &[Var], partial: &Partial) {
        let digits: Vec<Digit> = vars
            .iter()
            .flat_map(|&var| self.map.domain(var))
            .collect::<DigitSet>()
            .into_iter()
            .collect();
        let worth = |&digit: &Digit| {
            (weight * digit.index() as i64, presence(self.out, self.map, vars, digit))
        };
        let mut present: Vec<(i64, Lit)> = digits.iter().map(worth).collect();
        present.sort_unstable();
        for set in (0..1u32 << present.len()).filter(|set| set.count_ones() as usize == vars.len())
        {
            let has = |k: &usize| set >> k & 1 == 1;
            let total: i64 = (0..present.len()).filter(has).map(|k| present[k].0).sum();
            let others =
                |range: std::ops::Range<usize>| range.filter(|k| !has(k)).map(|k| present[k].1);
            self.out.add(
                others(set.trailing_zeros() as usize..present.len())
                    .chain([partial.at_most(total)]),
            );
            self.out.add(others(0..set.ilog2() as usize).chain([partial.at_least(total)]));
        }
    }
}
