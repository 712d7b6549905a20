//! Depth-first search for every size and rule, on a stack of its own.

use super::board::Board;
use super::budget::{Budget, Found};
use super::checks::Checks;
use crate::puzzle::{Check, Definitions, DigitSet, Puzzle, Test};
use crate::stop::{Deadline, GaveUp, MOST_CHECKED_CELLS};

/// A check takes as much memory again as this many of its cells.
const CELLS_PER_CHECK: usize = 6;

fn size_of(check: &Check) -> usize {
    let inner = if let Test::Any(branches) = &check.test {
        branches.iter().flatten().map(size_of).sum()
    } else {
        0
    };
    check.cells.len() + CELLS_PER_CHECK + inner
}

/// The rules' checks, without those that the givens and candidates never call for.
fn checks_of(puzzle: &Puzzle, deadline: &Deadline) -> Result<Vec<Check>, GaveUp> {
    let (definitions, mut checks, mut size) = (Definitions::new(puzzle), Vec::new(), 0);
    let all = puzzle.rules_in_force().flat_map(|(_, rule)| definitions.checks(rule));
    for (number, check) in all.enumerate() {
        deadline.check_at(number)?;
        let may_hold = |&(cell, digit): &(_, i64)| {
            puzzle.shape().digit(digit).is_some_and(|digit| puzzle.candidates(cell).contains(digit))
        };
        if check.when.iter().all(may_hold) {
            size += size_of(&check);
            checks.push(check);
        }
        if size > MOST_CHECKED_CELLS {
            return Err(GaveUp::TooManyChecks);
        }
    }
    Ok(checks)
}

pub(super) fn search(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
    found: Found<'_>,
) -> Result<(), GaveUp> {
    let shape = puzzle.shape();
    let (distinct, others): (Vec<_>, Vec<_>) = checks_of(puzzle, budget.deadline)?
        .into_iter()
        .partition(|check| matches!(check.test, Test::Distinct));
    let groups = puzzle
        .houses()
        .into_iter()
        .map(|house| house.cells)
        .chain(distinct.into_iter().map(|check| check.cells));
    let Ok(mut board) = Board::new(puzzle, groups.map(|cells| shape.indices(&cells)).collect())
    else {
        return Ok(());
    };
    let mut checks = Checks::new(others, shape, &board, budget.deadline)?;
    // Each guess, with the board's mark before it. Its alternative is the guess ruled out.
    let mut open = Vec::new();
    let (mut step, mut mark) = (Ok(()), 0);
    loop {
        if step.is_ok() && checks.settle(&mut board, mark, budget.deadline)?.is_ok() {
            if let Some((cell, digit)) = board.best_guess() {
                budget.spend(8)?;
                mark = board.mark();
                open.push((mark, cell, digit));
                step = board.keep(cell, DigitSet::only(digit));
                continue;
            }
            if found(board.grid()).is_break() {
                return Ok(());
            }
        }
        let Some((before, cell, digit)) = open.pop() else { return Ok(()) };
        mark = before;
        board.undo(mark);
        step = board.eliminate(cell, digit);
    }
}
