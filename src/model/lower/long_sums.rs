//! Strengthens sums whose cells need not all differ, such as arrows and little killers.
//!
//! Clause learning is poor at counting. So each sum is told which of its cells share a house, and
//! sums are combined with each other and with the houses where that gives a short or a tight one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::model::automaton::Automaton;
use crate::model::groups::Groups;
use crate::model::numbers::Numbers;
use crate::model::primitive::Primitive;
use crate::model::problem::Model;
use crate::model::sum::{Sum, WeightedGroup};
use crate::model::var::Var;
use crate::puzzle::RuleIndex;
use crate::stop::{Deadline, GaveUp};

/// With more cells or sums than this, combining them takes longer than it can save.
const MOST: usize = 400;
/// A sum is tight if its total is this many standard deviations from that of random digits.
const TIGHT: f64 = 2.5;
/// Such sums are long, so only those that leave the least room are worth their clauses.
const MOST_TIGHT: usize = 2;

/// A sum as a row of a matrix.
#[derive(Clone)]
struct Row {
    weights: BTreeMap<Var, i64>,
    total: i64,
    rules: BTreeSet<RuleIndex>,
}

/// How good a row is, from its number of terms, its squared weights, and how far its total is
/// from the middle.
type Score = fn(f64, f64, f64) -> f64;

const SHORTNESS: Score = |terms, _, _| -terms;
const TIGHTNESS: Score = |_, squares, offset| offset.abs() / squares.max(0.1).sqrt();

impl Row {
    fn plus(&self, factor: i64, other: &Self) -> Self {
        let mut sum = self.clone();
        other
            .weights
            .iter()
            .for_each(|(&var, weight)| *sum.weights.entry(var).or_default() += factor * weight);
        sum.weights.retain(|_, weight| *weight != 0);
        sum.total += factor * other.total;
        sum.rules.extend(&other.rules);
        sum
    }

    /// What a [`Score`] takes, with the offset in standard deviations of one digit.
    fn measures(&self, top: i64) -> [f64; 3] {
        let weights = self.weights.values().map(|&weight| weight as f64);
        let offset = self.total as f64 - weights.clone().sum::<f64>() * top as f64 / 2.0;
        let deviation = ((top * (top + 2)).max(1) as f64 / 12.0).sqrt();
        [self.weights.len() as f64, weights.map(|weight| weight * weight).sum(), offset / deviation]
    }

    fn score(&self, score: Score, top: i64) -> f64 {
        let [terms, squares, offset] = self.measures(top);
        score(terms, squares, offset)
    }

    /// Adds or takes whichever row gains the most, for as long as one does. Each is used once.
    fn improved(mut self, rows: &[Self], score: Score, top: i64) -> Self {
        let mut unused: Vec<(&Self, [f64; 3])> =
            rows.iter().map(|row| (row, row.measures(top))).collect();
        loop {
            let [terms, squares, offset] = self.measures(top);
            let mut best = (score(terms, squares, offset) + 1e-9, None);
            for (k, (row, [own_terms, own_squares, own_offset])) in unused.iter().enumerate() {
                let shared: Vec<_> = row
                    .weights
                    .iter()
                    .filter_map(|(var, &b)| Some((*self.weights.get(var)?, b)))
                    .collect();
                let product = shared.iter().map(|&(a, b)| a as f64 * b as f64).sum::<f64>();
                for factor in [1, -1] {
                    let gone =
                        shared.len() + shared.iter().filter(|(a, b)| a + factor * b == 0).count();
                    let sign = factor as f64;
                    let score = score(
                        terms + own_terms - gone as f64,
                        squares + own_squares + 2.0 * sign * product,
                        offset + sign * own_offset,
                    );
                    if score > best.0 {
                        best = (score, Some((k, factor)));
                    }
                }
            }
            let (_, Some((k, factor))) = best else { return self };
            self = self.plus(factor, unused.remove(k).0);
        }
    }

    /// Parts it into sets of cells of one house, the largest first.
    fn parted(&self, groups: &Groups) -> Sum {
        // A sum and its negation are one.
        let sign =
            self.weights.values().next().map_or(1, |weight| if *weight < 0 { -1 } else { 1 });
        let mut shares = BTreeMap::<_, Vec<Var>>::new();
        for (&var, &weight) in &self.weights {
            groups
                .houses_of(var)
                .for_each(|house| shares.entry((weight, house)).or_default().push(var));
        }
        let (mut rest, mut parts) = (self.weights.clone(), Vec::new());
        while let Some((&(weight, _), vars)) =
            shares.iter().max_by_key(|(_, vars)| vars.len()).filter(|(_, vars)| vars.len() > 1)
        {
            let part = WeightedGroup { weight: sign * weight, vars: vars.clone() };
            part.vars.iter().for_each(|var| _ = rest.remove(var));
            shares.values_mut().for_each(|vars| vars.retain(|var| !part.vars.contains(var)));
            parts.push(part);
        }
        parts.extend(
            rest.into_iter()
                .map(|(var, weight)| WeightedGroup { weight: sign * weight, vars: vec![var] }),
        );
        // Heavy terms first leave the fewest totals open.
        parts.sort_by_key(|part| (Reverse(part.weight.abs()), part.vars[0]));
        Sum { parts, total: sign * self.total }
    }
}

