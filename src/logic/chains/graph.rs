//! The pencil marks, and which of them rule each other out.

use std::ops::{Not, Range};

use crate::logic::board::{Board, Candidate};
use crate::model::GroupIndex;

/// A mark, by its position among all the marks.
pub(super) type Node = usize;

/// That a mark is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Fact(u32);

impl Fact {
    pub fn new(node: Node, holds: bool) -> Self {
        Self(2 * node as u32 + u32::from(holds))
    }

    pub fn node(self) -> Node {
        self.index() / 2
    }

    pub fn holds(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Fact {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Marks of which at most one is true: those of a cell, or those of one digit in a group.
pub(super) struct AtMostOne {
    /// `None` for a cell.
    pub group: Option<GroupIndex>,
    /// Whether one of them must be true.
    pub has_one: bool,
    range: Range<usize>,
}

/// A list for each node, all in one allocation, since a graph is built for every step.
pub(super) struct Lists {
    starts: Vec<usize>,
    items: Vec<usize>,
}

impl Lists {
    fn new(nodes: usize, mut fill: impl FnMut(Node, &mut Vec<usize>)) -> Self {
        let mut lists = Self { starts: vec![0], items: Vec::with_capacity(4 * nodes) };
        for node in 0..nodes {
            fill(node, &mut lists.items);
            lists.starts.push(lists.items.len());
        }
        lists
    }

    pub fn of(&self, node: Node) -> &[usize] {
        &self.items[self.starts[node]..self.starts[node + 1]]
    }
}

pub(super) struct Graph {
    pub marks: Vec<Candidate>,
    pub sets: Vec<AtMostOne>,
    members: Vec<Node>,
    /// The positions in `sets` of those that a mark is among: its cell's, its box's, and then the others.
    pub among: Lists,
    /// The marks that are false if this one is true.
    pub weak: Lists,
    /// The marks that are true if this one is false.
    pub strong: Lists,
}

impl Graph {
    pub fn new(board: &Board<'_>) -> Self {
        let marks = board.marks_among(board.open(), board.all_digits());
        let (mut sets, mut members) = (Vec::new(), Vec::new());
        let mut add = |group, has_one, nodes: &mut Vec<Node>| {
            let range = members.len()..members.len() + nodes.len();
            sets.extend((!nodes.is_empty()).then_some(AtMostOne { group, has_one, range }));
            members.append(nodes);
        };
        let (mut of_cell, mut nodes, mut next) = (vec![0..0; board.marks.len()], Vec::new(), 0);
        for var in board.open() {
            of_cell[var] = next..next + board.marks[var].len();
            next = of_cell[var].end;
            nodes.extend(of_cell[var].clone());
            add(None, true, &mut nodes);
        }
        let mut by_digit = vec![Vec::new(); board.groups.digits()];
        for group in board.all_groups() {
            for node in board.cells(group).iter().flat_map(|&var| of_cell[var].clone()) {
                by_digit[marks[node].1.index()].push(node);
            }
            by_digit
                .iter_mut()
                .for_each(|nodes| add(Some(group), board.groups.is_full(group), nodes));
        }
        let among = memberships(marks.len(), &sets, &members);
        let neighbours = |counts: fn(&AtMostOne) -> bool| {
            let mut listed_for = vec![usize::MAX; marks.len()];
            Lists::new(marks.len(), |node, list| {
                listed_for[node] = node;
                for set in among.of(node).iter().map(|&set| &sets[set]).filter(|set| counts(set)) {
                    for &other in &members[set.range.clone()] {
                        if std::mem::replace(&mut listed_for[other], node) != node {
                            list.push(other);
                        }
                    }
                }
            })
        };
        let (weak, strong) = (neighbours(|_| true), neighbours(AtMostOne::is_strong_link));
        Self { marks, sets, members, among, weak, strong }
    }

    pub fn members(&self, set: usize) -> &[Node] {
        &self.members[self.sets[set].range.clone()]
    }

    pub fn share_a_cell(&self, a: Node, b: Node) -> bool {
        self.marks[a].0 == self.marks[b].0
    }

    /// The first at-most-one set that has both marks and, for a strong link, no other.
    pub fn link(&self, a: Node, b: Node, is_strong: bool) -> usize {
        let links = |set: &&usize| {
            self.among.of(b).contains(set) && (!is_strong || self.sets[**set].is_strong_link())
        };
        *self.among.of(a).iter().find(links).expect("only linked marks are asked about")
    }
}

impl AtMostOne {
    fn is_strong_link(&self) -> bool {
        self.has_one && self.range.len() == 2
    }
}

fn memberships(nodes: usize, sets: &[AtMostOne], members: &[Node]) -> Lists {
    let mut starts = vec![0; nodes + 1];
    members.iter().for_each(|&node| starts[node + 1] += 1);
    (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
    let (mut next, mut items) = (starts.clone(), vec![0; members.len()]);
    for (set, AtMostOne { range, .. }) in sets.iter().enumerate() {
        for &node in &members[range.clone()] {
            items[next[node]] = set;
            next[node] += 1;
        }
    }
    Lists { starts, items }
}
