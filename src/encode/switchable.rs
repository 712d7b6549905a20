//! A formula in which each rule and each cell's candidates hold only while a switch is assumed.

use std::collections::BTreeMap;

use super::{Clauses, EncodeOptions, Plan, TooLarge, VarMap, automaton, houses, lower};
use crate::cnf::{ClauseSink, Lit};
use crate::puzzle::{Cell, Puzzle};

/// The givens are not in it: to assume one, assume its own literal.
pub(crate) struct Switchable {
    map: VarMap,
    rules: Vec<Lit>,
    candidates: BTreeMap<Cell, Lit>,
}

impl Switchable {
    pub fn write(puzzle: &Puzzle, sink: &mut dyn ClauseSink) -> Result<Self, TooLarge> {
        let map = VarMap::textbook(puzzle.shape());
        let mut out = Clauses::new(sink, Plan::from(EncodeOptions::default()), map.variables());
        houses::write_cells(&mut out, &map);
        houses::write_houses(&mut out, &map, &puzzle.houses());

        let mut candidates = BTreeMap::new();
        for (cell, marks) in puzzle.marked_cells() {
            let switch = out.helper();
            (puzzle.all_digits() - marks)
                .into_iter()
                .for_each(|digit| out.add([!switch, !map.lit(cell, digit)]));
            candidates.insert(cell, switch);
        }
        let rules: Vec<Lit> = puzzle.rules().iter().map(|_| out.helper()).collect();
        let mut room = automaton::ROOM;
        for constraint in lower::constraints(puzzle) {
            let is_off =
                out.any_of(&constraint.rules.iter().map(|&rule| !rules[rule]).collect::<Vec<_>>());
            let prepared = constraint.primitive.prepare(&map, &mut room)?;
            out.unless(is_off, |out| prepared.write(out, &map));
        }
        let variables = out.size().variables;
        sink.declare_variables(variables);
        Ok(Self { map, rules, candidates })
    }

    pub fn map(&self) -> &VarMap {
        &self.map
    }

    /// The switch of the rule at this position in the puzzle's list.
    pub fn rule(&self, rule: usize) -> Lit {
        self.rules[rule]
    }

    /// The switch of a cell that has pencil marks.
    pub fn candidates(&self, cell: Cell) -> Lit {
        self.candidates[&cell]
    }
}
