//! New killers and jigsaws. Each starts from a random solution, and draws its cages or its regions
//! to fit that.

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::context::{AnalysisOptions, Context};
use super::generate::{random_solution, rng_for, settled_solution};
use super::minimize::{MinimizeError, Minimized, Symmetry, confirmed, drop_givens};
use crate::puzzle::{Cell, Grid, Puzzle, Rule};
use crate::seed::Seed;
use crate::solve::SolveError;

/// A kind of puzzle whose cages or regions [`generate_variant`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Variant {
    /// Cages with totals over the whole grid, and no givens
    Killer,
    /// Irregular regions in place of the boxes
    Jigsaw,
}

/// The sizes that a new cage aims for, each as often as it is listed.
const CAGE_SIZES: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 5];

/// Smaller cages say more, so drawing anew leads towards one solution.
const LARGEST_REDRAWN: usize = 4;
const REDRAWS_PER_CELL: usize = 3;

/// The largest side at which a jigsaw is quickly filled anew.
const LARGEST_REFILLED: usize = 9;

/// A unique puzzle of this kind, under the rules of the empty `blank`.
///
/// # Errors
/// As for [`generate`](crate::generate).
pub fn generate_variant(
    blank: &Puzzle,
    variant: Variant,
    symmetry: Symmetry,
    seed: Seed,
    options: &AnalysisOptions<'_>,
) -> Result<Minimized, MinimizeError> {
    let (context, mut rng) = (Context::start(options), rng_for(seed, blank, (variant, symmetry)));
    symmetry.check(blank.shape())?;
    let solution = settled_solution(blank, &mut rng, &context)?;
    Ok(match variant {
        Variant::Killer => confirmed(
            Minimized {
                puzzle: killer(blank, &solution, &mut rng, &context)?,
                solution,
                complete: true,
            },
            &context,
        )?,
        Variant::Jigsaw => {
            let full = jigsaw(blank, solution, &mut rng, &context)?;
            drop_givens(&full, full.givens().clone(), symmetry, &mut rng, &context)?
        }
    })
}

/// Draws the cages anew around a cell in which another solution differs, until there is none. If that
/// keeps failing, as it can on a 4x4, it cuts the cage up instead, which must end.
fn killer(
    blank: &Puzzle,
    solution: &Grid,
    rng: &mut impl Rng,
    context: &Context<'_>,
) -> Result<Puzzle, SolveError> {
    let shape = blank.shape();
    let mut cages = random_cages(shape.cells().collect(), solution, usize::MAX, rng);
    for round in 0.. {
        context.step("drawing cages", 0)?;
        let puzzle = with_cages(blank, &cages, solution);
        let Some(other) = context.solutions(&puzzle, 2)?.other_than(Some(solution)) else { break };
        let cell = shape
            .cells()
            .filter(|&cell| other.get(cell) != solution.get(cell))
            .choose(rng)
            .expect("the grids differ");
        let reach = usize::from(round < REDRAWS_PER_CELL * shape.cell_count());
        let freed: Vec<Cell> = cages
            .extract_if(.., |cage| cage.iter().any(|own| own.distance(cell) <= reach))
            .flatten()
            .collect();
        let largest = if reach == 0 { freed.len() - 1 } else { LARGEST_REDRAWN };
        cages.extend(random_cages(freed, solution, largest, rng));
    }
    Ok(with_cages(blank, &cages, solution))
}

/// Of several ways to divide the cells, the first with the fewest cages of one cell.
fn random_cages(
    cells: Vec<Cell>,
    solution: &Grid,
    largest: usize,
    rng: &mut impl Rng,
) -> Vec<Vec<Cell>> {
    let ways = (0..8).map(|_| divided(cells.clone(), solution, largest, rng));
    ways.min_by_key(|cages| cages.iter().filter(|cage| cage.len() == 1).count()).unwrap_or_default()
}

/// Divides the cells into cages in which no digit repeats.
fn divided(
    mut left: Vec<Cell>,
    solution: &Grid,
    largest: usize,
    rng: &mut impl Rng,
) -> Vec<Vec<Cell>> {
    let mut cages: Vec<Vec<Cell>> = Vec::new();
    let can_join = |cage: &[Cell], cell: Cell| {
        cage.len() < largest
            && cage.iter().any(|own| own.distance(cell) == 1)
            && cage.iter().all(|&own| solution.get(own) != solution.get(cell))
    };
    left.shuffle(rng);
    while let Some(first) = left.pop() {
        let (mut cage, size) = (vec![first], *CAGE_SIZES.choose(rng).expect("there are sizes"));
        while cage.len() < size
            && let Some(at) = left.iter().position(|&cell| can_join(&cage, cell))
        {
            cage.push(left.remove(at));
        }
        // A cage of one cell is just a given.
        match cages
            .iter_mut()
            .filter(|other| cage.len() == 1 && can_join(other, first))
            .min_by_key(|other| other.len())
        {
            Some(other) => other.push(first),
            None => cages.push(cage),
        }
    }
    cages
}

fn with_cages(blank: &Puzzle, cages: &[Vec<Cell>], solution: &Grid) -> Puzzle {
    let (mut puzzle, mut cages) = (blank.clone(), cages.to_vec());
    cages.iter_mut().for_each(|cage| cage.sort_unstable());
    cages.sort_unstable();
    for cells in cages {
        let total: i64 = cells
            .iter()
            .filter_map(|&cell| solution.get(cell))
            .map(|digit| blank.shape().number(digit))
            .sum();
        puzzle
            .add_rule(Rule::Cage { cells, total: Some(total as u32) })
            .expect("the cage is in the grid");
    }
    puzzle
}

/// A full grid with irregular regions. One solution allows only so many trades of cells, so small
/// grids are filled anew between rounds.
fn jigsaw(
    blank: &Puzzle,
    mut solution: Grid,
    rng: &mut impl Rng,
    context: &Context<'_>,
) -> Result<Puzzle, MinimizeError> {
    let (shape, mut puzzle) = (blank.shape(), blank.clone());
    let (mut regions, can_refill) = (blank.regions(), shape.side() <= LARGEST_REFILLED);
    for round in 0.. {
        context.step("drawing regions", 0).map_err(SolveError::from)?;
        for _ in 0..40 * shape.cell_count() {
            swap_cells(&mut regions, &solution, rng);
        }
        puzzle.set_regions(regions.clone()).expect("a swap keeps each region's size");
        if puzzle.has_irregular_regions() && (round >= 3 || !can_refill) {
            break;
        }
        solution = random_solution(&puzzle, rng, context)?;
    }
    Ok(puzzle.with_givens(solution.reshaped(puzzle.shape())))
}

/// Two regions swap their cells with some digit, if both stay in one piece.
fn swap_cells(regions: &mut [Vec<Cell>], solution: &Grid, rng: &mut impl Rng) {
    let pair = [0; 2].map(|_| rng.random_range(0..regions.len()));
    let Ok([first, second]) = regions.get_disjoint_mut(pair) else { return };
    let at = rng.random_range(0..first.len());
    let Some(other) = second.iter().position(|&cell| solution.get(cell) == solution.get(first[at]))
    else {
        return;
    };
    std::mem::swap(&mut first[at], &mut second[other]);
    if [&*first, &*second].iter().any(|region| solution.shape().pieces(region).len() > 1) {
        std::mem::swap(&mut first[at], &mut second[other]);
    }
}
