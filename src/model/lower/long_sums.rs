//! Strengthens sums whose cells need not all differ, such as arrows and little killers.
//!
//! Clause learning is poor at counting. So each sum is told which of its cells share a house, and
//! sums are combined with each other and with the houses where that gives a short or a tight one.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::automaton::Automaton;
use crate::model::equation::Equation;
use crate::model::numbers::Numbers;
use crate::model::primitive::Primitive;
use crate::model::problem::Model;
use crate::model::sum::{GroupedSum, WeightedGroup};
use crate::model::var::Var;
use crate::puzzle::RuleIndex;
use crate::stop::{Deadline, GaveUp};

/// With more cells or sums than this, combining them takes longer than it can save.
const MOST: usize = 400;
/// A sum is tight if its total is this many standard deviations from that of random digits.
const TIGHT: f64 = 2.5;
/// Such sums are long, so only those that leave the least room are worth their clauses.
const MOST_TIGHT: usize = 2;

/// An equation between digits' indices, and the rules that it follows from.
#[derive(Clone)]
struct Derived {
    equation: Equation,
    rules: BTreeSet<RuleIndex>,
    /// What a [`Score`] takes.
    measures: [f64; 3],
}

/// How good an equation is, from its number of terms, its squared weights, and how far its total is
/// from the middle, in standard deviations of one digit.
type Score = fn([f64; 3]) -> f64;

const SHORTNESS: Score = |[terms, _, _]| -terms;
const TIGHTNESS: Score = |[_, squares, offset]| offset.abs() / squares.max(0.1).sqrt();

impl Derived {
    /// The highest index is `top`.
    fn new(equation: Equation, rules: BTreeSet<RuleIndex>, top: i64) -> Self {
        let weights = equation.terms.iter().map(|&(weight, _)| weight as f64);
        let offset = equation.total as f64 - weights.clone().sum::<f64>() * top as f64 / 2.0;
        let deviation = ((top * (top + 2)).max(1) as f64 / 12.0).sqrt();
        let squares = weights.map(|weight| weight * weight).sum();
        let measures = [equation.terms.len() as f64, squares, offset / deviation];
        Self { equation, rules, measures }
    }

    /// Adds or subtracts whichever of the others gains the most, for as long as one does. Each is
    /// used once.
    fn improved(mut self, mut unused: Vec<&Self>, score: Score, top: i64) -> Self {
        loop {
            let mut weights = [0; MOST];
            self.equation.terms.iter().for_each(|&(weight, var)| weights[var.index()] = weight);
            let [terms, squares, offset] = self.measures;
            let mut best = (score(self.measures) + 1e-9, None);
            for (k, other) in unused.iter().enumerate() {
                let pairs = other.equation.terms.iter().map(|&(b, var)| (weights[var.index()], b));
                let shared = pairs.filter(|&(a, _)| a != 0);
                let product = shared.clone().map(|(a, b)| a as f64 * b as f64).sum::<f64>();
                let [own_terms, own_squares, own_offset] = other.measures;
                for factor in [1, -1] {
                    let gone = shared.clone().map(|(a, b)| 1 + u32::from(a + factor * b == 0));
                    let score = score([
                        terms + own_terms - f64::from(gone.sum::<u32>()),
                        squares + own_squares + 2.0 * factor as f64 * product,
                        offset + factor as f64 * own_offset,
                    ]);
                    if score > best.0 {
                        best = (score, Some((k, factor)));
                    }
                }
            }
            let (_, Some((k, factor))) = best else { return self };
            let other = unused.remove(k);
            self.rules.extend(&other.rules);
            self = Self::new(self.equation.plus(factor, [&other.equation]), self.rules, top);
        }
    }
}

pub(super) fn strengthen(
    model: &mut Model,
    numbers: Numbers,
    deadline: &Deadline,
) -> Result<(), GaveUp> {
    let (top, groups) = (numbers.count() - 1, model.groups());
    let (mut stated, mut in_branches) = (Vec::new(), Vec::new());
    let is_like_cell = |var: Var| {
        let digits = model.domains()[var.index()];
        var.index() < MOST
            && (model.is_cell(var) || digits.len() > 2 && digits.width() <= groups.digits())
    };
    for (index, constraint) in model.constraints().iter().enumerate() {
        for (leaf, primitive) in constraint.primitive.leaves().into_iter().enumerate() {
            if let Primitive::Automaton(Automaton { sum: Some(sum), .. }) = primitive
                && sum.terms().all(|(_, var)| is_like_cell(var))
            {
                let rules = constraint.rules.iter().copied().collect();
                let derived = Derived::new(Equation::new(sum.terms(), sum.total), rules, top);
                match constraint.primitive {
                    Primitive::Any(_) => in_branches.push(((index, leaf), derived)),
                    _ => stated.push((index, derived)),
                }
            }
        }
    }
    if stated.len() + in_branches.len() == 0 || model.cells > MOST {
        return Ok(());
    }
    let of_house = |house: usize| Equation::of_houses(&groups.all()[house].vars, 0, top);
    let houses: Vec<Derived> =
        groups.full_houses().map(|it| Derived::new(of_house(it), BTreeSet::new(), top)).collect();

    // A sum that need not hold can only be shortened.
    for (place, own) in in_branches {
        deadline.check()?;
        let short = own.improved(houses.iter().collect(), SHORTNESS, top);
        model.restate(
            place,
            numbers.running_total(GroupedSum::new(&short.equation, model.groups())),
        );
    }
    if stated.len() > MOST {
        return Ok(());
    }
    let (mut sums, mut tightest) = (BTreeMap::new(), BTreeMap::new());
    for (index, own) in &stated {
        let short = own.clone().improved(houses.iter().collect(), SHORTNESS, top);
        let sum = GroupedSum::new(&short.equation, model.groups());
        model.restate((*index, 0), numbers.running_total(sum.clone()));
        sums.insert(sum, (short.rules, true));
    }
    for (index, own) in &stated {
        deadline.check()?;
        let others = stated.iter().filter(|(other, _)| other != index).map(|(_, other)| other);
        let mut others: Vec<&Derived> = houses.iter().chain(others).collect();
        let short = own.clone().improved(others.clone(), SHORTNESS, top);
        if 3 * short.equation.terms.len() <= 2 * own.equation.terms.len() {
            let sum = GroupedSum::new(&short.equation, model.groups());
            sums.entry(sum).or_insert((short.rules, false));
        }
        // The first of equal equations is taken, so one order alone would favour rows over columns.
        for _ in 0..2 {
            let tight = own.clone().improved(others.clone(), TIGHTNESS, top);
            if TIGHTNESS(tight.measures) > TIGHT {
                let sum = GroupedSum::new(&tight.equation, model.groups());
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
fn limits_of_parts(sum: &GroupedSum, numbers: Numbers) -> impl Iterator<Item = Primitive> + '_ {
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
