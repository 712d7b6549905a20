//! Each rule in terms of all-different groups and primitives.
//!
//! This is written apart from `puzzle::meaning`, so that a mistake in either shows as a
//! disagreement between the engines.

use std::collections::HashSet;
use std::sync::Arc;

use super::{houses, lines};
use crate::model::primitive::Primitive;
use crate::model::var::Var;
use crate::puzzle::{Cell, Digit, Indexer, Line, Puzzle, Relation, Rule};

pub(super) struct Lowering<'a> {
    puzzle: &'a Puzzle,
    stated: HashSet<&'a Rule>,
    region_of: Vec<Option<usize>>,
}

impl<'a> Lowering<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, stated: puzzle.rules().iter().collect(), region_of: puzzle.region_numbers() }
    }

    fn var(&self, cell: Cell) -> Var {
        Var::of(self.puzzle.shape(), cell)
    }

    fn vars(&self, cells: &[Cell]) -> Vec<Var> {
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
        let side = self.puzzle.shape().side();
        let diagonal = |row_of: &dyn Fn(usize) -> usize| {
            vec![(0..side).map(|k| self.var(Cell::new(row_of(k), k))).collect()]
        };
        let differ = |steps| self.moves(steps).map(|pair| self.vars(&pair)).collect();
        match rule {
            Rule::RisingDiagonal => diagonal(&|column| side - 1 - column),
            Rule::FallingDiagonal => diagonal(&|column| column),
            Rule::AntiKnight => differ(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            Rule::AntiKing => differ(&[(0, 1), (1, -1), (1, 0), (1, 1)]),
            Rule::DisjointGroups => {
                let mut groups = vec![Vec::new(); side];
                for region in self.puzzle.regions() {
                    groups
                        .iter_mut()
                        .zip(region)
                        .for_each(|(group, cell)| group.push(self.var(cell)));
                }
                groups
            }
            Rule::ExtraRegion(cells)
            | Rule::Cage { cells, .. }
            | Rule::Line(Line::Renban | Line::Nabner, cells) => vec![self.vars(cells)],
            _ => Vec::new(),
        }
    }

    /// What the rule says besides its groups.
    pub fn primitives(&self, rule: &Rule) -> Vec<Primitive> {
        let (shape, side) = (self.puzzle.shape(), self.puzzle.shape().side() as i64);
        let parity = |cell, remainder| {
            let digits = self.puzzle.all_digits().filter(|digit| digit.value() % 2 == remainder);
            vec![Primitive::Among(self.var(cell), digits)]
        };
        match rule {
            Rule::RisingDiagonal
            | Rule::FallingDiagonal
            | Rule::AntiKnight
            | Rule::AntiKing
            | Rule::DisjointGroups
            | Rule::ExtraRegion(_)
            | Rule::Cage { total: None, .. } => Vec::new(),
            Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv => self.negative(rule),
            Rule::Cage { cells, total: Some(total) } => {
                vec![Primitive::distinct_sum(&self.vars(cells), (*total).into(), side)]
            }
            &Rule::Odd(cell) => parity(cell, 1),
            &Rule::Even(cell) => parity(cell, 0),
            &Rule::Maximum(cell) => self.extreme(cell, Rule::Maximum, |own, other| other < own),
            &Rule::Minimum(cell) => self.extreme(cell, Rule::Minimum, |own, other| own < other),
            Rule::Clone(pairs) => {
                let equal =
                    |&[a, b]: &[Cell; 2]| Primitive::pair(self.var(a), self.var(b), |x, y| x == y);
                pairs.iter().map(equal).collect()
            }
            Rule::Quadruple { cells, digits } => vec![quadruple(self.vars(cells), digits)],
            Rule::Arrow { bulb, shaft } => {
                vec![lines::arrow(&self.vars(bulb), &self.vars(shaft), side)]
            }
            &Rule::Outside { clue, first, direction, value } => {
                vec![lines::outside(
                    clue,
                    &self.vars(&shape.ray(first, direction)),
                    value.into(),
                    side,
                )]
            }
            &Rule::Indexer(indexer, cell) => self.indexer(indexer, cell),
            &Rule::Dot([a, b], relation) => {
                let are_partners = move |x, y| partners(relation, x).contains(&y);
                vec![Primitive::pair(self.var(a), self.var(b), are_partners)]
            }
            Rule::Line(kind, cells) => lines::line(*kind, &self.vars(cells), side, &self.region_of),
        }
    }

    fn extreme(
        &self,
        cell: Cell,
        kind: fn(Cell) -> Rule,
        beats: fn(i64, i64) -> bool,
    ) -> Vec<Primitive> {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
        let beside = steps.filter_map(|step| self.puzzle.shape().step(cell, step));
        let others = beside.filter(|&other| !self.stated.contains(&kind(other)));
        others.map(|other| Primitive::pair(self.var(cell), self.var(other), beats)).collect()
    }

    fn indexer(&self, indexer: Indexer, cell: Cell) -> Vec<Primitive> {
        let house = self.puzzle.indexed_by(indexer, cell);
        let own = 1 + house.iter().take_while(|&&other| other != cell).count() as i64;
        // The house has the digit just once, so the converse holds too.
        let points_at = |(target, place)| {
            Primitive::pair(self.var(cell), self.var(target), move |x, y| {
                (x == place) == (y == own)
            })
        };
        house.into_iter().zip(1i64..).map(points_at).collect()
    }

    fn negative(&self, rule: &Rule) -> Vec<Primitive> {
        let (mut exempt, mut ratios) = (HashSet::new(), Vec::new());
        for other in self.puzzle.rules() {
            let Rule::Dot([a, b], relation) = *other else { continue };
            if matches!(relation, Relation::X | Relation::V) == (*rule == Rule::NegativeXv) {
                exempt.extend([[a, b], [b, a]]);
            }
            if matches!(relation, Relation::Ratio(_)) && !ratios.contains(&relation) {
                ratios.push(relation);
            }
        }
        let banned: Arc<[Relation]> = match rule {
            Rule::NonConsecutive => [Relation::Difference(1)].into(),
            Rule::NegativeXv => [Relation::X, Relation::V].into(),
            _ if ratios.is_empty() => [Relation::Ratio(2)].into(),
            _ => ratios.into(),
        };
        let ban = |[a, b]: [Cell; 2]| {
            let banned = banned.clone();
            Primitive::pair(self.var(a), self.var(b), move |x, y| {
                banned.iter().all(|&relation| !partners(relation, x).contains(&y))
            })
        };
        self.moves(&[(0, 1), (1, 0)]).filter(|edge| !exempt.contains(edge)).map(ban).collect()
    }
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

/// The state has a bit for each listed digit that has yet to be met.
fn quadruple(vars: Vec<Var>, digits: &[Digit]) -> Primitive {
    let listed: Vec<i64> = digits.iter().map(|digit| digit.value() as i64).collect();
    let start = (1 << listed.len()) - 1;
    let step = move |_, wanted: i64, digit| {
        let met = (0..listed.len()).find(|&k| wanted >> k & 1 == 1 && listed[k] == digit);
        Some(met.map_or(wanted, |k| wanted ^ 1 << k))
    };
    Primitive::automaton(vars, start, step, 0)
}
