//! Depth-first search for every size and rule, on a stack of its own.

use super::board::Board;
use super::budget::{Budget, Found};
use super::checks::Checks;
use crate::puzzle::{Definitions, DigitSet, Puzzle, Test};
use crate::stop::GaveUp;

pub(super) fn search(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
    found: Found<'_>,
) -> Result<(), GaveUp> {
    let shape = puzzle.shape();
    let definitions = Definitions::new(puzzle);
    let checks = puzzle.rules_in_force().flat_map(|(_, rule)| definitions.checks(rule));
    let (distinct, others): (Vec<_>, Vec<_>) =
        checks.partition(|check| matches!(check.test, Test::Distinct));
    let groups = puzzle
        .houses()
        .into_iter()
        .map(|house| house.cells)
        .chain(distinct.into_iter().map(|check| check.cells));
    let Ok(mut board) = Board::new(puzzle, groups.map(|cells| shape.indices(&cells)).collect())
    else {
        return Ok(());
    };
    let mut checks = Checks::new(others, shape, &board);
    // Each guess, with the board's mark before it. Its alternative is the guess ruled out.
    let mut open = Vec::new();
    let (mut step, mut mark) = (Ok(()), 0);
    loop {
        if step.and_then(|()| checks.settle(&mut board, mark)).is_ok() {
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
