//! New puzzles: a random solution, minimized.

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use super::minimize::{MinimizeError, Minimized, Seed, Symmetry, drop_givens};
use super::watch::{AnalysisOptions, Watch};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, House, Puzzle};
use crate::solve::SolveError;

/// Up to this side a grid is filled cell by cell.
const LARGEST_BY_CELL: usize = 9;

/// Makes a unique and minimal puzzle under the rules of `blank`. Any givens and candidates that
/// `blank` has hold in the new puzzle's solution.
///
/// ```
/// use sudoku_sat::{AnalysisOptions, Grid, NamedRule, Puzzle, Seed, Shape, Symmetry, generate};
/// use sudoku_sat::{SolveOptions, count};
///
/// let mut blank = Puzzle::new(Grid::empty(Shape::with_side(6)?));
/// blank.add_named_rule(NamedRule::Diagonals)?;
/// let made = generate(&blank, Symmetry::Rotate180, Seed::new(1), &AnalysisOptions::default())?;
/// assert_eq!(count(&made.puzzle, &SolveOptions::default(), None, |_| ())?.count, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If no grid keeps the rules, or solving fails.
pub fn generate(
    blank: &Puzzle,
    symmetry: Symmetry,
    seed: Seed,
    options: &AnalysisOptions<'_>,
) -> Result<Minimized, MinimizeError> {
    let (watch, mut rng) = (Watch::start(options), seed.rng());
    let mut cells: Vec<Cell> =
        blank.shape().cells().filter(|&cell| blank.givens().get(cell).is_none()).collect();
    cells.shuffle(&mut rng);
    let solution = if blank.shape().side() <= LARGEST_BY_CELL && !cells.is_empty() {
        fill_by_cell(blank, &cells, &mut rng, &watch)?
    } else {
        fill_from_seeds(blank, &cells, &mut rng, &watch)?
    };
    let full = blank.with_givens(solution.ok_or(MinimizeError::Unsolvable)?);
    let Minimized { puzzle, complete } = drop_givens(&full, symmetry, &mut rng, &watch)?;
    // A cell that has kept its given needs no candidates.
    let puzzle = blank.with_cells(puzzle.into_givens(), |cell| blank.pencil_marks(cell));
    Ok(Minimized { puzzle, complete })
}

/// The digits that no given in the cell's houses holds.
fn free_digits(givens: &Grid, houses: &[House], cell: Cell) -> DigitSet {
    let own = houses.iter().filter(|house| house.cells.binary_search(&cell).is_ok());
    let taken = own.flat_map(|house| &house.cells).filter_map(|&peer| givens.get(peer));
    DigitSet::up_to(givens.shape().side()) - taken.collect()
}

/// Gives each cell in turn a random one of the digits that leave a solution, until only one is
/// left. Every grid can come of this, and no engine's order of search has a say in it.
fn fill_by_cell(
    blank: &Puzzle,
    cells: &[Cell],
    rng: &mut impl Rng,
    watch: &Watch<'_>,
) -> Result<Option<Grid>, SolveError> {
    let (mut givens, houses) = (blank.givens().clone(), blank.houses());
    'cells: for (k, &cell) in cells.iter().enumerate() {
        watch.step("filling a grid", cells.len() - k)?;
        let mut digits: Vec<Digit> = free_digits(&givens, &houses, cell).into_iter().collect();
        digits.shuffle(rng);
        for digit in digits {
            givens.set(cell, Some(digit));
            let tally = watch.solutions(&blank.with_givens(givens.clone()), 2)?;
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
    watch: &Watch<'_>,
) -> Result<Option<Grid>, SolveError> {
    watch.step("filling a grid", cells.len())?;
    let mut seeds = if blank.has_ordinary_rules() {
        cells.len() / 6
    } else {
        cells.len().min(blank.shape().side())
    };
    let houses = blank.houses();
    loop {
        let mut givens = blank.givens().clone();
        for &cell in &cells[..seeds] {
            givens.set(cell, free_digits(&givens, &houses, cell).into_iter().choose(rng));
        }
        match watch.solutions(&blank.with_givens(givens), 1)?.first {
            None if seeds > 0 => seeds = seeds * 2 / 3,
            solution => return Ok(solution),
        }
    }
}
