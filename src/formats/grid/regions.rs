//! Tells a map of regions from a grid of givens.

use std::collections::HashMap;

use crate::formats::field::Field;
use crate::puzzle::{Cell, Shape};

/// Whether a square of labels is such a map, sound or damaged: it has about as many labels as
/// rows, and equal ones lie together.
pub(crate) fn is_map(labels: &[Field<'_>]) -> bool {
    let side = labels.len().isqrt();
    let Some(shape) = Shape::with_side(side).ok().filter(|_| side * side == labels.len()) else {
        return false;
    };
    let is_label = |label: &Field<'_>| {
        label.symbol().is_some_and(char::is_alphanumeric)
            || label.number().is_some_and(|number| number <= side as u64)
    };
    let has_twin = |&cell: &Cell| {
        let label = |cell| labels[shape.index(cell)].text;
        shape.neighbours(cell).any(|other| label(other) == label(cell))
    };
    // In a puzzle only blanks have twins beside them.
    if !labels.iter().all(is_label) || shape.cells().filter(has_twin).count() * 4 < labels.len() * 3
    {
        return false;
    }
    let mut regions = HashMap::<&str, Vec<Cell>>::new();
    shape
        .cells()
        .zip(labels)
        .for_each(|(cell, label)| regions.entry(label.text).or_default().push(cell));
    // Rows or columns add nothing as regions, so that is a grid with wrong digits.
    let is_straight = |cells: &Vec<Cell>| {
        cells.iter().all(|cell| cell.row() == cells[0].row())
            || cells.iter().all(|cell| cell.column() == cells[0].column())
    };
    // Twice a region's size is no slip: that label is a puzzle's blank.
    regions.values().all(|cells| cells.len() <= 2 * side) && !regions.values().all(is_straight)
}
