//! Finds room for each mark, so that none is hidden under another.

use std::collections::HashMap;

use super::element::{CELL, Point, centre, distance};
use crate::puzzle::Cell;

/// How far apart lines run that share a step, and the edges of shapes that share a cell.
const LANE: f64 = 8.0;
const NESTING: f64 = 3.5;

type Size = (f64, f64);

#[derive(Default)]
pub(super) struct Room {
    /// The middle and the size of each small mark, by the cell-sized square that it is in.
    taken: HashMap<(i64, i64), Vec<(Point, Size)>>,
    /// How many lines have taken each step.
    steps: HashMap<[Cell; 2], u32>,
    /// The shapes around each cell's digit, from the outside in.
    rings: HashMap<Cell, Vec<&'static str>>,
    outlines: HashMap<Cell, Vec<u32>>,
}

fn square((x, y): Point) -> (i64, i64) {
    ((x / CELL).floor() as i64, (y / CELL).floor() as i64)
}

impl Room {
    /// Takes the first of the places where a mark of this size is free, or else the least crowded.
    pub fn place(&mut self, places: impl IntoIterator<Item = Point>, size: Size) -> Point {
        let overlap = |at: Point| {
            let (column, row) = square(at);
            let near = (0..9)
                .filter_map(|k| self.taken.get(&(column + k % 3 - 1, row + k / 3 - 1)))
                .flatten();
            let shared = |gap: f64, a: f64, b: f64| ((a + b) / 2.0 - gap.abs()).max(0.0);
            near.map(|(other, extent)| {
                shared(at.0 - other.0, size.0, extent.0) * shared(at.1 - other.1, size.1, extent.1)
            })
            .sum::<f64>() as u64
        };
        let at = places.into_iter().min_by_key(|&at| overlap(at)).unwrap_or_default();
        self.taken.entry(square(at)).or_default().push((at, size));
        at
    }

    /// The points of a line, which runs beside any earlier one that it shares a step with.
    pub fn path(&mut self, cells: &[Cell]) -> Vec<Point> {
        let mut points = Vec::new();
        for pair in cells.windows(2) {
            let step = [pair[0].min(pair[1]), pair[0].max(pair[1])];
            let earlier = self.steps.entry(step).or_default();
            let lane = f64::from(earlier.div_ceil(2))
                * if earlier.is_multiple_of(2) { -LANE } else { LANE };
            *earlier += 1;
            let [from, to] = step.map(centre);
            let share = lane / distance(from, to).max(1.0);
            points.extend(
                pair.iter()
                    .map(|&cell| centre(cell))
                    .map(|(x, y)| (x - (to.1 - from.1) * share, y + (to.0 - from.0) * share)),
            );
        }
        points.dedup();
        if points.is_empty() { cells.iter().map(|&cell| centre(cell)).collect() } else { points }
    }

    /// The radius for a shape around a digit. Shapes of one kind share it.
    pub fn radius(&mut self, cell: Cell, kind: &'static str) -> f64 {
        let rings = self.rings.entry(cell).or_default();
        rings.extend((!rings.contains(&kind)).then_some(kind));
        let depth = rings.iter().take_while(|&&other| other != kind).count();
        (18.5 - NESTING * depth as f64).max(NESTING)
    }

    pub fn is_outlined(&self, cells: &[Cell]) -> bool {
        cells.iter().any(|cell| self.outlines.contains_key(cell))
    }

    /// How far inside its cells an outline runs.
    pub fn inset(&mut self, cells: &[Cell]) -> f64 {
        let is_free = |depth: &u32| {
            cells
                .iter()
                .all(|cell| self.outlines.get(cell).is_none_or(|taken| !taken.contains(depth)))
        };
        let depth = (0..5).find(is_free).unwrap_or(5);
        cells.iter().for_each(|&cell| self.outlines.entry(cell).or_default().push(depth));
        4.0 + NESTING * f64::from(depth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_mark_moves_aside() {
        let (mut room, [a, b]) = (Room::default(), [Cell::new(0, 0), Cell::new(0, 1)]);
        let places = [(47.0, 24.0), (49.0, 24.0), (48.0, 36.0)];
        assert_eq!([0; 2].map(|_| room.place(places, (10.0, 10.0))), [places[0], places[2]]);
        assert_eq!(room.path(&[a, b]), [(24.0, 24.0), (72.0, 24.0)]);
        assert_eq!(room.path(&[b, a]), [(72.0, 32.0), (24.0, 32.0)]);
        let radii = ["bulb", "odd", "bulb"].map(|kind| room.radius(a, kind));
        assert!(radii[0] == radii[2] && radii[1] < radii[0]);
        assert!(room.inset(&[a]) < room.inset(&[a, b]));
    }
}
