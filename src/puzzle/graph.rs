//! The two constraints on graphs, beneath shading, unknown regions, loops and paths.
//!
//! `V` names a variable. A flag is a variable with two digits, of which the second means yes.

use std::collections::VecDeque;

use super::cell::Cell;

/// The vertices that are present hang together by the edges that are, and there is at least one.
#[derive(Clone, Debug)]
pub(crate) struct Connected<V> {
    /// Each with its flag, from the middle of the grid outwards.
    pub vertices: Vec<(Cell, V)>,
    /// By the positions of their ends. One is present if both ends are, and its flag if it has one.
    pub edges: Vec<([usize; 2], Option<V>)>,
}

/// The grid is cut into connected areas.
#[derive(Clone, Debug)]
pub(crate) struct Areas<V> {
    /// Each with the variable of its digit, in reading order.
    pub cells: Vec<(Cell, V)>,
    /// Side neighbours by their positions, the earlier first, with the flag for their sharing an area.
    pub edges: Vec<([usize; 2], V)>,
    /// The same for the other pairs that some rule asks about.
    pub pairs: Vec<([usize; 2], V)>,
    /// The fewest and the most cells of an area.
    pub sizes: (usize, usize),
    pub has_no_repeats: bool,
}

/// For each of so many vertices, the lowest one that it hangs together with.
pub(crate) fn components(count: usize, edges: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut lowest = Vec::from_iter(0..count);
    for ends in edges {
        let [a, b] = ends.map(|end| lowest[end]);
        lowest.iter_mut().filter(|own| **own == a.max(b)).for_each(|own| *own = a.min(b));
    }
    lowest
}

/// The fewest steps between each two of so many vertices, or `usize::MAX` where there is no way.
pub(crate) fn distances(count: usize, edges: impl Iterator<Item = [usize; 2]>) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); count];
    for [a, b] in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let from = |first: usize| {
        let (mut steps, mut queue) = (vec![usize::MAX; count], VecDeque::from([(first, 0)]));
        while let Some((vertex, distance)) = queue.pop_front() {
            if distance < steps[vertex] {
                steps[vertex] = distance;
                queue.extend(neighbours[vertex].iter().map(|&next| (next, distance + 1)));
            }
        }
        steps
    };
    (0..count).map(from).collect()
}

impl<V: Copy> Connected<V> {
    pub fn map<W>(&self, rename: impl Fn(V) -> W) -> Connected<W> {
        Connected {
            vertices: self.vertices.iter().map(|&(cell, flag)| (cell, rename(flag))).collect(),
            edges: self.edges.iter().map(|&(ends, flag)| (ends, flag.map(&rename))).collect(),
        }
    }

    pub fn variables(&self) -> Vec<V> {
        let of_edges = self.edges.iter().filter_map(|&(_, flag)| flag);
        self.vertices.iter().map(|&(_, flag)| flag).chain(of_edges).collect()
    }

    /// `index` gives that of each variable's digit.
    pub fn holds(&self, index: impl Fn(V) -> usize) -> bool {
        let is_present = |vertex: usize| index(self.vertices[vertex].1) == 1;
        let edges = self.edges.iter().filter(|&&(ends, flag)| {
            ends.into_iter().all(is_present) && flag.is_none_or(|flag| index(flag) == 1)
        });
        let lowest = components(self.vertices.len(), edges.map(|&(ends, _)| ends));
        (0..lowest.len()).filter(|&vertex| is_present(vertex) && lowest[vertex] == vertex).count()
            == 1
    }
}

impl<V: Copy> Areas<V> {
    pub fn map<W>(&self, rename: impl Fn(V) -> W) -> Areas<W> {
        let renamed =
            |all: &[(_, V)]| all.iter().map(|&(ends, flag)| (ends, rename(flag))).collect();
        Areas {
            cells: self.cells.iter().map(|&(cell, digit)| (cell, rename(digit))).collect(),
            edges: renamed(&self.edges),
            pairs: renamed(&self.pairs),
            sizes: self.sizes,
            has_no_repeats: self.has_no_repeats,
        }
    }

    pub fn variables(&self) -> Vec<V> {
        let digits = self.cells.iter().map(|&(_, digit)| digit).filter(|_| self.has_no_repeats);
        digits.chain(self.edges.iter().chain(&self.pairs).map(|&(_, flag)| flag)).collect()
    }

    /// `index` gives that of each variable's digit.
    pub fn holds(&self, index: impl Fn(V) -> usize) -> bool {
        let joined = self.edges.iter().filter(|&&(_, flag)| index(flag) == 1);
        let area = components(self.cells.len(), joined.map(|&(ends, _)| ends));
        let is_sound = |own: usize| {
            let mut mates = (0..area.len()).filter(|&other| area[other] == area[own]);
            let repeats = |other: usize| index(self.cells[other].1) == index(self.cells[own].1);
            (self.sizes.0..=self.sizes.1).contains(&mates.clone().count())
                && !(self.has_no_repeats && mates.any(|other| other != own && repeats(other)))
        };
        let mut flags = self.edges.iter().chain(&self.pairs);
        flags.all(|&([a, b], flag)| (area[a] == area[b]) == (index(flag) == 1))
            && (0..area.len()).all(is_sound)
    }
}
