//! What each rule means, written from its plain definition. `verify` and the backtracker rest on
//! this and the model does not, so a mistake in either shows as a disagreement.

mod areas;
mod general;
mod lines;
mod outside;
mod whole_grid;

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::Puzzle;
use super::cell::Cell;
use super::check::{Checks, all, any, distinct, equal_sums, holds, picks, sum, weighted_sum};
use super::digit::Digit;
use super::rule::{Relation, Rule, Unless};

fn related(relation: Relation, a: i64, b: i64) -> bool {
    match relation {
        Relation::Difference(by) => (a - b).abs() == i64::from(by),
        Relation::Ratio(times) => a == i64::from(times) * b || b == i64::from(times) * a,
        Relation::V => a + b == 5,
        Relation::X => a + b == 10,
        Relation::Sum(total) => a + b == i64::from(total),
        Relation::Greater => a > b,
    }
}

fn is_white(relation: Relation) -> bool {
    matches!(relation, Relation::Difference(_))
}

fn is_black(relation: Relation) -> bool {
    matches!(relation, Relation::Ratio(_))
}

fn is_sum(relation: Relation) -> bool {
    matches!(relation, Relation::V | Relation::X | Relation::Sum(_))
}

/// The meanings of one puzzle's rules, some of which depend on its regions and its other marks.
pub(crate) struct Definitions<'a> {
    puzzle: &'a Puzzle,
    extremes: HashSet<&'a Rule>,
    region_of: OnceCell<Vec<Option<usize>>>,
}

