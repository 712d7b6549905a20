//! Each rule in terms of the few primitives that the encoder knows.

use std::collections::HashSet;

use super::automaton::Automaton;
use super::implied_sums;
use super::primitive::Primitive;
use crate::puzzle::{Cell, Digit, DigitSet, Line, Outside, Puzzle, Relation, Rule, Shape};

pub(super) struct Constraint {
    pub primitive: Primitive,
    /// The rules that it follows from, by their positions in the puzzle's list.
    pub rules: Vec<usize>,
}

pub(super) fn constraints(puzzle: &Puzzle) -> Vec<Constraint> {
    let of_rule = |(number, rule)| {
        lower(rule, puzzle)
            .into_iter()
            .map(move |primitive| Constraint { primitive, rules: vec![number] })
    };
    puzzle.rules_in_force().flat_map(of_rule).chain(implied_sums::find(puzzle)).collect()
}

fn pair(a: Cell, b: Cell, allows: impl Fn(i64, i64) -> bool + 'static) -> Primitive {
    Primitive::Pair([a, b], Box::new(allows))
}

/// Each cell with the cells these steps away, as far as the grid has them.
fn moves(shape: Shape, steps: &'static [(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
    shape.cells().flat_map(move |cell| {
        steps.iter().filter_map(move |&step| Some([cell, shape.step(cell, step)?]))
    })
}

fn partners(relation: Relation, digit: i64) -> [i64; 2] {
    match relation {
        Relation::Difference(by) => [digit - i64::from(by), digit + i64::from(by)],
        Relation::Ratio(times) => {
            let times = i64::from(times);
            [digit * times, if times > 0 && digit % times == 0 { digit / times } else { 0 }]
        }
        Relation::V => [5 - digit; 2],
        Relation::X => [10 - digit; 2],
    }
}

fn lower(rule: &Rule, puzzle: &Puzzle) -> Vec<Primitive> {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let differ =
        |steps| moves(shape, steps).map(|cells| Primitive::Distinct(cells.to_vec())).collect();
    let beside = |cell| {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |step| shape.step(cell, step))
    };
    let parity = |cell, rest| {
        vec![Primitive::Among(cell, puzzle.all_digits().filter(|digit| digit.value() % 2 == rest))]
    };
    match rule {
        Rule::RisingDiagonal => {
            vec![Primitive::Distinct((0..side).map(|k| Cell::new(side - 1 - k, k)).collect())]
        }
        Rule::FallingDiagonal => {
            vec![Primitive::Distinct((0..side).map(|k| Cell::new(k, k)).collect())]
        }
        Rule::AntiKnight => differ(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
        // Rows and columns already part the cells that share a side.
        Rule::AntiKing => differ(&[(1, -1), (1, 1)]),
        Rule::DisjointGroups => {
            let mut groups = vec![Vec::new(); side];
            for region in puzzle.region_houses() {
                groups.iter_mut().zip(region.cells).for_each(|(group, cell)| group.push(cell));
            }
            groups.into_iter().map(Primitive::Distinct).collect()
        }
        Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv => negative(rule, puzzle),
        Rule::ExtraRegion(cells) | Rule::Cage { cells, total: None } => {
            vec![Primitive::Distinct(cells.clone())]
        }
        Rule::Cage { cells, total: Some(total) } => {
            vec![
                Primitive::Distinct(cells.clone()),
                Primitive::distinct_sum(cells, (*total).into(), side),
            ]
        }
        Rule::Odd(cell) => parity(*cell, 1),
        Rule::Even(cell) => parity(*cell, 0),
        &Rule::Maximum(cell) => {
            let lower =
                beside(cell).filter(|&other| !puzzle.rules().contains(&Rule::Maximum(other)));
            lower.map(|low| pair(low, cell, |x, y| x < y)).collect()
        }
        &Rule::Minimum(cell) => {
            let higher =
                beside(cell).filter(|&other| !puzzle.rules().contains(&Rule::Minimum(other)));
            higher.map(|high| pair(cell, high, |x, y| x < y)).collect()
        }
        Rule::Clone(pairs) => pairs.iter().map(|&[a, b]| pair(a, b, |x, y| x == y)).collect(),
        Rule::Quadruple { cells, digits } => {
            // The state has a bit for each listed digit that has yet to be met.
            let digits: Vec<i64> = digits.iter().map(|digit| digit.value() as i64).collect();
            let start = (1 << digits.len()) - 1;
            let meet = move |wanted: i64, digit| {
                (0..digits.len())
                    .find(|&k| wanted >> k & 1 == 1 && digits[k] == digit)
                    .map_or(wanted, |k| wanted ^ 1 << k)
            };
            vec![Automaton::primitive(
                cells,
                start,
                move |_, wanted, digit| Some(meet(wanted, digit)),
                0,
            )]
        }
        Rule::Arrow { bulb, shaft } => vec![arrow(bulb, shaft, side as i64)],
        &Rule::Outside { clue, first, direction, value } => {
            vec![outside(clue, &shape.ray(first, direction), value.into(), side as i64)]
        }
        Rule::Indexer(indexer, cell) => {
            let house = puzzle.indexed_by(*indexer, *cell);
            let own = 1 + house.iter().take_while(|&other| other != cell).count() as i64;
            // The house has the digit just once, so the converse holds too.
            house
                .iter()
                .zip(1..)
                .map(|(&target, place)| pair(*cell, target, move |x, y| (x == place) == (y == own)))
                .collect()
        }
        &Rule::Dot([a, b], relation) => {
            vec![pair(a, b, move |x, y| partners(relation, x).contains(&y))]
        }
        Rule::Line(kind, cells) => line(*kind, cells, puzzle),
    }
}

