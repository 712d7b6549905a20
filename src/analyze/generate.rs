//! New puzzles: a random solution, minimized.

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use super::{Minimized, Symmetry, Watch, minimize, solutions};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::solve::SolveError;

/// A unique and minimal puzzle under the rules of `blank`, which has no givens. `None` if no grid
/// keeps those rules.
pub(crate) fn generate(
    blank: &Puzzle,
    symmetry: Symmetry,
    rng: &mut impl Rng,
    watch: Watch<'_>,
) -> Result<Option<Minimized>, SolveError> {
    let mut cells: Vec<Cell> = blank.shape().cells().collect();
    cells.shuffle(rng);
    let solution = if blank.shape().side() <= 9 {
        fill_by_cell(blank, &cells, rng, watch)?
    } else {
        fill_from_seeds(blank, &cells, rng, watch)?
    };
    solution
        .map(|solution| minimize(&blank.with_givens(solution), symmetry, rng, watch))
        .transpose()
}

/// The digits that no given in the cell's row, column or box holds.
fn free_digits(givens: &Grid, cell: Cell) -> DigitSet {
    let shape = givens.shape();
    let (top, left) = (
        cell.row() - cell.row() % shape.box_height(),
        cell.column() - cell.column() % shape.box_width(),
    );
    let peers = |k| {
        [
            Cell::new(cell.row(), k),
            Cell::new(k, cell.column()),
            Cell::new(top + k / shape.box_width(), left + k % shape.box_width()),
        ]
    };
    DigitSet::up_to(shape.side())
        - (0..shape.side()).flat_map(peers).filter_map(|peer| givens.get(peer)).collect()
}

/// Gives each cell in turn a random one of the digits that leave a solution, until only one is
/// left. Every grid can come of this, and no engine's order of search has a say in it.
fn fill_by_cell(
    blank: &Puzzle,
    cells: &[Cell],
    rng: &mut impl Rng,
    watch: Watch<'_>,
) -> Result<Option<Grid>, SolveError> {
    let mut givens = blank.givens().clone();
    'cells: for (k, &cell) in cells.iter().enumerate() {
        (watch.progress)("filling a grid", cells.len() - k);
        let mut digits: Vec<Digit> = free_digits(&givens, cell).into_iter().collect();
        digits.shuffle(rng);
        for digit in digits {
            givens.set(cell, Some(digit));
            let tally = solutions(&blank.with_givens(givens.clone()), 2, watch)?;
            match tally.count {
                0 => {}
                1 => return Ok(tally.first),
                _ => continue 'cells,
            }
        }
        break;
    }
    Ok(None)
}

/// Scatters random digits over a sixth of the cells, and solves. Going on cell by cell would
/// pass through the half-filled grids that are the hardest of all.
fn fill_from_seeds(
    blank: &Puzzle,
    cells: &[Cell],
    rng: &mut impl Rng,
    watch: Watch<'_>,
) -> Result<Option<Grid>, SolveError> {
    (watch.progress)("filling a grid", cells.len());
    let mut seeds = if blank.has_ordinary_rules() { cells.len() / 6 } else { blank.shape().side() };
    loop {
        let mut givens = blank.givens().clone();
        for &cell in &cells[..seeds] {
            givens.set(cell, free_digits(&givens, cell).into_iter().choose(rng));
        }
        match solutions(&blank.with_givens(givens), 1, watch)?.first {
            None if seeds > 0 => seeds = seeds * 2 / 3,
            solution => return Ok(solution),
        }
    }
}
