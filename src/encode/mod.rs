//! From a puzzle to clauses and a variable map, and from a model back to a grid.

mod amo;
mod automaton;
mod bands;
mod clauses;
mod combination;
mod houses;
mod implied_sums;
mod lower;
mod matching;
mod options;
mod primitive;
mod simplify;
mod switchable;
mod triads;
mod var_map;

use bands::Bands;
use clauses::Clauses;
pub(crate) use options::Plan;
pub use options::{Amo, EncodeOptions, Encoding};
use primitive::{Prepared, Primitive};
pub(crate) use simplify::Contradiction;
use simplify::Simplifier;
pub(crate) use switchable::Switchable;
pub(crate) use var_map::VarMap;

use crate::cnf::{Assignment, ClauseSink, Counting, FormulaSize};
use crate::puzzle::{DigitSet, Grid, Puzzle, Shape};
use crate::stop::Deadline;

/// About 1.5 GB, as a file or in a solver.
const MAX_CLAUSES: u64 = 100_000_000;

/// The formula would be past the limit of 100 million clauses.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the formula is too large: {estimate}; {advice}")]
pub struct TooLarge {
    estimate: String,
    advice: &'static str,
}

impl TooLarge {
    pub(crate) fn with_advice(self, advice: &'static str) -> Self {
        Self { advice, ..self }
    }
}

/// A puzzle that is ready to be written as clauses, as often as needed.
pub(crate) struct Formula<'a> {
    puzzle: &'a Puzzle,
    plan: Plan,
    map: VarMap,
    /// The rules beyond the houses.
    primitives: Vec<Prepared>,
    /// Simplification met a contradiction, so the formula is the empty clause.
    refuted: bool,
}

impl<'a> Formula<'a> {
    /// Refuses a formula past the size limit before any of it is written.
    pub fn new(puzzle: &'a Puzzle, plan: Plan, deadline: &Deadline) -> Result<Self, TooLarge> {
        let formula = Self::of_any_size(puzzle, plan, deadline)?;
        // Smaller ordinary grids cannot reach the limit, and are spared the count.
        let is_small = puzzle.shape().side() <= if puzzle.rules().is_empty() { 64 } else { 16 };
        let clauses = if is_small { 0 } else { formula.size().clauses };
        if clauses <= MAX_CLAUSES {
            return Ok(formula);
        }
        let advice = match plan.options {
            EncodeOptions { simplify: false, .. } => "--simplify or --amo product makes it smaller",
            EncodeOptions { amo: Amo::Pairwise, .. } => "--amo product makes it smaller",
            _ => "--engine backtrack needs no formula",
        };
        Err(TooLarge {
            estimate: format!("{clauses} clauses, and the limit is {MAX_CLAUSES}"),
            advice,
        })
    }

    pub fn of_any_size(
        puzzle: &'a Puzzle,
        plan: Plan,
        deadline: &Deadline,
    ) -> Result<Self, TooLarge> {
        let (shape, primitives) = (puzzle.shape(), primitives(puzzle));
        let candidates = if !plan.options.simplify {
            Some(vec![puzzle.all_digits(); shape.cell_count()])
        } else if plan.probe && shape == Shape::CLASSIC && puzzle.has_ordinary_rules() {
            Bands::simplify(puzzle).map(|bands| bands.candidates())
        } else {
            Simplifier::new(puzzle, &puzzle.houses(), &primitives).run(deadline).ok()
        };
        let refuted = candidates.is_none();
        let map = VarMap::new(
            shape,
            candidates.unwrap_or_else(|| vec![DigitSet::EMPTY; shape.cell_count()]),
        );
        let mut room = automaton::ROOM;
        let primitives = primitives
            .into_iter()
            .map(|primitive| primitive.prepare(&map, &mut room))
            .collect::<Result<_, _>>()?;
        Ok(Self { puzzle, plan, map, primitives, refuted })
    }

    /// The solution or its absence, if simplification has left nothing to decide.
    pub fn settled(&self) -> Option<Option<Grid>> {
        let is_settled = self.refuted || self.map.variables() == 0 && self.primitives.is_empty();
        is_settled.then(|| (!self.refuted).then(|| self.map.decode(&Assignment::default())))
    }

    pub fn map(&self) -> &VarMap {
        &self.map
    }

    pub fn size(&self) -> FormulaSize {
        self.write(&mut Counting)
    }

    pub fn write(&self, sink: &mut dyn ClauseSink) -> FormulaSize {
        let mut out = Clauses::new(sink, self.plan, self.map.variables());
        if self.refuted {
            out.add([]);
            return out.size();
        }
        if !self.plan.options.simplify {
            self.write_givens(&mut out);
        }
        houses::write_cells(&mut out, &self.map);
        match self.plan.options.encoding {
            Encoding::Triad => triads::write(&mut out, &self.map, self.puzzle),
            _ => houses::write_houses(&mut out, &self.map, &self.puzzle.houses()),
        }
        for primitive in &self.primitives {
            if out.has_stopped() {
                break;
            }
            primitive.write(&mut out, &self.map);
        }
        out.size()
    }

    fn write_givens(&self, out: &mut Clauses<'_>) {
        for (cell, digit) in self.puzzle.givens().filled() {
            out.add([self.map.lit(cell, digit)]);
        }
        for (cell, marks) in self.puzzle.marked_cells() {
            for digit in self.puzzle.all_digits() - marks {
                out.add([!self.map.lit(cell, digit)]);
            }
        }
    }
}

fn primitives(puzzle: &Puzzle) -> Vec<Primitive> {
    lower::constraints(puzzle).into_iter().map(|constraint| constraint.primitive).collect()
}

/// Whether simplification alone shows that there is no solution.
pub(crate) fn refutes(puzzle: &Puzzle, deadline: &Deadline) -> bool {
    Simplifier::new(puzzle, &puzzle.houses(), &primitives(puzzle)).run(deadline).is_err()
}

/// A contradiction that a person can see on the grid, with no chain of deductions.
pub(crate) fn visible_contradiction(puzzle: &Puzzle) -> Option<Contradiction> {
    Simplifier::new(puzzle, &puzzle.houses(), &primitives(puzzle)).at_a_glance()
}