fn negative(rule: &Rule, puzzle: &Puzzle) -> Vec<Primitive> {
    let (mut exempt, mut ratios) = (HashSet::new(), Vec::new());
    for other in puzzle.rules() {
        if let Rule::Dot([a, b], relation) = *other {
            if matches!(relation, Relation::X | Relation::V) == (*rule == Rule::NegativeXv) {
                exempt.extend([[a, b], [b, a]]);
            }
            ratios.extend(Some(relation).filter(|r| matches!(r, Relation::Ratio(_))));
        }
    }
    let banned = match rule {
        Rule::NonConsecutive => vec![Relation::Difference(1)],
        Rule::NegativeXv => vec![Relation::X, Relation::V],
        _ if ratios.is_empty() => vec![Relation::Ratio(2)],
        _ => ratios,
    };
    let ban = |[a, b]: [Cell; 2]| {
        let banned = banned.clone();
        pair(a, b, move |x, y| banned.iter().all(|&relation| !partners(relation, x).contains(&y)))
    };
    moves(puzzle.shape(), &[(0, 1), (1, 0)])
        .filter(|edge| !exempt.contains(edge))
        .map(ban)
        .collect()
}

/// The state is the number that the bulb spells, less the shaft so far.
fn arrow(bulb: &[Cell], shaft: &[Cell], side: i64) -> Primitive {
    let (digits, most) = (bulb.len(), side * shaft.len() as i64);
    let step = move |position, state: i64, digit: i64| {
        let next = if position < digits {
            state * 10i64.pow(digit.ilog10() + 1) + digit
        } else {
            state - digit
        };
        (0..=most).contains(&next).then_some(next)
    };
    Automaton::primitive(&[bulb, shaft].concat(), 0, step, 0)
}

