//! The few kinds of test that the rules' plain definitions are written in. They speak of the
//! numbers that digits count for.

use super::cell::Cell;
use super::graph::{Areas, Connected};

/// One thing that a rule asks of some cells.
pub(crate) struct Check {
    /// It is asked only of grids that have these digits in these cells.
    pub when: Vec<(Cell, i64)>,
    pub cells: Vec<Cell>,
    pub test: Test,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Both,
    /// It follows from the rule's other checks, and only helps a search to see a fault sooner.
    Searching,
    /// It is the plain wording of what the checks for searching say too, so a search can skip it.
    Verifying,
}

pub(crate) type Predicate = Box<dyn Fn(&[i64]) -> bool>;

pub(crate) enum Test {
    /// No digit repeats.
    Distinct,
    /// The digits, each times its weight, add up to the total.
    Sum {
        weights: Vec<i64>,
        total: i64,
    },
    Holds(Predicate),
    /// The digits, which differ, pass it when they are sorted.
    Set(Predicate),
    /// How often the digit is among them passes a test.
    Count {
        digit: i64,
        allows: Box<dyn Fn(i64) -> bool>,
    },
    Scan(Scan),
    /// All the checks of some branch pass. The cells are those that any of them names, in order.
    Any(Vec<Vec<Check>>),
    /// In these two, a digit's index is its number less this one.
    Connected(Connected<Cell>, i64),
    Areas(Areas<Cell>, i64),
}

/// What a [`Scan`] remembers of the digits so far.
pub(crate) type Memory = Vec<i64>;

type Step = Box<dyn Fn(usize, &[i64], i64) -> Vec<Memory>>;

/// A test that reads the digits one by one.
pub(crate) struct Scan {
    pub starts: Vec<Memory>,
    /// From a position, a memory and a digit to each memory that may follow.
    pub step: Step,
    pub accepts: Predicate,
}

impl Check {
    /// The number in each cell decides, and a blank leaves it open.
    pub fn is_broken(&self, number_in: &dyn Fn(Cell) -> Option<i64>) -> bool {
        if self.purpose == Purpose::Searching
            || self.when.iter().any(|&(cell, digit)| number_in(cell) != Some(digit))
        {
            return false;
        }
        if let Test::Any(branches) = &self.test {
            return branches
                .iter()
                .all(|checks| checks.iter().any(|check| check.is_broken(number_in)));
        }
        let digits: Option<Vec<i64>> = self.cells.iter().map(|&cell| number_in(cell)).collect();
        let index = |cell, lowest: &i64| number_in(cell).map_or(0, |it| (it - lowest) as usize);
        digits.is_some_and(|digits| match &self.test {
            Test::Distinct => (1..digits.len()).any(|k| digits[..k].contains(&digits[k])),
            Test::Sum { weights, total } => {
                digits.iter().zip(weights).map(|(d, w)| d * w).sum::<i64>() != *total
            }
            Test::Holds(holds) | Test::Set(holds) => !holds(&digits),
            Test::Count { digit, allows } => {
                !allows(digits.iter().filter(|&other| other == digit).count() as i64)
            }
            Test::Scan(scan) => !scan.passes(&digits),
            Test::Any(_) => false,
            Test::Connected(graph, lowest) => !graph.holds(|cell| index(cell, lowest)),
            Test::Areas(areas, lowest) => !areas.holds(|cell| index(cell, lowest)),
        })
    }

    /// Whether it names only cells of the grid.
    pub fn is_on_grid(&self) -> bool {
        !self.cells.iter().chain(self.when.iter().map(|(cell, _)| cell)).any(|cell| cell.is_extra())
    }

    pub(super) fn implied(self) -> Self {
        Self { purpose: Purpose::Searching, ..self }
    }

    pub(super) fn only_for_verifying(self) -> Self {
        Self { purpose: Purpose::Verifying, ..self }
    }
}

impl Scan {
    pub fn passes(&self, digits: &[i64]) -> bool {
        let mut memories = self.starts.clone();
        for (position, &digit) in digits.iter().enumerate() {
            memories =
                memories.iter().flat_map(|memory| (self.step)(position, memory, digit)).collect();
            memories.sort_unstable();
            memories.dedup();
        }
        memories.iter().any(|memory| (self.accepts)(memory))
    }
}

pub(super) fn check(cells: &[Cell], test: Test) -> Check {
    Check { when: Vec::new(), cells: cells.to_vec(), test, purpose: Purpose::Both }
}

pub(super) fn distinct(cells: &[Cell]) -> Check {
    check(cells, Test::Distinct)
}

pub(super) fn holds(cells: &[Cell], holds: impl Fn(&[i64]) -> bool + 'static) -> Check {
    check(cells, Test::Holds(Box::new(holds)))
}

