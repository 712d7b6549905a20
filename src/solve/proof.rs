//! The evidence of last resort: varisat's proof, checked by varisat's checker.

use std::sync::OnceLock;

use super::answer::SolveError;
use crate::cnf::ClauseSink;
use crate::encode::{Depth, Formula, FormulaSpec};
use crate::model::lower;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::{Refutation, check_search, checked_refutation};
use crate::stop::Deadline;

/// With more blocking clauses than this, a proof takes far longer than the count that it backs.
pub(super) const MOST_EXCLUDED: usize = 10_000;

/// The formula of the search that reached the verdict, and the proof that varisat wrote on the way.
pub(super) type SearchProof = OnceLock<(Formula, Vec<u8>)>;

fn formula(puzzle: &Puzzle, presolve: Option<Depth>, deadline: &Deadline) -> Option<Formula> {
    let model = lower(puzzle, deadline).ok()?;
    let spec = FormulaSpec::fastest(&model);
    Formula::new(model, FormulaSpec { presolve, ..spec }, deadline).ok()
}

/// Whether a checked proof that there is no solution but these was to be had in time.
pub(super) fn has_no_other(
    puzzle: &Puzzle,
    solutions: &[Grid],
    of_search: &SearchProof,
    deadline: &Deadline,
) -> Result<bool, SolveError> {
    if let Some((formula, proof)) = of_search.get()
        && let Ok(Refutation::Checked) =
            check_search(&|sink| _ = formula.write(sink), proof, deadline)
    {
        return Ok(true);
    }
    // Where presolve settles all, the proof of what is left would show nothing.
    let mut formulas = [Some(Depth::LinearBound), Some(Depth::Probing), None]
        .into_iter()
        .filter_map(|presolve| formula(puzzle, presolve, deadline));
    let Some(formula) = formulas.find(|formula| formula.settled().is_none()) else {
        return Ok(false);
    };
    let load = |sink: &mut dyn ClauseSink| {
        formula.write(sink);
        solutions.iter().for_each(|grid| sink.add_clause(&formula.excluding(grid)));
    };
    let fault = match checked_refutation(&load, deadline) {
        Ok(Refutation::Checked) => return Ok(true),
        // Out of time, or of room for the proof's file.
        Err(_) => return Ok(false),
        Ok(Refutation::HasModel) => "asked for a proof, varisat found one more".to_owned(),
        Ok(Refutation::Rejected(why)) => format!("varisat's checker rejects the proof: {why}"),
    };
    Err(SolveError::Disagreement(format!("the SAT solver found no further solution, but {fault}")))
}
