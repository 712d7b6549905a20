//! A chain written out: facts, each with the earlier ones that it follows from.

use std::collections::HashMap;

use super::graph::{Fact, Graph, Node};
use crate::logic::deduction::Deduction;
use crate::logic::link::{self, Link, Why};
use crate::logic::rating::Rating;
use crate::logic::words::Words;

pub(super) struct Proof<'a> {
    graph: &'a Graph,
    links: Vec<Link>,
    /// Where the facts stand that hold under the present supposition.
    pub known: HashMap<Fact, usize>,
    pub nesting: usize,
}

impl<'a> Proof<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, links: Vec::new(), known: HashMap::new(), nesting: 0 }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn add(&mut self, fact: Fact, why: Why, from: Vec<usize>) {
        if !self.known.contains_key(&fact) {
            self.known.insert(fact, self.links.len());
            let (mark, holds) = (self.graph.marks[fact.node()], fact.holds());
            self.links.push(Link { mark, holds, from, why, nesting: self.nesting });
        }
    }

    /// Starts a branch, which owes nothing to the earlier ones.
    pub fn suppose(&mut self, fact: Fact) {
        self.known.clear();
        self.add(fact, Why::Supposed, Vec::new());
    }

    /// A mark is false, since it is weakly linked to one that is known to be true.
    pub fn exclude(&mut self, node: Node, by: Node) {
        let group = self.graph.sets[self.graph.link(node, by, false)].group;
        self.add(
            Fact::new(node, false),
            Why::Excluded(group),
            vec![self.known[&Fact::new(by, true)]],
        );
    }

    /// A mark is true, since the others of this at-most-one set are known to be false.
    pub fn conclude(&mut self, node: Node, set: usize) {
        let others = self.graph.members(set).iter().filter(|&&other| other != node);
        let from = others.map(|&other| self.known[&Fact::new(other, false)]).collect();
        self.add(Fact::new(node, true), Why::Last(self.graph.sets[set].group), from);
    }

    /// The step that it proves. `cases` says why its suppositions are the ones to try.
    pub fn into_step(
        self,
        (technique, rating): (&'static str, Rating),
        shows: &[Fact],
        cases: impl Fn(&Words<'_>) -> String + 'static,
    ) -> Deduction {
        let marks = |holds| {
            shows
                .iter()
                .filter(move |fact| fact.holds() == holds)
                .map(|fact| self.graph.marks[fact.node()])
        };
        let links = self.links.clone();
        Deduction {
            technique,
            rating,
            place: marks(true).next(),
            remove: marks(false).collect(),
            cells: links.iter().map(|link| link.mark.0).collect(),
            because: Box::new(move |words| {
                format!("{}.\n{}", cases(words), link::branches(&links, words))
            }),
            chain: self.links,
            left: Vec::new(),
        }
    }
}
