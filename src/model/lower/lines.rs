//! The primitives of rules that read along some cells: arrows, outside clues and lines.

use crate::model::primitive::Primitive;
use crate::model::var::Var;
use crate::puzzle::{Digit, DigitSet, Line, Outside};

/// The state is the number that the bulb spells, less the shaft so far.
pub(super) fn arrow(bulb: &[Var], shaft: &[Var], side: i64) -> Primitive {
    let (digits, most) = (bulb.len(), side * shaft.len() as i64);
    let step = move |position, state: i64, digit: i64| {
        let next = if position < digits {
            state * 10i64.pow(digit.ilog10() + 1) + digit
        } else {
            state - digit
        };
        (0..=most).contains(&next).then_some(next)
    };
    Primitive::automaton([bulb, shaft].concat(), 0, step, 0)
}

pub(super) fn outside(clue: Outside, vars: &[Var], value: i64, side: i64) -> Primitive {
    /// Where a state holds two numbers, one counts in units of this.
    const UPPER: i64 = 1 << 32;
    const BEFORE: i64 = -1;
    const DONE: i64 = -2;
    match clue {
        Outside::LittleKiller => Primitive::sum(vars, &[], value, side),
        // Between the crusts, the state is what is left to add.
        Outside::Sandwich => {
            let step = move |_, state, digit| match (state, digit == 1 || digit == side) {
                (BEFORE, true) => Some(value),
                (BEFORE | DONE, false) => Some(state),
                (_, true) => (state == 0).then_some(DONE),
                (_, false) => (state >= digit).then_some(state - digit),
            };
            Primitive::automaton(vars.to_vec(), BEFORE, step, DONE)
        }
        // The cells still to count, and what is left to add.
        Outside::XSum => {
            let step = move |_, state, digit| {
                let (cells, left) =
                    if state == BEFORE { (digit, value) } else { (state / UPPER, state % UPPER) };
                match cells {
                    0 => (left == 0).then_some(0),
                    _ => (left >= digit).then_some((cells - 1) * UPPER + left - digit),
                }
            };
            Primitive::automaton(vars.to_vec(), BEFORE, step, 0)
        }
        // The tallest so far, and how many were seen. No digit comes twice, and all come.
        Outside::Skyscraper => {
            let step = |_, state: i64, digit: i64| match digit.cmp(&(state / UPPER)) {
                std::cmp::Ordering::Greater => Some(digit * UPPER + state % UPPER + 1),
                std::cmp::Ordering::Equal => None,
                std::cmp::Ordering::Less => Some(state),
            };
            Primitive::automaton(vars.to_vec(), 0, step, side * UPPER + value)
        }
    }
}

pub(super) fn line(
    kind: Line,
    vars: &[Var],
    side: i64,
    region_of: &[Option<usize>],
) -> Vec<Primitive> {
    let length = vars.len();
    let apart = |gap: usize| vars.iter().copied().zip(vars.iter().copied().skip(gap));
    let folded = || vars.iter().copied().zip(vars.iter().copied().rev()).take(length / 2);
    let in_threes = |band: fn(i64, i64) -> i64| {
        apart(1)
            .chain(apart(2))
            .map(|(a, b)| Primitive::pair(a, b, move |x, y| band(x, side) != band(y, side)))
            .collect()
    };
    match kind {
        Line::Between | Line::DoubleArrow if length < 3 => Vec::new(),
        Line::Thermometer => apart(1).map(|(a, b)| Primitive::pair(a, b, |x, y| y > x)).collect(),
        Line::SlowThermometer => {
            apart(1).map(|(a, b)| Primitive::pair(a, b, |x, y| y >= x)).collect()
        }
        Line::Palindrome => folded().map(|(a, b)| Primitive::pair(a, b, |x, y| x == y)).collect(),
        Line::Between => {
            // Past the first end, the state is the digit, negated if the line falls.
            let step = |position, state: i64, digit: i64| match position {
                0 => Some(digit),
                1 => (digit != state).then_some(digit * (digit - state).signum()),
                _ => (digit * state.signum() > state).then_some(0),
            };
            vars[1..length - 1]
                .iter()
                .map(|&inner| {
                    Primitive::automaton(vec![vars[0], inner, vars[length - 1]], 0, step, 0)
                })
                .collect()
        }
        Line::Renban => {
            let starts = 0..(side as usize + 1).saturating_sub(length);
            let runs = starts
                .map(|start| (start..start + length).map(Digit::from_index).collect::<DigitSet>());
            vec![Primitive::Combination(vars.to_vec(), runs.collect())]
        }
        Line::Whisper(gap) => {
            let gap = i64::from(gap);
            apart(1)
                .map(|(a, b)| Primitive::pair(a, b, move |x, y| y <= x - gap || y >= x + gap))
                .collect()
        }
        Line::RegionSum => {
            let mut pieces = Vec::<(usize, Vec<Var>)>::new();
            for &var in vars {
                match (region_of[var.index()], pieces.last_mut()) {
                    (Some(region), Some((last, piece))) if region == *last => piece.push(var),
                    (Some(region), _) => pieces.push((region, vec![var])),
                    (None, _) => {}
                }
            }
            pieces.sort_by_key(|(_, piece)| piece.len());
            pieces
                .iter()
                .skip(1)
                .map(|(_, piece)| Primitive::sum(&pieces[0].1, piece, 0, side))
                .collect()
        }
        // Low and high are the digits nearer to their end than a third of the way.
        Line::Entropic => in_threes(|digit, side| {
            i64::from(3 * (side + 1 - digit) <= side + 1) - i64::from(3 * digit <= side + 1)
        }),
        Line::Modular => in_threes(|digit, _| (digit - 1) % 3),
        Line::Zipper => {
            let mut groups: Vec<Vec<Var>> = folded().map(|(a, b)| vec![a, b]).collect();
            let innermost = if length % 2 == 1 {
                vec![vars[length / 2]]
            } else {
                groups.pop().unwrap_or_default()
            };
            groups.iter().map(|group| Primitive::sum(&innermost, group, 0, side)).collect()
        }
        Line::DoubleArrow => {
            vec![Primitive::sum(&[vars[0], vars[length - 1]], &vars[1..length - 1], 0, side)]
        }
        // Its group already has no solution, and its pairs could be millions.
        Line::Nabner if length > side as usize => Vec::new(),
        Line::Nabner => (1..length)
            .flat_map(apart)
            .map(|(a, b)| Primitive::pair(a, b, |x, y| x + 1 < y || y + 1 < x))
            .collect(),
    }
}
