//! A MaxSAT solver's answer to a WCNF file, read as the givens to drop.

use std::io::BufRead;
use std::ops::ControlFlow;

use super::error::DecodeError;
use super::header::Header;
use crate::puzzle::{Grid, verify};
use crate::sat::{AnswerError, MOST_VARIABLES, read_answer};
use crate::solve::{ClaimChecker, Faults};
use crate::stop::Deadline;

/// The grid in the last model, which keeps the rules but perhaps not the givens. `None` if the solver
/// says that no grid keeps the rules.
pub(super) fn best_grid(
    Header { puzzle, map, excluded, .. }: &Header,
    answer: impl BufRead,
) -> Result<Option<Grid>, DecodeError> {
    let (rules, mut last) = (puzzle.with_givens(Grid::empty(puzzle.shape())), None);
    let said = read_answer(answer, MOST_VARIABLES, &mut |model| {
        last = Some(model);
        ControlFlow::Continue(())
    });
    if said == Err(AnswerError::NoModel) {
        return Err(DecodeError::BadAnswer(
            "it holds no model; have the solver print one, as `rc2.py -vv` does".to_owned(),
        ));
    }
    said?;
    let Some(model) = last else {
        let found = ClaimChecker::new(&rules, 0, true, Deadline::NEVER)
            .solutions(&rules, 2)
            .map_err(DecodeError::wrong)?;
        let lost = found.other_than(excluded.as_ref());
        return lost.map_or(Ok(None), |grid| {
            Err(DecodeError::wrong(format!("it says unsatisfiable, but {grid} keeps the rules")))
        });
    };
    let grid = map.decode(puzzle.shape(), &model);
    verify(&rules, &grid).map_err(|faults| DecodeError::wrong(Faults(&faults)))?;
    Ok(Some(grid))
}
