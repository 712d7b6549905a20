//! What follows from a supposition, found breadth first so that each fact has a short reason.

use std::rc::Rc;

use super::graph::{Fact, Graph, Node};
use super::proof::Proof;
use crate::logic::link::Why;

/// How facts follow from each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inference {
    /// Each from one other, by the links that the marks have before the step.
    Static,
    /// Marks that the branch has ruled out are gone, which makes new singles.
    Dynamic,
    /// The same for one digit.
    Nishio,
}

#[derive(Clone, Copy)]
enum Cause {
    Supposed,
    /// By this true mark.
    Excluded(u16),
    /// In this at-most-one set.
    Last(u16),
    /// By the inner branch at this position.
    Refuted(u16),
}

#[derive(Clone)]
pub(super) struct Branch<'a> {
    graph: &'a Graph,
    inference: Inference,
    /// For each fact, how many lead to it in a row, itself included; 0 if it is not known.
    depths: Vec<u16>,
    causes: Vec<Cause>,
    /// For each at-most-one set, how many are not ruled out yet.
    left: Vec<u8>,
    /// In the order in which they were found.
    pub facts: Vec<Fact>,
    /// Whether its last fact contradicts an earlier one.
    pub has_failed: bool,
    refuted: Vec<(Fact, Rc<Self>)>,
}

impl<'a> Branch<'a> {
    /// Beyond this, the branches of all the marks would take hundreds of megabytes.
    const MOST_MARKS: usize = 2000;

    /// One with nothing supposed yet, unless the graph is too large.
    pub fn new(graph: &'a Graph, inference: Inference) -> Option<Self> {
        let (marks, sets) = (graph.marks.len(), graph.sets.len());
        (marks <= Self::MOST_MARKS && sets <= u16::MAX.into()).then(|| Self {
            graph,
            inference,
            depths: vec![0; 2 * marks],
            causes: vec![Cause::Supposed; 2 * marks],
            left: (0..sets).map(|set| graph.members(set).len() as u8).collect(),
            facts: Vec::new(),
            has_failed: false,
            refuted: Vec::new(),
        })
    }

    /// This branch with one more supposition, followed as far as it goes or to a contradiction.
    pub fn supposing(&self, fact: Fact) -> Self {
        let mut branch = self.clone();
        branch.facts.reserve(self.graph.marks.len());
        branch.follow(fact, Cause::Supposed);
        branch
    }

    /// Goes on from the denial of what `inner` supposed, which ended in a contradiction.
    pub fn learn(&mut self, supposed: Fact, inner: Self) {
        self.refuted.push((supposed, Rc::new(inner)));
        self.follow(!supposed, Cause::Refuted(self.refuted.len() as u16 - 1));
    }

    /// How many facts lead to it in a row; 0 if it does not follow.
    pub fn depth(&self, fact: Fact) -> usize {
        self.depths[fact.index()].into()
    }

    fn add(&mut self, fact: Fact, cause: Cause, depth: u16) {
        if self.depths[fact.index()] == 0 && !self.has_failed {
            (self.depths[fact.index()], self.causes[fact.index()]) = (depth, cause);
            self.facts.push(fact);
            self.has_failed = self.depth(!fact) > 0;
        }
    }

    /// True facts are followed before false ones, as the scale does it.
    fn follow(&mut self, fact: Fact, cause: Cause) {
        let mut next = [self.facts.len(); 2];
        self.add(fact, cause, 1);
        while !self.has_failed {
            let holds = next[1] < self.facts.len();
            let Some(&fact) = self.facts.get(next[usize::from(holds)]) else { return };
            next[usize::from(holds)] += 1;
            match (holds, fact.holds()) {
                (true, true) => self.exclude_others(fact),
                (false, false) => self.find_singles(fact),
                _ => {}
            }
        }
    }

    fn exclude_others(&mut self, fact: Fact) {
        let (graph, node, depth) = (self.graph, fact.node(), self.depths[fact.index()] + 1);
        for &other in graph.weak.of(node) {
            if self.inference != Inference::Nishio || !graph.share_a_cell(node, other) {
                self.add(Fact::new(other, false), Cause::Excluded(node as u16), depth);
            }
        }
    }

