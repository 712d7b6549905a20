//! Local search for solutions of large plain grids, where clause learning gets lost.
//!
//! The grid is an exact cover: each cell, and each digit of each house, is an *item* that one
//! entry must cover. The search keeps a filling with no clash. It picks an uncovered item and
//! covers it, evicting the entries in the way: one at any time, and two by a chance that sinks
//! over ever longer sweeps. It can never show that there is no solution.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::model::{Model, Var};
use crate::puzzle::{Digit, DigitSet};
use crate::sat::ProgressHook;

/// Below this side, varisat is quicker.
const SMALLEST_SIDE: usize = 26;
/// Up to this side an item's number fits 16 bits, and its candidates a mask of 128.
const LARGEST_SIDE: usize = 127;

/// A second eviction has the odds of exp(-coldness) / side. A sweep goes through this range.
const INVERSE_TEMPERATURE: std::ops::Range<f64> = 0.6..1.9;
/// A grid that is still open after this many sweeps is crowded. It does better in a hotter range, which
/// then takes all but every fourth sweep.
const COLD_SWEEPS: usize = 6;
const HOT_INVERSE_TEMPERATURE: std::ops::Range<f64> = 0.1..0.7;
const STAGES: usize = 64;
/// Steps for each item in the first sweep. Each sweep is half as long again as the last.
const FIRST_SWEEP: usize = 5;

type Item = u16;
/// The items that a digit in a cell covers. The least is its cell.
type Entry = [Item; 4];

const NO_CELL: Item = Item::MAX;
/// What no item has for its owner.
const NO_ENTRY: Item = Item::MAX - 1;

pub(super) struct LocalSearch {
    side: usize,
    /// Those of the cells that were settled at the start.
    settled: Vec<Option<Digit>>,
    /// For each item, the entries that cover it, with the item itself first.
    candidates: Vec<Vec<Entry>>,
    /// For each item, the cell of the entry that covers it.
    owner: Box<[Item; 1 << Item::BITS]>,
    /// By cell.
    entries: Vec<Entry>,
    uncovered: Vec<Item>,
    /// Where each uncovered item stands in that list.
    position: Vec<Item>,
    rng: Xoshiro256PlusPlus,
    /// The cell of the entry that was placed last. To evict it at once would mostly undo that step.
    newest: Item,
    sweep: usize,
    stage: usize,
    steps_per_stage: usize,
    steps_left: usize,
}

impl LocalSearch {
    /// `None` unless the model is large, and each cell is in three houses and nothing else.
    /// The domains are presolved.
    pub fn new(model: &Model, domains: &[DigitSet], seed: u64) -> Option<Self> {
        let (groups, cells) = (model.groups(), domains.len());
        let (side, items) = (groups.digits(), cells + groups.all().len() * groups.digits());
        let suits = (SMALLEST_SIDE..=LARGEST_SIDE).contains(&side)
            && items < NO_ENTRY.into()
            && model.is_plain()
            && model.vars().all(|var| groups.of(var).len() == 3);
        if !suits {
            return None;
        }
        let mut candidates = vec![Vec::new(); items];
        for var in model.vars().filter(|&var| domains[var.index()].len() > 1) {
            for digit in domains[var.index()] {
                let in_house = |k: usize| cells + groups.of(var)[k] * side + digit.index();
                let entry =
                    [var.index(), in_house(0), in_house(1), in_house(2)].map(|item| item as Item);
                for k in 0..entry.len() {
                    let mut turned = entry;
                    turned.swap(0, k);
                    candidates[usize::from(turned[0])].push(turned);
                }
            }
        }
        let mut search = Self {
            side,
            settled: domains.iter().map(|digits| digits.single()).collect(),
            candidates,
            owner: vec![NO_CELL; 1 << Item::BITS].try_into().ok()?,
            entries: vec![Entry::default(); cells],
            uncovered: Vec::new(),
            position: vec![0; items],
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            newest: NO_ENTRY,
            sweep: 0,
            stage: 0,
            steps_per_stage: 0,
            steps_left: 0,
        };
        for item in 0..items {
            if !search.candidates[item].is_empty() {
                search.uncover(item as Item);
            }
        }
        search.steps_per_stage = (FIRST_SWEEP * search.uncovered.len()).div_ceil(STAGES);
        (!search.is_solved()).then_some(search)
    }

    pub fn is_solved(&self) -> bool {
        self.uncovered.is_empty()
    }

