//! The primitives of the clues outside the grid.

use super::{houses, lines};
use crate::model::numbers::Numbers;
use crate::model::primitive::Primitive;
use crate::model::var::Var;
use crate::puzzle::{DigitSet, House, HouseKind, Outside, Shape};

/// Where a state holds two numbers, one counts in units of this.
const UPPER: i64 = 1 << 32;
const BEFORE: i64 = -1;
const DONE: i64 = -2;

/// Up to this side, a sum of uncertain length gets a case for each stretch that it may cover. Sets
/// of digits know that the digits differ, which a running total does not.
const LARGEST_FOR_CASES: usize = 9;

pub(super) fn clue(shape: Shape, clue: Outside, vars: Vec<Var>, value: i64) -> Vec<Primitive> {
    let numbers @ Numbers { lowest, highest } = houses::numbers(shape);
    let (is_full, is_small) = (vars.len() == shape.side(), shape.side() <= LARGEST_FOR_CASES);
    vec![match clue {
        Outside::LittleKiller => numbers.sum(&vars, &[], value),
        Outside::Sandwich if !is_full => lines::lunchbox(numbers, &vars, value),
        Outside::Sandwich if is_small => sandwich_cases(numbers, &vars, value),
        Outside::XSum if is_small => x_sum_cases(numbers, &vars, value),
        // Between the crusts, the state is what is left to add.
        Outside::Sandwich => {
            let step = move |_, state, digit| match (state, digit == lowest || digit == highest) {
                (BEFORE, true) => Some(value),
                (BEFORE | DONE, false) => Some(state),
                (_, true) => (state == 0).then_some(DONE),
                (_, false) => (state >= digit).then_some(state - digit),
            };
            numbers.automaton(vars, BEFORE, step, |state| state == DONE)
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
            numbers.automaton(vars, BEFORE, step, |state| state == 0)
        }
        // The tallest so far, and how many were seen. No digit comes twice, so the tallest of all
        // is at least as far up as the line is long.
        Outside::Skyscraper => {
            let step = |_, state: i64, digit: i64| match digit.cmp(&(state / UPPER)) {
                std::cmp::Ordering::Greater => Some(digit * UPPER + state % UPPER + 1),
                std::cmp::Ordering::Equal if digit > 0 => None,
                _ => Some(state),
            };
            let tallest = lowest + vars.len() as i64 - 1;
            numbers.automaton(vars, 0, step, move |state| {
                state / UPPER >= tallest && state % UPPER == value
            })
        }
        // The tallest so far, until the clue's digit has come.
        Outside::HiddenSkyscraper => {
            let step = move |_, tallest, digit| match (tallest, digit == value) {
                (DONE, is_clue) => (!is_clue).then_some(DONE),
                (_, true) => (digit < tallest).then_some(DONE),
                (_, false) => (digit > tallest).then_some(digit),
            };
            numbers.automaton(vars, BEFORE, step, |state| state == DONE)
        }
        Outside::NumberedRoom => return points_at(numbers, vars[0], &vars, value),
        Outside::FullRank => return rank(shape, &vars, value, false),
        Outside::TiedRank => return rank(shape, &vars, value, true),
    }]
}

/// A case in which a stretch of a house makes the total, with one of the sets that `suits`.
fn stretch(
    numbers: Numbers,
    vars: &[Var],
    total: i64,
    suits: impl Fn(DigitSet) -> bool,
) -> Option<Primitive> {
    let mut sets = numbers.sets(vars.len(), total).expect("a small grid has few sets");
    sets.retain(|&set| suits(set));
    (!sets.is_empty()).then(|| Primitive::Combination(vars.to_vec(), sets))
}

