//! The primitives of rules that count the digits in some cells.

use std::collections::BTreeSet;

use crate::model::numbers::Numbers;
use crate::model::primitive::Primitive;
use crate::model::var::Var;
use crate::puzzle::{Area, Digit, DigitSet};

pub(super) fn somewhere(vars: &[Var], digits: DigitSet) -> Primitive {
    Primitive::Any(vars.iter().map(|&var| vec![Primitive::Among(var, digits)]).collect())
}

/// How often the number comes passes a test.
pub(super) fn count(
    numbers: Numbers,
    vars: &[Var],
    number: i64,
    accepts: impl Fn(i64) -> bool + Send + Sync + 'static,
) -> Primitive {
    numbers.tally(vars, move |_, x| (x == number).into(), accepts)
}

pub(super) fn contains(numbers: Numbers, vars: &[Var], digits: &[Digit]) -> Vec<Primitive> {
    /// Up to this many listed digits, one automaton also sees when they leave no cell to spare.
    const MOST_TOGETHER: usize = 6;
    let listed: Vec<i64> = digits.iter().map(|&digit| numbers.of(digit)).collect();
    if listed.len() > MOST_TOGETHER {
        let enough = |&number: &i64| {
            let times = listed.iter().filter(|&&other| other == number).count() as i64;
            count(numbers, vars, number, move |count| count >= times)
        };
        return BTreeSet::from_iter(listed.clone()).iter().map(enough).collect();
    }
    // The state has a bit for each listed digit that has yet to be met.
    let start = (1 << listed.len()) - 1;
    let step = move |_, wanted: i64, number| {
        let met = (0..listed.len()).find(|&k| wanted >> k & 1 == 1 && listed[k] == number);
        [met.map_or(wanted, |k| wanted ^ 1 << k)]
    };
    vec![numbers.automaton(vars.to_vec(), start, step, |wanted| wanted == 0)]
}

pub(super) fn same_values(numbers: Numbers, parts: &[Vec<Var>]) -> Vec<Primitive> {
    let first = &parts[0];
    let like_first = |part: &Vec<Var>| {
        if let ([a], [b]) = (&first[..], &part[..]) {
            return vec![numbers.pair(*a, *b, |x, y| x == y)];
        }
        let (vars, split) = ([&first[..], part].concat(), first.len());
        let as_often = |number| {
            let step = move |position, surplus: i64, x| match (x == number, position < split) {
                (false, _) => Some(surplus),
                (true, true) => Some(surplus + 1),
                (true, false) => (surplus > 0).then(|| surplus - 1),
            };
            numbers.automaton(vars.clone(), 0, step, |surplus| surplus == 0)
        };
        (numbers.lowest..=numbers.highest).map(as_often).collect()
    };
    parts[1..].iter().flat_map(like_first).collect()
}

/// The digits in counting circles add up to the number of circles, which a solver is slow to learn.
fn digits_in_circles(numbers: Numbers, vars: &[Var]) -> Option<Primitive> {
    const MOST_SETS: usize = 100;
    let sets = (1..=numbers.count() as usize).map(|count| numbers.sets(count, vars.len() as i64));
    let sets = sets.collect::<Option<Vec<_>>>()?.concat();
    let branch = |&set: &DigitSet| {
        let each = set.into_iter().map(|digit| somewhere(vars, DigitSet::only(digit)));
        vars.iter().map(|&var| Primitive::Among(var, set)).chain(each).collect()
    };
    (sets.len() <= MOST_SETS).then(|| Primitive::Any(sets.iter().map(branch).collect()))
}

pub(super) fn area(numbers: Numbers, area: Area, vars: &[Var]) -> Vec<Primitive> {
    let Numbers { lowest, highest } = numbers;
    match area {
        // The state is how far each total of some digits so far is below the banned one.
        Area::Rellik(banned) => {
            let step = |_, gaps: &BTreeSet<i64>, x: i64| {
                let narrowed = gaps.iter().map(|gap| gap - x).filter(|&gap| gap > 0);
                (!gaps.contains(&x)).then(|| gaps.iter().copied().chain(narrowed).collect())
            };
            vec![numbers.machine(
                vars.to_vec(),
                BTreeSet::from([banned.into()]),
                BTreeSet::len,
                step,
                |_| true,
            )]
        }
        Area::Equality => {
            let (half, length) = (numbers.count() / 2, vars.len() as i64);
            let (is_low, is_high) = (move |x| x < lowest + half, move |x| x > highest - half);
            let is_half = move |count| 2 * count == length;
            vec![
                numbers.tally(vars, |_, x| x % 2, is_half),
                numbers.tally(vars, move |_, x| is_low(x).into(), is_half),
                numbers.tally(vars, move |_, x| is_high(x).into(), is_half),
            ]
        }
        Area::CountingCircles => (lowest..=highest)
            .map(|number| count(numbers, vars, number, move |count| [0, number].contains(&count)))
            .chain(digits_in_circles(numbers, vars))
            .collect(),
        // The state is the digits so far. At the end, the count must be their number.
        Area::CountDistinct => {
            let (mut vars, last) = (vars.to_vec(), vars.len() - 1);
            vars.rotate_left(1);
            let step = move |position, seen: &DigitSet, x: i64| match position == last {
                true => (seen.len() as i64 == x).then_some(DigitSet::EMPTY),
                false => Some(*seen | DigitSet::only(Digit::from_index((x - lowest) as usize))),
            };
            vec![numbers.machine(vars, DigitSet::EMPTY, |_| 0, step, |_| true)]
        }
    }
}
