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
use crate::model::{Diagram, Groups, State, Step, Var};
use crate::puzzle::Digit;

/// A table grows with the cube of the digits.
const MOST_TABULATED: usize = 16;

pub(super) fn write(
    out: &mut Clauses<'_>,
    map: &VarMap,
    groups: Option<&Groups>,
    diagram: &Diagram,
) {
    if !diagram.accepts {
        return out.add([]);
    }
    let open = diagram.layers.iter().map(|&(var, _)| var).filter(|&var| !map.is_settled(var));
    let open = Vec::from_iter(open);
    if open.len() <= 3 && open.iter().all(|&var| map.domain(var).len() <= MOST_TABULATED) {
        return write_ways(out, map, groups, diagram, &open);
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
        let triples = Vec::from_iter(steps.iter().map(triple));
        ban_unused(out, &triples, 1, &digits);
        write_table(out, &triples);
        before = after;
    }
}

/// With up to three open variables, the ways through the diagram are a table, which needs no states.
fn write_ways(
    out: &mut Clauses<'_>,
    map: &VarMap,
    groups: Option<&Groups>,
    diagram: &Diagram,
    open: &[Var],
) {
    let share_house = |a, b| groups.is_some_and(|groups| groups.share_house(a, b));
    let mut ways = BTreeSet::<(Option<State>, Vec<Digit>)>::from([(None, Vec::new())]);
    for (var, steps) in &diagram.layers {
        let (mut longer, is_open) = (BTreeSet::new(), !map.is_settled(*var));
        for (state, digits) in &ways {
            // A variable that is read twice has the same digit both times.
            let fits = |step: &&Step| {
                state.is_none_or(|state| state == step.from)
                    && open.iter().zip(digits).all(|(&other, &digit)| match digit == step.digit {
                        true => !share_house(*var, other),
                        false => *var != other,
                    })
            };
            longer.extend(steps.iter().filter(fits).map(|step| {
                (
                    Some(step.to),
                    digits.iter().copied().chain(is_open.then_some(step.digit)).collect(),
                )
            }));
        }
        ways = longer;
    }
    let lit = |digits: &[Digit], k| open.get(k).map_or(Lit::TRUE, |&var| map.lit(var, digits[k]));
    let triples = Vec::from_iter(ways.iter().map(|(_, digits)| [0, 1, 2].map(|k| lit(digits, k))));
    if triples.is_empty() {
        return out.add([]);
    }
    for (k, &var) in open.iter().enumerate() {
        ban_unused(out, &triples, k, &Vec::from_iter(map.choices(var).map(|(_, lit)| lit)));
    }
    write_table(out, &triples);
}

fn ban_unused(out: &mut Clauses<'_>, triples: &[[Lit; 3]], part: usize, digits: &[Lit]) {
    for &digit in digits.iter().filter(|&&digit| triples.iter().all(|it| it[part] != digit)) {
        out.add([!digit]);
    }
}

/// Says that three choices are one of these triples. Each must be among those that the triples have.
fn write_table(out: &mut Clauses<'_>, triples: &[[Lit; 3]]) {
    let all_of = |part: usize| triples.iter().map(|triple| triple[part]).collect::<BTreeSet<Lit>>();
    for goal in 0..3 {
        let (options, [a, b]) = (all_of(goal).len(), [(goal + 1) % 3, (goal + 2) % 3]);
        // The constant stands for a premise that is left out.
        let premises = |triple: &[Lit; 3]| {
            let pairs = [[triple[a], triple[b]], [triple[a], Lit::TRUE], [triple[b], Lit::TRUE]];
            pairs.map(|[x, y]| [x.min(y), x.max(y), triple[goal]])
        };
        let mut implied = Vec::from_iter(triples.iter().flat_map(premises));
        implied.sort_unstable();
        implied.dedup();
        for alike in implied.chunk_by(|x, y| x[..2] == y[..2]).filter(|it| it.len() < options) {
            out.add([!alike[0][0], !alike[0][1]].into_iter().chain(alike.iter().map(|it| it[2])));
        }
    }
}
