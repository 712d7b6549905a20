//! The backtracker for ordinary 9x9 puzzles, on AVX2.
//!
//! A cell's candidates are nine bits in a 16-bit lane. A vector holds one cell from each of the
//! nine boxes, always the one at the same position in its box, so nine vectors are the grid:
//!
//! ```text
//!   the grid's cells, by vector            one vector's lanes, by box
//!   0 1 2 | 0 1 2 | 0 1 2
//!   3 4 5 | 3 4 5 | 3 4 5                  box 1  box 2  box 3  unused
//!   6 7 8 | 6 7 8 | 6 7 8                  box 4  box 5  box 6  unused
//!   ------+-------+------                  box 7  box 8  box 9  unused
//!   0 1 2 | 0 1 2 | 0 1 2                  unused unused unused unused
//!   ...
//! ```
//!
//! Whatever happens inside a box is then plain arithmetic between vectors, for all boxes and all
//! digits at once. Rows and columns need only the *triads*, the three cells where a line crosses
//! a box. The OR of vectors 0, 1 and 2 holds the digits of each box's top triad, and rotating its
//! lanes brings over those of the neighbouring boxes. In a band, a digit takes one triad from each
//! row and one from each box, so it can stay in a triad only if the other two rows and boxes can
//! be paired off. That one test removes a placed digit from its row, and finds locked candidates.
//!
//! A round of deduction ([`board`]) has no branch and no table, and a guess saves 288 bytes.

mod board;
mod guess;
mod lanes;

use board::Board;

use super::budget::{Budget, Found};
use crate::puzzle::{Puzzle, Shape};
use crate::stop::GaveUp;

/// `None` if the puzzle or the processor is not one for this kernel.
#[expect(unsafe_code)]
pub(super) fn search(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
    found: Found<'_>,
) -> Option<Result<(), GaveUp>> {
    let fits = puzzle.shape() == Shape::CLASSIC && puzzle.has_ordinary_rules();
    (fits && is_x86_feature_detected!("avx2")).then(|| {
        // SAFETY: the processor has AVX2, which is all that `explore` asks.
        unsafe { explore(puzzle, budget, found) }
    })
}

#[target_feature(enable = "avx2")]
fn explore(puzzle: &Puzzle, budget: &mut Budget<'_>, found: Found<'_>) -> Result<(), GaveUp> {
    let mut board = Board::new(puzzle);
    // For each open guess, the board on which it is ruled out.
    let mut alternatives = Vec::new();
    loop {
        if board.propagate() {
            if let Some(guess) = guess::best(&board) {
                budget.spend(1024)?;
                alternatives.push(board.without(guess));
                board = board.with(guess);
                continue;
            }
            if found(board.grid()).is_break() {
                return Ok(());
            }
        }
        let Some(next) = alternatives.pop() else { return Ok(()) };
        board = next;
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use rand::RngExt;

    use super::*;
    use crate::backtrack::general;
    use crate::puzzle::{Digit, DigitSet, Grid};
    use crate::stop::Deadline;
    use crate::testing::{INKALA_SOLUTION, grid, puzzle, rng};

    fn sorted(search: impl FnOnce(Found<'_>)) -> Vec<String> {
        let mut all = Vec::new();
        search(&mut |grid| {
            all.push(grid.to_string());
            ControlFlow::Continue(())
        });
        all.sort();
        all
    }

    #[test]
    fn it_lists_the_same_solutions_as_the_general_backtracker() {
        if !is_x86_feature_detected!("avx2") {
            return eprintln!("left out: this processor has no AVX2");
        }
        let (mut rng, full) = (rng(1), grid(INKALA_SOLUTION));
        let budget = &mut Budget::until(Deadline::NEVER);
        for round in 0..600 {
            let share = if round % 3 == 0 { 0.15 } else { 0.42 };
            let mut givens = Grid::from_fn(Shape::CLASSIC, |cell| {
                full.get(cell).filter(|_| rng.random_bool(share))
            });
            if round % 4 == 0 {
                givens.set(
                    Shape::CLASSIC.cell_at(rng.random_range(0..81)),
                    Digit::new(rng.random_range(1..=9)),
                );
            }
            let mut puzzle = Puzzle::new(givens);
            for (cell, digit) in full.filled().filter(|_| round % 3 == 0) {
                puzzle.restrict(
                    cell,
                    DigitSet::from_mask(rng.random_range(0..512)) | DigitSet::only(digit),
                );
            }
            let expected = sorted(|found| _ = general::search(&puzzle, budget, found));
            assert_eq!(sorted(|found| _ = search(&puzzle, budget, found)), expected, "{puzzle:?}");
        }
    }

    #[test]
    fn any_two_clashing_givens_are_a_dead_end_before_a_guess() {
        for house in Puzzle::new(Grid::empty(Shape::CLASSIC)).houses() {
            for (a, b) in (0..9).flat_map(|b| (0..b).map(move |a| (a, b))) {
                let givens = Grid::from_fn(Shape::CLASSIC, |cell| {
                    Digit::new(5).filter(|_| cell == house.cells[a] || cell == house.cells[b])
                });
                let budget = &mut Budget::of_guesses(0, Deadline::NEVER);
                let search = crate::backtrack::search(&Puzzle::new(givens), budget, &mut |_| {
                    ControlFlow::Break(())
                });
                assert_eq!(search, Ok(()), "{house} {a} {b}");
            }
        }
    }

    #[test]
    fn sparse_traps_for_guessing_by_cell_take_few_guesses() {
        // Both are from Peter Norvig's essay "Solving Every Sudoku Puzzle".
        for text in [
            ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
            ".....6....59.....82....8....45........3........6..3.54...325..6..................",
        ] {
            let budget = &mut Budget::of_guesses(10_000, Deadline::NEVER);
            let search =
                crate::backtrack::search(&puzzle(text), budget, &mut |_| ControlFlow::Break(()));
            assert_eq!(search, Ok(()), "{text}");
        }
    }
}
