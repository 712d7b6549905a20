//! Recognises a formula whose variables are numbered in another way than was stated.
//!
//! Each usual slip is a way to read the variables. The one under which most clauses are those of a
//! textbook encoding is probably what the author meant.

use std::collections::HashMap;

use super::numbering::Numbering;
use crate::cnf::{ClauseList, Lit};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Shape};

/// More clauses than this are sampled.
const MOST_CLAUSES: usize = 20_000;
/// The orders in which row, column and digit can make up a number.
const ORDERS: [[usize; 3]; 6] = [STATED, TRANSPOSED, [2, 0, 1], [2, 1, 0], [0, 2, 1], [1, 2, 0]];
const STATED: [usize; 3] = [0, 1, 2];
const TRANSPOSED: [usize; 3] = [1, 0, 2];

#[derive(Clone, Copy, PartialEq, Eq)]
struct Reading {
    numbering: Numbering,
    order: [usize; 3],
    /// Added to each variable.
    shift: i64,
}

impl Reading {
    fn all(shape: Shape, stated: Numbering) -> impl Iterator<Item = Self> {
        let other = if stated == Numbering::Rcd { Numbering::Textbook } else { Numbering::Rcd };
        let with_order = move |order| {
            [stated, other].into_iter().flat_map(move |numbering| {
                // What is added when rows and columns count from 1, and not from 0.
                let (side, first) = (
                    shape.side() as i64,
                    Self::plain(numbering)
                        .variable(shape, shape.cell_at(0), Digit::from_index(0))
                        .unwrap_or(1),
                );
                let from_one = side * side + side;
                let shifts = match numbering {
                    Numbering::Textbook => {
                        vec![0, -1, 1, from_one, from_one + 1, side, side * side]
                    }
                    Numbering::Rcd => vec![0, -first, 1 - first, -1],
                };
                shifts.into_iter().map(move |shift| Self { numbering, order, shift })
            })
        };
        ORDERS.into_iter().flat_map(with_order)
    }

    fn plain(numbering: Numbering) -> Self {
        Self { numbering, order: STATED, shift: 0 }
    }

    fn variable(self, shape: Shape, cell: Cell, digit: Digit) -> Option<i64> {
        let [row, column, digit] =
            self.order.map(|axis| [cell.row(), cell.column(), digit.index()][axis]);
        let cell = shape.cell(row, column).filter(|_| digit < shape.side())?;
        Some(
            self.numbering.lit(shape, cell, Digit::from_index(digit)).variable() as i64
                + self.shift,
        )
    }

    /// How many of the clauses belong to a textbook encoding, and how many of the same forms do not.
    fn fit(self, puzzle: &Puzzle, houses_of: &[Vec<usize>], clauses: &[&[Lit]]) -> [usize; 2] {
        let shape = puzzle.shape();
        let candidates = shape
            .cells()
            .flat_map(|cell| puzzle.all_digits().into_iter().map(move |digit| (cell, digit)));
        let by_variable: HashMap<i64, (Cell, Digit)> = candidates
            .filter_map(|(cell, digit)| Some((self.variable(shape, cell, digit)?, (cell, digit))))
            .collect();
        let has_givens = puzzle.givens().filled().next().is_some();
        let mut counts = [0, 0];
        for clause in clauses {
            let read: Option<Vec<_>> = clause
                .iter()
                .map(|lit| by_variable.get(&(lit.variable() as i64)).copied())
                .collect();
            let Some(read @ &[(cell, digit), ..]) = read.as_deref() else { continue };
            let is_in = |house: &usize| {
                read.iter().all(|&(other, same)| {
                    same == digit && houses_of[shape.index(other)].contains(house)
                })
            };
            let exclude_each_other = || {
                read.iter().all(|&(other, _)| other == cell)
                    || houses_of[shape.index(cell)].iter().any(is_in)
            };
            let fits = match (clause.len(), clause.iter().filter(|lit| lit.is_positive()).count()) {
                (1, 1) if has_givens => puzzle.givens().get(cell) == Some(digit),
                (2, 0) => exclude_each_other(),
                (length, positive) if length == shape.side() && positive == length => {
                    exclude_each_other()
                }
                _ => continue,
            };
            counts[usize::from(!fits)] += 1;
        }
        counts
    }

