//! The meanings of the rules that count the digits in some cells.

use crate::puzzle::cell::Cell;
use crate::puzzle::check::{
    Check, Checks, Memory, all, any, count, distinct, holds, scan, set, sum, tally,
};
use crate::puzzle::rule::Area;
use crate::puzzle::shape::Shape;

/// Up to this side, the sets of digits are few enough to go through.
const LARGEST_FOR_SETS: usize = 9;

fn as_set(mut numbers: Vec<i64>) -> Memory {
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// The memory is the listed digits that have yet to be met.
pub(super) fn contains(cells: &[Cell], mut listed: Vec<i64>) -> Check {
    listed.sort_unstable();
    let length = cells.len();
    let step = move |position, wanted: &[i64], digit| {
        let mut wanted = wanted.to_vec();
        wanted.iter().position(|&other| other == digit).map(|met| wanted.remove(met));
        (wanted.len() < length - position).then_some(wanted)
    };
    scan(cells, vec![listed], step, <[i64]>::is_empty)
}

pub(super) fn exactly(cells: &[Cell], times: i64, number: i64) -> Check {
    count(cells, number, move |count| count == times)
}

pub(super) fn same_values(parts: &[Vec<Cell>], shape: Shape) -> Checks<'_> {
    all(parts.windows(2).flat_map(move |pair| {
        let (cells, split) = (pair.concat(), pair[0].len());
        (shape.lowest()..=shape.highest()).map(move |number| {
            let score = move |position, digit| {
                i64::from(digit == number) * if position < split { 1 } else { -1 }
            };
            tally(&cells, score, |difference| difference == 0)
        })
    }))
}

/// The digits in counting circles add up to the number of circles, which few sets of them do.
fn counted_digits(cells: &[Cell], shape: Shape) -> Option<Check> {
    let numbers = || (shape.lowest()..=shape.highest()).enumerate();
    let subset = |bits: u32| {
        numbers()
            .filter(move |&(k, number)| bits >> k & 1 == 1 && number > 0)
            .map(|(_, number)| number)
    };
    let branch = |bits: u32| {
        let set: Vec<i64> = subset(bits).collect();
        let among = |&cell: &Cell| {
            let set = set.clone();
            holds(&[cell], move |digits| set.contains(&digits[0]))
        };
        cells
            .iter()
            .map(among)
            .chain(subset(bits).map(|number| exactly(cells, number, number)))
            .chain([sum(cells, subset(bits).map(|number| number * number).sum())])
            .collect()
    };
    (shape.side() <= LARGEST_FOR_SETS).then(|| {
        let fitting =
            (0..1 << shape.side()).filter(|&bits| subset(bits).sum::<i64>() == cells.len() as i64);
        any(fitting.map(branch).collect()).implied()
    })
}

pub(super) fn area(area: Area, cells: &[Cell], shape: Shape) -> Checks<'_> {
    let (lowest, highest) = (shape.lowest(), shape.highest());
    match area {
        Area::Rellik(banned) if shape.side() <= LARGEST_FOR_SETS && cells.len() <= shape.side() => {
            // Bit t says that some of the digits add up to t.
            let totals = |digits: &[i64]| {
                digits.iter().fold(1u128, |totals, digit| totals | totals << digit)
            };
            all([
                distinct(cells),
                set(cells, move |digits| totals(digits).unbounded_shr(banned) & 1 == 0),
            ])
        }
        // The memory is the totals below the banned one that some of the digits so far make.
        Area::Rellik(banned) => {
            let banned = i64::from(banned);
            let step = move |_, totals: &[i64], digit| {
                let with_it: Vec<i64> = totals
                    .iter()
                    .map(|total| total + digit)
                    .filter(|&total| total <= banned)
                    .collect();
                (!with_it.contains(&banned)).then(|| as_set([totals, &with_it].concat()))
            };
            all([distinct(cells), scan(cells, vec![vec![0]], step, |_| true)])
        }
        Area::Equality => {
            let half = move |digit: i64| (2 * digit - lowest - highest).signum();
            let balanced = [
                tally(cells, |_, digit| digit % 2 * 2 - 1, |sum| sum == 0),
                tally(cells, move |_, digit| half(digit), |sum| sum == 0),
            ];
            let no_middle = cells.iter().map(move |&cell| holds(&[cell], move |d| half(d[0]) != 0));
            all(no_middle.chain(balanced).chain([distinct(cells)]))
        }
        Area::CountingCircles => all((lowest..=highest)
            .map(move |number| count(cells, number, move |count| count == 0 || count == number))
            .chain(counted_digits(cells, shape))),
        // The memory is the digits so far, and the count is read last.
        Area::CountDistinct => {
            let last = cells.len() - 1;
            let step = move |position, seen: &[i64], digit| match position < last {
                true => Some(as_set([seen, &[digit]].concat())),
                false => (seen.len() as i64 == digit).then(Vec::new),
            };
            all([scan(&[&cells[1..], &cells[..1]].concat(), vec![Vec::new()], step, |_| true)])
        }
    }
}
