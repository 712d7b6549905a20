//! The primitives of rules that read along some cells: arrows, lines and patterns.

use std::collections::HashSet;
use std::sync::Arc;

use crate::model::numbers::Numbers;
use crate::model::primitive::Primitive;
use crate::model::var::Var;
use crate::puzzle::{Digit, DigitSet, Line, Pattern};

/// The state before the first digit, where the states after it are numbers from 0.
const START: i64 = -1;

/// Each variable with each of the `reach` after it.
pub(super) fn near(vars: &[Var], reach: usize) -> impl Iterator<Item = (Var, Var)> + '_ {
    (1..=reach.min(vars.len()))
        .flat_map(|gap| vars.iter().copied().zip(vars.iter().copied().skip(gap)))
}

/// The first `digits` variables are the bulb. The state is the number that they spell, less the
/// shaft so far.
pub(super) fn arrow(numbers: Numbers, vars: Vec<Var>, digits: usize) -> Primitive {
    if digits == 1 || numbers.highest <= 9 && digits <= 9 {
        let weight = |position: usize| {
            if position < digits { -(10i64.pow((digits - 1 - position) as u32)) } else { 1 }
        };
        return numbers.weighted_sum(
            vars.iter().enumerate().map(|(position, &var)| (weight(position), var)),
            0,
        );
    }
    // A number of two figures in the bulb shifts the others further, so it has no fixed weights.
    let most = numbers.highest * (vars.len() - digits) as i64;
    let step = move |position, state: i64, digit: i64| {
        let next = if position < digits {
            state * 10i64.pow(digit.max(1).ilog10() + 1) + digit
        } else {
            state - digit
        };
        (0..=most).contains(&next).then_some(next)
    };
    numbers.automaton(vars, 0, step, |left| left == 0)
}

pub(super) fn equal_sums(numbers: Numbers, mut parts: Vec<Vec<Var>>) -> Vec<Primitive> {
    parts.sort_by_key(Vec::len);
    parts.iter().skip(1).map(|part| numbers.sum(&parts[0], part, 0)).collect()
}