pub(super) fn strengthen(
    model: &mut Model,
    numbers: Numbers,
    deadline: &Deadline,
) -> Result<(), GaveUp> {
    let (top, groups) = (numbers.count() - 1, model.groups());
    let mut stated = Vec::new();
    for (index, constraint) in model.constraints().iter().enumerate() {
        if let Primitive::Automaton(Automaton { sum: Some(sum), .. }) = &constraint.primitive {
            let weights = sum.terms().map(|(weight, var)| (var, weight)).collect();
            stated.push((
                index,
                Row {
                    weights,
                    total: sum.total,
                    rules: constraint.rules.iter().copied().collect(),
                },
            ));
        }
    }
    if stated.is_empty() || stated.len().max(model.domains().len()) > MOST {
        return Ok(());
    }
    let full = groups
        .all()
        .iter()
        .filter(|group| group.rules.is_empty() && group.vars.len() == groups.digits());
    let houses: Vec<Row> = full
        .map(|house| Row {
            weights: house.vars.iter().map(|&var| (var, 1)).collect(),
            total: (0..=top).sum(),
            rules: BTreeSet::new(),
        })
        .collect();
    let all: Vec<Row> = houses.iter().chain(stated.iter().map(|(_, row)| row)).cloned().collect();

    let (mut sums, mut tightest) = (BTreeMap::new(), BTreeMap::new());
    for (index, row) in &stated {
        let row = row.clone().improved(&houses, SHORTNESS, top);
        let sum = row.parted(model.groups());
        model.restate(*index, numbers.running_total(sum.clone()));
        sums.insert(sum, (row.rules, true));
    }
    for (k, (_, row)) in stated.iter().enumerate() {
        deadline.check()?;
        let mut others = [&all[..houses.len() + k], &all[houses.len() + k + 1..]].concat();
        let short = row.clone().improved(&others, SHORTNESS, top);
        if 3 * short.weights.len() <= 2 * row.weights.len() {
            sums.entry(short.parted(model.groups())).or_insert((short.rules, false));
        }
        // The first of equal rows is taken, so one order alone would favour rows over columns.
        for _ in 0..2 {
            let tight = row.clone().improved(&others, TIGHTNESS, top);
            if tight.score(TIGHTNESS, top) > TIGHT {
                let sum = tight.parted(model.groups());
                tightest.entry((sum.slack(top), sum)).or_insert(tight.rules);
            }
            others.reverse();
        }
    }
    let with_little_room = tightest.into_iter().filter(|((slack, _), _)| *slack <= 3 * top);
    for ((_, sum), rules) in with_little_room.take(MOST_TIGHT) {
        sums.entry(sum).or_insert((rules, false));
    }
    for (sum, (rules, is_stated)) in sums {
        let rules = Vec::from_iter(rules);
        limits_of_parts(&sum, numbers).for_each(|limit| model.add_implied(limit, rules.clone()));
        if !is_stated {
            model.add_implied(numbers.running_total(sum), rules);
        }
    }
    Ok(())
}

/// In a tight sum, each part must stay near its own least or most, which few sets of digits do.
fn limits_of_parts(sum: &Sum, numbers: Numbers) -> impl Iterator<Item = Primitive> + '_ {
    let top = numbers.count() - 1;
    let (least, most) = sum.reach(top);
    sum.parts.iter().filter(|part| part.vars.len() > 1).filter_map(move |part| {
        let (rise, fall) = (sum.total - least, most - sum.total);
        let (rise, fall) = if part.weight > 0 { (rise, fall) } else { (fall, rise) };
        let (low, high) = WeightedGroup { weight: 1, vars: Vec::new() }.reach(part.vars.len(), top);
        let totals =
            low.max(high - fall / part.weight.abs())..=high.min(low + rise / part.weight.abs());
        let is_narrow = 2 * (totals.end() - totals.start()) <= high - low;
        is_narrow.then(|| numbers.distinct_within(&part.vars, totals)).flatten()
    })
}
