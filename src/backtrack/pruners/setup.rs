//! Picks the pruners for each kind of test.

use std::collections::{BTreeMap, BTreeSet};

use super::cases::{Any, Branch, Clause, When};
use super::combination::{Combination, MOST_DIGITS, each_set};
use super::count::Count;
use super::graph::{Growth, Reach};
use super::house::{HiddenSingles, Leftovers};
use super::pruner::Watcher;
use super::scan::Layers;
use super::sum::Sum;
use super::table::{Among, Pair, Triple};
use super::trial::{MOST_TRIALS, Trial};
use crate::backtrack::board::{Board, CellIndex, Placement};
use crate::backtrack::groups::Groups;
use crate::backtrack::implied::Equation;
use crate::backtrack::mask::Mask;
use crate::puzzle::{Check, Predicate, Purpose, Puzzle, Shape, Test};
use crate::stop::{Deadline, GaveUp};

/// The moves that the scans of one puzzle may have together, and likewise the entries of its tables.
/// Tests beyond that are tried digit by digit.
const MOST_MOVES: usize = 2_000_000;
const MOST_ENTRIES: usize = 20_000_000;
/// A sum with more combinations than this is quicker by its bounds.
const MOST_SETS: usize = 40;
/// A sum of this many cells can be parted in ways that give different bounds, and two are used.
const LONG_SUM: usize = 10;

pub(in crate::backtrack) struct Setup<'a, const W: usize> {
    shape: Shape,
    /// For each cell, how many digits there are up to its highest.
    widths: Vec<usize>,
    groups: &'a Groups,
    board: &'a mut Board<W>,
    deadline: &'a Deadline,
    made: usize,
    moves: usize,
    entries: usize,
    /// Digits whose place among some cells decides which case of a test applies.
    pub placements: Vec<Placement<W>>,
}

impl<'a, const W: usize> Setup<'a, W> {
    pub fn new(
        puzzle: &Puzzle,
        groups: &'a Groups,
        board: &'a mut Board<W>,
        deadline: &'a Deadline,
    ) -> Self {
        let (shape, variables) = (puzzle.shape(), puzzle.variables().iter());
        let of_cells = std::iter::repeat_n(shape.side(), shape.cell_count());
        Self {
            shape,
            widths: of_cells.chain(variables.map(|variable| variable.digits.width())).collect(),
            groups,
            board,
            deadline,
            made: 0,
            moves: MOST_MOVES,
            entries: MOST_ENTRIES,
            placements: Vec::new(),
        }
    }

    pub fn house(&self, cells: &[CellIndex]) -> Watcher<W> {
        let all_digits = Mask::below(self.shape.side());
        Watcher::new(HiddenSingles { cells: cells.to_vec(), all_digits }, cells, cells.len())
    }

    pub fn leftovers(&self, sides: [Vec<CellIndex>; 2]) -> Watcher<W> {
        let cells = sides.concat();
        Watcher::new(Leftovers(sides), &cells, 3 * cells.len()).idempotent()
    }

