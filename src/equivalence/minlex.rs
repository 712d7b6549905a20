//! The least equivalent grid, read row by row with blanks as 0: the minlex form.
//!
//! It is built a row at a time, from every arrangement that is least so far. Columns that have had
//! only blanks are not told apart until a later row has a digit in them, so a sparse puzzle has few
//! arrangements to keep.

use std::ops::Range;

pub(super) const MOST: usize = 16;
/// A full 9x9 has 23,328 after its first row.
const MOST_ARRANGEMENTS: usize = 1_200_000;

type Line = [u8; MOST];

#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    /// The source of each row so far, and of each column.
    pub rows: Line,
    pub columns: Line,
    /// The name of each digit that has been met; 0 for the others.
    pub names: [u8; MOST + 1],
    pub named: u8,
    pub is_transposed: bool,
    /// So many stacks at the left are blank so far, and in any order.
    blank_stacks: u8,
    /// A bit for each place whose column is blank so far. They come first in their stack, in any order.
    blank_columns: u16,
    /// A bit for each source row that is taken.
    used_rows: u16,
}

/// A source row, and a bit for each of its columns that has a digit.
#[derive(Clone, Copy, Default)]
struct Row {
    values: Line,
    filled: u16,
}

/// The search for one row. With `CLASSIC`, the sizes are known when it is compiled, which doubles its speed.
struct RowSearch<const CLASSIC: bool> {
    side: usize,
    boxes: [usize; 2],
    /// The least row so far, and each arrangement that gives it.
    least: Line,
    arrangements: Vec<Arrangement>,
}

/// For a square grid with boxes of this height and width. `None` if too many arrangements tie.
pub(super) fn least(values: &[u8], side: usize, boxes: [usize; 2]) -> Option<Arrangement> {
    let (least, arrangements) = ([0; MOST], Vec::with_capacity(32));
    match (side, boxes) {
        (9, [3, 3]) => RowSearch::<true> { side, boxes, least, arrangements }.run(values),
        _ => RowSearch::<false> { side, boxes, least, arrangements }.run(values),
    }
}

impl<const CLASSIC: bool> RowSearch<CLASSIC> {
    /// The side, and a box's height and width.
    fn sizes(&self) -> [usize; 3] {
        if CLASSIC { [9, 3, 3] } else { [self.side, self.boxes[0], self.boxes[1]] }
    }

