//! Bipartite matching of cells to digits, as in Régin, "A Filtering Algorithm for Constraints of
//! Difference in CSPs". It finds every naked and hidden subset, and the pigeonhole contradictions
//! that take a SAT solver exponential time.

use crate::puzzle::{Digit, DigitSet, Shape};

/// A set that breaks Hall's condition: more cells than they have digits between them.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct HallSet {
    /// Positions in the list of candidates, rising.
    pub cells: Vec<usize>,
    pub digits: DigitSet,
}

struct Matching<'a> {
    candidates: &'a [DigitSet],
    /// The cell that has each digit, where `taken` says so.
    owner: [u8; Shape::MAX_SIDE],
    taken: DigitSet,
    tried: DigitSet,
}

impl Matching<'_> {
    /// Gives the cell a digit, moving other cells along as needed.
    fn place(&mut self, cell: usize) -> bool {
        let mut choice = (self.candidates[cell] - self.taken).lowest();
        while choice.is_none() {
            let Some(digit) = (self.candidates[cell] - self.tried).lowest() else { return false };
            self.tried.insert(digit);
            choice = self.place(self.owner[digit.index()].into()).then_some(digit);
        }
        choice.into_iter().for_each(|digit| {
            self.owner[digit.index()] = cell as u8;
            self.taken.insert(digit);
        });
        true
    }

    fn owner(&self, digit: Digit) -> usize {
        self.owner[digit.index()].into()
    }

    /// The digits from which a chain of swaps leads to one of `goal`, those included.
    fn leading_to(&self, mut goal: DigitSet, among: DigitSet) -> DigitSet {
        loop {
            let before = goal;
            for digit in among - goal {
                if !(self.candidates[self.owner(digit)] & goal).is_empty() {
                    goal.insert(digit);
                }
            }
            if goal == before {
                return goal;
            }
        }
    }

    /// The digits of `among` to which a chain of swaps leads from `start`, itself included.
    fn reached_from(&self, start: Digit, among: DigitSet) -> DigitSet {
        let (mut reached, mut done) = (DigitSet::only(start), DigitSet::EMPTY);
        while let Some(digit) = (reached - done).lowest() {
            done.insert(digit);
            reached |= self.candidates[self.owner(digit)] & among;
        }
        reached
    }
}

/// Keeps the candidates that some assignment of distinct digits to all these cells uses.
pub(crate) fn keep_matchable(candidates: &mut [DigitSet]) -> Result<(), HallSet> {
    let (taken, tried) = Default::default();
    let mut matching = Matching { candidates, owner: [0; Shape::MAX_SIDE], taken, tried };
    for cell in 0..candidates.len() {
        matching.tried = DigitSet::EMPTY;
        if !matching.place(cell) {
            let digits = matching.tried;
            let mut cells: Vec<usize> = digits.into_iter().map(|d| matching.owner(d)).collect();
            cells.sort_unstable();
            cells.push(cell);
            return Err(HallSet { cells, digits });
        }
    }
    // A digit whose owner can move on towards a spare digit is open to every cell. Any other is
    // open only to the cells on a cycle of swaps with it.
    let spare = candidates.iter().fold(DigitSet::EMPTY, |all, &set| all | set) - matching.taken;
    let open = matching.leading_to(spare, matching.taken);
    let mut kept = vec![open; candidates.len()];
    let mut rest = matching.taken - open;
    while let Some(start) = rest.lowest() {
        let cycle = matching.leading_to(DigitSet::only(start), matching.reached_from(start, rest));
        cycle.into_iter().for_each(|digit| kept[matching.owner(digit)] = cycle);
        rest = rest - cycle;
    }
    candidates.iter_mut().zip(kept).for_each(|(set, kept)| *set &= kept);
    Ok(())
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::testing::rng;

    /// Adds to `used` the digits of every way to extend `chosen`.
    fn enumerate(sets: &[DigitSet], chosen: &mut Vec<Digit>, used: &mut [DigitSet]) {
        let Some(&next) = sets.get(chosen.len()) else {
            return used.iter_mut().zip(chosen).for_each(|(set, digit)| set.insert(*digit));
        };
        for digit in next.filter(|digit| !chosen.contains(&digit)) {
            chosen.push(digit);
            enumerate(sets, chosen, used);
            chosen.pop();
        }
    }

    #[test]
    fn it_keeps_exactly_what_some_assignment_uses() {
        let mut rng = rng(1);
        for _ in 0..3000 {
            let cells = rng.random_range(1..=6);
            let mut random =
                || DigitSet::from_mask(rng.random_range(0..64) & rng.random_range(0..64));
            let sets: Vec<DigitSet> = (0..cells).map(|_| random() | random()).collect();
            let (mut used, mut kept) = (vec![DigitSet::EMPTY; cells], sets.clone());
            enumerate(&sets, &mut Vec::new(), &mut used);
            match keep_matchable(&mut kept) {
                Ok(()) => assert_eq!(kept, used, "{sets:?}"),
                Err(hall) => {
                    assert_eq!(hall.cells.len(), hall.digits.len() + 1);
                    assert!(hall.cells.iter().all(|&k| (sets[k] - hall.digits).is_empty()));
                }
            }
        }
    }
}