fn sandwich_cases(numbers: Numbers, house: &[Var], total: i64) -> Primitive {
    let crusts = numbers.digits(|x| x == numbers.lowest || x == numbers.highest);
    let case = |(first, last): (usize, usize)| {
        let filling = &house[first + 1..last];
        let filling = stretch(numbers, filling, total, |set| (set & crusts).is_empty())?;
        let crust = |place: usize| Primitive::Among(house[place], crusts);
        Some(vec![crust(first), crust(last), filling])
    };
    let places = (0..house.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
    Primitive::Any(places.filter_map(case).collect())
}

fn x_sum_cases(numbers: Numbers, house: &[Var], total: i64) -> Primitive {
    let case = |count: usize| {
        let first = numbers.digits(|x| x == count as i64);
        let has_first = |set| count == 0 || (first - set).is_empty();
        let counted = stretch(numbers, &house[..count], total, has_first)?;
        Some(vec![Primitive::Among(house[0], first), counted])
    };
    Primitive::Any((numbers.lowest as usize..=house.len()).filter_map(case).collect())
}

/// The pointer's digit is the place, from 1, where a house has this number. The house has it at
/// most once, so the converse holds too.
pub(super) fn points_at(
    numbers: Numbers,
    pointer: Var,
    house: &[Var],
    number: i64,
) -> Vec<Primitive> {
    let at =
        |(&target, place)| numbers.pair(pointer, target, move |x, y| (x == place) == (y == number));
    let in_range = numbers.among(pointer, |x| (1..=house.len() as i64).contains(&x));
    house.iter().zip(1i64..).map(at).chain([in_range]).collect()
}

/// The rows forwards and backwards, and then the columns.
fn readings(shape: Shape) -> Vec<Vec<Vec<Var>>> {
    let of_kind = |kind| {
        House::lines(shape)
            .filter(move |house| house.kind == kind)
            .map(move |house| houses::vars(shape, &house.cells))
    };
    let both_ways = |kind| {
        [
            of_kind(kind).collect(),
            of_kind(kind).map(|vars| vars.into_iter().rev().collect()).collect(),
        ]
    };
    [HouseKind::Row, HouseKind::Column].into_iter().flat_map(both_ways).collect()
}

/// Lines that are read the same way differ in every place already.
pub(super) fn distinct_lines(shape: Shape) -> Vec<Primitive> {
    let (numbers, ways, mut primitives) = (houses::numbers(shape), readings(shape), Vec::new());
    // Reversing two lines keeps them apart, so rows forwards stand for rows backwards too.
    for (first, second) in [(0, 1), (0, 2), (0, 3), (2, 3)] {
        for (a, b) in ways[first].iter().flat_map(|a| ways[second].iter().map(move |b| (a, b))) {
            let differences = a.iter().zip(b).filter(|(a, b)| a != b);
            primitives.push(Primitive::Any(
                differences.map(|(&a, &b)| vec![numbers.pair(a, b, |x, y| x != y)]).collect(),
            ));
        }
    }
    primitives
}

/// One line is smaller than another as a number, or else equal if that `may_tie`.
fn precedes(numbers: Numbers, small: &[Var], large: &[Var], may_tie: bool) -> Vec<Primitive> {
    let places = small.iter().zip(large).filter(|(a, b)| a != b);
    let at_the_end = if may_tie { Vec::new() } else { vec![Primitive::Any(Vec::new())] };
    places.rev().fold(at_the_end, |later, (&a, &b)| {
        vec![
            numbers.pair(a, b, |x, y| x <= y),
            Primitive::Any(vec![vec![numbers.pair(a, b, |x, y| x < y)], later]),
        ]
    })
}

/// Four lines start with each digit, one of each way of reading. The rank tells the digit, and how
/// many of the other three are smaller.
fn rank(shape: Shape, own: &[Var], rank: i64, may_tie: bool) -> Vec<Primitive> {
    let numbers = houses::numbers(shape);
    let (start, smaller) = (numbers.lowest + (rank - 1) / 4, (rank - 1) % 4);
    let mut ways = readings(shape);
    ways.retain(|lines| lines.iter().all(|line| line != own));
    let of_way = |lines: &[Vec<Var>], is_smaller: bool| {
        let if_rival = |line: &Vec<Var>| {
            let order = if is_smaller {
                precedes(numbers, &line[1..], &own[1..], false)
            } else {
                precedes(numbers, &own[1..], &line[1..], may_tie)
            };
            Primitive::Any(vec![vec![numbers.among(line[0], |x| x != start)], order])
        };
        lines.iter().map(if_rival).collect::<Vec<_>>()
    };
    let choices: &[[bool; 3]] = match smaller {
        0 => &[[false; 3]],
        1 => &[[true, false, false], [false, true, false], [false, false, true]],
        2 => &[[false, true, true], [true, false, true], [true, true, false]],
        _ => &[[true; 3]],
    };
    let branch = |choice: &[bool; 3]| {
        ways.iter().zip(choice).flat_map(|(lines, &is_smaller)| of_way(lines, is_smaller)).collect()
    };
    vec![
        numbers.among(own[0], |x| x == start),
        Primitive::Any(choices.iter().map(branch).collect()),
    ]
}
