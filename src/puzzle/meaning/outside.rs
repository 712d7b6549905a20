//! The meanings of the clues outside the grid.

use std::cmp::Ordering;

use super::lines::lunchbox;
use crate::puzzle::cell::{Cell, Direction};
use crate::puzzle::check::{Check, Checks, all, any, cases, holds, picks, scan, sum, when};
use crate::puzzle::rule::Outside;
use crate::puzzle::shape::Shape;

pub(super) fn clue(clue: Outside, cells: Vec<Cell>, value: i64, shape: Shape) -> Checks<'static> {
    let length = cells.len();
    match clue {
        Outside::LittleKiller => all([sum(&cells, value)]),
        Outside::Sandwich if length < shape.side() => all(lunchbox(&cells, value, shape)),
        Outside::Sandwich => {
            let places = (0..length).flat_map(move |low| (0..length).map(move |high| (low, high)));
            let between = move |(low, high): (usize, usize)| {
                let crusts = [(cells[low], shape.lowest()), (cells[high], shape.highest())];
                when(&crusts, sum(&cells[low.min(high) + 1..low.max(high)], value))
            };
            cases(length * length, places.filter(|(low, high)| low != high).map(between))
        }
        // The first 0 digits add up to 0, and no other run does.
        Outside::XSum if value == 0 => all([sum(&cells[..1], 0)]),
        Outside::XSum => picks(cells[0], cells.clone(), move |last| {
            sum(&cells[..=cells.iter().take_while(|&&cell| cell != last).count()], value)
        }),
        Outside::NumberedRoom => picks(cells[0], cells, move |room| sum(&[room], value)),
        // The memory is the tallest so far, and how many were seen. The line is in a house, so
        // no digit comes twice, and the tallest is at least as far up as the line is long.
        Outside::Skyscraper => {
            let step = |_, seen: &[i64], digit: i64| {
                (digit != seen[0])
                    .then(|| vec![seen[0].max(digit), seen[1] + i64::from(digit > seen[0].max(0))])
            };
            let tallest = shape.lowest() + length as i64 - 1;
            all([scan(&cells, vec![vec![-1, 0]], step, move |seen| {
                seen[1] == value && seen[0] >= tallest
            })])
        }
        // The memory is the tallest so far, or nothing once a digit was hidden.
        Outside::HiddenSkyscraper => {
            let step = move |_, tallest: &[i64], digit: i64| match *tallest {
                [tallest] if digit > tallest => Some(vec![digit]),
                [_] => (digit == value).then(Vec::new),
                _ => Some(Vec::new()),
            };
            all([scan(&cells, vec![vec![-1]], step, <[i64]>::is_empty)])
        }
        Outside::FullRank => rank(cells, value, false, shape),
        Outside::TiedRank => rank(cells, value, true, shape),
    }
}

/// The rows and columns as read from the left, the right, the top and the bottom.
fn lines_by_edge(shape: Shape) -> [Vec<Vec<Cell>>; 4] {
    let last = shape.side() - 1;
    [Direction::Right, Direction::Left, Direction::Down, Direction::Up].map(|direction| {
        let first = |k| match direction {
            Direction::Right => Cell::new(k, 0),
            Direction::Left => Cell::new(k, last),
            Direction::Down => Cell::new(0, k),
            _ => Cell::new(last, k),
        };
        (0..=last).map(|k| shape.ray(first(k), direction)).collect()
    })
}

/// The first line, read as a number, stands to the second in a way that passes the test. The
/// memory is their order so far, and the first line's digit while the second's is awaited.
fn compare(first: &[Cell], second: &[Cell], passes: impl Fn(Ordering) -> bool + 'static) -> Check {
    let cells: Vec<Cell> = first.iter().zip(second).flat_map(|(&a, &b)| [a, b]).collect();
    let step = |_, memory: &[i64], digit: i64| match *memory {
        [0] => [vec![0, digit]],
        [_, theirs] => [vec![(theirs - digit).signum()]],
        _ => [memory.to_vec()],
    };
    scan(&cells, vec![vec![0]], step, move |order| passes(order[0].cmp(&0)))
}

pub(super) fn distinct_lines(shape: Shape) -> Checks<'static> {
    let lines = lines_by_edge(shape).concat();
    let pairs = (0..lines.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    all(pairs.map(move |(a, b)| compare(&lines[a], &lines[b], Ordering::is_ne)))
}

fn rank(own: Vec<Cell>, rank: i64, may_tie: bool, shape: Shape) -> Checks<'static> {
    let edges = lines_by_edge(shape);
    let others: Vec<Vec<Cell>> = edges.concat().into_iter().filter(|line| *line != own).collect();
    let (line, cells) = (own.clone(), shape.cells().collect::<Vec<_>>());
    let plain = holds(&cells, move |d| {
        let read =
            |line: &[Cell]| line.iter().map(|&cell| d[shape.index(cell)]).collect::<Vec<_>>();
        let count = |order| {
            others.iter().filter(|other| read(other).cmp(&read(&line)) == order).count() as i64
        };
        count(Ordering::Less) + 1 == rank && (may_tie || count(Ordering::Equal) == 0)
    });
    // One line from each edge starts with each digit, so only three others can come near.
    let (start, smaller) = (shape.lowest() + (rank - 1) / 4, (rank - 1) % 4);
    let rivals: Vec<_> = edges.iter().filter(|lines| !lines.contains(&own)).collect();
    let branch = |chosen: u32| {
        let of_edge = |(lines, edge): (&&Vec<Vec<Cell>>, u32)| {
            let fits = move |order: Ordering| {
                order.is_lt() == (chosen >> edge & 1 == 1) && (may_tie || order.is_ne())
            };
            let case = |line: &Vec<Cell>| vec![sum(&line[..1], start), compare(line, &own, fits)];
            any(lines.iter().map(case).collect())
        };
        rivals.iter().zip(0..).map(of_edge).collect()
    };
    let branches = (0..8u32).filter(|chosen| i64::from(chosen.count_ones()) == smaller).map(branch);
    all([
        plain.only_for_verifying(),
        sum(&own[..1], start).implied(),
        any(branches.collect()).implied(),
    ])
}
