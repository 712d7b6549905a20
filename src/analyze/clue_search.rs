//! A local search for a unique puzzle with a given number of clues, or with its clues in given places.
//!
//! A step takes one clue out and lists the solutions that are left. That shows at once, for every clue
//! that could go in instead, how many solutions it would leave; one that leaves few is likely to be
//! chosen. Whenever the puzzle is unique and has clues to spare, the one that is missed least is dropped.
//! Under a symmetry, a clue is a whole group of cells.

use std::ops::ControlFlow;

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::minimize::Minimized;
use crate::backtrack::{self, Budget};
use crate::puzzle::{Grid, Puzzle};
use crate::stop::{Deadline, GaveUp};

/// A clue stays where it is, for now, if taking it out leaves more solutions than this for each of its cells.
const MOST_SOLUTIONS: usize = 8000;
const MOST_GUESSES: u64 = 200_000;
/// A clue that leaves n solutions is chosen with a weight of 1/n to some power. As in simulated annealing,
/// the power rises over so many steps, and then starts again.
const POWERS: [f64; 2] = [1.5, 4.0];
const COOLING_STEPS: usize = 200;
/// The most counters for the digits of one group of cells. Past it, they are shared.
const MOST_COUNTERS: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct ClueSearch<'a> {
    puzzle: Puzzle,
    /// The indices of the cells of each clue that there can be.
    places: &'a [Vec<usize>],
    /// For each place, whether it is in the pattern. A clue there can only change its digits.
    is_fixed: &'a [bool],
    is_filled: Vec<bool>,
    /// One solution, and how many there are.
    solution: Vec<u8>,
    count: usize,
    counters: Vec<u16>,
    steps: usize,
    deadline: &'a Deadline,
}

/// For each number, whether some of these sizes add up to it.
pub(crate) fn totals(sizes: impl Iterator<Item = usize>) -> Vec<bool> {
    sizes.fold(vec![true], |mut reached, size| {
        reached.resize(reached.len() + size, false);
        (size..reached.len()).rev().for_each(|total| reached[total] |= reached[total - size]);
        reached
    })
}

impl<'a> ClueSearch<'a> {
    /// Starts from a unique puzzle, with the pattern's places filled in.
    pub fn new(
        start: Minimized,
        places: &'a [Vec<usize>],
        is_fixed: &'a [bool],
        deadline: &'a Deadline,
    ) -> Self {
        let is_filled = places
            .iter()
            .zip(is_fixed)
            .map(|(cells, &is_fixed)| is_fixed || start.puzzle.givens().as_bytes()[cells[0]] != 0)
            .collect();
        let largest = places.iter().map(Vec::len).max().unwrap_or(1) as u32;
        let counters = vec![0; (start.puzzle.shape().side() + 1).pow(largest).min(MOST_COUNTERS)];
        Self {
            solution: start.solution.as_bytes().to_vec(),
            puzzle: start.puzzle,
            places,
            is_fixed,
            is_filled,
            count: 1,
            counters,
            steps: 0,
            deadline,
        }
    }

    /// The puzzle as it stands, if it is unique.
    pub fn unique(&self) -> Option<Minimized> {
        (self.count == 1).then(|| Minimized {
            puzzle: self.without(&[]),
            solution: Grid::from_values(self.puzzle.shape(), self.solution.clone()),
            complete: true,
        })
    }