fn outside(clue: Outside, cells: &[Cell], value: i64, side: i64) -> Primitive {
    /// Where a state holds two numbers, one counts in units of this.
    const UPPER: i64 = 1 << 32;
    const BEFORE: i64 = -1;
    const DONE: i64 = -2;
    match clue {
        Outside::LittleKiller => Primitive::sum(cells, &[], value, side),
        // Between the crusts, the state is what is left to add.
        Outside::Sandwich => {
            let step = move |_, state, digit| match (state, digit == 1 || digit == side) {
                (BEFORE, true) => Some(value),
                (BEFORE | DONE, false) => Some(state),
                (_, true) => (state == 0).then_some(DONE),
                (_, false) => (state >= digit).then_some(state - digit),
            };
            Automaton::primitive(cells, BEFORE, step, DONE)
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
            Automaton::primitive(cells, BEFORE, step, 0)
        }
        // The tallest so far, and how many were seen. No digit comes twice, and all come.
        Outside::Skyscraper => {
            let step = |_, state: i64, digit: i64| match digit.cmp(&(state / UPPER)) {
                std::cmp::Ordering::Greater => Some(digit * UPPER + state % UPPER + 1),
                std::cmp::Ordering::Equal => None,
                std::cmp::Ordering::Less => Some(state),
            };
            Automaton::primitive(cells, 0, step, side * UPPER + value)
        }
    }
}

fn line(kind: Line, cells: &[Cell], puzzle: &Puzzle) -> Vec<Primitive> {
    let (length, side) = (cells.len(), puzzle.shape().side() as i64);
    let apart = |gap: usize| cells.iter().copied().zip(cells.iter().copied().skip(gap));
    let folded = || cells.iter().copied().zip(cells.iter().copied().rev()).take(length / 2);
    let in_threes = |band: fn(i64, i64) -> i64| {
        apart(1)
            .chain(apart(2))
            .map(|(a, b)| pair(a, b, move |x, y| band(x, side) != band(y, side)))
            .collect()
    };
    match kind {
        Line::Between | Line::DoubleArrow if length < 3 => Vec::new(),
        Line::Thermometer => apart(1).map(|(a, b)| pair(a, b, |x, y| y > x)).collect(),
        Line::SlowThermometer => apart(1).map(|(a, b)| pair(a, b, |x, y| y >= x)).collect(),
        Line::Palindrome => folded().map(|(a, b)| pair(a, b, |x, y| x == y)).collect(),
        Line::Between => {
            // Past the first end, the state is the digit, negated if the line falls.
            let step = |position, state: i64, digit: i64| match position {
                0 => Some(digit),
                1 => (digit != state).then_some(digit * (digit - state).signum()),
                _ => (digit * state.signum() > state).then_some(0),
            };
            cells[1..length - 1]
                .iter()
                .map(|&inner| {
                    Automaton::primitive(&[cells[0], inner, cells[length - 1]], 0, step, 0)
                })
                .collect()
        }
        Line::Renban => {
            let starts = 0..(side as usize + 1).saturating_sub(length);
            let runs = starts
                .map(|start| (start..start + length).map(Digit::from_index).collect::<DigitSet>());
            vec![
                Primitive::Distinct(cells.to_vec()),
                Primitive::Combination(cells.to_vec(), runs.collect()),
            ]
        }
        Line::Whisper(gap) => {
            let gap = i64::from(gap);
            apart(1).map(|(a, b)| pair(a, b, move |x, y| y <= x - gap || y >= x + gap)).collect()
        }
        Line::RegionSum => {
            let (region_of, mut pieces) =
                (puzzle.region_numbers(), Vec::<(usize, Vec<Cell>)>::new());
            for &cell in cells {
                match (region_of[puzzle.shape().index(cell)], pieces.last_mut()) {
                    (Some(region), Some((last, piece))) if region == *last => piece.push(cell),
                    (Some(region), _) => pieces.push((region, vec![cell])),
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
            let mut groups: Vec<Vec<Cell>> = folded().map(|(a, b)| vec![a, b]).collect();
            let innermost = if length % 2 == 1 {
                vec![cells[length / 2]]
            } else {
                groups.pop().unwrap_or_default()
            };
            groups.iter().map(|group| Primitive::sum(&innermost, group, 0, side)).collect()
        }
        Line::DoubleArrow => {
            vec![Primitive::sum(&[cells[0], cells[length - 1]], &cells[1..length - 1], 0, side)]
        }
        Line::Nabner if length > side as usize => vec![Primitive::Distinct(cells.to_vec())],
        Line::Nabner => (1..length)
            .flat_map(apart)
            .map(|(a, b)| pair(a, b, |x, y| x + 1 < y || y + 1 < x))
            .collect(),
    }
}
