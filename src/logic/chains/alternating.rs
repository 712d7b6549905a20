//! Cycles and forcing chains, whose links are by turns strong (one of two marks is true) and weak
//! (two marks cannot both be).

use super::choice::{Choice, rating};
use super::forcing::{either_way, try_opposite};
use super::graph::{Fact, Graph, Node};
use super::proof::Proof;
use crate::logic::deduction::Deduction;
use crate::logic::rating::Rating;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Links {
    OneDigit,
    /// Strong links within cells, and weak ones between them.
    TwoMarks,
    Any,
}

impl Links {
    fn allow(self, graph: &Graph, a: Node, b: Node, is_strong: bool) -> bool {
        self == Self::Any || graph.share_a_cell(a, b) == (self == Self::TwoMarks && is_strong)
    }
}

struct Chain {
    /// Marks that are by turns false and true.
    path: Vec<Node>,
    is_cycle: bool,
    shows: Vec<Fact>,
}

pub(super) fn find(graph: &Graph, enough: Option<Rating>) -> Option<Deduction> {
    let mut search = AlternatingSearch {
        graph,
        came_from: Vec::new(),
        is_against_start: Vec::new(),
        reached: Vec::new(),
        choice: Choice::new(enough),
    };
    for links in [Links::OneDigit, Links::TwoMarks, Links::Any] {
        let has_link = |&start: &Node| {
            graph.strong.of(start).iter().any(|&next| links.allow(graph, start, next, true))
        };
        (0..graph.marks.len()).filter(has_link).for_each(|start| search.from(start, links));
    }
    search.choice.finish(graph, |rating, chain| explain(graph, rating, &chain))
}

struct AlternatingSearch<'a> {
    graph: &'a Graph,
    /// For each fact, the mark that it followed from.
    came_from: Vec<Option<u32>>,
    is_against_start: Vec<bool>,
    /// In the order in which they were reached.
    reached: Vec<Node>,
    choice: Choice<Chain>,
}

impl AlternatingSearch<'_> {
    /// Supposes that `start` is false, and follows that one strong link further in each round.
    fn from(&mut self, start: Node, links: Links) {
        let graph = self.graph;
        self.came_from.clear();
        self.came_from.resize(2 * graph.marks.len(), None);
        self.is_against_start.clear();
        self.is_against_start.resize(graph.marks.len(), false);
        graph.weak.of(start).iter().for_each(|&node| self.is_against_start[node] = true);
        self.came_from[Fact::new(start, false).index()] = Some(start as u32);
        self.reached.clear();
        self.reached.push(start);
        let (base, mut first_false) = (if links == Links::Any { 70 } else { 65 }, 0);
        for count in 1.. {
            let is_of_use = |facts| self.choice.wants((rating(base, facts), usize::MAX));
            if first_false == self.reached.len() || !is_of_use(2 * count) {
                return;
            }
            let wants_removal = is_of_use(2 * count + 2) && links != Links::TwoMarks;
            let first_true = self.follow(first_false, links, true);
            for k in (first_true..self.reached.len()).filter(|_| count > 1) {
                let end = self.reached[k];
                let closes = end == start || self.is_against_start[end];
                if closes
                    || wants_removal
                        && graph.weak.of(end).iter().any(|&node| self.is_against_start[node])
                {
                    self.offer(self.path(start, end), links);
                }
            }
            first_false = self.follow(first_true, links, false);
        }
    }

    /// Goes one link on from the marks that were reached since `first`, and returns where the new ones start.
    fn follow(&mut self, first: usize, links: Links, is_strong: bool) -> usize {
        let (graph, count) = (self.graph, self.reached.len());
        for k in first..count {
            let node = self.reached[k];
            for &next in if is_strong { graph.strong.of(node) } else { graph.weak.of(node) } {
                let cause = &mut self.came_from[Fact::new(next, is_strong).index()];
                if cause.is_none() && links.allow(graph, node, next, is_strong) {
                    *cause = Some(node as u32);
                    self.reached.push(next);
                }
            }
        }
        count
    }

    fn path(&self, start: Node, end: Node) -> Vec<Node> {
        let mut path = vec![end];
        while let Some(cause) =
            self.came_from[Fact::new(path[path.len() - 1], path.len() % 2 == 1).index()]
        {
            path.push(cause as Node);
            if cause as Node == start && path.len() % 2 == 0 {
                break;
            }
        }
        path.reverse();
        path
    }

    fn offer(&mut self, path: Vec<Node>, links: Links) {
        let (graph, length, is_mixed) = (self.graph, path.len(), links == Links::Any);
        let (start, end) = (path[0], path[length - 1]);
        let against_both = |a: Node, b: Node| {
            graph
                .weak
                .of(a)
                .iter()
                .filter(move |node| graph.weak.of(b).contains(node))
                .map(|&node| Fact::new(node, false))
        };
        let is_cycle = self.is_against_start[end] && links.allow(graph, start, end, false);
        let (rating, mut shows): (_, Vec<Fact>) = if is_cycle {
            let weak_links =
                (1..length).step_by(2).flat_map(|k| against_both(path[k], path[(k + 1) % length]));
            (rating(if is_mixed { 70 } else { 65 }, length), weak_links.collect())
        } else if links == Links::TwoMarks {
            // The scale counts this as a chain of any links.
            return;
        } else if start == end {
            (rating(if is_mixed { 70 } else { 66 }, length), vec![Fact::new(start, true)])
        } else {
            (rating(if is_mixed { 70 } else { 66 }, length + 2), against_both(start, end).collect())
        };
        shows.sort_unstable();
        shows.dedup();
        // At one rating, the chain that removes more is the better.
        self.choice.offer(
            (rating, usize::MAX - shows.len()),
            &shows.clone(),
            Chain { path, is_cycle, shows },
        );
    }
}

fn explain(graph: &Graph, rating: Rating, Chain { path, is_cycle, shows }: &Chain) -> Deduction {
    let (mut proof, start, is_placing) = (Proof::new(graph), path[0], shows[0].holds());
    let mut branch = |nodes: Vec<Node>, starts_true: bool| {
        let holds = |k: usize| k.is_multiple_of(2) == starts_true;
        proof.suppose(Fact::new(start, starts_true));
        for k in 1..nodes.len() {
            match holds(k) {
                true => proof.conclude(nodes[k], graph.link(nodes[k], nodes[k - 1], true)),
                false => proof.exclude(nodes[k], nodes[k - 1]),
            }
        }
        for gone in shows.iter().filter(|fact| !fact.holds()).map(|fact| fact.node()) {
            let by =
                (0..nodes.len()).rfind(|&k| holds(k) && graph.weak.of(nodes[k]).contains(&gone));
            by.into_iter().for_each(|k| proof.exclude(gone, nodes[k]));
        }
    };
    if !is_placing {
        // A cycle is followed the other way round if its first mark is true.
        let back = path[2..].iter().rev().filter(|_| *is_cycle);
        branch([&start].into_iter().chain(back).copied().collect(), true);
    }
    branch(path.clone(), false);
    let (technique, mark) = (if *is_cycle { "cycle" } else { "forcing chain" }, graph.marks[start]);
    proof.into_step((technique, rating), shows, move |words| {
        if is_placing { try_opposite(mark, true, words) } else { either_way(mark, words) }
    })
}
