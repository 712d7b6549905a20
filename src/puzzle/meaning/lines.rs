//! The meanings of arrows and lines.

use crate::puzzle::cell::Cell;
use crate::puzzle::check::{
    Check, Checks, LARGEST_WITH_SETS, all, all_pairs, count, distinct, equal_sums, holds,
    implied_set, pairs_within, scan, weighted_sum,
};
use crate::puzzle::digit::DigitSet;
use crate::puzzle::rule::Line;
use crate::puzzle::shape::Shape;

/// The shaft adds up to the number that the bulb's digits spell.
pub(super) fn arrow(bulb: &[Cell], shaft: &[Cell], shape: Shape) -> Checks<'static> {
    /// A longer number might not fit a weight.
    const LONGEST_PILL: usize = 9;
    let (length, cells) = (bulb.len(), [bulb, shaft].concat());
    if length == 1 || shape.highest() < 10 && length <= LONGEST_PILL {
        let places = (0..length as u32).rev().map(|place| 10i64.pow(place));
        return all([weighted_sum(&cells, places.chain(shaft.iter().map(|_| -1)).collect(), 0)]);
    }
    all([holds(&cells, move |d| {
        d[..length].iter().map(i64::to_string).collect::<String>().parse()
            == Ok(d[length..].iter().sum::<i64>())
    })])
}

/// `regions` gives the number of each cell's region.
pub(super) fn line<'a, 'r>(
    line: Line,
    cells: &'r [Cell],
    shape: Shape,
    regions: impl FnOnce() -> &'a Vec<Option<usize>>,
) -> Checks<'r> {
    let (length, side) = (cells.len(), shape.side() as i64);
    let mirrored = (0..length / 2).map(move |k| [cells[k], cells[length - 1 - k]]);
    let each_step =
        |test: fn(&[i64]) -> bool| all(cells.windows(2).map(move |step| holds(step, test)));
    let beside_set = move |check: Check| {
        if shape.side() <= LARGEST_WITH_SETS { check.only_for_verifying() } else { check }
    };
    match (line, cells) {
        (Line::Thermometer, _) => each_step(|d| d[0] < d[1]),
        (Line::SlowThermometer, _) => each_step(|d| d[0] <= d[1]),
        (Line::Palindrome, _) => all(mirrored.map(|pair| holds(&pair, |d| d[0] == d[1]))),
        (Line::Between, [first, inner @ .., last]) => {
            let is_between = |d: &[i64]| d[0].min(d[2]) < d[1] && d[1] < d[0].max(d[2]);
            all(inner.iter().map(move |cell| holds(&[*first, *cell, *last], is_between)))
        }
        // No such line can exist, and its pairs could be millions.
        (Line::Renban | Line::Nabner, _) if length as i64 > side => all([distinct(cells)]),
        (Line::Renban, _) => {
            // Distinct digits make an unbroken run when no two are as far apart as it is long.
            let is_near = move |d: &[i64]| (d[0] - d[1]).abs() < length as i64;
            let run = implied_set(cells, move |d| is_near(&[d[0], d[length - 1]]));
            all(all_pairs(cells)
                .map(move |pair| beside_set(holds(&pair, is_near)))
                .chain([distinct(cells), run]))
        }
        (Line::Whisper(gap), _) => {
            let is_far = move |d: &[i64]| (d[0] - d[1]).abs() >= i64::from(gap);
            all(cells.windows(2).map(move |step| holds(step, is_far)))
        }
        (Line::RegionSum, _) => all(region_sums(cells, shape, regions())),
        (Line::Entropic, _) => bands_differ(cells, 3, move |digit| {
            let (place, outer) = (digit - shape.lowest() + 1, (side + 1) / 3);
            i64::from(place > outer) + i64::from(place > side - outer)
        }),
        (Line::Modular, _) => bands_differ(cells, 3, |digit| digit % 3),
        // More cells in a row than there are digits cannot differ anyway.
        (Line::Modulo(divisor), _) => {
            bands_differ(cells, (divisor as usize).min(shape.side() + 1), move |digit| {
                digit % i64::from(divisor)
            })
        }
        (Line::Zipper, _) => {
            let middle = &cells[length.saturating_sub(1) / 2..length.min(length / 2 + 1)];
            all(mirrored.filter(move |pair| pair != middle).map(|pair| equal_sums(&pair, middle)))
        }
        (Line::DoubleArrow, [first, inner @ .., last]) if !inner.is_empty() => {
            all([equal_sums(&[*first, *last], inner)])
        }
        (Line::Nabner, _) => {
            let is_apart = |d: &[i64]| (d[0] - d[1]).abs() >= 2;
            let spread = implied_set(cells, move |d| d.windows(2).all(is_apart));
            all(all_pairs(cells)
                .map(move |pair| beside_set(holds(&pair, is_apart)))
                .chain([spread, distinct(cells)]))
        }
        (Line::Lockout(gap), &[first, ref inner @ .., last]) => {
            let is_outside = |d: &[i64]| d[1] < d[0].min(d[2]) || d[0].max(d[2]) < d[1];
            let apart = holds(&[first, last], move |d| (d[0] - d[1]).abs() >= i64::from(gap));
            all(inner
                .iter()
                .map(move |&cell| holds(&[first, cell, last], is_outside))
                .chain([apart]))
        }
        (Line::Lunchbox(total), _) => {
            all(lunchbox(cells, total.into(), shape).into_iter().chain([distinct(cells)]))
        }
        (Line::Sum(total) | Line::SumLoop(total), _) => {
            let lead = if line == Line::Sum(total) { 1 } else { total.into() };
            // Zeros alone end where they began, but make no stretch.
            let not_all_zeros =
                (shape.lowest() == 0).then(|| count(cells, 0, move |zeros| zeros < length as i64));
            all([stretches(cells, total.into(), lead)].into_iter().chain(not_all_zeros))
        }
        (Line::Sequence | Line::ValueIndex, _) => {
            unreachable!("it is written in the rule language")
        }
        (Line::Between | Line::DoubleArrow | Line::Lockout(_), _) => all([]),
    }
}

