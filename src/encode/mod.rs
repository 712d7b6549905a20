//! From a puzzle to clauses and a variable map, and from a model back to a grid.

mod amo;
mod bands;
mod clauses;
mod houses;
mod matching;
mod options;
mod simplify;
mod triads;
mod var_map;

use bands::Bands;
use clauses::Clauses;
pub(crate) use options::Plan;
pub use options::{Amo, EncodeOptions, Encoding};
pub(crate) use simplify::Contradiction;
use simplify::Simplifier;
pub(crate) use var_map::VarMap;

use crate::cnf::{ClauseSink, Counting, FormulaSize, Model};
use crate::deadline::Deadline;
use crate::puzzle::{DigitSet, Grid, Puzzle, Shape};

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
    /// Simplification met a contradiction, so the formula is the empty clause.
    refuted: bool,
}

impl<'a> Formula<'a> {
    /// Refuses a formula past the size limit before any of it is written.
    pub fn new(puzzle: &'a Puzzle, plan: Plan, deadline: Deadline) -> Result<Self, TooLarge> {
        let formula = Self::of_any_size(puzzle, plan, deadline)?;
        // Smaller grids cannot reach the limit, and are spared the count.
        let clauses = if puzzle.shape().side() > 64 { formula.size().clauses } else { 0 };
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
        deadline: Deadline,
    ) -> Result<Self, TooLarge> {
        let shape = puzzle.shape();
        if !plan.options.simplify {
            return Ok(Self { puzzle, plan, map: VarMap::textbook(shape), refuted: false });
        }
        let candidates = if plan.probe && shape == Shape::CLASSIC && puzzle.has_ordinary_rules() {
            Bands::simplify(puzzle).map(|bands| bands.candidates())
        } else {
            Simplifier::new(puzzle, &puzzle.houses(), std::iter::empty()).run(deadline).ok()
        };
        let refuted = candidates.is_none();
        let candidates = candidates.unwrap_or_else(|| vec![DigitSet::EMPTY; shape.cell_count()]);
        Ok(Self { puzzle, plan, map: VarMap::new(shape, candidates), refuted })
    }

    /// The solution or its absence, if simplification has left nothing to decide.
    pub fn settled(&self) -> Option<Option<Grid>> {
        let is_settled = self.refuted || self.map.variables() == 0;
        is_settled.then(|| (!self.refuted).then(|| self.map.decode(&Model::default())))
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
        let houses = self.puzzle.houses();
        houses::write_cells(&mut out, &self.map);
        match self.plan.options.encoding {
            Encoding::Triad => triads::write(&mut out, &self.map, &houses),
            _ => houses::write_houses(&mut out, &self.map, &houses),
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
