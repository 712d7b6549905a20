//! The canonical form of a classic puzzle.

use super::minlex::{self, MOST};
use super::transformation::{TransformError, Transformation};
use crate::puzzle::Puzzle;

/// The transformation that gives a classic puzzle's least equivalent, its minlex form. It may reorder bands,
/// stacks, and the lines within them, rename the digits, and transpose the grid if its boxes are square.
///
/// ```
/// use sudoku_sat::{Puzzle, canonicalize};
///
/// let puzzle: Puzzle = ".1....2..3....4.".parse()?;
/// assert_eq!(canonicalize(&puzzle)?.apply(&puzzle).to_string(), ".....1.2....3.4.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the puzzle is a variant or has pencil marks, or is too large.
pub fn canonicalize(puzzle: &Puzzle) -> Result<Transformation, TransformError> {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    if !puzzle.has_ordinary_rules() || puzzle.has_pencil_marks() {
        return Err(TransformError::NotClassic(match puzzle.rules().first() {
            Some(rule) if !rule.statements().is_empty() => "rules of its own".to_owned(),
            Some(rule) => format!("the rule {}", rule.kind()),
            None if puzzle.has_irregular_regions() => "irregular regions".to_owned(),
            None if puzzle.has_pencil_marks() => "pencil marks".to_owned(),
            None => "a special shape".to_owned(),
        }));
    } else if side > MOST {
        return Err(TransformError::TooLarge);
    }
    // A Latin square has one band and one stack.
    let boxes =
        if shape.has_boxes() { [shape.box_height(), shape.box_width()] } else { [side, side] };
    let least =
        minlex::least(puzzle.givens().as_bytes(), side, boxes).ok_or(TransformError::TooLarge)?;
    let mut unused = least.named + 1..;
    let name = |(digit, &name): (usize, &u8)| {
        if digit == 0 || name > 0 { name } else { unused.next().unwrap_or_default() }
    };
    Ok(Transformation {
        rows: least.rows[..side].to_vec(),
        columns: least.columns[..side].to_vec(),
        is_transposed: least.is_transposed,
        digits: least.names[..=side].iter().enumerate().map(name).collect(),
    })
}
