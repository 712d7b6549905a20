//! Each rule in terms of all-different groups and primitives.
//!
//! This is written apart from `puzzle::meaning`, so that a mistake in either shows as a
//! disagreement between the engines.

use std::collections::HashSet;
use std::sync::Arc;

use super::{areas, houses, lines, outside};
use crate::model::numbers::Numbers;
use crate::model::primitive::Primitive;
use crate::model::var::Var;
use crate::puzzle::{Area, Cell, DigitSet, Indexer, Line, Puzzle, Relation, Rule, Unless};

pub(super) struct Lowering<'a> {
    pub puzzle: &'a Puzzle,
    numbers: Numbers,
    stated: HashSet<&'a Rule>,
    region_of: Vec<Option<usize>>,
}

impl<'a> Lowering<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            numbers: houses::numbers(puzzle.shape()),
            stated: puzzle.marks().collect(),
            region_of: puzzle.region_numbers(),
        }
    }

    pub fn var(&self, cell: Cell) -> Var {
        Var::of(self.puzzle.shape(), cell)
    }

    pub fn vars(&self, cells: &[Cell]) -> Vec<Var> {
        houses::vars(self.puzzle.shape(), cells)
    }

    /// Each cell with the cells these steps away, as far as the grid has them.
    fn moves(&self, steps: &'static [(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> + use<> {
        let shape = self.puzzle.shape();
        shape.cells().flat_map(move |cell| {
            steps.iter().filter_map(move |&step| Some([cell, shape.step(cell, step)?]))
        })
    }

    /// The variables that the rule makes all differ.
    pub fn groups(&self, rule: &Rule) -> Vec<Vec<Var>> {
        let (shape, side) = (self.puzzle.shape(), self.puzzle.shape().grid_size().0);
        let diagonal = |row_of: &dyn Fn(usize) -> usize| {
            let in_grid = |&corner: &Cell| {
                (0..side).map(|k| self.var(Cell::new(row_of(k), k).counted_from(corner))).collect()
            };
            shape.corners().iter().map(in_grid).collect()
        };
        let differ = |steps| self.moves(steps).map(|pair| self.vars(&pair)).collect();
        match rule {
            Rule::RisingDiagonal => diagonal(&|column| side - 1 - column),
            Rule::FallingDiagonal => diagonal(&|column| column),
            Rule::AntiKnight => differ(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            Rule::AntiKing => differ(&[(0, 1), (1, -1), (1, 0), (1, 1)]),
            Rule::DisjointGroups => {
                let mut groups = Vec::new();
                for region in self.puzzle.regions() {
                    groups.resize(region.len(), Vec::new());
                    groups
                        .iter_mut()
                        .zip(region)
                        .for_each(|(group, cell)| group.push(self.var(cell)));
                }
                groups
            }
            Rule::ExtraRegion(cells)
            | Rule::Cage { cells, .. }
            | Rule::Area(Area::Rellik(_) | Area::Equality, cells)
            | Rule::Line(Line::Renban | Line::Nabner | Line::Lunchbox(_), cells) => {
                vec![self.vars(cells)]
            }
            _ => Vec::new(),
        }
    }

    /// What the rule says besides its groups.
    pub fn primitives(&self, rule: &Rule) -> Vec<Primitive> {
        let (shape, numbers, vars) = (self.puzzle.shape(), self.numbers, self.vars(&rule.cells()));
        let parts =
            |parts: &[Vec<Cell>]| parts.iter().map(|part| self.vars(part)).collect::<Vec<_>>();
        match rule {
            Rule::RisingDiagonal
            | Rule::FallingDiagonal
            | Rule::AntiKnight
            | Rule::AntiKing
            | Rule::DisjointGroups
            | Rule::ExtraRegion(_)
            | Rule::Cage { total: None, .. } => Vec::new(),
            Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv | Rule::Ban(..) => {
                self.negative(rule)
            }
            Rule::AntiTaxicab => self.anti_taxicab(),
            Rule::DistinctLines => outside::distinct_lines(shape),
            Rule::Squares(groups) => self.squares(groups),
            Rule::Cage { total: Some(total), .. } => {
                vec![numbers.distinct_sum(&vars, (*total).into())]
            }
            Rule::Odd(_) => vec![numbers.among(vars[0], |x| x % 2 == 1)],
            Rule::Even(_) => vec![numbers.among(vars[0], |x| x % 2 == 0)],
            Rule::Among(_, digits) => vec![Primitive::Among(vars[0], *digits)],
            &Rule::Maximum(cell) => self.extreme(cell, Rule::Maximum, |own, other| other < own),
            &Rule::Minimum(cell) => self.extreme(cell, Rule::Minimum, |own, other| own < other),
            Rule::Clone(_) => {
                vars.chunks(2).map(|pair| numbers.pair(pair[0], pair[1], |x, y| x == y)).collect()
            }
            Rule::Quadruple { digits, .. } | Rule::Contains(digits, _) => {
                areas::contains(numbers, &vars, digits)
            }
            Rule::LookAndSay(counts, _) => counts
                .iter()
                .map(|&(times, digit)| {
                    areas::count(numbers, &vars, numbers.of(digit), move |count| {
                        count == i64::from(times)
                    })
                })
                .collect(),
            Rule::Area(area, _) => areas::area(numbers, *area, &vars),
            Rule::SameValues(cells) => areas::same_values(numbers, &parts(cells)),
            Rule::EqualSums(cells) => lines::equal_sums(numbers, parts(cells)),
            Rule::Sum { terms, total } => {
                vec![numbers.weighted_sum(
                    terms.iter().map(|&(weight, _)| weight.into()).zip(vars),
                    (*total).into(),
                )]
            }
            Rule::Arrow { bulb, .. } => vec![lines::arrow(numbers, vars, bulb.len())],
            &Rule::Outside { clue, first, direction, value } => {
                outside::clue(shape, clue, self.vars(&shape.ray(first, direction)), value.into())
            }
            &Rule::Indexer(indexer, cell) => self.indexer(indexer, cell),
            &Rule::Dot(_, relation) => {
                vec![numbers.pair(vars[0], vars[1], move |x, y| are_partners(relation, x, y))]
            }
            Rule::Line(kind, _) => lines::line(numbers, *kind, &vars, &self.region_of),
            Rule::Cycle(groups, _) => lines::cycle(groups, &vars),
            Rule::Steps(allowed, _) => lines::table(allowed, &vars, 1),
            Rule::Pairs(allowed, _) => lines::table(allowed, &vars, vars.len()),
            Rule::Match(pattern, cells) => vec![lines::pattern(numbers, pattern, &parts(cells))],
            Rule::Require(_) | Rule::Statement(_) | Rule::DutchFlatmates => {
                unreachable!("it is written in the rule language")
            }
            Rule::Either(branches) => {
                vec![Primitive::Any(
                    branches
                        .iter()
                        .map(|rules| rules.iter().flat_map(|rule| self.in_branch(rule)).collect())
                        .collect(),
                )]
            }
        }
    }

    /// A branch may not hold, so it has no groups.
    pub fn in_branch(&self, rule: &Rule) -> Vec<Primitive> {
        let mut primitives = self.primitives(rule);
        for vars in self.groups(rule) {
            if vars.len() > self.puzzle.shape().side() {
                return vec![Primitive::Any(Vec::new())];
            }
            primitives.extend(
                lines::near(&vars, vars.len()).map(|(a, b)| self.numbers.pair(a, b, |x, y| x != y)),
            );
        }
        primitives
    }

    fn extreme(
        &self,
        cell: Cell,
        kind: fn(Cell) -> Rule,
        beats: fn(i64, i64) -> bool,
    ) -> Vec<Primitive> {
        let others = self
            .puzzle
            .shape()
            .neighbours(cell)
            .filter(|&other| !self.stated.contains(&kind(other)));
        others.map(|other| self.numbers.pair(self.var(cell), self.var(other), beats)).collect()
    }

    fn indexer(&self, indexer: Indexer, cell: Cell) -> Vec<Primitive> {
        let house = self.puzzle.indexed_by(indexer, cell);
        let own = 1 + house.iter().take_while(|&&other| other != cell).count() as i64;
        outside::points_at(self.numbers, self.var(cell), &self.vars(&house), own)
    }

    fn anti_taxicab(&self) -> Vec<Primitive> {
        let cells: Vec<Cell> = self.puzzle.shape().cells().collect();
        let pairs =
            cells.iter().enumerate().flat_map(|(k, &b)| cells[..k].iter().map(move |&a| (a, b)));
        let not_both = |(a, b): (Cell, Cell)| {
            let steps =
                Some(a.distance(b) as i64).filter(|&steps| steps <= self.numbers.highest)?;
            Some(Primitive::Any(
                [a, b].map(|cell| vec![self.numbers.among(self.var(cell), |x| x != steps)]).into(),
            ))
        };
        pairs.filter_map(not_both).collect()
    }

    fn squares(&self, groups: &[DigitSet]) -> Vec<Primitive> {
        let (shape, mut primitives) = (self.puzzle.shape(), Vec::new());
        for [first, last] in self.moves(&[(1, 1)]) {
            let square = [
                first,
                Cell::new(first.row(), last.column()),
                Cell::new(last.row(), first.column()),
                last,
            ];
            if square.iter().all(|&cell| shape.contains(cell)) {
                primitives.extend(
                    groups.iter().map(|&group| areas::somewhere(&self.vars(&square), group)),
                );
            }
        }
        primitives
    }

    fn negative(&self, rule: &Rule) -> Vec<Primitive> {
        let (mut exempt, mut ratios) = (HashSet::new(), Vec::new());
        for other in self.puzzle.marks() {
            let Rule::Dot([a, b], relation) = *other else { continue };
            let lifts = match (rule, mark_of(relation)) {
                (Rule::Ban(_, Unless::Never), _) => false,
                (&Rule::Ban(own, Unless::Marked), mark) => mark == mark_of(own),
                (Rule::NegativeXv, mark) => mark == Mark::Total,
                (_, mark) => matches!(mark, Mark::White | Mark::Black),
            };
            if lifts {
                exempt.extend([[a, b], [b, a]]);
            }
            if mark_of(relation) == Mark::Black && !ratios.contains(&relation) {
                ratios.push(relation);
            }
        }
        let banned: Arc<[Relation]> = match rule {
            Rule::Ban(relation, _) => [*relation].into(),
            Rule::NonConsecutive => [Relation::Difference(1)].into(),
            Rule::NegativeXv => [Relation::X, Relation::V].into(),
            _ if ratios.is_empty() => [Relation::Ratio(2)].into(),
            _ => ratios.into(),
        };
        let ban = |[a, b]: [Cell; 2]| {
            let banned = banned.clone();
            self.numbers.pair(self.var(a), self.var(b), move |x, y| {
                banned.iter().all(|&relation| !are_partners(relation, x, y))
            })
        };
        self.moves(&[(0, 1), (1, 0)]).filter(|edge| !exempt.contains(edge)).map(ban).collect()
    }
}

#[derive(PartialEq, Eq)]
enum Mark {
    White,
    Black,
    Total,
    Sign,
}

fn mark_of(relation: Relation) -> Mark {
    match relation {
        Relation::Difference(_) => Mark::White,
        Relation::Ratio(_) => Mark::Black,
        Relation::V | Relation::X | Relation::Sum(_) => Mark::Total,
        Relation::Greater => Mark::Sign,
    }
}

fn are_partners(relation: Relation, x: i64, y: i64) -> bool {
    match relation {
        Relation::Difference(by) => x.max(y) == x.min(y) + i64::from(by),
        Relation::Ratio(0) => x.min(y) == 0,
        Relation::Ratio(times) => x.max(y) == x.min(y) * i64::from(times),
        Relation::V => y == 5 - x,
        Relation::X => y == 10 - x,
        Relation::Sum(total) => y == i64::from(total) - x,
        Relation::Greater => y < x,
    }
}
