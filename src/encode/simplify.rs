//! Deduces what follows from the givens, at any size and for any regions. It never searches.
//!
//! Singles and subsets come from matching each group's cells to its digits; locked candidates
//! from the crossings of lines and regions.

use super::matching::keep_matchable;
use super::primitive::Primitive;
use crate::puzzle::{Cell, Digit, DigitSet, House, Puzzle, Shape};
use crate::stop::Deadline;

/// Why no solution can exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Contradiction {
    /// No candidate is left for the cell.
    NoDigit(Cell),
    /// The house has no cell left for the digit.
    NoPlace { house: House, digit: Digit },
    /// These cells must differ, but have fewer digits between them than that takes.
    Pigeonhole { house: Option<House>, cells: Vec<Cell>, digits: DigitSet },
    /// In these rows a digit fits only these columns, which are fewer.
    TooFewColumns { digit: Digit, rows: Vec<usize>, columns: Vec<usize> },
}

pub(super) struct Simplifier<'a> {
    shape: Shape,
    houses: &'a [House],
    candidates: Vec<DigitSet>,
    /// Cells that must differ: the houses first, then those of other rules.
    groups: Vec<Vec<usize>>,
    groups_of: Vec<Vec<usize>>,
    /// Groups that changed since they were last matched.
    stale: Vec<bool>,
    /// Cells that are down to one digit, which their peers have yet to lose.
    singles: Vec<usize>,
}

impl<'a> Simplifier<'a> {
    pub fn new(puzzle: &Puzzle, houses: &'a [House], primitives: &[Primitive]) -> Self {
        let shape = puzzle.shape();
        let mut groups: Vec<_> = houses.iter().map(|house| shape.indices(&house.cells)).collect();
        groups.extend(
            primitives
                .iter()
                .filter_map(Primitive::distinct_cells)
                .map(|cells| shape.indices(cells)),
        );
        let mut groups_of = vec![Vec::new(); shape.cell_count()];
        for (number, group) in groups.iter().enumerate() {
            group.iter().for_each(|&cell| groups_of[cell].push(number));
        }
        let candidates: Vec<_> = shape.cells().map(|cell| puzzle.candidates(cell)).collect();
        let singles = (0..candidates.len()).filter(|&cell| candidates[cell].len() <= 1).collect();
        let stale = vec![true; groups.len()];
        Self { shape, houses, candidates, groups, groups_of, stale, singles }
    }

    /// Deduces to a fixed point. Past the deadline it stops early, with singles still complete.
    pub fn run(mut self, deadline: &Deadline) -> Result<Vec<DigitSet>, Contradiction> {
        self.place_singles()?;
        while self.stale.contains(&true) && !deadline.has_passed() {
            for group in 0..self.groups.len() {
                if self.stale[group] {
                    self.match_group(group)?;
                    self.place_singles()?;
                }
            }
            if !self.stale.contains(&true) {
                self.lock_candidates();
                self.place_singles()?;
            }
            if !self.stale.contains(&true) {
                self.match_rows_to_columns()?;
                self.place_singles()?;
            }
        }
        Ok(self.candidates)
    }

    /// Strikes out what the givens see, and then only looks.
    pub fn at_a_glance(mut self) -> Option<Contradiction> {
        let given: Vec<_> =
            self.singles.iter().map(|&cell| (cell, self.candidates[cell])).collect();
        for (cell, digit) in given {
            self.tell_peers(cell, digit);
        }
        if let Some(cell) = self.candidates.iter().position(|digits| digits.is_empty()) {
            return Some(Contradiction::NoDigit(self.shape.cell_at(cell)));
        }
        let no_place = self.houses.iter().zip(&self.groups).find_map(|(house, cells)| {
            let absent = cells
                .iter()
                .fold(DigitSet::up_to(cells.len()), |rest, &cell| rest - self.candidates[cell]);
            Some(Contradiction::NoPlace { house: house.clone(), digit: absent.lowest()? })
        });
        let crowds = (0..self.groups.len()).filter_map(|group| self.matchable(group).err());
        let size = |found: &Contradiction| {
            if let Contradiction::Pigeonhole { cells, .. } = found { cells.len() } else { 0 }
        };
        no_place.or_else(|| crowds.min_by_key(size)).or_else(|| self.match_rows_to_columns().err())
    }

