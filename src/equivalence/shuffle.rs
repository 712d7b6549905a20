//! Random equivalent puzzles.

use std::collections::HashSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::transformation::{TransformError, Transformation};
use crate::model::{Model, lower_as_stated};
use crate::puzzle::{Cell, Puzzle, Shape};
use crate::seed::Seed;
use crate::stop::Deadline;

/// A random transformation that keeps the puzzle's rules. The digits are renamed. A classic's bands, stacks and
/// lines are reordered, and a variant is turned or mirrored where its rules allow that.
///
/// ```
/// use sudoku_sat::{Puzzle, Seed, canonicalize, shuffle};
///
/// let puzzle: Puzzle = ".1....2..3....4.".parse()?;
/// let twin = shuffle(&puzzle, Seed::new(1))?.apply(&puzzle);
/// assert_eq!(canonicalize(&twin)?.apply(&twin), canonicalize(&puzzle)?.apply(&puzzle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If some rule says more than that cells differ.
pub fn shuffle(puzzle: &Puzzle, seed: Seed) -> Result<Transformation, TransformError> {
    let (shape, rng) = (puzzle.shape(), &mut seed.rng());
    let mut digits: Vec<u8> = (0..=shape.side() as u8).collect();
    digits[1..].shuffle(rng);
    if puzzle.has_ordinary_rules() {
        let [rows, columns] = [shape.box_height(), shape.box_width()].map(|per_box| {
            shuffled_lines(shape.side(), per_box, rng).into_iter().map(|line| line as u8).collect()
        });
        let can_transpose = shape.box_height() == shape.box_width() || !shape.has_boxes();
        return Ok(Transformation {
            rows,
            columns,
            is_transposed: can_transpose && rng.random(),
            digits,
        });
    }
    let model = lower_as_stated(puzzle, Deadline::NEVER).expect("there is no deadline");
    let statement = puzzle.rules().iter().position(|rule| !rule.statements().is_empty());
    if let Some(rule) = statement.or_else(|| Some(model.constraints().first()?.rules[0])) {
        return Err(TransformError::DependsOnValues(
            puzzle.describe(&puzzle.rules()[rule]).to_string(),
        ));
    }
    let lines = |count: usize, is_mirrored: bool| {
        (0..count).map(|k| if is_mirrored { count - 1 - k } else { k } as u8).collect()
    };
    let turns =
        (0..if shape.rows() == shape.columns() { 8 } else { 4 }).map(|bits| Transformation {
            rows: lines(shape.rows(), bits & 1 != 0),
            columns: lines(shape.columns(), bits & 2 != 0),
            is_transposed: bits & 4 != 0,
            digits: digits.clone(),
        });
    let own = groups(&model, shape, Some);
    let allowed: Vec<_> = turns
        .filter(|turn| groups(&model, shape, |cell| turn.source(shape, cell)) == own)
        .collect();
    Ok(allowed.choose(rng).expect("leaving the grid as it is keeps its rules").clone())
}

/// The sets of cells that must differ, with each cell moved.
fn groups(
    model: &Model,
    shape: Shape,
    moved: impl Fn(Cell) -> Option<Cell>,
) -> HashSet<Vec<Option<Cell>>> {
    let all = model.groups().all().iter().map(|group| {
        let mut cells: Vec<_> = group.vars.iter().map(|var| moved(var.cell(shape))).collect();
        cells.sort_unstable();
        cells
    });
    all.collect()
}

/// The lines in random order, with those of one box still together.
pub(crate) fn shuffled_lines(side: usize, per_box: usize, rng: &mut impl Rng) -> Vec<usize> {
    let lines: Vec<usize> = (0..side).collect();
    let mut bands: Vec<Vec<usize>> = lines.chunks(per_box).map(<[_]>::to_vec).collect();
    bands.shuffle(rng);
    bands.iter_mut().for_each(|band| band.shuffle(rng));
    bands.concat()
}