    pub fn check(&mut self, mut check: Check) -> Result<Vec<Watcher<W>>, GaveUp> {
        self.deadline.check_at(self.made)?;
        self.made += 1;
        if check.purpose == Purpose::Verifying {
            return Ok(Vec::new());
        }
        let (shape, cells) = (self.shape, self.shape.indices(&check.cells));
        if !check.when.is_empty() {
            let digit =
                |number| shape.digit(number).map_or(Mask::EMPTY, |digit| Mask::only(digit.index()));
            let digits: Vec<_> = check
                .when
                .drain(..)
                .map(|(cell, number)| (shape.index(cell), digit(number)))
                .collect();
            let watched: Vec<CellIndex> =
                digits.iter().map(|&(cell, _)| cell).chain(cells).collect();
            return Ok(vec![Watcher::new(
                When { digits, then: self.branch(vec![check])? },
                &watched,
                4 * watched.len(),
            )]);
        }
        Ok(match check.test {
            Test::Distinct => {
                let pairs = (1..cells.len().min(shape.side() + 1))
                    .flat_map(|b| (0..b).map(move |a| [a, b]));
                pairs
                    .map(|pair| self.test(&pair.map(|k| cells[k]), Box::new(|d| d[0] != d[1])))
                    .collect()
            }
            Test::Holds(test) => vec![self.test(&cells, test)],
            Test::Set(test) => match self.set(&cells, &test, usize::MAX) {
                None if check.purpose != Purpose::Searching => vec![self.test(&cells, test)],
                pruner => Vec::from_iter(pruner),
            },
            Test::Count { digit, allows } => {
                let digit =
                    shape.digit(digit).map_or(Mask::EMPTY, |digit| Mask::only(digit.index()));
                let pruner = Count::new(&cells, digit, &allows, self.groups, shape.side());
                vec![Watcher::new(pruner, &cells, 4 * cells.len())]
            }
            Test::Sum { weights, total } => {
                self.sum(&Equation::new(&cells, &weights, total, shape))
            }
            Test::Scan(scan) => {
                vec![match Layers::new(
                    &scan,
                    &cells,
                    self.board,
                    shape.lowest(),
                    &mut self.moves,
                    self.deadline,
                )
                .filter(|_| !cells.is_empty())
                {
                    Some(layers) => {
                        let size = layers.size();
                        Watcher::new(layers, &cells, 2 * size).idempotent()
                    }
                    None => self.test(&cells, Box::new(move |digits| scan.passes(digits))),
                }]
            }
            Test::Connected(graph, _) => {
                vec![Watcher::new(
                    Reach::new(&graph.map(|cell| shape.index(cell))),
                    &cells,
                    8 * cells.len(),
                )]
            }
            Test::Areas(areas, _) => {
                vec![Watcher::new(
                    Growth::new(areas.map(|cell| shape.index(cell))),
                    &cells,
                    30 * cells.len(),
                )]
            }
            Test::Any(branches) => {
                let mut branches = branches
                    .into_iter()
                    .map(|checks| self.branch(checks))
                    .collect::<Result<Vec<_>, _>>()?;
                branches.retain_mut(|branch| branch.try_out(self.board, |_| ()));
                self.note_placements(&branches);
                if branches
                    .iter()
                    .all(|branch| branch.pruners.is_empty() && branch.allowed.len() == 1)
                {
                    let literals = branches.iter().map(|branch| branch.allowed[0]).collect();
                    return Ok(vec![Watcher::new(Clause(literals), &cells, 3)]);
                }
                let cost = 4 * cells.len() * branches.len();
                vec![Watcher::new(
                    Any {
                        cells: cells.iter().map(|&cell| (cell, Mask::EMPTY)).collect(),
                        branches,
                    },
                    &cells,
                    cost,
                )]
            }
        })
    }

    /// Finds each digit that all the branches place, in cells that differ.
    fn note_placements(&mut self, branches: &[Branch<W>]) {
        let placed = |branch: &Branch<W>, digit| {
            branch.allowed.iter().find(|&&(_, own)| own == digit).map(|&(cell, _)| cell)
        };
        for &(_, digit) in branches
            .iter()
            .take(1)
            .flat_map(|first| &first.allowed)
            .filter(|(_, digits)| digits.len() == 1)
        {
            let cells: Option<BTreeSet<_>> =
                branches.iter().map(|branch| placed(branch, digit)).collect();
            let placement = Placement { digit, cells: Vec::from_iter(cells.unwrap_or_default()) };
            if placement.cells.len() > 2
                && self.groups.all_differ(&placement.cells)
                && !self.placements.contains(&placement)
            {
                self.placements.push(placement);
            }
        }
    }

    fn branch(&mut self, checks: Vec<Check>) -> Result<Branch<W>, GaveUp> {
        let (mut allowed, mut pruners) = (BTreeMap::new(), Vec::new());
        let mut named: Vec<CellIndex> =
            checks.iter().flat_map(|check| self.shape.indices(&check.cells)).collect();
        for check in checks {
            match check.cells[..] {
                [cell] if check.when.is_empty() && check.purpose != Purpose::Searching => {
                    let passes = |&digit: &usize| {
                        !check.is_broken(&|_| Some(self.shape.lowest() + digit as i64))
                    };
                    let all = Mask::below(self.widths[self.shape.index(cell)]);
                    *allowed.entry(self.shape.index(cell)).or_insert(all) &=
                        all.iter().filter(passes).collect();
                }
                _ => pruners.extend(self.check(check)?),
            }
        }
        // The digits that the branch places are gone from its other cells that see them.
        let placed: Vec<_> = allowed
            .iter()
            .filter(|(_, digits)| digits.len() == 1)
            .map(|(&cell, &digit)| (cell, digit))
            .collect();
        named.retain(|_| !placed.is_empty());
        for other in named {
            for &(_, digit) in
                placed.iter().filter(|&&(cell, _)| self.groups.must_differ(cell, other))
            {
                let all = Mask::below(self.widths[other]);
                *allowed.entry(other).or_insert(all) &= all - digit;
            }
        }
        let mut allowed: Vec<_> = allowed.into_iter().collect();
        allowed.sort_by_key(|(_, digits)| digits.len());
        pruners.sort_by_key(|pruner| pruner.cost);
        Ok(Branch { allowed, pruners: pruners.into_iter().map(|watched| watched.pruner).collect() })
    }

