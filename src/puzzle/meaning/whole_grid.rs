//! The meanings of the rules that name no cell.

use crate::puzzle::cell::Cell;
use crate::puzzle::check::{Checks, all, distinct, holds, scan};
use crate::puzzle::digit::DigitSet;
use crate::puzzle::shape::Shape;

/// Each pair of cells whose distances in rows and in columns are these, either way round.
pub(super) fn pairs_apart(
    shape: Shape,
    near: usize,
    far: usize,
) -> impl Iterator<Item = [Cell; 2]> {
    shape.cells().flat_map(move |a| {
        let columns = a.column().saturating_sub(far)..=a.column() + far;
        let around = (a.row()..=a.row() + far)
            .flat_map(move |row| columns.clone().filter_map(move |column| shape.cell(row, column)));
        let distances = move |b: &Cell| [b.row() - a.row(), b.column().abs_diff(a.column())];
        around
            .filter(move |b| *b > a && [[near, far], [far, near]].contains(&distances(b)))
            .map(move |b| [a, b])
    })
}

pub(super) fn differ(shape: Shape, near: usize, far: usize) -> Checks<'static> {
    all(pairs_apart(shape, near, far).map(|pair| distinct(&pair)))
}

/// One for each grid. `column` gives a row's place on it, from the row and the side.
pub(super) fn diagonals(shape: Shape, column: fn(usize, usize) -> usize) -> Checks<'static> {
    let side = shape.grid_size().0;
    all(shape.corners().iter().map(move |&corner| {
        distinct(
            &(0..side)
                .map(|row| Cell::new(row, column(row, side)).counted_from(corner))
                .collect::<Vec<_>>(),
        )
    }))
}

pub(super) fn disjoint_groups(regions: Vec<Vec<Cell>>) -> Checks<'static> {
    let size = regions.first().map_or(0, Vec::len);
    all((0..size)
        .map(move |k| distinct(&regions.iter().map(|region| region[k]).collect::<Vec<_>>())))
}

pub(super) fn anti_taxicab(shape: Shape) -> Checks<'static> {
    let pairs = shape.cells().flat_map(move |a| {
        shape.cells().filter(move |&b| a < b).map(move |b| (a, b, a.distance(b) as i64))
    });
    all(pairs
        .filter(move |&(.., steps)| steps <= shape.highest())
        .map(|(a, b, steps)| holds(&[a, b], move |d| d != [steps, steps])))
}

/// The memory says of each group whether it has been met.
pub(super) fn squares(shape: Shape, groups: &[DigitSet]) -> Checks<'_> {
    let square = move |cell| {
        [(0, 0), (0, 1), (1, 0), (1, 1)]
            .into_iter()
            .map(|step| shape.step(cell, step))
            .collect::<Option<Vec<Cell>>>()
    };
    all(shape.cells().filter_map(square).map(move |cells| {
        let (start, groups) = (vec![0; groups.len()], groups.to_vec());
        let step = move |_, met: &[i64], number| {
            let is_in =
                |group: &DigitSet| shape.digit(number).is_some_and(|digit| group.contains(digit));
            [met.iter().zip(&groups).map(|(&met, group)| met | i64::from(is_in(group))).collect()]
        };
        scan(&cells, vec![start], step, |met| !met.contains(&0))
    }))
}
