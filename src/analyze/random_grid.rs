//! A random full grid of any size under the ordinary rules, without search.
//!
//! It starts from a pattern, which relabelling and reordering alone would leave recognisable, and
//! mixes it by cycle swaps. Each swap exchanges digits between two sets of cells so that every house
//! keeps its digits.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::equivalence::shuffled_lines;
use crate::puzzle::{Grid, Shape};

/// Each round makes half as many swaps as the side is long, so this is ten swaps for each cell.
const ROUNDS_PER_LINE: usize = 20;

pub(super) fn random_grid(shape: Shape, rng: &mut impl Rng) -> Grid {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let mut digits: Vec<u8> = (0..side as u8).collect();
    digits.shuffle(rng);
    let (rows, columns) = (shuffled_lines(side, height, rng), shuffled_lines(side, width, rng));
    let digit =
        |row: usize, column: usize| digits[(width * (row % height) + row / height + column) % side];
    let mut grid: Vec<Vec<u8>> = rows
        .iter()
        .map(|&row| columns.iter().map(|&column| digit(row, column)).collect())
        .collect();

    let mut box_size = [height, width];
    for _ in 0..ROUNDS_PER_LINE * side {
        for _ in 0..side / 2 {
            swap_between_rows(&mut grid, box_size[0], rng);
        }
        swap_two_digits(&mut grid, box_size, rng);
        // Turning the grid gives the columns their turn. An even number of turns undoes itself.
        grid = (0..side).map(|column| grid.iter().map(|row| row[column]).collect()).collect();
        box_size.reverse();
    }
    Grid::from_values(shape, grid.concat().into_iter().map(|digit| digit + 1).collect())
}

/// Two rows of one band exchange their digits in some column, then where that made a repeat, and
/// so on until the cycle closes.
fn swap_between_rows(grid: &mut [Vec<u8>], band: usize, rng: &mut impl Rng) {
    let upper = rng.random_range(0..grid.len());
    let lower = upper / band * band + rng.random_range(0..band);
    let start = rng.random_range(0..grid.len());
    let Ok([upper, lower]) = grid.get_disjoint_mut([upper, lower]) else { return };
    let mut column_of = vec![0; upper.len()];
    upper.iter().enumerate().for_each(|(column, &digit)| column_of[usize::from(digit)] = column);
    let next =
        |&column: &usize| Some(column_of[usize::from(lower[column])]).filter(|&next| next != start);
    let cycle: Vec<usize> = std::iter::successors(Some(start), next).collect();
    cycle.into_iter().for_each(|column| std::mem::swap(&mut upper[column], &mut lower[column]));
}

/// Two digits change places in a set of rows that shares no column or box with their other cells.
fn swap_two_digits(grid: &mut [Vec<u8>], [height, width]: [usize; 2], rng: &mut impl Rng) {
    let side = grid.len();
    let pair = [0; 2].map(|_| rng.random_range(0..side) as u8);
    let columns_in = |row: &Vec<u8>| {
        pair.map(|digit| {
            row.iter().position(|&other| other == digit).expect("a row has every digit")
        })
    };
    let columns: Vec<[usize; 2]> = grid.iter().map(columns_in).collect();
    let are_linked = |a: usize, b: usize| {
        let meet =
            |x: usize, y: usize| x == y || a / height == b / height && x / width == y / width;
        meet(columns[a][0], columns[b][1]) || meet(columns[a][1], columns[b][0])
    };
    let mut others: Vec<usize> = (0..side).collect();
    let mut waiting = vec![others.swap_remove(rng.random_range(0..side))];
    while let Some(row) = waiting.pop() {
        waiting.extend(others.extract_if(.., |&mut other| are_linked(row, other)));
        grid[row].swap(columns[row][0], columns[row][1]);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::puzzle::{Cell, DigitSet, Puzzle, verify};
    use crate::testing::rng;

    #[test]
    fn grids_are_sound_and_keep_no_trace_of_the_pattern() {
        for (height, width) in [(3, 4), (4, 3), (4, 4), (5, 5), (2, 7), (9, 9)] {
            let shape = Shape::with_boxes(height, width).unwrap();
            let (grid, side) = (random_grid(shape, &mut rng(1)), shape.side());
            assert_eq!(verify(&Puzzle::new(Grid::empty(shape)), &grid), Ok(()));
            // However the pattern is reordered, a band's rows repeat the same few sets of digits in
            // its boxes, and so do a stack's columns.
            let sets = |length: usize, cell: fn(usize, usize) -> Cell| {
                let digits = |(line, start): (usize, usize)| {
                    (start..start + length)
                        .filter_map(|k| grid.get(cell(line, k)))
                        .collect::<DigitSet>()
                };
                let parts = (0..side)
                    .flat_map(|line| (0..side).step_by(length).map(move |start| (line, start)));
                parts
                    .map(|part| digits(part).into_iter().collect::<Vec<_>>())
                    .collect::<HashSet<_>>()
                    .len()
            };
            let (across, down) =
                (sets(width, Cell::new), sets(height, |column, row| Cell::new(row, column)));
            if height > 3 && width > 3 {
                assert!(
                    across * 10 >= side * height * 9 && down * 10 >= side * width * 9,
                    "{shape}: {across}, {down}"
                );
            }
        }
    }
}
