//! A finite automaton that reads the digits along some cells, unrolled into a decision diagram.
//!
//! There is a helper for each state that can occur between two cells. The clauses follow Abío,
//! Gange, Mayer-Eichberger and Stuckey, "On CNF Encodings of Decision Diagrams": any two of a
//! step's state before, digit and state after imply one of the thirds that go with them.

use std::collections::{BTreeMap, BTreeSet};

use super::primitive::Primitive;
use super::{Clauses, TooLarge, VarMap};
use crate::cnf::Lit;
use crate::puzzle::{Cell, Digit};

/// The most steps that all the diagrams of one formula may have together.
pub(super) const ROOM: usize = 5_000_000;

type State = i64;

pub(super) struct Automaton {
    cells: Vec<Cell>,
    start: State,
    /// From the position, the state and the digit to the next state, if the digit is allowed.
    step: Box<dyn Fn(usize, State, i64) -> Option<State>>,
    accept: State,
}

struct Step {
    from: State,
    digit: Digit,
    to: State,
}

/// For each cell, the steps that lie on some way from the start to the accepting state.
pub(super) struct Diagram {
    layers: Vec<(Cell, Vec<Step>)>,
    accepts: bool,
}

impl Automaton {
    pub fn primitive(
        cells: &[Cell],
        start: State,
        step: impl Fn(usize, State, i64) -> Option<State> + 'static,
        accept: State,
    ) -> Primitive {
        Primitive::Automaton(Self { cells: cells.to_vec(), start, step: Box::new(step), accept })
    }

    pub fn unroll(&self, map: &VarMap, room: &mut usize) -> Result<Diagram, TooLarge> {
        let (mut states, mut layers) = (BTreeSet::from([self.start]), Vec::new());
        for (position, &cell) in self.cells.iter().enumerate() {
            *room =
                room.checked_sub(states.len() * map.candidates(cell).len()).ok_or_else(|| {
                    TooLarge {
                        estimate: format!("its sums and lines take more than {ROOM} steps"),
                        advice: "--engine backtrack needs no formula",
                    }
                })?;
            let steps_from = |from: State| {
                let step = move |digit: Digit| {
                    Some(Step {
                        from,
                        digit,
                        to: (self.step)(position, from, digit.value() as i64)?,
                    })
                };
                map.candidates(cell).into_iter().filter_map(step)
            };
            let steps: Vec<Step> = states.into_iter().flat_map(steps_from).collect();
            states = steps.iter().map(|step| step.to).collect();
            layers.push((cell, steps));
        }
        let (accepts, mut alive) = (states.contains(&self.accept), BTreeSet::from([self.accept]));
        for (_, steps) in layers.iter_mut().rev() {
            steps.retain(|step| alive.contains(&step.to));
            alive = steps.iter().map(|step| step.from).collect();
        }
        Ok(Diagram { layers, accepts })
    }
}

impl Diagram {
    pub fn write(&self, out: &mut Clauses<'_>, map: &VarMap) {
        if !self.accepts {
            return out.add([]);
        }
        let mut before = BTreeMap::new();
        for (cell, steps) in &self.layers {
            let states: BTreeSet<State> = steps.iter().map(|step| step.to).collect();
            let lits = out.choice(states.len());
            out.exactly_one(&lits);
            let after: BTreeMap<State, Lit> = states.into_iter().zip(lits).collect();
            let from = |step: &Step| before.get(&step.from).copied().unwrap_or(Lit::TRUE);
            let triples: Vec<[Lit; 3]> = steps
                .iter()
                .map(|step| [from(step), map.lit(*cell, step.digit), after[&step.to]])
                .collect();
            let digits: Vec<Lit> = map.choices(*cell).map(|(_, lit)| lit).collect();
            write_table(out, &triples, &digits);
            before = after;
        }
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
