//! Where the kernel branches.

use super::board::{Board, Guess, SLOTS, Slot};
use super::lanes::Lanes;

/// The cell with the fewest candidates, and among those the one whose row, column and box have
/// the most: that takes about half the guesses of the first such cell. `None` on a full board.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn best(board: &Board) -> Option<Guess> {
    let mut sizes = board.0;
    for size in &mut sizes {
        *size = size.count_ones();
    }
    let triad = |first: usize, step: usize| {
        sizes[first].plus(sizes[first + step]).plus(sizes[first + 2 * step])
    };
    let both = |[next, after]: [Lanes; 2]| next.plus(after);
    let rows = [triad(0, 1), triad(3, 1), triad(6, 1)];
    let in_box = rows[0].plus(rows[1]).plus(rows[2]);

    // From the top, a key has 4 bits for the size less two, which puts solved cells last, 8 bits
    // for how crowded the cell's houses are, and 4 bits for its vector.
    let mut best = Lanes::splat(u16::MAX);
    for (vector, size) in sizes.into_iter().enumerate() {
        let crowd = in_box
            .plus(both(rows[vector / 3].across_band()))
            .plus(both(triad(vector % 3, 3).down_stack()));
        let key =
            size.minus(Lanes::splat(2)).shifted_left::<8>().or(Lanes::splat(255).minus(crowd));
        best = best.min(key.shifted_left::<4>().or(Lanes::splat(vector as u16)));
    }
    let (key, lane) = best.least();
    let size = (key >> 12) + 2;
    if size > 9 {
        return None;
    }
    let (slot, copy) = (Slot { vector: usize::from(key & 15), lane }, *board);
    let by_cell = Guess { slot, bit: lowest_bit(copy.0[slot.vector].store()[lane]) };
    Some(if size == 2 { by_cell } else { digit_with_two_places(&copy).unwrap_or(by_cell) })
}

fn lowest_bit(bits: u16) -> u16 {
    bits & bits.wrapping_neg()
}

/// Sparse grids have no cell with two candidates, and guessing by cell alone can take millions of
/// steps there. Hard puzzles come here about once each, so this is plain scalar code.
#[cold]
fn digit_with_two_places(board: &Board) -> Option<Guess> {
    let cells = board.cells();
    let in_house = |house: [usize; 9]| {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for cell in house {
            (thrice, twice, once) =
                (thrice | twice & cells[cell], twice | once & cells[cell], once | cells[cell]);
        }
        let bit = lowest_bit(twice & !thrice);
        house
            .into_iter()
            .find(|&cell| cells[cell] & bit != 0)
            .map(|cell| Guess { slot: SLOTS[cell], bit })
    };
    let among = |cell: fn(usize, usize) -> usize| {
        (0..9).find_map(|house| in_house(std::array::from_fn(|k| cell(house, k))))
    };
    among(|number, k| (number / 3 * 3 + k / 3) * 9 + number % 3 * 3 + k % 3)
        .or_else(|| among(|row, k| row * 9 + k))
        .or_else(|| among(|column, k| k * 9 + column))
}