    fn find_singles(&mut self, fact: Fact) {
        let (graph, node, depth) = (self.graph, fact.node(), self.depths[fact.index()] + 1);
        for &set in &graph.among.of(node)[usize::from(self.inference == Inference::Nishio)..] {
            let is_single = self.left[set] == 2 && graph.sets[set].has_one;
            self.left[set] -= u8::from(self.inference != Inference::Static);
            if is_single {
                // If all are false by now, the last to be found so makes the contradiction.
                let others = graph.members(set).iter().copied().filter(|&other| other != node);
                let found_at = |other: &Node| {
                    self.facts.iter().rposition(|&fact| fact == Fact::new(*other, false))
                };
                let open = others.clone().find(|&other| self.depth(Fact::new(other, false)) == 0);
                if let Some(last) = open.or_else(|| others.max_by_key(found_at)) {
                    self.add(Fact::new(last, true), Cause::Last(set as u16), depth);
                }
            }
        }
    }

    fn parents(&self, fact: Fact) -> impl Iterator<Item = Fact> + use<'a> {
        let (by, others) = match self.causes[fact.index()] {
            Cause::Excluded(by) => (Some(Fact::new(by.into(), true)), &[][..]),
            Cause::Last(set) => (None, self.graph.members(set.into())),
            _ => (None, &[][..]),
        };
        by.into_iter().chain(
            others
                .iter()
                .filter(move |&&other| other != fact.node())
                .map(|&other| Fact::new(other, false)),
        )
    }

    /// How many facts it rests on, itself included.
    pub fn size(&self, fact: Fact) -> usize {
        if self.inference == Inference::Static {
            return self.depth(fact);
        }
        let (mut is_counted, mut waiting, mut size) =
            (vec![false; self.depths.len()], vec![fact], 0);
        while let Some(fact) = waiting.pop() {
            if !std::mem::replace(&mut is_counted[fact.index()], true) {
                waiting.extend(self.parents(fact));
                size += 1;
            }
        }
        size
    }

    /// The two facts of its contradiction, the earlier first.
    pub fn contradiction(&self) -> Option<[Fact; 2]> {
        self.facts.last().filter(|_| self.has_failed).map(|&last| [!last, last])
    }

    /// Adds a fact to the proof, after all that it rests on.
    pub fn prove(&self, fact: Fact, proof: &mut Proof<'_>) {
        if proof.known.contains_key(&fact) {
            return;
        }
        self.parents(fact).for_each(|parent| self.prove(parent, proof));
        match self.causes[fact.index()] {
            Cause::Supposed => proof.add(fact, Why::Supposed, Vec::new()),
            Cause::Excluded(by) => proof.exclude(fact.node(), by.into()),
            Cause::Last(set) => proof.conclude(fact.node(), set.into()),
            Cause::Refuted(k) => self.prove_refutation(&self.refuted[usize::from(k)], proof),
        }
    }

    fn prove_refutation(&self, (supposed, inner): &(Fact, Rc<Self>), proof: &mut Proof<'_>) {
        let ends = inner.contradiction().expect("only a branch that fails is learned from");
        // What the inner branch takes from this one comes first, so that it can be read in one piece.
        let first_own = inner.facts.iter().position(|fact| fact == supposed).unwrap_or(0);
        let (mut waiting, mut own) = (ends.to_vec(), Vec::new());
        while let Some(fact) = waiting.pop() {
            if inner.facts[..first_own].contains(&fact) {
                self.prove(fact, proof);
            } else if !own.contains(&fact) {
                own.push(fact);
                waiting.extend(inner.parents(fact));
            }
        }
        let outer = proof.known.clone();
        proof.nesting += 1;
        [*supposed, ends[0], ends[1]].into_iter().for_each(|fact| inner.prove(fact, proof));
        let from = [*supposed, ends[0], ends[1]].map(|fact| proof.known[&fact]);
        (proof.known, proof.nesting) = (outer, proof.nesting - 1);
        proof.add(!*supposed, Why::Refuted, from.to_vec());
    }
}
