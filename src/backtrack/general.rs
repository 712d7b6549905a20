//! Depth-first search for every size and rule, on a stack of its own.

use super::board::Board;
use super::{Budget, End, Found, Search};
use crate::puzzle::{DigitSet, Puzzle};

pub(super) fn search(puzzle: &Puzzle, budget: Budget, found: Found<'_>) -> Search {
    Search::by(|guesses| explore(puzzle, budget, found, guesses))
}

fn explore(
    puzzle: &Puzzle,
    budget: Budget,
    found: Found<'_>,
    guesses: &mut u64,
) -> Result<(), End> {
    let shape = puzzle.shape();
    let groups = puzzle.houses().iter().map(|house| shape.indices(&house.cells)).collect();
    let Ok(mut board) = Board::new(puzzle, groups) else { return Ok(()) };
    // Each guess, with the board's mark before it. Its alternative is the guess ruled out.
    let mut open = Vec::new();
    let mut step = Ok(());
    loop {
        if step.and_then(|()| board.settle()).is_ok() {
            if let Some((cell, digit)) = board.best_guess() {
                budget.spend(guesses, 8)?;
                open.push((board.mark(), cell, digit));
                step = board.keep(cell, DigitSet::only(digit));
                continue;
            }
            if found(board.grid()).is_break() {
                return Err(End::Stopped);
            }
        }
        let Some((mark, cell, digit)) = open.pop() else { return Ok(()) };
        board.undo(mark);
        step = board.eliminate(cell, digit);
    }
}
