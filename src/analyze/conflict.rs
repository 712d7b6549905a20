//! Shrinks a set of premises that has no solution until each one of them is needed.

use super::context::Context;
use super::oracle::{Oracle, Reply, refutes};
use crate::puzzle::{Premise, only};
use crate::puzzle::{Puzzle, clashes};
use crate::solve::SolveError;

/// Deletes premises from `conflict` while `refute` says that the rest still has no solution,
/// in which case it returns the part of that rest that it used. Runs of deletions that succeed
/// grow, so a large grid with a small conflict takes few calls.
fn delete_while(
    conflict: &mut Vec<Premise>,
    context: &Context<'_>,
    mut refute: impl FnMut(&[Premise]) -> Result<Option<Vec<Premise>>, SolveError>,
) -> Result<(), SolveError> {
    let (mut needed, mut run) = (0, 1 + conflict.len() / 64);
    while needed < conflict.len() {
        context.step("shrinking the conflict", conflict.len() - needed)?;
        let end = conflict.len().min(needed + run);
        match refute(&[&conflict[..needed], &conflict[end..]].concat())? {
            // Whatever is needed is in every refutation, so it keeps its place at the front.
            Some(smaller) => {
                (*conflict, run) = (smaller, run + run / 2 + usize::from(conflict.len() > 64))
            }
            None if end - needed == 1 => needed += 1,
            None => run = (end - needed) / 2,
        }
    }
    Ok(())
}

/// Makes `conflict` minimal. At every moment it has no solution, so it is of use if time runs out.
pub(super) fn shrink(
    oracle: &mut Oracle<'_>,
    conflict: &mut Vec<Premise>,
) -> Result<(), SolveError> {
    let context = oracle.context;
    if let Some(pair) = clashing_pair(oracle.puzzle, conflict) {
        *conflict = pair;
        return Ok(());
    }
    shrink_by_deduction(oracle.puzzle, conflict, context)?;
    delete_while(conflict, context, |premises| {
        Ok(match oracle.ask(premises)? {
            Reply::Refuted(core) => Some(core),
            Reply::Solution(_) => None,
        })
    })
}

/// Makes `conflict` small, by the cheapest means that works.
pub(super) fn reduce(
    oracle: &mut Oracle<'_>,
    conflict: &mut Vec<Premise>,
) -> Result<(), SolveError> {
    let context = oracle.context;
    if clashing_pair(oracle.puzzle, conflict).is_none()
        && shrink_by_deduction(oracle.puzzle, conflict, context)?
    {
        return Ok(());
    }
    shrink(oracle, conflict)
}

/// Half-filled large grids are the hardest to solve. While deduction alone refutes what is left,
/// they can be crossed without solving any. Returns whether that was so.
fn shrink_by_deduction(
    puzzle: &Puzzle,
    conflict: &mut Vec<Premise>,
    context: &Context<'_>,
) -> Result<bool, SolveError> {
    let refute = |premises: &[Premise]| -> Result<_, SolveError> {
        Ok(refutes(&only(puzzle, premises), context)?.then(|| premises.to_vec()))
    };
    let applies = puzzle.shape().side() > 9 && refute(conflict)?.is_some();
    if applies {
        delete_while(conflict, context, refute)?;
    }
    Ok(applies)
}

/// Two equal givens in one house. With boxes, one given alone always has a solution.
fn clashing_pair(puzzle: &Puzzle, premises: &[Premise]) -> Option<Vec<Premise>> {
    let givens: Vec<Premise> = premises.iter().copied().filter(|p| p.given().is_some()).collect();
    let part = only(puzzle, &givens);
    let clash = clashes(&part, part.givens())
        .into_iter()
        .next()
        .filter(|_| !puzzle.has_irregular_regions())?;
    clash.cells()[..2]
        .iter()
        .map(|&cell| Some(Premise::Given(cell, part.givens().get(cell)?)))
        .collect()
}
