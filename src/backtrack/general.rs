//! Depth-first search for every size and rule, on a stack of its own.

use super::board::{Board, CellIndex, Mark};
use super::branching::Branching;
use super::budget::{Budget, Found};
use super::groups::can_all_differ;
use super::mask::Mask;
use super::propagation::Propagation;
use super::start::{is_wide, set_up};
use crate::puzzle::Puzzle;
use crate::stop::GaveUp;

/// In guesses. Each later run is four times as long.
const FIRST_RESTART: u64 = 1000;

/// With more candidates than this, probing them takes longer than the search between two restarts.
const MOST_PROBED: usize = 1500;

pub(super) fn search(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
    found: Found<'_>,
) -> Result<(), GaveUp> {
    match is_wide(puzzle) {
        false => search_with::<1>(puzzle, budget, found),
        true => search_with::<4>(puzzle, budget, found),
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

/// Tries each candidate by itself, and removes those that fail at once, until none does. Returns
/// whether a solution may be left.
fn probe<const W: usize>(
    board: &mut Board<W>,
    propagation: &mut Propagation<W>,
    budget: &mut Budget<'_>,
) -> Result<bool, GaveUp> {
    let count = board.cells().len();
    let mut fruitless =
        if board.cells().iter().map(|digits| digits.len()).sum::<usize>() > MOST_PROBED {
            count
        } else {
            0
        };
    for cell in (0..count).cycle() {
        if fruitless == count {
            break;
        }
        fruitless += 1;
        for digit in board.get(cell).iter().map(Mask::only) {
            if board.get(cell).is_single() || !board.get(cell).meets(digit) {
                continue;
            }
            budget.spend(16)?;
            let before = board.mark();
            _ = board.keep(cell, digit);
            let may_hold = propagation.propagate(board, before.changes, budget.deadline)?;
            board.undo(before);
            if !may_hold {
                fruitless = 0;
                _ = board.remove(cell, digit);
                if !propagation.propagate(board, before.changes, budget.deadline)? {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

fn search_with<const W: usize>(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
    found: Found<'_>,
) -> Result<(), GaveUp> {
    let (shape, deadline) = (puzzle.shape(), budget.deadline);
    let Some((mut board, mut propagation)) = set_up::<W>(puzzle, deadline)? else { return Ok(()) };
    let is_shown = |&cell: &CellIndex| puzzle.shows(shape.cell_at(cell));
    let is_house =
        |cells: &&Vec<CellIndex>| cells.len() == shape.side() && cells.iter().all(is_shown);
    let houses: Vec<_> = propagation.groups.all.iter().filter(is_house).cloned().collect();
    propagation.placements.retain(|placement| placement.cells.iter().all(is_shown));
    let (shown, helpers) = (0..board.cells().len()).partition(is_shown);
    let mut branching = Branching::new(&propagation, shown, helpers);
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
            branching.open = first.open_cells;
            (since_restart, restart_after) = (0, restart_after * 4);
            guesses.clear();
            if !probe(&mut board, &mut propagation, budget)? {
                return Ok(());
            }
            changes = board.mark().changes;
            continue;
        } else if let Some((cell, digit)) =
            branching.guess(&board, &houses, &propagation.placements)
        {
            budget.spend(16)?;
            since_restart += 1;
            guesses.push(Guess { cell, digit, before: board.mark(), open_cells: branching.open });
            (changes, last_cell) = (board.mark().changes, Some(cell));
            _ = board.keep(cell, digit);
            continue;
        } else {
            restart_after = u64::MAX;
            if found(board.grid(puzzle)).is_break() {
                return Ok(());
            }
            // Other values of the helpers would give the same solution again.
            while guesses.pop_if(|guess| !is_shown(&guess.cell)).is_some() {}
        }
        let Some(guess) = guesses.pop() else { return Ok(()) };
        board.undo(guess.before);
        (branching.open, changes, last_cell) =
            (guess.open_cells, guess.before.changes, Some(guess.cell));
        _ = board.remove(guess.cell, guess.digit);
    }
}