fn bands_differ(
    cells: &[Cell],
    reach: usize,
    band: impl Fn(i64) -> i64 + Copy + 'static,
) -> Checks<'_> {
    all(pairs_within(cells, reach).map(move |pair| holds(&pair, move |d| band(d[0]) != band(d[1]))))
}

pub(super) fn cycle<'a>(groups: &'a [DigitSet], cells: &'a [Cell], shape: Shape) -> Checks<'a> {
    let in_different_groups = move |cells: &[Cell]| {
        let groups = groups.to_vec();
        holds(cells, move |d| {
            let group_of = |&number: &i64| {
                groups.iter().position(|group| {
                    shape.digit(number).is_some_and(|digit| group.contains(digit))
                })
            };
            let found: Option<Vec<usize>> = d.iter().map(group_of).collect();
            found.is_some_and(|found| found.len() == 1 || found[0] != found[1])
        })
    };
    let pairs = pairs_within(cells, groups.len()).map(move |pair| in_different_groups(&pair));
    all(cells.chunks(1).map(in_different_groups).chain(pairs))
}

fn region_sums(cells: &[Cell], shape: Shape, numbers: &[Option<usize>]) -> Vec<Check> {
    let region_of = |cell: &Cell| numbers[shape.index(*cell)];
    let inside: Vec<Cell> =
        cells.iter().copied().filter(|cell| region_of(cell).is_some()).collect();
    let pieces: Vec<&[Cell]> = inside.chunk_by(|a, b| region_of(a) == region_of(b)).collect();
    pieces.windows(2).map(|pair| equal_sums(pair[0], pair[1])).collect()
}

/// The digits between the lowest and the highest of some that differ have this total.
pub(super) fn lunchbox(cells: &[Cell], total: i64, shape: Shape) -> [Check; 2] {
    let plain = holds(cells, move |d| {
        let [low, high] = [d.iter().min(), d.iter().max()]
            .map(|crust| d.iter().position(|digit| Some(digit) == crust).unwrap_or(0));
        d[..low.max(high)].iter().skip(low.min(high) + 1).sum::<i64>() == total
    });
    // The memory is the two crusts, how many of them were met, and the total since the first.
    let (numbers, span) = (shape.lowest()..=shape.highest(), cells.len() as i64 - 1);
    let crusts = numbers
        .flat_map(|low| (low + span..=shape.highest()).map(move |high| vec![low, high, 0, 0]));
    let step = move |_, memory: &[i64], digit: i64| {
        let &[low, high, met, sum] = memory else { return None };
        let is_crust = digit == low || digit == high;
        let sum = if met == 1 && !is_crust { sum + digit } else { sum };
        let met = met + i64::from(is_crust);
        ((low..=high).contains(&digit) && met <= 2 && sum <= total)
            .then(|| vec![low, high, met, sum])
    };
    [
        plain.only_for_verifying(),
        scan(cells, crusts.collect(), step, move |memory| {
            memory[3] == total && memory[2] > span.min(1)
        })
        .implied(),
    ]
}

/// The memory is how much of its stretch lay before the first cell, which is below `lead`, and how
/// much of the present one has been read.
fn stretches(cells: &[Cell], total: i64, lead: i64) -> Check {
    let step = move |_, memory: &[i64], digit: i64| {
        (memory[1] + digit <= total).then(|| vec![memory[0], (memory[1] + digit) % total])
    };
    scan(cells, (0..lead).map(|before| vec![before; 2]).collect(), step, |memory| {
        memory[0] == memory[1]
    })
}
