//! The clauses that cut a grid into connected areas.
//!
//! Areas have no labels, which would be interchangeable. Instead each two cells that are near enough have a
//! literal for their sharing an area.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;

use super::clauses::Clauses;
use super::combination::presence;
use super::connected::{Vertex, forest};
use super::meaning::Role;
use super::var_map::VarMap;
use crate::cnf::Lit;
use crate::model::{Groups, Var};
use crate::puzzle::{Areas, Cell, components, distances};

/// Areas up to this size are connected by the steps between their cells, and larger ones by a forest.
const LARGEST_BY_STEPS: usize = 16;
/// Each connected set of up to this many cells is told that it is too small to be an area.
const LARGEST_CUT: usize = 3;

struct Writer<'a, 'b> {
    out: &'a mut Clauses<'b>,
    areas: &'a Areas<Var>,
    /// The most cells of an area.
    most: usize,
    /// These three go by the cells' positions.
    neighbours: Vec<Vec<usize>>,
    distances: Vec<Vec<usize>>,
    same: Vec<Vec<Lit>>,
}

/// `groups` has houses that always hold.
pub(super) fn write(
    out: &mut Clauses<'_>,
    map: &VarMap,
    groups: Option<&Groups>,
    areas: &Areas<Var>,
) {
    let mut writer = Writer::new(out, map, areas);
    if areas.has_no_repeats {
        writer.forbid_repeats(map, groups);
        writer.forbid_repeats_of_clusters(map);
    }
    writer.close_under_steps();
    (0..areas.cells.len()).for_each(|cell| writer.limit_size(cell));
    writer.forbid_small_areas();
    if writer.most <= LARGEST_BY_STEPS {
        writer.connect_by_steps()
    } else {
        writer.connect_by_forest()
    }
}