pub(super) fn line(
    numbers: Numbers,
    kind: Line,
    vars: &[Var],
    region_of: &[Option<usize>],
) -> Vec<Primitive> {
    let (length, side) = (vars.len(), numbers.count());
    let folded = || vars.iter().copied().zip(vars.iter().copied().rev()).take(length / 2);
    let with_each_inner = |step: fn(usize, i64, i64) -> Option<i64>| {
        let triple = |&inner: &Var| {
            numbers.automaton(vec![vars[0], inner, vars[length - 1]], 0, step, |_| true)
        };
        vars[1..length - 1].iter().map(triple).collect::<Vec<_>>()
    };
    match kind {
        Line::Between | Line::DoubleArrow if length < 3 => Vec::new(),
        Line::Lockout(_) if length < 2 => Vec::new(),
        Line::Thermometer => pairs(numbers, vars, 1, |x, y| y > x),
        Line::SlowThermometer => pairs(numbers, vars, 1, |x, y| y >= x),
        Line::Palindrome => folded().map(|(a, b)| numbers.pair(a, b, |x, y| x == y)).collect(),
        // After the inner digit, the state is one more than it, negated if the line falls to it.
        Line::Between => with_each_inner(|position, state, digit| match position {
            0 => Some(digit),
            1 => (digit != state).then_some((digit + 1) * (digit - state).signum()),
            _ => ((digit + 1) * state.signum() > state).then_some(0),
        }),
        Line::Lockout(gap) => {
            let turns_back = |position, state: i64, digit: i64| match position {
                0 => Some(digit),
                1 => (digit != state).then_some((digit + 1) * (digit - state).signum()),
                _ => ((digit + 1) * state.signum() < state).then_some(0),
            };
            let ends =
                numbers.pair(vars[0], vars[length - 1], move |x, y| x.abs_diff(y) >= gap.into());
            with_each_inner(turns_back).into_iter().chain([ends]).collect()
        }
        Line::Renban => {
            let starts = 0..(side as usize + 1).saturating_sub(length);
            let runs = starts
                .map(|start| (start..start + length).map(Digit::from_index).collect::<DigitSet>());
            vec![Primitive::Combination(vars.to_vec(), runs.collect())]
        }
        Line::Whisper(gap) => pairs(numbers, vars, 1, move |x, y| x.abs_diff(y) >= gap.into()),
        Line::RegionSum => {
            let mut pieces = Vec::<(usize, Vec<Var>)>::new();
            for &var in vars {
                match (region_of[var.index()], pieces.last_mut()) {
                    (Some(region), Some((last, piece))) if region == *last => piece.push(var),
                    (Some(region), _) => pieces.push((region, vec![var])),
                    (None, _) => {}
                }
            }
            equal_sums(numbers, pieces.into_iter().map(|(_, piece)| piece).collect())
        }
        // Low and high are the digits nearer to their end than a third of the way.
        Line::Entropic => {
            let is_near = move |steps: i64| i64::from(3 * (steps + 1) <= side + 1);
            let band =
                move |digit| is_near(numbers.highest - digit) - is_near(digit - numbers.lowest);
            pairs(numbers, vars, 2, move |x, y| band(x) != band(y))
        }
        Line::Modular => pairs(numbers, vars, 2, |x, y| (x - y) % 3 != 0),
        Line::Modulo(divisor) => {
            pairs(numbers, vars, side.min(i64::from(divisor) - 1) as usize, move |x, y| {
                (x - y) % i64::from(divisor) != 0
            })
        }
        Line::Zipper => {
            let mut groups: Vec<Vec<Var>> = folded().map(|(a, b)| vec![a, b]).collect();
            let innermost = if length % 2 == 1 {
                vec![vars[length / 2]]
            } else {
                groups.pop().unwrap_or_default()
            };
            groups.iter().map(|group| numbers.sum(&innermost, group, 0)).collect()
        }
        Line::DoubleArrow => {
            vec![numbers.sum(&[vars[0], vars[length - 1]], &vars[1..length - 1], 0)]
        }
        // Its group already has no solution, and its pairs could be millions.
        Line::Nabner if length > side as usize => Vec::new(),
        Line::Nabner => pairs(numbers, vars, length, |x, y| x + 1 < y || y + 1 < x),
        Line::Lunchbox(total) => vec![lunchbox(numbers, vars, total.into())],
        Line::Sum(total) | Line::SumLoop(total) => {
            let cut = stretches(numbers, vars, total.into(), kind == Line::SumLoop(total));
            // There is at least one stretch, which zeros alone do not make.
            let positive = vars.iter().map(|&var| vec![numbers.among(var, |x| x > 0)]);
            let some = (numbers.lowest == 0).then(|| Primitive::Any(positive.collect()));
            [cut].into_iter().chain(some).collect()
        }
        Line::Sequence | Line::ValueIndex => unreachable!("it is written in the rule language"),
    }
}

fn pairs(
    numbers: Numbers,
    vars: &[Var],
    reach: usize,
    allows: impl Fn(i64, i64) -> bool + Copy + Send + Sync + 'static,
) -> Vec<Primitive> {
    near(vars, reach).map(|(a, b)| numbers.pair(a, b, allows)).collect()
}

pub(super) fn table(allowed: &[[Digit; 2]], vars: &[Var], reach: usize) -> Vec<Primitive> {
    let allowed: Arc<HashSet<[Digit; 2]>> = Arc::new(allowed.iter().copied().collect());
    let pair = |(a, b)| {
        let allowed = allowed.clone();
        Primitive::Pair([a, b], Box::new(move |x, y| allowed.contains(&[x, y])))
    };
    near(vars, reach).map(pair).collect()
}