    fn run(mut self, values: &[u8]) -> Option<Arrangement> {
        let ([side, height, width], mut grids) = (self.sizes(), [[Row::default(); MOST]; 2]);
        for (row, values) in values.chunks_exact(side).take(side).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let is_filled = u16::from(value != 0);
                (grids[0][row].values[column], grids[1][column].values[row]) = (value, value);
                grids[0][row].filled |= is_filled << column;
                grids[1][column].filled |= is_filled << row;
            }
        }
        let start = |is_transposed| Arrangement {
            rows: [0; MOST],
            columns: std::array::from_fn(|k| k as u8),
            names: [0; MOST + 1],
            named: 0,
            is_transposed,
            blank_stacks: (side / width) as u8,
            blank_columns: u16::MAX,
            used_rows: 0,
        };
        let (mut kept, mut best) = (Vec::with_capacity(32), Vec::with_capacity(32));
        kept.extend([false, true].into_iter().take(if height == width { 2 } else { 1 }).map(start));
        let band_rows: u32 = (1 << height) - 1;
        for place in 0..side {
            // The row that can start with the most blanks wins, and those are quick to count.
            let mut most_blanks = 0;
            for (k, own) in kept.iter().enumerate() {
                let band = usize::from(own.rows[place.saturating_sub(1)]) / height * height;
                let sources: u32 =
                    if place % height == 0 { (1 << side) - 1 } else { band_rows << band };
                let is_transposed = usize::from(own.is_transposed);
                let (blanks, mut left) = self.most_leading_blanks(
                    own,
                    &grids[1 - is_transposed],
                    sources as u16 & !own.used_rows,
                );
                if blanks > most_blanks {
                    best.clear();
                    most_blanks = blanks;
                }
                while left != 0 && blanks == most_blanks {
                    let source = left.trailing_zeros() as usize % MOST;
                    best.push((k, source));
                    // Of a band's empty rows, one will do.
                    left &= if blanks == side {
                        !(band_rows << (source / height * height)) as u16
                    } else {
                        left - 1
                    };
                }
            }
            self.least = [u8::MAX; MOST];
            for (k, source) in best.drain(..) {
                let mut longer = kept[k];
                (longer.rows[place], longer.used_rows) =
                    (source as u8, longer.used_rows | 1 << source);
                let unordered = longer.blank_stacks.into();
                self.choose_stack(
                    &mut longer,
                    &grids[usize::from(kept[k].is_transposed)][source],
                    0,
                    unordered,
                );
            }
            if self.arrangements.len() > MOST_ARRANGEMENTS {
                return None;
            }
            std::mem::swap(&mut kept, &mut self.arrangements);
            self.arrangements.clear();
        }
        kept.first().copied()
    }

    /// The most blanks that one of these source rows can start with, and the rows that can. Each row is a bit, so
    /// `&` and `|` sort the blanks of all rows to the left at once.
    #[inline]
    fn most_leading_blanks(
        &self,
        own: &Arrangement,
        columns: &[Row; MOST],
        mut rows: u16,
    ) -> (usize, u16) {
        let [side, _, width] = self.sizes();
        let mut filled = [0; MOST];
        (0..side).for_each(|place| {
            filled[place] = columns[usize::from(own.columns[place]) % MOST].filled
        });
        let mut sort = |a: usize, b: usize| {
            (filled[a], filled[b]) = (filled[a] & filled[b], filled[a] | filled[b])
        };
        for start in (0..side / width).map(|slot| slot * width) {
            for last in
                (start + 1..start + width).take_while(|last| own.blank_columns >> last & 1 == 1)
            {
                (start..last).rev().for_each(|place| sort(place, place + 1));
            }
        }
        for last in (1..side / width).take_while(|&slot| slot < own.blank_stacks.into()) {
            (0..last * width).rev().for_each(|place| sort(place, place + width));
        }
        for (place, filled) in filled[..side].iter().enumerate() {
            if rows & !filled == 0 {
                return (place, rows);
            }
            rows &= !filled;
        }
        (side, rows)
    }

    /// Whether a row that is least up to this place is still so with this value.
    #[inline]
    fn offer(&mut self, place: usize, value: u8) -> bool {
        let least = self.least[place];
        if value < least {
            if least != u8::MAX {
                self.least[place..].fill(u8::MAX);
                self.arrangements.clear();
            }
            self.least[place] = value;
        }
        value <= least
    }

    /// Chooses the stacks from this slot up to `unordered`, and then the other columns.
    fn choose_stack(&mut self, own: &mut Arrangement, row: &Row, first: usize, unordered: usize) {
        let [side, _, width] = self.sizes();
        for slot in first..unordered {
            let start = slot * width;
            let bring = |own: &mut Arrangement, other: usize| {
                (0..width)
                    .for_each(|k| own.columns.swap((start + k) % MOST, (other * width + k) % MOST))
            };
            let digits = |own: &Arrangement, other: usize| {
                (0..width)
                    .filter(|k| row.filled >> own.columns[(other * width + k) % MOST] & 1 == 1)
                    .count()
            };
            let fewest = (slot..unordered).map(|other| digits(own, other)).min().unwrap_or(0);
            let mut ties = (slot..unordered).filter(|&other| digits(own, other) == fewest);
            if fewest > 0 {
                for other in ties {
                    let mut choice =
                        Arrangement { blank_stacks: own.blank_stacks.min(slot as u8), ..*own };
                    bring(&mut choice, other);
                    self.choose_column(&mut choice, row, start..start + width, unordered);
                }
                return;
            }
            let other = ties.next().unwrap_or(slot);
            bring(own, other);
            (start..start + width).for_each(|place| _ = self.offer(place % MOST, 0));
        }
        self.choose_column(own, row, unordered * width..side, 0);
    }

    /// Chooses the columns at these places, whose stacks have been chosen, and then goes on.
    fn choose_column(
        &mut self,
        own: &mut Arrangement,
        row: &Row,
        places: Range<usize>,
        unordered: usize,
    ) {
        let [side, _, width] = self.sizes();
        let digit = |own: &Arrangement, place: usize| {
            usize::from(row.values[usize::from(own.columns[place % MOST]) % MOST]).min(MOST)
        };
        let value =
            |own: &Arrangement, place| match (digit(own, place), own.names[digit(own, place)]) {
                (1.., 0) => own.named + 1,
                (_, name) => name,
            };
        let take = |own: &mut Arrangement, place: usize, name: u8| {
            (own.names[digit(own, place)], own.named) = (name, own.named.max(name));
            own.blank_columns &= !(1 << place);
        };
        let end = places.end;
        for place in places {
            if digit(own, place) == 0 {
                self.offer(place % MOST, 0);
                continue;
            }
            let (mut least, mut others) = (value(own, place), place..place);
            if own.blank_columns >> place & 1 == 1 {
                others = place + 1
                    ..(place / width * width + width)
                        .min(place + (own.blank_columns >> place).trailing_ones() as usize);
                for other in others.clone() {
                    if value(own, other) < least {
                        least = value(own, other);
                        own.columns.swap(place, other);
                    }
                }
            }
            if !self.offer(place % MOST, least) {
                return;
            } else if least == 0 {
                continue;
            }
            for tie in others {
                if value(own, tie) == least && self.arrangements.len() <= MOST_ARRANGEMENTS {
                    let mut choice = *own;
                    choice.columns.swap(place, tie);
                    take(&mut choice, place, least);
                    self.choose_column(&mut choice, row, place + 1..end, unordered);
                }
            }
            take(own, place, least);
        }
        if end < side {
            self.choose_stack(own, row, end / width, unordered)
        } else {
            self.arrangements.push(*own)
        }
    }
}
