//! Nested forcing chains: within one supposition, others are tried and refuted.

use super::branch::{Branch, Inference};
use super::forcing::try_opposite;
use super::graph::{Fact, Graph};
use super::proof::Proof;
use crate::logic::board::{Board, Candidate};
use crate::logic::deduction::Deduction;
use crate::logic::rating::Rating;
use crate::stop::{Deadline, GaveUp};

/// The shortest of so many refutations is shown.
const COMPARED: usize = 12;

/// Only the marks that are known to be false are tried.
pub(in crate::logic) fn find(
    board: &Board<'_>,
    is_false: impl Fn(Candidate) -> bool,
    deadline: &Deadline,
) -> Result<Option<Deduction>, GaveUp> {
    let graph = Graph::new(board);
    let Some(blank) = Branch::new(&graph, Inference::Dynamic) else { return Ok(None) };
    let marks = (0..graph.marks.len()).filter(|&node| is_false(graph.marks[node]));
    let mut branches: Vec<_> = marks.map(|node| blank.supposing(Fact::new(node, true))).collect();
    // The further a supposition leads by itself, the less is left to try within it.
    branches.sort_by_key(|branch| std::cmp::Reverse(branch.facts.len()));
    let mut proofs = Vec::new();
    for mut branch in branches {
        if let Some(ends) = refute(&graph, &mut branch, deadline)? {
            let mut proof = Proof::new(&graph);
            proof.suppose(branch.facts[0]);
            ends.into_iter().for_each(|end| branch.prove(end, &mut proof));
            proofs.push((proof, !branch.facts[0]));
        }
        if proofs.len() == COMPARED {
            break;
        }
    }
    Ok(proofs.into_iter().min_by_key(|(proof, _)| proof.len()).map(|(proof, shows)| {
        let mark = graph.marks[shows.node()];
        proof.into_step(("nested forcing chain", Rating::NESTED), &[shows], move |words| {
            try_opposite(mark, false, words)
        })
    }))
}

/// Rules out the marks that fail within the branch, the quickest first, until it fails itself.
fn refute(
    graph: &Graph,
    branch: &mut Branch<'_>,
    deadline: &Deadline,
) -> Result<Option<[Fact; 2]>, GaveUp> {
    let is_open = |branch: &Branch<'_>, fact: Fact| {
        !branch.has_failed && branch.depth(fact) + branch.depth(!fact) == 0
    };
    loop {
        deadline.check()?;
        let open = (0..graph.marks.len())
            .map(|node| Fact::new(node, true))
            .filter(|&fact| is_open(branch, fact));
        let failure = |fact| {
            let inner = branch.supposing(fact);
            inner.contradiction().map(|ends| (inner.size(ends[0]) + inner.size(ends[1]), fact))
        };
        let mut failures: Vec<_> = open.filter_map(failure).collect();
        if failures.is_empty() {
            return Ok(branch.contradiction());
        }
        failures.sort_unstable();
        for (_, fact) in failures {
            if is_open(branch, fact) {
                let inner = branch.supposing(fact);
                if inner.has_failed {
                    branch.learn(fact, inner);
                }
            }
        }
    }
}
