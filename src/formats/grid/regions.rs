//! Tells a map of regions from a grid of givens.

use itertools::Itertools;

use super::row::side_of;
use crate::formats::Field;
use crate::puzzle::{Cell, Shape};

/// Whether a square of labels is such a map, sound or damaged: it has about as many labels as
/// rows, and equal ones lie together.
pub(crate) fn is_map(labels: &[Field<'_>]) -> bool {
    let Some(Ok(shape)) = side_of(labels.len()).map(Shape::with_side) else { return false };
    let (side, label) = (shape.side(), |cell| labels[shape.index(cell)].text);
    let is_label = |label: &Field<'_>| {
        label.symbol().is_some_and(char::is_alphanumeric)
            || label.number().is_some_and(|number| number <= side as u64)
    };
    // In a puzzle only blanks have twins beside them.
    let twins = shape.cells().filter(|&it| shape.neighbours(it).map(label).contains(&label(it)));
    if !labels.iter().all(is_label) || twins.count() * 4 < labels.len() * 3 {
        return false;
    }
    let regions = shape.cells().into_group_map_by(|&cell| label(cell));
    // Rows or columns add nothing as regions, so that is a grid with wrong digits.
    let is_straight = |cells: &Vec<Cell>| {
        cells.iter().map(|it| it.row()).all_equal()
            || cells.iter().map(|it| it.column()).all_equal()
    };
    // Twice a region's size is no slip: that label is a puzzle's blank.
    regions.values().all(|cells| cells.len() <= 2 * side) && !regions.values().all(is_straight)
}