impl<'a, 'b> Writer<'a, 'b> {
    fn new(out: &'a mut Clauses<'b>, map: &VarMap, areas: &'a Areas<Var>) -> Self {
        let count = areas.cells.len();
        let (most, mut neighbours) = (areas.sizes.1.min(count), vec![Vec::new(); count]);
        for &([a, b], _) in &areas.edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let distances = distances(count, areas.edges.iter().map(|&(ends, _)| ends));
        let flags: HashMap<[usize; 2], Var> =
            areas.edges.iter().chain(&areas.pairs).copied().collect();
        let mut same = vec![vec![Lit::TRUE; count]; count];
        for (a, b) in (0..count).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let flag = flags.get(&[a, b]).map(|&flag| map.flag(flag));
            same[a][b] = if distances[a][b] < most {
                flag.unwrap_or_else(|| {
                    out.auxiliary_for(|| Role::SameArea(areas.cells[a].0, areas.cells[b].0, None))
                })
            } else {
                flag.inspect(|&flag| out.add([!flag]));
                Lit::FALSE
            };
            same[b][a] = same[a][b];
        }
        Self { out, areas, most, neighbours, distances, same }
    }

    fn cell(&self, position: usize) -> Cell {
        self.areas.cells[position].0
    }

    /// Those that may share an area, the earlier first.
    fn pairs(&self) -> Vec<(usize, usize)> {
        let all = (0..self.same.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        all.filter(|&(a, b)| self.same[a][b] != Lit::FALSE).collect()
    }

    fn forbid_repeats(&mut self, map: &VarMap, groups: Option<&Groups>) {
        for (a, b) in self.pairs() {
            let [first, second] = [a, b].map(|cell| self.areas.cells[cell].1);
            if groups.is_none_or(|groups| !groups.share_house(first, second)) {
                for (digit, lit) in map.choices(first) {
                    self.out.add([!self.same[a][b], !lit, !map.lit(second, digit)]);
                }
            }
        }
    }

    /// Some cells are known to share an area, as those of a cage may be. A digit that they hold is then in no other
    /// cell of it, which is worth knowing before the digit has found its cell.
    fn forbid_repeats_of_clusters(&mut self, map: &VarMap) {
        let joined = self.pairs().into_iter().filter(|&(a, b)| self.same[a][b] == Lit::TRUE);
        let mut clusters = BTreeMap::<usize, Vec<Var>>::new();
        for (first, &(_, var)) in
            components(self.same.len(), joined.map(Into::into)).into_iter().zip(&self.areas.cells)
        {
            clusters.entry(first).or_default().push(var);
        }
        for ((&a, own), (&b, other)) in clusters.iter().tuple_combinations() {
            if own.len() + other.len() > 2 && self.same[a][b] != Lit::FALSE {
                for digit in map.all_digits() {
                    let [here, there] =
                        [own, other].map(|vars| presence(self.out, map, vars, digit));
                    self.out.add([!self.same[a][b], !here, !there]);
                }
            }
        }
    }

    /// Among a cell and two neighbours, any two pairs that share an area make the third share it.
    fn close_under_steps(&mut self) {
        for &([b, c], _) in &self.areas.edges {
            for a in (0..self.same.len()).filter(|&a| a != b && a != c) {
                let [x, y, z] = [self.same[a][b], self.same[a][c], self.same[b][c]];
                [[!x, !y, z], [!x, y, !z], [x, !y, !z]]
                    .into_iter()
                    .for_each(|clause| self.out.add(clause));
            }
        }
    }

    /// Counts a cell's mates from the nearest outwards. An area that is large enough has one at each distance.
    fn limit_size(&mut self, cell: usize) {
        let (least, mut so_far) = (self.areas.sizes.0, Vec::new());
        for distance in 1..self.most {
            let ring =
                (0..self.same.len()).filter(|&other| self.distances[cell][other] == distance);
            let ring = Vec::from_iter(
                ring.map(|other| self.same[cell][other]).filter(|&it| it != Lit::FALSE),
            );
            if !ring.is_empty() {
                let count = self.count(cell, &ring);
                so_far = self.add_counts(cell, &so_far, &count);
            }
            if distance < least {
                self.out.add(so_far.get(distance - 1).copied());
            }
        }
        if least > self.most {
            self.out.add([]);
        } else if least > 1 {
            self.out.add(so_far.get(least - 2).copied());
        }
    }

    /// The k-th literal says that at least k of these hold, as in Bailleux and Boufkhad's totalizer.
    fn count(&mut self, cell: usize, lits: &[Lit]) -> Vec<Lit> {
        if lits.len() < 2 {
            return lits.to_vec();
        }
        let (first, second) = lits.split_at(lits.len() / 2);
        let (a, b) = (self.count(cell, first), self.count(cell, second));
        self.add_counts(cell, &a, &b)
    }

    /// It counts as far as the sizes need, and forbids more mates than they allow.
    fn add_counts(&mut self, cell: usize, a: &[Lit], b: &[Lit]) -> Vec<Lit> {
        if a.is_empty() {
            return b.to_vec();
        }
        let has_limit = self.most < self.same.len();
        let length =
            (a.len() + b.len()).min(if has_limit { self.most } else { self.areas.sizes.0 } - 1);
        let own = self.cell(cell);
        let sum = Vec::from_iter(
            (1..=length).map(|least| self.out.auxiliary_for(|| Role::Mates(own, least))),
        );
        let at_least = |count: &[Lit], k: usize| {
            k.checked_sub(1).map_or(Lit::TRUE, |k| count.get(k).copied().unwrap_or(Lit::FALSE))
        };
        for (i, j) in (0..=a.len()).flat_map(|i| (0..=b.len()).map(move |j| (i, j))) {
            if i + j <= length + usize::from(has_limit) {
                self.out.add([!at_least(a, i), !at_least(b, j), at_least(&sum, i + j)]);
            }
            if i + j < length {
                self.out.add([at_least(a, i + 1), at_least(b, j + 1), !at_least(&sum, i + j + 1)]);
            }
        }
        sum
    }

    /// It follows from the rest, and halves the search.
    fn forbid_small_areas(&mut self) {
        let mut sets = BTreeSet::from_iter((0..self.same.len()).map(|cell| BTreeSet::from([cell])));
        for _ in 0..LARGEST_CUT.min(self.areas.sizes.0 - 1) {
            for set in std::mem::take(&mut sets) {
                let steps = set
                    .iter()
                    .flat_map(|&from| self.neighbours[from].iter().map(move |&to| (from, to)));
                let exits = steps.filter(|(_, to)| !set.contains(to));
                self.out.add(exits.clone().map(|(from, to)| self.same[from][to]));
                sets.extend(exits.map(|(_, to)| set.iter().copied().chain([to]).collect()));
            }
        }
    }

    /// Two cells that are within some steps of each other inside their area each have a neighbour that is one
    /// step nearer.
    fn connect_by_steps(&mut self) {
        let (pairs, mut within) = (self.pairs(), HashMap::new());
        for &(a, b) in &pairs {
            let (cells, mut further) = ((self.cell(a), self.cell(b)), None::<Lit>);
            for steps in (self.distances[a][b]..self.most).step_by(2).rev() {
                let own = match further.filter(|_| self.distances[a][b] > 1) {
                    Some(further) => {
                        let own = self
                            .out
                            .auxiliary_for(|| Role::SameArea(cells.0, cells.1, Some(steps)));
                        self.out.add([!own, further]);
                        own
                    }
                    None => self.same[a][b],
                };
                further = Some(own);
                within.insert((a, b, steps), own);
            }
        }
        let within = |a: usize, b: usize, steps| within.get(&(a.min(b), a.max(b), steps)).copied();
        for (a, b) in pairs.into_iter().filter(|&(a, b)| self.distances[a][b] > 1) {
            for steps in (self.distances[a][b]..self.most).step_by(2) {
                for (from, to) in [(a, b), (b, a)] {
                    let nearer = self.neighbours[to]
                        .iter()
                        .filter_map(|&next| within(from, next, steps - 1));
                    self.out.add(nearer.chain(within(a, b, steps).map(|own| !own)));
                }
            }
        }
    }

    /// The first cell of each area is its root.
    fn connect_by_forest(&mut self) {
        let vertex = |k: usize| {
            let needs_parent = self.out.any_of_open(self.same[k][..k].iter().copied());
            Vertex { cell: self.areas.cells[k].0, is_present: Lit::TRUE, needs_parent }
        };
        let vertices = Vec::from_iter((0..self.same.len()).map(vertex));
        forest(
            self.out,
            &vertices,
            self.areas.edges.iter().map(|&([a, b], _)| ([a, b], self.same[a][b])),
        );
    }
}
