//! A map of regions: a square with a label for each cell, where equal labels lie together.

use std::collections::HashMap;

use super::row;
use super::rows::Line;
use crate::puzzle::{Cell, Shape};

/// If the last lines are such a map, sound or not: where it starts, and the cells of each label.
pub(crate) fn at_end(lines: &[Line]) -> Option<(usize, Vec<Vec<Cell>>)> {
    let start = lines.len().checked_sub(row::cells_of_line(lines.last()?.field()).len())?;
    Some((start, read(&lines[start..])?))
}

fn read(lines: &[Line]) -> Option<Vec<Vec<Cell>>> {
    let side = lines.len();
    let shape = Shape::with_side(side).ok()?;
    let (mut labels, mut regions) = (Vec::new(), HashMap::<&str, Vec<Cell>>::new());
    let mut cells = shape.cells();
    for line in lines {
        let row = Some(row::cells_of_line(line.field())).filter(|row| row.len() == side)?;
        for (label, cell) in row.into_iter().zip(&mut cells) {
            let region = regions.entry(label.text).or_default();
            // Twice a region's size is no slip: that label is a puzzle's blank.
            if label.is_blank() || region.len() == 2 * side {
                return None;
            }
            region.push(cell);
            labels.push(label.text);
        }
    }
    let has_twin = |&cell: &Cell| {
        let beside = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|step| shape.step(cell, step));
        beside
            .into_iter()
            .flatten()
            .any(|other| labels[shape.index(other)] == labels[shape.index(cell)])
    };
    // In a puzzle only blanks have twins beside them, and here they are half of the cells at most.
    let is_map = shape.cells().filter(has_twin).count() * 4 >= labels.len() * 3;
    let mut regions: Vec<_> = regions.into_values().collect();
    regions.sort_unstable();
    // Rows or columns add nothing as regions, so that is a grid with wrong digits.
    let is_straight = |cells: &Vec<Cell>| {
        cells.iter().all(|cell| cell.row() == cells[0].row())
            || cells.iter().all(|cell| cell.column() == cells[0].column())
    };
    (is_map && !regions.iter().all(is_straight)).then_some(regions)
}
