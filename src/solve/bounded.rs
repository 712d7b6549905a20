//! A search that gives up after a fixed amount of work, so that its answer depends on no clock.

use super::answer::SolveError;
use crate::encode::{Formula, FormulaSpec};
use crate::model::lower;
use crate::puzzle::Puzzle;
use crate::sat::{Decision, SatError, SatSolver, SearchLimits};
use crate::stop::Deadline;

/// Asks presolve and then varisat, whose `work` is counted in bytes of its proof. `None` if that is
/// not enough. The answer is one engine's word.
pub(crate) fn has_solution(
    puzzle: &Puzzle,
    work: usize,
    deadline: &Deadline,
) -> Result<Option<bool>, SolveError> {
    let model = lower(puzzle, deadline)?;
    let spec = FormulaSpec::fastest(&model);
    let formula = Formula::new(model, spec, deadline)?;
    if let Some(is_solved) = formula.settled() {
        return Ok(Some(is_solved));
    }
    let varisat = SatSolver::default();
    let mut solver =
        varisat.start_within(SearchLimits { work: Some(work), ..SearchLimits::new(deadline) });
    formula.write(&mut *solver);
    match solver.solve(&[]) {
        Err(SatError::GaveUp(_)) => Ok(deadline.check().map(|()| None)?),
        decision => Ok(Some(matches!(decision?, Decision::Satisfiable(_)))),
    }
}
