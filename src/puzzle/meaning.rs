//! What each rule means, written from its plain definition. `verify` and the backtracker rest on
//! this and the encoder does not, so a mistake in either shows as a disagreement.

use super::{Cell, Line, Outside, Puzzle, Relation, Rule};

/// One thing that a rule asks of some cells.
pub(crate) struct Check {
    /// It is asked only of grids that have these digits in these cells.
    pub when: Vec<(Cell, i64)>,
    pub cells: Vec<Cell>,
    pub test: Test,
}

type Predicate = Box<dyn Fn(&[i64]) -> bool>;

pub(crate) enum Test {
    /// No digit repeats.
    Distinct,
    /// The digits, each times its weight, add up to the total.
    Sum {
        weights: Vec<i64>,
        total: i64,
    },
    Holds(Predicate),
}

impl Test {
    pub fn passes(&self, digits: &[i64]) -> bool {
        match self {
            Self::Distinct => (1..digits.len()).all(|k| !digits[..k].contains(&digits[k])),
            Self::Sum { weights, total } => {
                digits.iter().zip(weights).map(|(d, w)| d * w).sum::<i64>() == *total
            }
            Self::Holds(holds) => holds(digits),
        }
    }
}

fn check(cells: &[Cell], test: Test) -> Check {
    Check { when: Vec::new(), cells: cells.to_vec(), test }
}

fn distinct(cells: &[Cell]) -> Check {
    check(cells, Test::Distinct)
}

fn holds(cells: &[Cell], holds: impl Fn(&[i64]) -> bool + 'static) -> Check {
    check(cells, Test::Holds(Box::new(holds)))
}

fn sum(cells: &[Cell], total: i64) -> Check {
    check(cells, Test::Sum { weights: vec![1; cells.len()], total })
}

fn equal_sums(left: &[Cell], right: &[Cell]) -> Check {
    let weights = [vec![1; left.len()], vec![-1; right.len()]].concat();
    check(&[left, right].concat(), Test::Sum { weights, total: 0 })
}

fn when(digits: &[(Cell, i64)], check: Check) -> Check {
    Check { when: digits.to_vec(), ..check }
}

fn all_pairs(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> + '_ {
    (0..cells.len()).flat_map(move |b| (0..b).map(move |a| [cells[a], cells[b]]))
}

/// Each pair of cells whose distances in rows and in columns are these, either way round.
fn pairs_apart(puzzle: &Puzzle, near: usize, far: usize) -> impl Iterator<Item = [Cell; 2]> {
    let shape = puzzle.shape();
    shape.cells().flat_map(move |a| {
        let columns = a.column().saturating_sub(far)..=a.column() + far;
        let around = (a.row()..=a.row() + far)
            .flat_map(move |row| columns.clone().filter_map(move |column| shape.cell(row, column)));
        let distances = move |b: &Cell| [b.row() - a.row(), b.column().abs_diff(a.column())];
        around
            .filter(move |b| *b > a && [[near, far], [far, near]].contains(&distances(b)))
            .map(move |b| [a, b])
    })
}

impl Relation {
    fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Difference(by) => (a - b).abs() == by,
            Self::Ratio(times) => a == times * b || b == times * a,
            Self::Sum(total) => a + b == total,
        }
    }
}

impl Rule {
    /// The checks that a grid passes exactly when it keeps this rule.
    pub fn checks(&self, puzzle: &Puzzle) -> Vec<Check> {
        let side = puzzle.shape().side();
        match self {
            Self::Diagonal { rising } => {
                let is_on = |c: &Cell| {
                    if *rising { c.row() + c.column() == side - 1 } else { c.row() == c.column() }
                };
                vec![distinct(&puzzle.shape().cells().filter(is_on).collect::<Vec<_>>())]
            }
            Self::AntiKnight => pairs_apart(puzzle, 1, 2).map(|pair| distinct(&pair)).collect(),
            Self::AntiKing => pairs_apart(puzzle, 1, 1)
                .chain(pairs_apart(puzzle, 0, 1))
                .map(|pair| distinct(&pair))
                .collect(),
            Self::DisjointGroups => {
                let regions = puzzle.regions();
                (0..side)
                    .map(|k| {
                        distinct(&regions.iter().map(|region| region.cells[k]).collect::<Vec<_>>())
                    })
                    .collect()
            }
            Self::Negative { banned, exempt } => {
                let unmarked = pairs_apart(puzzle, 0, 1)
                    .filter(|&[a, b]| !exempt.contains(&[a, b]) && !exempt.contains(&[b, a]));
                let none_of = |banned: Vec<Relation>| {
                    move |d: &[i64]| !banned.iter().any(|relation| relation.holds(d[0], d[1]))
                };
                unmarked.map(|pair| holds(&pair, none_of(banned.clone()))).collect()
            }
            Self::ExtraRegion(cells) => vec![distinct(cells)],
            Self::Cage { cells, total } => {
                [distinct(cells)].into_iter().chain(total.map(|total| sum(cells, total))).collect()
            }
            Self::Odd(cell) => vec![holds(&[*cell], |d| d[0] % 2 == 1)],
            Self::Even(cell) => vec![holds(&[*cell], |d| d[0] % 2 == 0)],
            Self::Maximum { cell, neighbours } => {
                neighbours.iter().map(|&n| holds(&[*cell, n], |d| d[0] > d[1])).collect()
            }
            Self::Minimum { cell, neighbours } => {
                neighbours.iter().map(|&n| holds(&[*cell, n], |d| d[0] < d[1])).collect()
            }
            Self::Clone(pairs) => pairs.iter().map(|pair| holds(pair, |d| d[0] == d[1])).collect(),
            Self::Quadruple { cells, digits } => {
                let (listed, times) = (digits.clone(), |digits: &[i64], digit| {
                    digits.iter().filter(|&&d| d == digit).count()
                });
                vec![holds(cells, move |d| {
                    listed.iter().all(|&digit| times(d, digit) >= times(&listed, digit))
                })]
            }
            Self::Arrow { bulb, shaft } => vec![arrow(bulb, shaft)],
            Self::Outside { clue, cells, value, .. } => clue.checks(cells, *value),
            Self::Indexer { cell, house } => {
                let positions = || (1..).zip(house.iter().copied());
                let own = positions()
                    .find(|(_, other)| other == cell)
                    .map_or(0, |(position, _)| position);
                positions()
                    .map(|(digit, target)| when(&[(*cell, digit)], sum(&[target], own)))
                    .collect()
            }
            &Self::Dot(cells, relation) => vec![holds(&cells, move |d| relation.holds(d[0], d[1]))],
            Self::Line(line, cells) => line.checks(cells, puzzle),
        }
    }
}

