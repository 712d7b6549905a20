//! The kernel's grid, and one round of deduction on all of it.

use super::lanes::Lanes;
use crate::puzzle::{Grid, Puzzle, Shape};

const ALL_DIGITS: u16 = 0x1ff;

/// Where a cell is kept: its vector and its lane.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub vector: usize,
    pub lane: usize,
}

/// The slot of each cell, in reading order.
pub(super) const SLOTS: [Slot; 81] = {
    let mut slots = [Slot { vector: 0, lane: 0 }; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        slots[cell] =
            Slot { vector: row % 3 * 3 + column % 3, lane: Lanes::of_box(row / 3, column / 3) };
        cell += 1;
    }
    slots
};

/// That a cell holds a digit, given as its bit.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub slot: Slot,
    pub bit: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Board(pub [Lanes; 9]);

impl Board {
    pub fn new(puzzle: &Puzzle) -> Self {
        const CANDIDATES: [u16; 16] =
            [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        let mut cells = [[0; 16]; 9];
        for (slot, &value) in SLOTS.iter().zip(&puzzle.givens().as_bytes()[..81]) {
            cells[slot.vector][slot.lane] = CANDIDATES[usize::from(value % 16)];
        }
        if puzzle.has_pencil_marks() {
            for (slot, cell) in SLOTS.iter().zip(Shape::CLASSIC.cells()) {
                cells[slot.vector][slot.lane] &= puzzle.pencil_marks(cell).mask() as u16;
            }
        }
        Self(cells.map(Lanes::load))
    }

    /// Each cell's candidates, in reading order.
    #[inline]
    pub fn cells(&self) -> [u16; 81] {
        let (vectors, mut cells) = (self.0.map(Lanes::store), [0; 81]);
        cells
            .iter_mut()
            .zip(&SLOTS)
            .for_each(|(cell, slot)| *cell = vectors[slot.vector][slot.lane]);
        cells
    }

    pub fn grid(self) -> Grid {
        Grid::from_values(
            Shape::CLASSIC,
            self.cells().iter().map(|bit| (bit | 256).trailing_zeros() as u8 + 1).collect(),
        )
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn strike(mut self, slot: Slot, digits: u16) -> Self {
        let numbers = Lanes::load(std::array::from_fn(|lane| lane as u16));
        let struck = numbers.equals(Lanes::splat(slot.lane as u16)).and(Lanes::splat(digits));
        // Touching every vector, and indexing none, lets the board stay in registers.
        for (vector, cells) in self.0.iter_mut().enumerate() {
            *cells = cells.without(
                struck.and(Lanes::splat(vector as u16).equals(Lanes::splat(slot.vector as u16))),
            );
        }
        self
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn with(self, guess: Guess) -> Self {
        self.strike(guess.slot, !guess.bit)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn without(self, guess: Guess) -> Self {
        self.strike(guess.slot, guess.bit)
    }

    /// Deduces to a fixed point. Returns `false` at a dead end.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn propagate(&mut self) -> bool {
        // Candidates only ever go, so a box whose sum stays the same has not changed.
        let mut sum_before = Lanes::splat(u16::MAX);
        loop {
            let faults = self.round();
            let (mut sum, mut least) = (self.0[0], self.0[0]);
            for &cells in &self.0[1..] {
                (sum, least) = (sum.plus(cells), least.min(cells));
            }
            let alive = faults.or(least.is_zero()).is_zero().all();
            if !alive || sum.equals(sum_before).all() {
                return alive && !self.overfills_a_triad();
            }
            sum_before = sum;
        }
    }

    /// Whether three digits have no place in some box but one triad, and one of its cells can take
    /// none of them. Guessing elsewhere could take very long to come upon that.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn overfills_a_triad(&self) -> bool {
        let confined =
            |[a, b, c]: [Lanes; 3]| [a.without(b.or(c)), b.without(a.or(c)), c.without(a.or(b))];
        let [rows, columns] = self.triads();
        let (rows, columns, mut faults) = (confined(rows), confined(columns), Lanes::splat(0));
        for (k, cell) in self.0.into_iter().enumerate() {
            for digits in [rows[k / 3], columns[k % 3]] {
                let third = digits.without_lowest_bit().without_lowest_bit();
                faults = faults.or(third.and(cell.and(digits).is_zero()));
            }
        }
        !faults.is_zero().all()
    }

    /// The digits of each box's three rows, and of its three columns.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn triads(&self) -> [[Lanes; 3]; 2] {
        let triad = |first: usize, step: usize| {
            self.0[first].or(self.0[first + step]).or(self.0[first + 2 * step])
        };
        [[triad(0, 1), triad(3, 1), triad(6, 1)], [triad(0, 3), triad(1, 3), triad(2, 3)]]
    }

    /// Triads, then hidden singles, then naked singles. Returns a lane that is not zero for each
    /// box in which a digit has no place or is placed twice, or two digits have the same only place.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn round(&mut self) -> Lanes {
        let ([rows, columns], cells) = (self.triads(), &mut self.0);
        let rows = pairable(rows, |triads| triads.across_band());
        let columns = pairable(columns, |triads| triads.down_stack());
        let in_any = |[a, b, c]: [Lanes; 3]| a.or(b).or(c);
        let mut faults = in_any(rows).and(in_any(columns)).xor(Lanes::splat(ALL_DIGITS));

        // A digit with one row and one column in a box has one place there. A digit with one place
        // in a line is such a digit too, now that its other triads in the box are gone.
        let in_two = |[a, b, c]: [Lanes; 3]| a.and(b).or(c.and(a.or(b)));
        let spread = in_two(rows).or(in_two(columns));
        let (mut placed, mut is_single) = (Lanes::splat(0), [Lanes::splat(0); 9]);
        for k in 0..9 {
            let left = cells[k].and(rows[k / 3]).and(columns[k % 3]);
            let hidden = left.without(spread);
            cells[k] = hidden.or(left.and(hidden.is_zero()));
            let others = cells[k].without_lowest_bit();
            is_single[k] = others.is_zero();
            let digit = cells[k].and(is_single[k]);
            faults = faults.or(others.and(hidden)).or(placed.and(digit));
            placed = placed.or(digit);
        }
        for k in 0..9 {
            cells[k] = cells[k].without(placed.without(is_single[k]));
        }
        faults
    }
}

/// Keeps the digits of each triad that the other two lines can take in the other two boxes.
#[inline]
#[target_feature(enable = "avx2")]
fn pairable(lines: [Lanes; 3], neighbours: impl Fn(Lanes) -> [Lanes; 2]) -> [Lanes; 3] {
    let [a, b, c] = [neighbours(lines[0]), neighbours(lines[1]), neighbours(lines[2])];
    let paired = |x: [Lanes; 2], y: [Lanes; 2]| x[0].and(y[1]).or(x[1].and(y[0]));
    [lines[0].and(paired(b, c)), lines[1].and(paired(a, c)), lines[2].and(paired(a, b))]
}