    /// Searches on, for up to this many steps.
    pub fn run(&mut self, mut steps: usize) {
        while steps > 0 && !self.is_solved() {
            if self.steps_left == 0 {
                self.stage = (self.stage + 1) % STAGES;
                if self.stage == 0 {
                    self.sweep += 1;
                    self.steps_per_stage += self.steps_per_stage.div_ceil(2);
                }
                self.steps_left = self.steps_per_stage;
            }
            let progress = self.stage as f64 / STAGES as f64;
            let is_cold = self.sweep < COLD_SWEEPS || self.sweep.is_multiple_of(4);
            let range = if is_cold { INVERSE_TEMPERATURE } else { HOT_INVERSE_TEMPERATURE };
            let coldness = range.start + (range.end - range.start) * progress;
            let odds = ((-coldness).exp() / self.side as f64 * f64::from(u32::MAX)) as u64;
            let now = steps.min(self.steps_left);
            for _ in 0..now {
                if !self.is_solved() {
                    self.step(odds);
                }
            }
            (steps, self.steps_left) = (steps - now, self.steps_left - now);
        }
    }

    /// `odds` are those of a second eviction, out of 2³².
    fn step(&mut self, odds: u64) {
        let pick = self.below(self.uncovered.len());
        let item = usize::from(self.uncovered[pick]);
        let mut by_evictions = [0u128; 4];
        for (k, entry) in self.candidates[item].iter().enumerate() {
            let [a, b, c] = [1, 2, 3].map(|k| self.owner[usize::from(entry[k])]);
            let evictions = usize::from(a != NO_CELL)
                + usize::from((b != NO_CELL) & (b != a))
                + usize::from((c != NO_CELL) & (c != a) & (c != b));
            let undoes = (evictions == 1) & [a, b, c].contains(&self.newest);
            by_evictions[evictions] |= u128::from(!undoes) << k;
        }
        self.newest = NO_ENTRY;
        let [none, one, two, _] = by_evictions;
        let count = |mask: u128| u64::from(mask.count_ones());
        let mut chosen = match none {
            0 if u64::from(self.rng.next_u32()) * (1 + count(one)) < odds * count(two) => two,
            0 => one,
            _ => none,
        };
        if chosen != 0 {
            (0..self.below(count(chosen) as usize)).for_each(|_| chosen &= chosen - 1);
            self.place(self.candidates[item][chosen.trailing_zeros() as usize]);
        }
    }

    fn below(&mut self, end: usize) -> usize {
        ((u64::from(self.rng.next_u32()) * end as u64) >> u32::BITS) as usize
    }

    fn uncover(&mut self, item: Item) {
        self.owner[usize::from(item)] = NO_CELL;
        self.position[usize::from(item)] = self.uncovered.len() as Item;
        self.uncovered.push(item);
    }

    fn place(&mut self, entry: Entry) {
        for item in entry {
            let owner = self.owner[usize::from(item)];
            if owner != NO_CELL {
                self.entries[usize::from(owner)].into_iter().for_each(|item| self.uncover(item));
            }
        }
        let cell = entry.into_iter().fold(NO_CELL, Item::min);
        (self.entries[usize::from(cell)], self.newest) = (entry, cell);
        for item in entry {
            self.owner[usize::from(item)] = cell;
            let position = self.position[usize::from(item)];
            self.uncovered.swap_remove(position.into());
            if let Some(&moved) = self.uncovered.get(usize::from(position)) {
                self.position[usize::from(moved)] = position;
            }
        }
    }

    /// The digits of the solution, if one has been reached. The search then leaves it, by forcing
    /// another digit into some cell; it may come back to it.
    pub fn take_solution(&mut self) -> Option<Vec<Option<Digit>>> {
        if !self.is_solved() {
            return None;
        }
        let cells = self.settled.len();
        let digit = |var: Var| {
            let in_house = self.entries[var.index()].into_iter().fold(0, Item::max);
            let placed = || Digit::from_index((usize::from(in_house) - cells) % self.side);
            Some(self.settled[var.index()].unwrap_or_else(placed))
        };
        let digits = Var::all(cells).map(digit).collect();
        while self.is_solved() {
            let cell = self.below(cells);
            let pick = self.below(self.candidates[cell].len());
            self.candidates[cell]
                .get(pick)
                .copied()
                .into_iter()
                .for_each(|entry| self.place(entry));
        }
        Some(digits)
    }
}

/// A local search that runs whenever varisat pauses.
pub(super) struct SharedSearch(Rc<RefCell<LocalSearch>>);

/// For each byte of varisat's proof. It gives local search most of the time.
const STEPS_PER_BYTE: usize = 6;

impl SharedSearch {
    pub fn new(search: LocalSearch) -> Self {
        Self(Rc::new(RefCell::new(search)))
    }

    pub fn hook(&self) -> ProgressHook {
        let search = self.0.clone();
        Box::new(move |bytes| {
            let mut search = search.borrow_mut();
            search.run(bytes * STEPS_PER_BYTE);
            if search.is_solved() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    pub fn into_search(self) -> LocalSearch {
        Rc::into_inner(self.0).expect("the solver is gone").into_inner()
    }
}
