//! Forcing chains that branch: Nishio, cell and region chains, and dynamic ones.

use super::branch::{Branch, Inference};
use super::choice::{Choice, Rank, rating};
use super::graph::{Fact, Graph};
use super::proof::Proof;
use crate::logic::board::Candidate;
use crate::logic::deduction::Deduction;
use crate::logic::rating::Rating;
use crate::logic::words::{Words, capitalized};
use crate::stop::{Deadline, GaveUp};

/// Each with the tenths at which its ratings start.
const KINDS: [(Inference, usize); 3] =
    [(Inference::Nishio, 75), (Inference::Static, 80), (Inference::Dynamic, 85)];

/// The suppositions of a chain. Between chains of one size, the earlier kind is shown.
#[derive(Clone, Copy)]
enum Cases {
    /// That this mark is true, and that it is false.
    Both(usize),
    /// That each of an at-most-one set is true.
    Each(usize),
    /// The opposite of this fact, which it shows.
    Opposite(Fact),
}

pub(super) fn find(
    graph: &Graph,
    enough: Option<Rating>,
    hardest: Rating,
    deadline: &Deadline,
) -> Result<Option<Deduction>, GaveUp> {
    for (inference, base) in KINDS.into_iter().filter(|&(_, base)| Rating(base) <= hardest) {
        let Some(blank) = Branch::new(graph, inference) else { break };
        let mut branches = Vec::new();
        for node in 0..graph.marks.len() {
            deadline.check()?;
            let denied =
                (inference != Inference::Static).then(|| blank.supposing(Fact::new(node, false)));
            branches.push([denied, Some(blank.supposing(Fact::new(node, true)))]);
        }
        let (search, mut choice) =
            (ForcingSearch { graph, inference, base, branches }, Choice::new(enough));
        search.offer_all(&mut choice);
        if let found @ Some(_) =
            choice.finish(graph, |rating, (cases, shows)| search.explain(rating, cases, shows))
        {
            return Ok(found);
        }
    }
    Ok(None)
}

struct ForcingSearch<'a> {
    graph: &'a Graph,
    inference: Inference,
    base: usize,
    /// For each mark, what follows if it is false, and if it is true.
    branches: Vec<[Option<Branch<'a>>; 2]>,
}

impl ForcingSearch<'_> {
    fn branch(&self, supposed: Fact) -> &Branch<'_> {
        self.branches[supposed.node()][usize::from(supposed.holds())]
            .as_ref()
            .expect("static chains suppose no mark false")
    }

    fn suppositions(&self, cases: Cases) -> Vec<Fact> {
        match cases {
            Cases::Both(node) => vec![Fact::new(node, true), Fact::new(node, false)],
            Cases::Each(set) => {
                self.graph.members(set).iter().map(|&node| Fact::new(node, true)).collect()
            }
            Cases::Opposite(shows) => vec![!shows],
        }
    }

    fn rank(&self, cases: Cases, size: usize) -> Rank {
        let kind = match cases {
            Cases::Both(_) => 0,
            Cases::Each(set) => 1 + usize::from(self.graph.sets[set].group.is_some()),
            Cases::Opposite(_) => 3,
        };
        (rating(self.base, size), 4 * size + kind)
    }

    fn offer_all(&self, choice: &mut Choice<(Cases, Fact)>) {
        let (graph, is_dynamic) = (self.graph, self.inference == Inference::Dynamic);
        for branch in
            self.branches.iter().flatten().flatten().filter(|_| self.inference != Inference::Static)
        {
            if let Some(ends) = branch.contradiction() {
                let (size, shows) =
                    (ends.iter().map(|&end| branch.size(end)).sum(), !branch.facts[0]);
                let cases = Cases::Opposite(shows);
                choice.offer(self.rank(cases, size), &[shows], (cases, shows));
            }
        }
        let has_three_marks =
            |&node: &usize| is_dynamic && graph.members(graph.among.of(node)[0]).len() > 2;
        let fewest = if is_dynamic { 2 } else { 3 };
        let is_choice = |&set: &usize| {
            self.inference != Inference::Nishio
                && graph.sets[set].has_one
                && graph.members(set).len() >= fewest
        };
        let both = (0..graph.marks.len()).filter(has_three_marks).map(Cases::Both);
        for cases in both.chain((0..graph.sets.len()).filter(is_choice).map(Cases::Each)) {
            let branches: Vec<_> =
                self.suppositions(cases).into_iter().map(|fact| self.branch(fact)).collect();
            let shortest = branches.iter().min_by_key(|branch| branch.facts.len());
            for &fact in shortest.into_iter().flat_map(|branch| &branch.facts) {
                // The depths are quick to add, and no more than the sizes.
                let least = branches.iter().try_fold(0, |sum, branch| {
                    Some(branch.depth(fact)).filter(|&depth| depth > 0).map(|depth| sum + depth)
                });
                if least.is_some_and(|least| choice.wants(self.rank(cases, least))) {
                    let size = branches.iter().map(|branch| branch.size(fact)).sum();
                    choice.offer(self.rank(cases, size), &[fact], (cases, fact));
                }
            }
        }
    }

    fn explain(&self, rating: Rating, cases: Cases, shows: Fact) -> Deduction {
        let (graph, mut proof, suppositions) =
            (self.graph, Proof::new(self.graph), self.suppositions(cases));
        for &supposed in &suppositions {
            let branch = self.branch(supposed);
            let ends = branch
                .contradiction()
                .filter(|_| matches!(cases, Cases::Opposite(_)))
                .unwrap_or([shows; 2]);
            proof.suppose(supposed);
            ends.into_iter().for_each(|end| branch.prove(end, &mut proof));
        }
        let group = if let Cases::Each(set) = cases { graph.sets[set].group } else { None };
        let technique = match (self.inference, group) {
            (Inference::Nishio, _) => "Nishio forcing chain",
            (Inference::Dynamic, _) => "dynamic forcing chain",
            (Inference::Static, None) => "cell forcing chain",
            (Inference::Static, Some(_)) => "region forcing chain",
        };
        let marks: Vec<Candidate> =
            suppositions.iter().map(|fact| graph.marks[fact.node()]).collect();
        proof.into_step((technique, rating), &[shows], move |words| match (cases, group) {
            (Cases::Opposite(_), _) => try_opposite(marks[0], shows.holds(), words),
            (Cases::Both(_), _) => either_way(marks[0], words),
            (_, None) => format!(
                "{} is {}",
                words.cell(marks[0].0),
                words.any_digit(marks.iter().map(|mark| mark.1).collect())
            ),
            (_, Some(group)) => capitalized(&format!(
                "in {}, the {} is in {}",
                words.group(group),
                words.digit(marks[0].1),
                words.one_of(&marks.iter().map(|mark| mark.0).collect::<Vec<_>>())
            )),
        })
    }
}

pub(super) fn either_way(mark: Candidate, words: &Words<'_>) -> String {
    format!("Either {} or it is not", words.claim(mark, true))
}

/// The start of a proof that a mark `holds`, or does not.
pub(super) fn try_opposite((var, digit): Candidate, holds: bool, words: &Words<'_>) -> String {
    let (cell, digit) = (words.cell(var), words.digit(digit));
    if holds { format!("Try {cell} without the {digit}") } else { format!("Try {digit} in {cell}") }
}