/// The shaft adds up to the number that the bulb's digits spell.
fn arrow(bulb: &[Cell], shaft: &[Cell]) -> Check {
    let length = bulb.len();
    if length == 1 {
        return equal_sums(bulb, shaft);
    }
    holds(&[bulb, shaft].concat(), move |d| {
        let total = d[length..].iter().sum::<i64>().to_string();
        d[..length].iter().map(i64::to_string).collect::<String>() == total
    })
}

impl Outside {
    fn checks(self, cells: &[Cell], value: i64) -> Vec<Check> {
        let side = cells.len();
        match self {
            Self::LittleKiller => vec![sum(cells, value)],
            Self::Sandwich => {
                let places = (0..side).flat_map(|low| (0..side).map(move |high| (low, high)));
                let between = |(low, high): (usize, usize)| {
                    let crusts = [(cells[low], 1), (cells[high], side as i64)];
                    when(&crusts, sum(&cells[low.min(high) + 1..low.max(high)], value))
                };
                places.filter(|(low, high)| low != high).map(between).collect()
            }
            Self::XSum => {
                (1..=side).map(|x| when(&[(cells[0], x as i64)], sum(&cells[..x], value))).collect()
            }
            Self::Skyscraper => {
                let is_visible = |d: &[i64], k: usize| d[..k].iter().all(|&before| before < d[k]);
                vec![holds(cells, move |d| {
                    (0..side).filter(|&k| is_visible(d, k)).count() as i64 == value
                })]
            }
        }
    }
}

impl Line {
    fn checks(self, cells: &[Cell], puzzle: &Puzzle) -> Vec<Check> {
        let (length, side) = (cells.len(), puzzle.shape().side() as i64);
        let mirrored = || (0..length / 2).map(|k| [cells[k], cells[length - 1 - k]]);
        let each_step =
            |test: fn(&[i64]) -> bool| cells.windows(2).map(|step| holds(step, test)).collect();
        let bands_differ = |band: fn(i64, i64) -> i64| {
            let nearby = cells.windows(length.clamp(1, 3)).flat_map(all_pairs);
            nearby.map(|pair| holds(&pair, move |d| band(d[0], side) != band(d[1], side))).collect()
        };
        match (self, cells) {
            (Self::Thermometer, _) => each_step(|d| d[0] < d[1]),
            (Self::SlowThermometer, _) => each_step(|d| d[0] <= d[1]),
            (Self::Palindrome, _) => {
                mirrored().map(|pair| holds(&pair, |d| d[0] == d[1])).collect()
            }
            (Self::Between, [first, inner @ .., last]) => {
                let is_between = |d: &[i64]| d[0].min(d[2]) < d[1] && d[1] < d[0].max(d[2]);
                inner.iter().map(|cell| holds(&[*first, *cell, *last], is_between)).collect()
            }
            (Self::Renban, _) => {
                // Distinct digits make an unbroken run when no two are as far apart as it is long.
                let near = all_pairs(cells)
                    .map(|pair| holds(&pair, move |d| (d[0] - d[1]).abs() < length as i64));
                near.chain([distinct(cells)]).collect()
            }
            (Self::Whisper(gap), _) => cells
                .windows(2)
                .map(|step| holds(step, move |d| (d[0] - d[1]).abs() >= gap))
                .collect(),
            (Self::RegionSum, _) => {
                let regions = puzzle.regions();
                let region_of =
                    |cell: &Cell| regions.iter().position(|region| region.cells.contains(cell));
                let inside: Vec<Cell> =
                    cells.iter().copied().filter(|cell| region_of(cell).is_some()).collect();
                let pieces: Vec<&[Cell]> =
                    inside.chunk_by(|a, b| region_of(a) == region_of(b)).collect();
                pieces.windows(2).map(|pair| equal_sums(pair[0], pair[1])).collect()
            }
            (Self::Entropic, _) => bands_differ(|digit, side| {
                let outer = (side + 1) / 3;
                i64::from(digit > outer) + i64::from(digit > side - outer)
            }),
            (Self::Modular, _) => bands_differ(|digit, _| digit % 3),
            (Self::Zipper, _) => {
                let middle = &cells[length.saturating_sub(1) / 2..length.min(length / 2 + 1)];
                mirrored()
                    .filter(|pair| pair != middle)
                    .map(|pair| equal_sums(&pair, middle))
                    .collect()
            }
            (Self::DoubleArrow, [first, inner @ .., last]) if !inner.is_empty() => {
                vec![equal_sums(&[*first, *last], inner)]
            }
            (Self::Nabner, _) => {
                all_pairs(cells).map(|pair| holds(&pair, |d| (d[0] - d[1]).abs() >= 2)).collect()
            }
            (Self::Between | Self::DoubleArrow, _) => Vec::new(),
        }
    }
}
