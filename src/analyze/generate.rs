//! New puzzles: a random solution, minimized or thinned at random.

use std::fmt::Debug;

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use super::context::{AnalysisOptions, Context, verified};
use super::minimize::{MinimizeError, Minimized, Symmetry, drop_givens};
use super::random_grid::random_grid;
use crate::formats::text::write_definition;
use crate::puzzle::{Cell, Digit, DigitSet, Grid, House, Puzzle, Shape, join_words};
use crate::seed::Seed;
use crate::solve::SolveError;

/// Up to this side a grid is filled cell by cell.
const LARGEST_BY_CELL: usize = 9;

/// Makes a unique and minimal puzzle under the rules of `blank`. Any givens and candidates that
/// `blank` has hold in the new puzzle's solution. Above 16x16, a given stays if it would take too
/// much work to show that it can go, and the puzzle is then not [`complete`](Minimized::complete).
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
    let (context, mut rng) = (Context::start(options), rng_for(seed, blank, symmetry));
    symmetry.check(blank.shape())?;
    let solution = settled_solution(blank, &mut rng, &context)?;
    let made =
        drop_givens(&blank.with_givens(solution.clone()), solution, symmetry, &mut rng, &context)?;
    // A cell that has kept its given needs no candidates.
    let puzzle = blank.with_cells(made.puzzle.into_givens(), |cell| blank.pencil_marks(cell));
    Ok(Minimized { puzzle, ..made })
}

/// Keeps `percent` of the cells of a random solution of the empty `blank`. The puzzle has a
/// solution, and perhaps many.
///
/// # Errors
/// As for [`generate`](crate::generate).
pub fn partly_filled(
    blank: &Puzzle,
    percent: f64,
    seed: Seed,
    options: &AnalysisOptions<'_>,
) -> Result<Puzzle, MinimizeError> {
    partly_filled_and_solution(blank, percent, seed, options).map(|(puzzle, _)| puzzle)
}

pub(crate) fn partly_filled_and_solution(
    blank: &Puzzle,
    percent: f64,
    seed: Seed,
    options: &AnalysisOptions<'_>,
) -> Result<(Puzzle, Grid), MinimizeError> {
    let (mut rng, shape) = (rng_for(seed, blank, percent), blank.shape());
    let solution = random_solution(blank, &mut rng, &Context::start(options))?;
    let mut grid = solution.clone();
    let mut cells: Vec<Cell> = shape.cells().collect();
    cells.shuffle(&mut rng);
    let kept = (cells.len() as f64 * percent / 100.0).round() as usize;
    cells.into_iter().skip(kept).for_each(|cell| grid.set(cell, None));
    Ok((blank.with_givens(grid), solution))
}

/// Unrelated for each blank and each value of the other options.
pub(super) fn rng_for(seed: Seed, blank: &Puzzle, options: impl Debug) -> impl Rng {
    let symbols = blank.alphabet().symbols();
    seed.for_options(&format!("{options:?} {symbols:?} {}", write_definition(blank))).rng()
}

/// A random solution that is the only one with its digits.
pub(super) fn settled_solution(
    blank: &Puzzle,
    rng: &mut impl Rng,
    context: &Context<'_>,
) -> Result<Grid, MinimizeError> {
    let solution = random_solution(blank, rng, context)?;
    if blank.has_unknowns()
        && let Some(other) =
            context.solutions(&blank.with_givens(solution.clone()), 2)?.other_than(Some(&solution))
    {
        let names = join_words(blank.only_differences(&solution, &other));
        return Err(MinimizeError::Impossible(format!(
            "even a full grid can leave {names} open, so givens may not make it unique"
        )));
    }
    Ok(solution)
}

pub(crate) fn random_solution(
    blank: &Puzzle,
    rng: &mut impl Rng,
    context: &Context<'_>,
) -> Result<Grid, MinimizeError> {
    let mut cells: Vec<Cell> =
        blank.shape().cells().filter(|&cell| blank.givens().get(cell).is_none()).collect();
    let shape = blank.shape();
    // No swap changes the pattern of a Latin square whose side is prime.
    let can_mix = blank.has_ordinary_rules()
        && !blank.has_pencil_marks()
        && cells.len() == shape.cell_count()
        && Shape::with_side(shape.side()).is_ok_and(Shape::has_boxes);
    if can_mix && shape.side() > LARGEST_BY_CELL {
        return Ok(verified(blank, random_grid(shape, rng))?);
    }
    cells.shuffle(rng);
    let solution = if blank.shape().side() <= LARGEST_BY_CELL
        && blank.shape().is_one_grid()
        && !cells.is_empty()
    {
        fill_by_cell(blank, &cells, rng, context)?
    } else {
        fill_from_random_digits(blank, &cells, rng, context)?
    };
    solution.ok_or(MinimizeError::Unsolvable)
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
    context: &Context<'_>,
) -> Result<Option<Grid>, SolveError> {
    let (mut givens, houses) = (blank.givens().clone(), blank.houses());
    'cells: for (k, &cell) in cells.iter().enumerate() {
        context.step("filling a grid", cells.len() - k)?;
        let mut digits: Vec<Digit> = free_digits(&givens, &houses, cell).into_iter().collect();
        digits.shuffle(rng);
        for digit in digits {
            givens.set(cell, Some(digit));
            let found = context.solutions(&blank.with_givens(givens.clone()), 2)?;
            match found.count {
                0 => {}
                // With unknowns, even a full grid may have several solutions.
                count if count == 1 || k + 1 == cells.len() => return Ok(found.first),
                _ => continue 'cells,
            }
        }
        break;
    }
    Ok(None)
}

/// Scatters random digits over a sixth of the cells, and solves. Going on cell by cell would
/// pass through the half-filled grids that are the hardest of all.
fn fill_from_random_digits(
    blank: &Puzzle,
    cells: &[Cell],
    rng: &mut impl Rng,
    context: &Context<'_>,
) -> Result<Option<Grid>, SolveError> {
    context.step("filling a grid", cells.len())?;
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
        match context.solutions(&blank.with_givens(givens), 1)?.first {
            None if seeds > 0 => seeds = seeds * 2 / 3,
            solution => return Ok(solution),
        }
    }
}