impl<'a> Definitions<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let is_extreme = |rule: &&Rule| matches!(rule, Rule::Maximum(_) | Rule::Minimum(_));
        let extremes = puzzle.marks().filter(is_extreme).collect();
        Self { puzzle, extremes, region_of: OnceCell::new() }
    }

    /// The checks that a grid passes exactly when it keeps this rule, which is not an expanded one.
    pub fn checks<'r>(&self, rule: &'r Rule) -> Checks<'r> {
        let shape = self.puzzle.shape();
        let number = move |digit: &Digit| shape.number(*digit);
        let compare = |cell: Cell, kind: fn(Cell) -> Rule, test: fn(&[i64]) -> bool| {
            let others = self.unlike_neighbours(cell, kind).into_iter();
            all(others.map(move |other| holds(&[cell, other], test)))
        };
        match rule {
            Rule::RisingDiagonal => whole_grid::diagonals(shape, |row, side| side - 1 - row),
            Rule::FallingDiagonal => whole_grid::diagonals(shape, |row, _| row),
            Rule::AntiKnight => whole_grid::differ(shape, 1, 2),
            Rule::AntiKing => {
                all(whole_grid::differ(shape, 1, 1).chain(whole_grid::differ(shape, 0, 1)))
            }
            Rule::DisjointGroups => whole_grid::disjoint_groups(self.puzzle.regions()),
            Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv | Rule::Ban(..) => {
                self.negative(rule)
            }
            Rule::AntiTaxicab => whole_grid::anti_taxicab(shape),
            Rule::DistinctLines => outside::distinct_lines(shape),
            Rule::Squares(groups) => whole_grid::squares(shape, groups),
            Rule::ExtraRegion(cells) => all([distinct(cells)]),
            Rule::Cage { cells, total } => all([distinct(cells)]
                .into_iter()
                .chain(total.map(|total| sum(cells, total.into())))),
            Rule::Odd(cell) => all([holds(&[*cell], |d| d[0] % 2 == 1)]),
            Rule::Even(cell) => all([holds(&[*cell], |d| d[0] % 2 == 0)]),
            &Rule::Among(cell, digits) => all([holds(&[cell], move |d| {
                digits.into_iter().any(|digit| number(&digit) == d[0])
            })]),
            Rule::Maximum(cell) => compare(*cell, Rule::Maximum, |d| d[0] > d[1]),
            Rule::Minimum(cell) => compare(*cell, Rule::Minimum, |d| d[0] < d[1]),
            Rule::Clone(pairs) => all(pairs.iter().map(|pair| holds(pair, |d| d[0] == d[1]))),
            Rule::Quadruple { cells, digits } => {
                all([areas::contains(cells, digits.iter().map(number).collect())])
            }
            Rule::Contains(digits, cells) => {
                all([areas::contains(cells, digits.iter().map(number).collect())])
            }
            Rule::LookAndSay(counts, cells) => all(counts
                .iter()
                .map(move |(times, digit)| areas::exactly(cells, (*times).into(), number(digit)))),
            Rule::Area(area, cells) => areas::area(*area, cells, shape),
            Rule::SameValues(parts) => areas::same_values(parts, shape),
            Rule::EqualSums(parts) => {
                all(parts.windows(2).map(|pair| equal_sums(&pair[0], &pair[1])))
            }
            Rule::Sum { terms, total } => {
                let weights = terms.iter().map(|&(weight, _)| weight.into()).collect();
                all([weighted_sum(&rule.cells(), weights, (*total).into())])
            }
            Rule::Arrow { bulb, shaft } => lines::arrow(bulb, shaft, shape),
            &Rule::Outside { clue, first, direction, value } => {
                outside::clue(clue, shape.ray(first, direction), value.into(), shape)
            }
            &Rule::Indexer(indexer, cell) => {
                let house = self.puzzle.indexed_by(indexer, cell);
                let own = house.iter().position(|&other| other == cell).map_or(0, |k| k as i64 + 1);
                picks(cell, house, move |target| sum(&[target], own))
            }
            &Rule::Dot(cells, relation) => {
                all([holds(&cells, move |d| related(relation, d[0], d[1]))])
            }
            Rule::Line(line, cells) => lines::line(*line, cells, shape, || {
                self.region_of.get_or_init(|| self.puzzle.region_numbers())
            }),
            Rule::Cycle(groups, cells) => lines::cycle(groups, cells, shape),
            Rule::Steps(allowed, cells) => general::table(allowed, cells, 2, shape),
            Rule::Pairs(allowed, cells) => general::table(allowed, cells, cells.len(), shape),
            Rule::Match(pattern, parts) => all([general::matches(pattern, parts)]),
            Rule::Require(_) | Rule::Statement(_) | Rule::DutchFlatmates => {
                unreachable!("it is written in the rule language")
            }
            Rule::Either(branches) => {
                let checks =
                    |rules: &Vec<Rule>| rules.iter().flat_map(|rule| self.checks(rule)).collect();
                all([any(branches.iter().map(checks).collect())])
            }
        }
    }

    /// The side neighbours that a maximum or a minimum is compared with: all but its own kind.
    pub fn unlike_neighbours(&self, cell: Cell, kind: fn(Cell) -> Rule) -> Vec<Cell> {
        self.puzzle
            .shape()
            .neighbours(cell)
            .filter(|&other| !self.extremes.contains(&kind(other)))
            .collect()
    }

    fn dots(&self) -> impl Iterator<Item = ([Cell; 2], Relation)> {
        self.puzzle.marks().filter_map(|rule| match *rule {
            Rule::Dot(cells, relation) => Some((cells, relation)),
            _ => None,
        })
    }

    /// What a negative rule forbids between unmarked neighbours.
    pub fn banned_by(&self, rule: &Rule) -> Vec<Relation> {
        let relations = self.dots().map(|(_, relation)| relation);
        let ratios: BTreeSet<_> = relations.filter(|&relation| is_black(relation)).collect();
        match rule {
            Rule::NonConsecutive => vec![Relation::Difference(1)],
            Rule::NegativeXv => vec![Relation::V, Relation::X],
            Rule::NegativeRatio if ratios.is_empty() => vec![Relation::Ratio(2)],
            Rule::NegativeRatio => ratios.into_iter().collect(),
            Rule::Ban(relation, _) => vec![*relation],
            _ => Vec::new(),
        }
    }

    /// The kinds of mark in this puzzle that lift a negative rule from their pair.
    pub fn marks_lifting(&self, rule: &Rule) -> BTreeSet<&'static str> {
        let name = |mark| match mark {
            Relation::Difference(_) => "white dot",
            Relation::Ratio(_) => "black dot",
            Relation::V => "V",
            Relation::X => "X",
            _ => "total",
        };
        self.dots().map(|(_, mark)| mark).filter(|&mark| lifts(mark, rule)).map(name).collect()
    }

    fn negative(&self, rule: &Rule) -> Checks<'static> {
        let marked: HashSet<[Cell; 2]> = self
            .dots()
            .filter(|&(_, mark)| lifts(mark, rule))
            .map(|([a, b], _)| [a.min(b), a.max(b)])
            .collect();
        let unmarked = whole_grid::pairs_apart(self.puzzle.shape(), 0, 1)
            .filter(move |pair| !marked.contains(pair));
        let banned: Rc<[Relation]> = self.banned_by(rule).into();
        all(unmarked.map(move |pair| {
            let banned = banned.clone();
            holds(&pair, move |d| !banned.iter().any(|&relation| related(relation, d[0], d[1])))
        }))
    }
}

/// A dot of either colour lifts both Kropki bans from its pair; an X or a V lifts only theirs.
fn lifts(mark: Relation, ban: &Rule) -> bool {
    match *ban {
        Rule::Ban(_, Unless::Never) => false,
        Rule::Ban(own, Unless::Marked) => {
            [is_white, is_black, is_sum].iter().any(|is| is(own) && is(mark))
        }
        Rule::NegativeXv => is_sum(mark),
        _ => is_white(mark) || is_black(mark),
    }
}