    fn filled(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.places.len()).filter(|&place| self.is_filled[place])
    }

    pub fn clues(&self) -> usize {
        self.filled().map(|place| self.places[place].len()).sum()
    }

    fn without(&self, left_out: &[usize]) -> Puzzle {
        let mut values = vec![0; self.solution.len()];
        self.filled()
            .flat_map(|place| &self.places[place])
            .for_each(|&cell| values[cell] = self.solution[cell]);
        left_out.iter().for_each(|&cell| values[cell] = 0);
        self.puzzle.with_givens(Grid::from_values(self.puzzle.shape(), values))
    }

    /// The solutions without the givens in these cells, one after the other, unless there are more than `most`.
    fn solutions_without(&self, cells: &[usize], most: usize) -> Result<Option<Vec<u8>>, GaveUp> {
        let (mut all, end) = (Vec::new(), most * self.solution.len());
        let budget = &mut Budget::of_guesses(MOST_GUESSES, self.deadline);
        let listed = backtrack::search(&self.without(cells), budget, &mut |grid| {
            all.extend(grid.as_bytes());
            if all.len() > end { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.deadline.check()?;
        Ok((listed.is_ok() && all.len() <= end).then_some(all))
    }

    /// Gives a clue from the solution, if a place is empty.
    pub fn add(&mut self, rng: &mut impl Rng) -> bool {
        let place = (0..self.places.len()).filter(|&place| !self.is_filled[place]).choose(rng);
        place.inspect(|&place| self.is_filled[place] = true).is_some()
    }

    /// Whether dropping clues outside the pattern, other than this one, can leave exactly `target`.
    fn can_reach(&self, target: usize, left_out: Option<usize>) -> bool {
        let (fixed, free): (Vec<usize>, Vec<usize>) = self
            .filled()
            .filter(|&place| Some(place) != left_out)
            .partition(|&place| self.is_fixed[place]);
        let size = |place: &usize| self.places[*place].len();
        target
            .checked_sub(fixed.iter().map(size).sum())
            .is_some_and(|rest| totals(free.iter().map(size)).get(rest) == Some(&true))
    }

    /// Takes up to `steps` steps towards a unique puzzle with exactly `target` clues, and returns whether it is there.
    pub fn reach(
        &mut self,
        target: usize,
        steps: usize,
        rng: &mut impl Rng,
    ) -> Result<bool, GaveUp> {
        while !self.can_reach(target, None) && self.add(rng) {}
        for _ in 0..steps {
            if self.count == 1 && self.clues() == target {
                return Ok(true);
            }
            if self.count > 1 || !self.drop_one(target, rng)? {
                self.replace_one(rng)?;
            }
        }
        Ok(false)
    }

    fn drop_one(&mut self, target: usize, rng: &mut impl Rng) -> Result<bool, GaveUp> {
        let mut spare: Vec<usize> = self.filled().filter(|&place| !self.is_fixed[place]).collect();
        spare.shuffle(rng);
        let (mut best, mut fewest) = (None, 0);
        spare.retain(|&place| self.can_reach(target, Some(place)));
        // A low limit is quicker, and nearly always enough.
        for limit in [MOST_SOLUTIONS / 100, MOST_SOLUTIONS] {
            fewest = if best.is_none() { limit } else { break };
            for &place in &spare {
                if fewest > 1
                    && let Some(all) = self.solutions_without(&self.places[place], fewest - 1)?
                {
                    (best, fewest) = (Some(place), all.len() / self.solution.len());
                }
            }
        }
        let Some(place) = best else { return Ok(false) };
        (self.is_filled[place], self.count) = (false, fewest);
        Ok(true)
    }

    /// Takes a random clue out, and puts another of its size in, or the same one back.
    pub fn replace_one(&mut self, rng: &mut impl Rng) -> Result<(), GaveUp> {
        let Some(old) = self.filled().choose(rng) else { return self.deadline.check() };
        // Few groups can move as a whole, so mostly just one of their digits changes.
        let size = self.places[old].len();
        let is_whole = size == 1 || rng.random_ratio(1, size as u32 * 2);
        let freed = if is_whole {
            &self.places[old][..]
        } else {
            &self.places[old][rng.random_range(0..size)..][..1]
        };
        self.steps += 1;
        let power = POWERS[0]
            + (POWERS[1] - POWERS[0]) * (self.steps % COOLING_STEPS) as f64 / COOLING_STEPS as f64;
        let Some(all) = self.solutions_without(freed, MOST_SOLUTIONS * freed.len())? else {
            return Ok(());
        };
        let (solutions, base, room) =
            (all.chunks(self.solution.len()), self.puzzle.shape().side() + 1, self.counters.len());
        let may_take = |&place: &usize| {
            place == old
                || is_whole
                    && !self.is_fixed[old]
                    && !self.is_filled[place]
                    && self.places[place].len() == size
        };
        let (mut choices, mut total) = (Vec::new(), 0.0);
        for place in (0..self.places.len()).filter(may_take) {
            let key = |values: &[u8]| {
                self.places[place]
                    .iter()
                    .fold(0, |key, &cell| key * base + usize::from(values[cell]))
            };
            let key = |values| {
                if room == MOST_COUNTERS { key(values) % MOST_COUNTERS } else { key(values) }
            };
            solutions.clone().for_each(|values| self.counters[key(values)] += 1);
            for values in solutions.clone() {
                let count = std::mem::take(&mut self.counters[key(values)]);
                if count > 0 {
                    total += f64::from(count).powf(-power);
                    choices.push((total, place, values, count));
                }
            }
        }
        let drawn = rng.random::<f64>() * total;
        if let Some(&(_, place, values, count)) = choices.iter().find(|choice| choice.0 >= drawn) {
            self.is_filled[old] = false;
            (self.is_filled[place], self.solution, self.count) =
                (true, values.to_vec(), count.into());
        }
        Ok(())
    }
}