    fn keep(&mut self, cell: usize, digits: DigitSet) {
        let kept = self.candidates[cell] & digits;
        if kept != self.candidates[cell] {
            self.candidates[cell] = kept;
            self.groups_of[cell].iter().for_each(|&group| self.stale[group] = true);
            if kept.len() <= 1 {
                self.singles.push(cell);
            }
        }
    }

    fn tell_peers(&mut self, cell: usize, taken: DigitSet) {
        let Some(digit) = taken.lowest() else { return };
        for k in 0..self.groups_of[cell].len() {
            let group = self.groups_of[cell][k];
            for k in 0..self.groups[group].len() {
                let peer = self.groups[group][k];
                if peer != cell && self.candidates[peer].contains(digit) {
                    self.keep(peer, self.candidates[peer] - taken);
                }
            }
        }
    }

    fn place_singles(&mut self) -> Result<(), Contradiction> {
        while let Some(cell) = self.singles.pop() {
            if self.candidates[cell].is_empty() {
                return Err(Contradiction::NoDigit(self.shape.cell_at(cell)));
            }
            self.tell_peers(cell, self.candidates[cell]);
        }
        Ok(())
    }

    fn matchable(&self, group: usize) -> Result<Vec<DigitSet>, Contradiction> {
        let cells = &self.groups[group];
        let mut sets: Vec<DigitSet> = cells.iter().map(|&cell| self.candidates[cell]).collect();
        keep_matchable(&mut sets).map_err(|crowd| Contradiction::Pigeonhole {
            house: self.houses.get(group).cloned(),
            cells: crowd.cells.iter().map(|&k| self.shape.cell_at(cells[k])).collect(),
            digits: crowd.digits,
        })?;
        Ok(sets)
    }

    fn match_group(&mut self, group: usize) -> Result<(), Contradiction> {
        for (k, digits) in self.matchable(group)?.into_iter().enumerate() {
            self.keep(self.groups[group][k], digits);
        }
        self.stale[group] = false;
        Ok(())
    }

    /// A digit that one house has only where it crosses another is nowhere else in that other.
    fn lock_candidates(&mut self) {
        // The digits of each house that is crossed, inside the crossing.
        let mut inside = vec![(0, DigitSet::EMPTY); self.groups.len()];
        for house in 0..self.houses.len() {
            let mut crossed = Vec::new();
            for &cell in &self.groups[house] {
                for &other in self.groups_of[cell].iter().filter(|&&other| other != house) {
                    inside[other] = (inside[other].0 + 1, inside[other].1 | self.candidates[cell]);
                    crossed.push(other);
                }
            }
            for other in crossed {
                let (cells, digits) = std::mem::take(&mut inside[other]);
                if cells > 1 {
                    self.lock(house, other, digits);
                }
            }
        }
    }

    fn lock(&mut self, house: usize, other: usize, inside: DigitSet) {
        let outside = self.groups[house].iter().filter(|&&c| !self.groups_of[c].contains(&other));
        let locked = outside.fold(inside, |locked, &cell| locked - self.candidates[cell]);
        if locked.is_empty() {
            return;
        }
        for k in 0..self.groups[other].len() {
            let cell = self.groups[other][k];
            if !self.groups_of[cell].contains(&house) {
                self.keep(cell, self.candidates[cell] - locked);
            }
        }
    }

    /// Each digit takes a different column in each row: matching those finds every basic fish.
    fn match_rows_to_columns(&mut self) -> Result<(), Contradiction> {
        let side = self.shape.side();
        // The matcher works on digit sets, so column k stands as the digit of index k.
        let mut by_digit = vec![vec![DigitSet::EMPTY; side]; side];
        for (cell, &digits) in self.shape.cells().zip(&self.candidates) {
            for digit in digits {
                by_digit[digit.index()][cell.row()].insert(Digit::from_index(cell.column()));
            }
        }
        for (digit, before) in DigitSet::up_to(side).into_iter().zip(by_digit) {
            let mut after = before.clone();
            keep_matchable(&mut after).map_err(|crowd| Contradiction::TooFewColumns {
                digit,
                rows: crowd.cells,
                columns: crowd.digits.into_iter().map(Digit::index).collect(),
            })?;
            for row in 0..side {
                for column in before[row] - after[row] {
                    let cell = row * side + column.index();
                    self.keep(cell, self.candidates[cell] - DigitSet::only(digit));
                }
            }
        }
        Ok(())
    }
}
