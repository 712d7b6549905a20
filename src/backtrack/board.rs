//! The general backtracker's state: candidates, counts of places, and a trail to undo them.

use crate::puzzle::{Digit, DigitSet, Grid, Puzzle, Shape};

/// A cell's position in reading order.
pub(super) type CellIndex = usize;

/// The board has no solution as it stands.
pub(super) struct DeadEnd;

pub(super) struct Board {
    shape: Shape,
    candidates: Vec<DigitSet>,
    /// How many candidates each cell has.
    sizes: Vec<u8>,
    /// Cells that must differ. The first `full` groups hold every digit.
    groups: Vec<Vec<CellIndex>>,
    full: usize,
    /// Rising, so a cell's full groups come first.
    groups_of: Vec<Vec<usize>>,
    /// At `group * side + digit`: how many cells of that full group can take the digit.
    places: Vec<u8>,
    /// How many dead ends each cell had a part in. It breaks ties between branches.
    blame: Vec<u32>,
    /// Every elimination, in order.
    trail: Vec<(u16, Digit)>,
    naked: Vec<CellIndex>,
    /// Indices into `places`.
    hidden: Vec<usize>,
}

impl Board {
    pub fn new(puzzle: &Puzzle, mut groups: Vec<Vec<CellIndex>>) -> Result<Self, DeadEnd> {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        if groups.iter().any(|group| group.len() > side) {
            return Err(DeadEnd);
        }
        groups.sort_by_key(|group| group.len() < side);
        let full = groups.partition_point(|group| group.len() == side);
        let mut groups_of = vec![Vec::new(); shape.cell_count()];
        for (number, group) in groups.iter().enumerate() {
            group.iter().for_each(|&cell| groups_of[cell].push(number));
        }

        // Striking the givens out in bulk is far cheaper than one elimination at a time.
        let mut candidates = puzzle.all_candidates();
        let given = |cell: CellIndex| Digit::new(puzzle.givens().values()[cell].into());
        for group in &groups {
            let taken: DigitSet = group.iter().filter_map(|&cell| given(cell)).collect();
            let blanks = group.iter().filter(|&&cell| given(cell).is_none());
            if blanks.clone().count() + taken.len() < group.len() {
                return Err(DeadEnd);
            }
            blanks.for_each(|&cell| candidates[cell] = candidates[cell] - taken);
        }
        let sizes: Vec<u8> = candidates.iter().map(|digits| digits.len() as u8).collect();
        let mut places = vec![0; full * side];
        for (group, places) in groups.iter().zip(places.chunks_mut(side)) {
            group.iter().flat_map(|&cell| candidates[cell]).for_each(|d| places[d.index()] += 1);
        }
        if sizes.contains(&0) || places.contains(&0) {
            return Err(DeadEnd);
        }
        Ok(Self {
            naked: (0..sizes.len()).filter(|&c| sizes[c] == 1 && given(c).is_none()).collect(),
            hidden: (0..places.len()).filter(|&slot| places[slot] == 1).collect(),
            blame: vec![0; sizes.len()],
            trail: Vec::new(),
            shape,
            candidates,
            sizes,
            groups,
            full,
            groups_of,
            places,
        })
    }

    pub fn candidates(&self, cell: CellIndex) -> DigitSet {
        self.candidates[cell]
    }

    pub fn must_differ(&self, a: CellIndex, b: CellIndex) -> bool {
        a != b && self.groups_of[a].iter().any(|group| self.groups_of[b].contains(group))
    }

