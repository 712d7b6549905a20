//! Picks the next guess: where few choices are left, and dead ends have been most frequent of late.
//! This is the conflict-weighted branching of Boussemart, Hemery, Lecoutre and Sais.

use super::board::{Board, CellIndex, Placement};
use super::mask::Mask;
use super::propagation::Propagation;

pub(super) struct Branching {
    weights: Vec<f32>,
    /// What the next dead end adds. It grows, so that old ones fade.
    step: f32,
    /// The cells with several candidates come first.
    cells: Vec<CellIndex>,
    pub open: usize,
    /// The variables that are no part of a solution. They are guessed only when all else is filled.
    helpers: Vec<CellIndex>,
}

/// Before any dead end, each pruner shares this much weight among its cells.
const FIRST_WEIGHT: f32 = 10.0;
/// A dead end counts this much against the cell that was guessed, and 1 against the pruner's cells.
const WEIGHT_FOR_GUESS: f32 = 0.2;
/// Each dead end counts this many times as much as the one before.
const GROWTH: f32 = 1.001;

/// A cell with two digits counts 1.
const WEIGHT_FOR_PLACEMENT: f32 = 4.0;

impl Branching {
    pub fn new<const W: usize>(
        propagation: &Propagation<W>,
        cells: Vec<CellIndex>,
        helpers: Vec<CellIndex>,
    ) -> Self {
        let mut weights = vec![1.0; cells.len() + helpers.len()];
        for pruner in &propagation.pruners {
            pruner
                .cells
                .iter()
                .for_each(|&cell| weights[cell] += FIRST_WEIGHT / pruner.cells.len() as f32);
        }
        Self { weights, step: 1.0, open: cells.len(), cells, helpers }
    }

    /// A guess at this cell has met a dead end, in a pruner of these cells.
    pub fn raise_weights(&mut self, guessed: CellIndex, cells: &[CellIndex]) {
        self.weights[guessed] += self.step * WEIGHT_FOR_GUESS;
        cells.iter().for_each(|&cell| self.weights[cell] += self.step / cells.len() as f32);
        self.step *= GROWTH;
        if self.step > 1e20 {
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / self.step).max(1e-10));
            self.step = 1.0;
        }
    }

    /// `None` when the board is full. `houses` are those that hold every digit.
    pub fn guess<const W: usize>(
        &mut self,
        board: &Board<W>,
        houses: &[Vec<CellIndex>],
        placements: &[Placement<W>],
    ) -> Option<(CellIndex, Mask<W>)> {
        let (mut best, mut weight, mut choices, mut k) = (None, 0.0, 1.0, 0);
        while k < self.open {
            let (cell, digits) = (self.cells[k], board.get(self.cells[k]));
            if digits.is_single() {
                self.open -= 1;
                self.cells.swap(k, self.open);
                continue;
            }
            if self.weights[cell] * choices > weight * digits.len() as f32 {
                (best, weight, choices) = (
                    Some((cell, Mask::only(digits.first()))),
                    self.weights[cell],
                    digits.len() as f32,
                );
            }
            k += 1;
        }
        // A digit with two places in a house is as good a choice as a cell with two digits.
        let mut to_beat = 2.0 * weight / choices;
        for house in houses.iter().filter(|_| choices > 2.0) {
            let [mut once, mut twice, mut often] = [Mask::EMPTY; 3];
            for digits in house.iter().map(|&cell| board.get(cell)) {
                (often, twice, once) =
                    (often | (twice & digits), twice | (once & digits), once | digits);
            }
            for digit in (twice - often).iter().map(Mask::only) {
                let places = house.iter().copied().filter(|&cell| board.get(cell).meets(digit));
                let weight = places.clone().map(|cell| self.weights[cell]).sum::<f32>() / 2.0;
                if weight > to_beat {
                    (best, to_beat) = (
                        places
                            .max_by(|&a, &b| self.weights[a].total_cmp(&self.weights[b]))
                            .map(|cell| (cell, digit)),
                        weight,
                    );
                }
            }
        }
        // Placing such a digit picks a case of some test, which then prunes in full.
        for Placement { digit, cells } in placements {
            let places = cells.iter().copied().filter(|&cell| board.get(cell).meets(*digit));
            let count = places.clone().count() as f32;
            let heaviest = places.max_by(|&a, &b| self.weights[a].total_cmp(&self.weights[b]));
            let Some(cell) = heaviest.filter(|&cell| !board.get(cell).is_single()) else {
                continue;
            };
            let weight = WEIGHT_FOR_PLACEMENT * self.weights[cell] / count;
            if weight > to_beat {
                (best, to_beat) = (Some((cell, *digit)), weight);
            }
        }
        best.or_else(|| {
            let open = self.helpers.iter().copied().filter(|&cell| !board.get(cell).is_single());
            let worth = |cell: CellIndex| self.weights[cell] / board.get(cell).len() as f32;
            let cell = open.max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
            Some((cell, Mask::only(board.get(cell).first())))
        })
    }
}