    fn test(&mut self, cells: &[CellIndex], test: Predicate) -> Watcher<W> {
        let (width, lowest) = (|k: usize| self.widths[cells[k]], self.shape.lowest());
        let entries = (0..cells.len()).map(width).try_fold(1, usize::checked_mul);
        let room = entries.and_then(|entries| self.entries.checked_sub(entries));
        let Some(room) = room.filter(|_| (1..=3).contains(&cells.len())) else {
            return Watcher::new(Trial { cells: cells.to_vec(), test, lowest }, cells, MOST_TRIALS);
        };
        self.entries = room;
        // The digits of the last cell that go with these in the others.
        let pairs: Vec<_> = (1..cells.len())
            .flat_map(|b| (0..b).map(move |a| (a, b)))
            .filter(|&(a, b)| self.groups.must_differ(cells[a], cells[b]))
            .collect();
        let last = |before: &[usize]| -> Mask<W> {
            let mut numbers = [lowest; 3];
            numbers.iter_mut().zip(before).for_each(|(number, &digit)| *number += digit as i64);
            let passes = |&digit: &usize| {
                numbers[before.len()] = lowest + digit as i64;
                pairs.iter().all(|&(a, b)| numbers[a] != numbers[b])
                    && test(&numbers[..cells.len()])
            };
            (0..width(before.len())).filter(passes).collect()
        };
        match *cells {
            [a, b] => Watcher::new(
                Pair([a, b], (0..width(0)).map(|x| last(&[x])).collect()),
                cells,
                width(0) / 2,
            ),
            [a, b, c] => Watcher::new(
                Triple(
                    [a, b, c],
                    (0..width(0)).map(|x| (0..width(1)).map(|y| last(&[x, y])).collect()).collect(),
                ),
                cells,
                2 * (width(0) + width(1)),
            ),
            _ => Watcher::new(Among(vec![(cells[0], last(&[]))]), cells, 0),
        }
        .idempotent()
    }

    /// For cells that all differ, unless too many sets of digits pass the test.
    fn set(
        &self,
        cells: &[CellIndex],
        test: &dyn Fn(&[i64]) -> bool,
        most: usize,
    ) -> Option<Watcher<W>> {
        let (side, mut sets, mut numbers) = (self.shape.side(), Vec::new(), Vec::new());
        if side > MOST_DIGITS || cells.len() > side {
            return None;
        }
        each_set(0, side, cells.len(), Mask::<W>::EMPTY, &mut |set| {
            numbers.splice(.., set.iter().map(|digit| self.shape.lowest() + digit as i64));
            sets.extend(test(&numbers).then_some(set));
        });
        (sets.len() <= most).then(|| {
            Watcher::new(Combination::new(cells, &sets, self.groups), cells, 3 * cells.len() + 5)
        })
    }

    pub fn sum(&mut self, equation: &Equation) -> Vec<Watcher<W>> {
        let (cells, lowest): (Vec<CellIndex>, _) =
            (equation.terms.iter().map(|&(cell, _)| cell).collect(), self.shape.lowest());
        let (weights, total): (Vec<i64>, _) =
            (equation.terms.iter().map(|&(_, weight)| weight).collect(), equation.total);
        let is_cage = cells.len() > 1
            && cells.len() <= self.shape.side()
            && weights.iter().all(|&weight| weight == weights[0])
            && self.groups.all_differ(&cells);
        let passes = move |numbers: &[i64]| {
            numbers
                .iter()
                .zip(&weights)
                .map(|(number, weight)| (number - lowest) * weight)
                .sum::<i64>()
                == total
        };
        if let Some(cage) = is_cage.then(|| self.set(&cells, &passes, MOST_SETS)).flatten() {
            return vec![cage];
        } else if cells.len() <= 2 {
            return vec![self.test(&cells, Box::new(passes))];
        }
        let mut by_weight = BTreeMap::<i64, Vec<CellIndex>>::new();
        equation
            .terms
            .iter()
            .for_each(|&(cell, weight)| by_weight.entry(weight).or_default().push(cell));
        let parted = |turn| -> Vec<(i64, Vec<CellIndex>)> {
            by_weight
                .iter()
                .flat_map(|(&weight, cells)| {
                    self.groups.cover(cells, turn).into_iter().map(move |part| (weight, part))
                })
                .collect()
        };
        let is_long = (LONG_SUM..=MOST_DIGITS.pow(2)).contains(&cells.len());
        let mut ways: Vec<_> = (0..if is_long { 8 } else { 1 }).map(parted).collect();
        ways.sort_by_cached_key(|parts| {
            (
                std::cmp::Reverse(parts.iter().map(|(_, part)| part.len().pow(2)).sum::<usize>()),
                parts.clone(),
            )
        });
        ways.dedup();
        let widest = cells.iter().map(|&cell| self.widths[cell]).max().unwrap_or(0);
        let pruner = |parts| {
            Watcher::new(Sum::new(parts, total, widest, self.groups), &cells, 10 * cells.len())
        };
        ways.into_iter().take(2).map(pruner).collect()
    }
}