pub(super) fn cycle(groups: &[DigitSet], vars: &[Var]) -> Vec<Primitive> {
    let (shared, in_some): (Arc<[DigitSet]>, DigitSet) =
        (groups.into(), groups.iter().copied().flatten().collect());
    let apart = |(a, b)| {
        let groups = shared.clone();
        Primitive::Pair(
            [a, b],
            Box::new(move |x, y| {
                !groups.iter().any(|group| group.contains(x) && group.contains(y))
            }),
        )
    };
    vars.iter()
        .map(|&var| Primitive::Among(var, in_some))
        .chain(near(vars, groups.len() - 1).map(apart))
        .collect()
}

pub(super) fn pattern(numbers: Numbers, pattern: &Pattern, parts: &[Vec<Var>]) -> Primitive {
    let (vars, nfa) = (parts.concat(), pattern.nfa());
    // The breaks before each position, and last those at the end. Empty parts make several meet.
    let (mut breaks, mut start) = (vec![0; vars.len() + 1], 0);
    for part in &parts[..parts.len() - 1] {
        start += part.len();
        breaks[start] += 1;
    }
    let (at_end, ending) = (breaks[vars.len()], pattern.nfa());
    let accepting = HashSet::<usize>::from_iter(nfa.accepting.iter().copied());
    let step = move |position: usize, state: i64, number| {
        let states = if state == START { nfa.starts.clone() } else { vec![state as usize] };
        let states = nfa.after_breaks(states, breaks[position]).into_iter();
        states
            .flat_map(|state| nfa.after(state, number))
            .map(|next| next as i64)
            .collect::<Vec<_>>()
    };
    numbers.automaton(vars, START, step, move |state| {
        let states = ending.after_breaks(vec![state as usize], at_end);
        states.iter().any(|state| accepting.contains(state))
    })
}

/// Of digits that differ, those between the lowest and the highest have this total.
pub(super) fn lunchbox(numbers: Numbers, vars: &[Var], total: i64) -> Primitive {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum Stage {
        Before,
        /// With the crust that will end it, and what is left to add.
        Filling(i64, i64),
        After,
    }
    if vars.len() == 1 {
        return numbers.among(vars[0], |_| total == 0);
    }
    // The two crusts are guessed at the start.
    let span = vars.len() as i64 - 1;
    let guesses = move || {
        (numbers.lowest..=numbers.highest).flat_map(move |low| {
            (low + span..=numbers.highest).map(move |high| (low, high, Stage::Before))
        })
    };
    let read = move |(low, high, stage), x: i64| {
        let next = match (stage, low < x && x < high) {
            (Stage::Before | Stage::After, true) => stage,
            (Stage::Before, false) if x == low || x == high => {
                Stage::Filling(low + high - x, total)
            }
            (Stage::Filling(end, left), true) if x <= left => Stage::Filling(end, left - x),
            (Stage::Filling(end, 0), false) if x == end => Stage::After,
            _ => return None,
        };
        Some(Some((low, high, next)))
    };
    let step = move |_, state: &Option<(i64, i64, Stage)>, x| match *state {
        None => guesses().filter_map(|guess| read(guess, x)).collect(),
        Some(state) => Vec::from_iter(read(state, x)),
    };
    numbers.machine(
        vars.to_vec(),
        None,
        |_| 0,
        step,
        |state| matches!(state, Some((_, _, Stage::After))),
    )
}

/// The state is what the first stretch and the present one still lack.
fn stretches(numbers: Numbers, vars: &[Var], total: i64, is_loop: bool) -> Primitive {
    let read = move |(first, lacking): (i64, i64), x: i64| match lacking - x {
        0 => Some(Some((first, total))),
        left => (left > 0).then_some(Some((first, left))),
    };
    let step = move |_, state: &Option<(i64, i64)>, x| match *state {
        None => (if is_loop { 1 } else { total }..=total)
            .filter_map(|first| read((first, first), x))
            .collect(),
        Some(state) => Vec::from_iter(read(state, x)),
    };
    numbers.machine(
        vars.to_vec(),
        None,
        |_| 0,
        step,
        |state| state.is_some_and(|(first, lacking)| first == lacking),
    )
}