    /// The point to which [`Self::undo`] can return.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The cells that lost a candidate since `mark`, once for each.
    pub fn changed_since(&self, mark: usize) -> impl Iterator<Item = CellIndex> + '_ {
        self.trail[mark..].iter().map(|&(cell, _)| cell.into())
    }

    pub fn undo(&mut self, mark: usize) {
        self.naked.clear();
        self.hidden.clear();
        for (cell, digit) in self.trail.drain(mark..) {
            let cell = usize::from(cell);
            self.candidates[cell].insert(digit);
            self.sizes[cell] += 1;
            for &group in self.groups_of[cell].iter().take_while(|&&group| group < self.full) {
                self.places[group * self.shape.side() + digit.index()] += 1;
            }
        }
    }

    /// Removes a digit that the cell still has.
    pub fn eliminate(&mut self, cell: CellIndex, digit: Digit) -> Result<(), DeadEnd> {
        self.trail.push((cell as u16, digit));
        self.candidates[cell].remove(digit);
        self.sizes[cell] -= 1;
        if self.sizes[cell] == 1 {
            self.naked.push(cell);
        }
        let mut alive = self.sizes[cell] > 0;
        for &group in self.groups_of[cell].iter().take_while(|&&group| group < self.full) {
            let slot = group * self.shape.side() + digit.index();
            self.places[slot] -= 1;
            match self.places[slot] {
                0 => alive = false,
                1 => self.hidden.push(slot),
                _ => {}
            }
        }
        if alive { Ok(()) } else { Err(self.blame(&[cell])) }
    }

    pub fn keep(&mut self, cell: CellIndex, digits: DigitSet) -> Result<(), DeadEnd> {
        (self.candidates[cell] - digits).into_iter().try_for_each(|d| self.eliminate(cell, d))
    }

    pub fn blame(&mut self, cells: &[CellIndex]) -> DeadEnd {
        cells.iter().for_each(|&cell| self.blame[cell] = self.blame[cell].saturating_add(1));
        DeadEnd
    }

    /// The cells of a full group that can take a digit, for an index into `places`.
    fn takers(&self, slot: usize) -> impl Iterator<Item = (CellIndex, Digit)> + '_ {
        let digit = Digit::from_index(slot % self.shape.side());
        let cells = self.groups[slot / self.shape.side()].iter();
        cells.filter(move |&&cell| self.candidates[cell].contains(digit)).map(move |&c| (c, digit))
    }

    /// Follows naked and hidden singles to a fixed point.
    pub fn settle(&mut self) -> Result<(), DeadEnd> {
        loop {
            if let Some(cell) = self.naked.pop() {
                self.strike_from_peers(cell)?;
            } else if let Some(slot) = self.hidden.pop() {
                let (cell, digit) = self.takers(slot).next().ok_or(DeadEnd)?;
                self.keep(cell, DigitSet::only(digit))?;
            } else {
                return Ok(());
            }
        }
    }

    fn strike_from_peers(&mut self, cell: CellIndex) -> Result<(), DeadEnd> {
        let digit = self.candidates[cell].lowest().ok_or(DeadEnd)?;
        for k in 0..self.groups_of[cell].len() {
            let group = self.groups_of[cell][k];
            if group < self.full && self.places[group * self.shape.side() + digit.index()] == 1 {
                continue;
            }
            for k in 0..self.groups[group].len() {
                let peer = self.groups[group][k];
                if peer != cell && self.candidates[peer].contains(digit) {
                    self.eliminate(peer, digit)?;
                }
            }
        }
        Ok(())
    }

    /// The guess with the fewest alternatives, be they a cell's digits or a digit's places.
    /// `None` when the board is full.
    pub fn best_guess(&self) -> Option<(CellIndex, Digit)> {
        let fewest = fewest_above_one(&self.sizes)?;
        let blame = |&(cell, _): &(CellIndex, Digit)| self.blame[cell];
        match fewest_above_one(&self.places) {
            Some(places) if places < fewest => {
                let slots = memchr::memchr_iter(places, &self.places);
                slots.take(32).flat_map(|slot| self.takers(slot)).max_by_key(blame)
            }
            _ => {
                let cell =
                    memchr::memrchr_iter(fewest, &self.sizes).max_by_key(|&c| self.blame[c])?;
                Some((cell, self.candidates[cell].lowest()?))
            }
        }
    }

    pub fn grid(&self) -> Grid {
        Grid::from_fn(self.shape, |cell| self.candidates[self.shape.index(cell)].single())
    }
}

fn fewest_above_one(counts: &[u8]) -> Option<u8> {
    // Wrapping sends 1 to the top, which leaves a plain minimum for the compiler to vectorize.
    let least = counts.iter().fold(u8::MAX, |least, count| least.min(count.wrapping_sub(2)));
    least.checked_add(2)
}
