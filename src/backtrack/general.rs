//! Depth-first search for every size and rule, on a stack of its own.

use super::board::{CellIndex, Mark};
use super::branching::Branching;
use super::budget::{Budget, Found};
use super::groups::can_all_differ;
use super::mask::Mask;
use super::start::set_up;
use crate::puzzle::Puzzle;
use crate::stop::GaveUp;

/// In guesses. Each later run is four times as long.
const FIRST_RESTART: u64 = 1000;

pub(super) fn search(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
    found: Found<'_>,
) -> Result<(), GaveUp> {
    match puzzle.shape().side() {
        ..=64 => search_with::<1>(puzzle, budget, found),
        _ => search_with::<4>(puzzle, budget, found),
    }
}

/// A guess whose alternative, the digit ruled out, has yet to be tried.
#[derive(Clone, Copy)]
struct Guess<const W: usize> {
    cell: CellIndex,
    digit: Mask<W>,
    before: Mark,
    /// [`Branching::open`] at the time.
    open_cells: usize,
}

fn search_with<const W: usize>(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
    found: Found<'_>,
) -> Result<(), GaveUp> {
    let (shape, deadline) = (puzzle.shape(), budget.deadline);
    let Some((mut board, mut propagation)) = set_up::<W>(puzzle, deadline)? else { return Ok(()) };
    let is_house = |cells: &&Vec<CellIndex>| cells.len() == shape.side();
    let houses: Vec<_> = propagation.groups.all.iter().filter(is_house).cloned().collect();
    let mut branching = Branching::new(&propagation, shape.cell_count());
    let mut guesses = Vec::<Guess<W>>::new();
    let (mut changes, mut last_cell) = (0, None);
    // Early guesses were made before anything was learned, so the search starts afresh now and
    // then. After a solution it must not, or it would find that one again.
    let (mut restart_after, mut since_restart) = (FIRST_RESTART, 0);
    loop {
        let mut is_alive = propagation.propagate(&mut board, changes, deadline)?;
        if last_cell.is_none() {
            // Pigeonholes would take a search for ever.
            let groups = &propagation.groups.all;
            is_alive &= groups.iter().all(|cells| can_all_differ(cells, &board, shape.side()));
        }
        if !is_alive {
            last_cell.inspect(|&cell| branching.raise_weights(cell, propagation.cells_at_fault()));
        } else if since_restart >= restart_after
            && let Some(&first) = guesses.first()
        {
            board.undo(first.before);
            (branching.open, changes) = (first.open_cells, first.before.changes);
            (since_restart, restart_after) = (0, restart_after * 4);
            guesses.clear();
            continue;
        } else if let Some((cell, digit)) = branching.guess(&board, &houses) {
            budget.spend(16)?;
            since_restart += 1;
            guesses.push(Guess { cell, digit, before: board.mark(), open_cells: branching.open });
            (changes, last_cell) = (board.mark().changes, Some(cell));
            _ = board.keep(cell, digit);
            continue;
        } else {
            restart_after = u64::MAX;
            if found(board.grid(shape)).is_break() {
                return Ok(());
            }
        }
        let Some(guess) = guesses.pop() else { return Ok(()) };
        board.undo(guess.before);
        (branching.open, changes, last_cell) =
            (guess.open_cells, guess.before.changes, Some(guess.cell));
        _ = board.remove(guess.cell, guess.digit);
    }
}
