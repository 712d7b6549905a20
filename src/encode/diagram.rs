//! The clauses of an automaton's decision diagram.
//!
//! There is an auxiliary variable for each state that can occur between two cells. The clauses follow Abío,
//! Gange, Mayer-Eichberger and Stuckey, "On CNF Encodings of Decision Diagrams": any two of a
//! step's state before, digit and state after imply one of the thirds that go with them.

use std::collections::{BTreeMap, BTreeSet};

use super::clauses::Clauses;
use super::meaning::Role;
use super::var_map::VarMap;
use crate::cnf::Lit;
use crate::model::{Diagram, State, Step};

pub(super) fn write(out: &mut Clauses<'_>, map: &VarMap, diagram: &Diagram) {
    if !diagram.accepts {
        return out.add([]);
    }
    let mut before = BTreeMap::new();
    // For each state, some digits that lead to it.
    let mut examples = BTreeMap::<State, Vec<_>>::new();
    for (var, steps) in &diagram.layers {
        if out.has_stopped() {
            return;
        }
        let states: BTreeSet<State> = steps.iter().map(|step| step.to).collect();
        if out.has_listener() {
            let last_steps: BTreeMap<State, &Step> =
                steps.iter().map(|step| (step.to, step)).collect();
            let extend = |step: &Step| {
                examples
                    .get(&step.from)
                    .into_iter()
                    .flatten()
                    .copied()
                    .chain([(*var, step.digit)])
                    .collect()
            };
            examples = last_steps.into_iter().map(|(state, step)| (state, extend(step))).collect();
        }
        let lits = out.choice(states.len(), |k| {
            Role::State(examples.values().nth(k).cloned().unwrap_or_default())
        });
        out.exactly_one(&lits);
        let after: BTreeMap<State, Lit> = states.into_iter().zip(lits).collect();
        let from = |step: &Step| before.get(&step.from).copied().unwrap_or(Lit::TRUE);
        let triple = |step: &Step| [from(step), map.lit(*var, step.digit), after[&step.to]];
        let digits: Vec<Lit> = map.choices(*var).map(|(_, lit)| lit).collect();
        write_table(out, &steps.iter().map(triple).collect::<Vec<_>>(), &digits);
        before = after;
    }
}

/// Says that the state before, the digit and the state after are one of these triples.
fn write_table(out: &mut Clauses<'_>, triples: &[[Lit; 3]], digits: &[Lit]) {
    let all_of = |part: usize| triples.iter().map(|triple| triple[part]).collect::<BTreeSet<Lit>>();
    let used = all_of(1);
    for &digit in digits.iter().filter(|digit| !used.contains(digit)) {
        out.add([!digit]);
    }
    for goal in 0..3 {
        let (options, [a, b]) = (all_of(goal).len(), [(goal + 1) % 3, (goal + 2) % 3]);
        let mut implied = BTreeMap::<[Lit; 2], BTreeSet<Lit>>::new();
        for triple in triples {
            // The constant stands for a premise that is left out.
            for premises in [[triple[a], triple[b]], [triple[a], Lit::TRUE], [triple[b], Lit::TRUE]]
            {
                let premises = [premises[0].min(premises[1]), premises[0].max(premises[1])];
                implied.entry(premises).or_default().insert(triple[goal]);
            }
        }
        for ([a, b], goals) in implied.into_iter().filter(|(_, goals)| goals.len() < options) {
            out.add([!a, !b].into_iter().chain(goals));
        }
    }
}
