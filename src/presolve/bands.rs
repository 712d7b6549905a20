//! Presolve for classic 9x9 puzzles, on bit boards, with probing one level deep.
//!
//! Each digit has a word for each band, whose 27 bits are the cells where it may stand. A probe
//! assumes one candidate and follows singles and locked candidates; if that ends in a
//! contradiction, the candidate goes. Nothing is ever assumed on top of an assumption, and a probe
//! that happens to fill the grid proves nothing and is thrown away.

use crate::puzzle::DigitSet;

const ROW: u32 = 0o777;
/// A bit in each row of a band; multiplying by it copies one row to all three.
const EACH_ROW: u32 = 0o001_001_001;
const BAND: u32 = ROW * EACH_ROW;

/// For a row's nine bits, a bit for each box that has any of them.
const BOXES_OF_ROW: [u8; 512] = {
    let (mut table, mut row) = ([0; 512], 0);
    while row < 512 {
        table[row] = (row & 0o7 != 0) as u8
            | ((row & 0o70 != 0) as u8) << 1
            | ((row & 0o700 != 0) as u8) << 2;
        row += 1;
    }
    table
};

/// For the boxes that each of a band's rows can use, the cells that some way of giving each row
/// its own box does use.
const USABLE: [u32; 512] = {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let (mut table, mut k) = ([0; 512], 0);
    while k < 512 * 6 {
        let (boxes, [a, b, c]) = (k / 6, ORDERS[k % 6]);
        if boxes >> a & boxes >> (3 + b) & boxes >> (6 + c) & 1 == 1 {
            table[boxes] |= 0o7 << (3 * a) | 0o7 << (9 + 3 * b) | 0o7 << (18 + 3 * c);
        }
        k += 1;
    }
    table
};

/// The bits of a band's word that are alone in their rows.
fn alone_in_row(band: u32) -> u32 {
    let alone = |shift: u32| {
        let row = band & ROW << shift;
        if row & row.wrapping_sub(1) == 0 { row } else { 0 }
    };
    alone(0) | alone(9) | alone(18)
}

fn bits(mut word: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = word & word.wrapping_neg();
        word ^= bit;
        (bit != 0).then_some(bit)
    })
}

#[derive(Clone, Copy)]
pub(super) struct Bands {
    /// By digit, then by band.
    places: [[u32; 3]; 9],
    /// Each digit's places when they were last tightened.
    tightened: [[u32; 3]; 9],
    /// The cells that have no digit yet, by band.
    open: [u32; 3],
}

impl Bands {
    /// `None` if the deductions end in a contradiction.
    pub fn presolve(domains: &[DigitSet]) -> Option<Self> {
        let mut bands = Self { places: [[BAND; 3]; 9], tightened: [[0; 3]; 9], open: [BAND; 3] };
        for (index, domain) in domains.iter().enumerate() {
            let (digits, band, bit) = (domain.mask() as u32, index / 27, 1 << (index % 27));
            if digits.is_power_of_two() {
                bands.place(digits.trailing_zeros() as usize, band, bit)?;
            } else {
                for absent in bits(ROW & !digits) {
                    bands.places[absent.trailing_zeros() as usize][band] &= !bit;
                }
            }
        }
        bands.propagate()?;
        while bands.open != [0; 3] && (bands.probe(2)? || bands.probe(9)?) {}
        Some(bands)
    }

    /// Makes a cell the only one in its row for a digit. Tightening does the rest.
    fn place(&mut self, digit: usize, band: usize, bit: u32) -> Option<()> {
        let row = ROW << (bit.trailing_zeros() / 9 * 9);
        let places = &mut self.places[digit][band];
        *places &= !row | bit;
        (*places & bit != 0).then_some(())
    }