/// For a test that takes no notice of the order of the digits, which another check makes differ.
pub(super) fn set(cells: &[Cell], holds: impl Fn(&[i64]) -> bool + 'static) -> Check {
    check(cells, Test::Set(Box::new(holds)))
}

pub(super) fn count(cells: &[Cell], digit: i64, allows: impl Fn(i64) -> bool + 'static) -> Check {
    check(cells, Test::Count { digit, allows: Box::new(allows) })
}

/// Up to this side, a search can go through every set of digits for a [`Test::Set`].
pub(crate) const LARGEST_WITH_SETS: usize = 16;

/// Tells a search what other checks ask of the set of these cells' digits, which differ.
pub(super) fn implied_set(cells: &[Cell], holds: impl Fn(&[i64]) -> bool + 'static) -> Check {
    set(cells, holds).implied()
}

pub(super) fn weighted_sum(cells: &[Cell], weights: Vec<i64>, total: i64) -> Check {
    check(cells, Test::Sum { weights, total })
}

pub(super) fn sum(cells: &[Cell], total: i64) -> Check {
    weighted_sum(cells, vec![1; cells.len()], total)
}

pub(super) fn equal_sums(left: &[Cell], right: &[Cell]) -> Check {
    weighted_sum(&[left, right].concat(), [vec![1; left.len()], vec![-1; right.len()]].concat(), 0)
}

pub(super) fn scan<Next: IntoIterator<Item = Memory>>(
    cells: &[Cell],
    starts: Vec<Memory>,
    step: impl Fn(usize, &[i64], i64) -> Next + 'static,
    accepts: impl Fn(&[i64]) -> bool + 'static,
) -> Check {
    let step = Box::new(move |position, memory: &[i64], digit| {
        step(position, memory, digit).into_iter().collect()
    });
    check(cells, Test::Scan(Scan { starts, step, accepts: Box::new(accepts) }))
}

/// Each position and digit scores something, and the scores together pass a test.
pub(super) fn tally(
    cells: &[Cell],
    score: impl Fn(usize, i64) -> i64 + 'static,
    accepts: impl Fn(i64) -> bool + 'static,
) -> Check {
    let step = move |position, sum: &[i64], digit| [vec![sum[0] + score(position, digit)]];
    scan(cells, vec![vec![0]], step, move |sum| accepts(sum[0]))
}

pub(super) fn any(branches: Vec<Vec<Check>>) -> Check {
    let named = |check: &Check| {
        check.when.iter().map(|&(cell, _)| cell).chain(check.cells.clone()).collect::<Vec<_>>()
    };
    let mut cells: Vec<Cell> = branches.iter().flatten().flat_map(named).collect();
    cells.sort_unstable();
    cells.dedup();
    check(&cells, Test::Any(branches))
}

pub(super) fn when(digits: &[(Cell, i64)], check: Check) -> Check {
    Check { when: digits.to_vec(), ..check }
}

/// Made one at a time, since one rule on a large grid can have a hundred thousand.
pub(super) type Checks<'a> = Box<dyn Iterator<Item = Check> + 'a>;

pub(super) fn all<'a>(checks: impl IntoIterator<Item = Check> + 'a) -> Checks<'a> {
    Box::new(checks.into_iter())
}

/// Each cell with each later one that is fewer than `reach` places on.
pub(super) fn pairs_within(cells: &[Cell], reach: usize) -> impl Iterator<Item = [Cell; 2]> + '_ {
    (0..cells.len())
        .flat_map(move |b| ((b + 1).saturating_sub(reach)..b).map(move |a| [cells[a], cells[b]]))
}

pub(super) fn all_pairs(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> + '_ {
    pairs_within(cells, cells.len())
}

/// Checks that each apply `when` they say, where the houses make exactly one of them apply. If
/// they are of a small `size`, they become one check, so that a search can see what they have in common.
pub(super) fn cases<'a>(size: usize, cases: impl Iterator<Item = Check> + 'a) -> Checks<'a> {
    const SMALL: usize = 256;
    let branch = |mut case: Check| {
        let mut checks: Vec<Check> =
            case.when.drain(..).map(|(cell, digit)| sum(&[cell], digit)).collect();
        checks.push(case);
        checks
    };
    if size <= SMALL { all([any(cases.map(branch).collect())]) } else { all(cases) }
}

/// The digit in `pointer` picks one of the cells, counting from 1, and that one passes its check.
pub(super) fn picks<'a>(
    pointer: Cell,
    cells: Vec<Cell>,
    check: impl Fn(Cell) -> Check + 'a,
) -> Checks<'a> {
    let count = cells.len();
    let each =
        (1..).zip(cells).map(move |(place, target)| when(&[(pointer, place)], check(target)));
    all(cases(count * count, each)
        .chain([holds(&[pointer], move |d| (1..=count as i64).contains(&d[0]))]))
}