    fn describe(self, shape: Shape, stated: Numbering) -> String {
        let variable = |row, column, digit| {
            shape
                .cell(row, column)
                .and_then(|cell| self.variable(shape, cell, Digit::from_index(digit)))
        };
        let mut slips = Vec::new();
        if self.numbering != stated {
            slips.push(format!(
                "it seems to use the {} numbering, not {}",
                self.numbering.name(),
                stated.name()
            ));
        }
        if self.order == TRANSPOSED {
            slips.push("its rows and columns seem to be swapped".to_owned());
        }
        if variable(0, 0, 0) == Some(0) {
            slips.push("it seems to count variables from 0, but in DIMACS they start at 1, and 0 ends a clause".to_owned());
        } else if self.shift != 0 || ![STATED, TRANSPOSED].contains(&self.order) {
            let example = |[row, column, digit]: [usize; 3]| {
                Some(format!(
                    "{}={} is {}",
                    shape.cell(row, column)?,
                    digit + 1,
                    variable(row, column, digit)?
                ))
            };
            let examples: Vec<_> = [[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 0]]
                .into_iter()
                .filter_map(example)
                .collect();
            let how = match self.shift {
                0 => "has row, column and digit in another order".to_owned(),
                shift => format!("is shifted by {shift}"),
            };
            slips = vec![format!("its numbering {how}: it seems that {}", examples.join(", "))];
        }
        slips.join(", and ")
    }
}

/// Says how the formula seems to number its variables, if that is not as `stated`.
pub(crate) fn misnumbering(
    clauses: &ClauseList,
    puzzle: &Puzzle,
    stated: Numbering,
) -> Option<String> {
    let step = clauses.iter().count() / MOST_CLAUSES + 1;
    let is_taken = |(k, clause): &(usize, &[Lit])| k % step == 0 || clause.len() == 1;
    let sample: Vec<&[Lit]> =
        clauses.iter().enumerate().filter(is_taken).map(|(_, clause)| clause).collect();
    let (shape, houses) = (puzzle.shape(), houses_by_cell(puzzle));
    let [as_stated, _] = Reading::plain(stated).fit(puzzle, &houses, &sample);
    // A slip must explain far more clauses than it leaves unexplained.
    let gain = |[fits, misfits]: [usize; 2]| {
        fits.checked_sub(as_stated + 1).filter(|gain| *gain >= 4 * misfits)
    };
    let readings = Reading::all(shape, stated)
        .filter_map(|reading| Some((gain(reading.fit(puzzle, &houses, &sample))?, reading)));
    if let Some((_, best)) = readings.min_by_key(|&(gain, _)| std::cmp::Reverse(gain)) {
        return Some(best.describe(shape, stated));
    }
    let mut other_sizes =
        [4, 6, 9, 16, 25].into_iter().filter_map(|side| Shape::with_side(side).ok());
    let other = other_sizes.find(|&other| {
        let blank = Puzzle::new(Grid::empty(other));
        other.side() != shape.side()
            && gain(Reading::plain(stated).fit(&blank, &houses_by_cell(&blank), &sample)).is_some()
    })?;
    Some(format!("it seems to be for a {} grid, not a {}", other.size(), shape.size()))
}

fn houses_by_cell(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let mut of_cell = vec![Vec::new(); puzzle.shape().cell_count()];
    for (number, house) in puzzle.houses().iter().enumerate() {
        house.cells.iter().for_each(|&cell| of_cell[puzzle.shape().index(cell)].push(number));
    }
    of_cell
}