    /// Removes a digit's locked candidates, and gives it the cells that are its last in a row.
    fn tighten(&mut self, digit: usize) -> Option<()> {
        let mut places = self.places[digit];
        loop {
            for band in &mut places {
                let boxes = |shift: u32| usize::from(BOXES_OF_ROW[(*band >> shift & ROW) as usize]);
                *band &= USABLE[(boxes(0) | boxes(9) << 3 | boxes(18) << 6) % 512];
            }
            // Likewise down the stacks, where each band must get a column of its own.
            let columns = places.map(|band| (band | band >> 9 | band >> 18) & ROW);
            let left = columns.map(|bits| bits >> 1 & 0o333 | bits << 2 & 0o444);
            let right = columns.map(|bits| bits << 1 & 0o666 | bits >> 2 & 0o111);
            let usable =
                [(1, 2), (0, 2), (0, 1)].map(|(a, b)| left[a] & right[b] | right[a] & left[b]);
            if (0..3).fold(0, |lost, band| lost | columns[band] & !usable[band]) == 0 {
                break;
            }
            (0..3).for_each(|band| places[band] &= usable[band] * EACH_ROW);
        }
        let taken = places.map(alone_in_row);
        for band in 0..3 {
            self.open[band] &= !taken[band];
            self.places.iter_mut().for_each(|other| other[band] &= !taken[band]);
        }
        (self.places[digit], self.tightened[digit]) = (places, places);
        (!places.contains(&0)).then_some(())
    }

    /// For a band, the cells with at least one, two, three and four candidates.
    fn cells_by_size(&self, band: usize) -> [u32; 4] {
        self.places.iter().fold([0; 4], |[one, two, three, four], places| {
            let cells = places[band];
            [one | cells, two | one & cells, three | two & cells, four | three & cells]
        })
    }

    fn propagate(&mut self) -> Option<()> {
        loop {
            let mut changed = false;
            for digit in 0..9 {
                if self.places[digit] != self.tightened[digit] {
                    self.tighten(digit)?;
                    changed = true;
                }
            }
            for band in 0..3 {
                let [one, two, ..] = self.cells_by_size(band);
                if one != BAND {
                    return None;
                }
                for bit in bits(self.open[band] & !two) {
                    let digit = self.places.iter().position(|places| places[band] & bit != 0)?;
                    self.place(digit, band, bit)?;
                    changed = true;
                }
            }
            if !changed {
                return Some(());
            }
        }
    }

    /// Probes the cells of up to this many candidates. Returns whether any candidate fell. It gains nothing on
    /// the hardest puzzles, but settles ordinary hard ones without varisat, many times faster.
    fn probe(&mut self, most: usize) -> Option<bool> {
        let mut progress = false;
        // What a probe placed without failing would not fail either.
        let mut harmless = [[0; 3]; 9];
        for (band, digit) in (0..3).flat_map(|band| (0..9).map(move |digit| (band, digit))) {
            let too_large = self.cells_by_size(band).get(most).copied().unwrap_or(0);
            for bit in bits(self.places[digit][band] & self.open[band] & !too_large) {
                if self.places[digit][band] & self.open[band] & !harmless[digit][band] & bit == 0 {
                    continue;
                }
                let mut trial = *self;
                if trial.place(digit, band, bit).and_then(|()| trial.propagate()).is_some() {
                    for (harmless, places) in harmless.iter_mut().zip(trial.places) {
                        (0..3).for_each(|band| harmless[band] |= places[band] & !trial.open[band]);
                    }
                } else {
                    self.places[digit][band] &= !bit;
                    self.propagate()?;
                    progress = true;
                }
            }
        }
        Some(progress)
    }

    /// Calls `each` with the cell and the digit of every candidate, both as indices.
    fn for_each_candidate(&self, mut each: impl FnMut(usize, usize)) {
        for (digit, places) in self.places.iter().enumerate() {
            for (band, &cells) in places.iter().enumerate() {
                bits(cells).for_each(|bit| each(27 * band + bit.trailing_zeros() as usize, digit));
            }
        }
    }

    pub fn domains(&self) -> Vec<DigitSet> {
        let mut masks = [0; 81];
        self.for_each_candidate(|cell, digit| masks[cell] |= 1 << digit);
        masks.into_iter().map(DigitSet::from_mask).collect()
    }
}
