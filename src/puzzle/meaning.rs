//! What each rule means, written from its plain definition. `verify` and the backtracker rest on
//! this and the model does not, so a mistake in either shows as a disagreement.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::Puzzle;
use super::cell::Cell;
use super::check::{Check, distinct, equal_sums, holds, sum, when};
use super::rule::{Line, Outside, Relation, Rule};
use super::shape::Shape;

fn all_pairs(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> + '_ {
    (0..cells.len()).flat_map(move |b| (0..b).map(move |a| [cells[a], cells[b]]))
}

/// Each pair of cells whose distances in rows and in columns are these, either way round.
fn pairs_apart(shape: Shape, near: usize, far: usize) -> impl Iterator<Item = [Cell; 2]> {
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

fn related(relation: Relation, a: i64, b: i64) -> bool {
    match relation {
        Relation::Difference(by) => (a - b).abs() == i64::from(by),
        Relation::Ratio(times) => a == i64::from(times) * b || b == i64::from(times) * a,
        Relation::V => a + b == 5,
        Relation::X => a + b == 10,
    }
}

fn is_kropki(relation: Relation) -> bool {
    matches!(relation, Relation::Difference(_) | Relation::Ratio(_))
}

/// Made one at a time, since one rule on a large grid can have a hundred thousand.
type Checks<'a> = Box<dyn Iterator<Item = Check> + 'a>;

fn all<'a>(checks: impl IntoIterator<Item = Check> + 'a) -> Checks<'a> {
    Box::new(checks.into_iter())
}

/// The meanings of one puzzle's rules, some of which depend on its regions and its other marks.
pub(crate) struct Definitions<'a> {
    puzzle: &'a Puzzle,
    extremes: HashSet<&'a Rule>,
    region_of: OnceCell<Vec<Option<usize>>>,
}

impl<'a> Definitions<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let is_extreme = |rule: &&Rule| matches!(rule, Rule::Maximum(_) | Rule::Minimum(_));
        let extremes = puzzle.rules().iter().filter(is_extreme).collect();
        Self { puzzle, extremes, region_of: OnceCell::new() }
    }

    /// The checks that a grid passes exactly when it keeps this rule.
    pub fn checks<'r>(&self, rule: &'r Rule) -> Checks<'r> {
        let (shape, side) = (self.puzzle.shape(), self.puzzle.shape().side());
        let differ = |near, far| pairs_apart(shape, near, far).map(|pair| distinct(&pair));
        let distinct_where = |is_in: &dyn Fn(&Cell) -> bool| {
            all([distinct(&shape.cells().filter(is_in).collect::<Vec<_>>())])
        };
        let compare = |cell: Cell, kind: fn(Cell) -> Rule, test: fn(&[i64]) -> bool| {
            let others = self.unlike_neighbours(cell, kind).into_iter();
            all(others.map(move |other| holds(&[cell, other], test)))
        };
        match rule {
            Rule::RisingDiagonal => distinct_where(&|cell| cell.row() + cell.column() == side - 1),
            Rule::FallingDiagonal => distinct_where(&|cell| cell.row() == cell.column()),
            Rule::AntiKnight => all(differ(1, 2)),
            Rule::AntiKing => all(differ(1, 1).chain(differ(0, 1))),
            Rule::DisjointGroups => {
                let regions = self.puzzle.region_houses();
                all((0..side).map(move |k| {
                    distinct(&regions.iter().map(|region| region.cells[k]).collect::<Vec<_>>())
                }))
            }
            Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv => self.negative(rule),
            Rule::ExtraRegion(cells) => all([distinct(cells)]),
            Rule::Cage { cells, total } => all([distinct(cells)]
                .into_iter()
                .chain(total.map(|total| sum(cells, total.into())))),
            Rule::Odd(cell) => all([holds(&[*cell], |d| d[0] % 2 == 1)]),
            Rule::Even(cell) => all([holds(&[*cell], |d| d[0] % 2 == 0)]),
            Rule::Maximum(cell) => compare(*cell, Rule::Maximum, |d| d[0] > d[1]),
            Rule::Minimum(cell) => compare(*cell, Rule::Minimum, |d| d[0] < d[1]),
            Rule::Clone(pairs) => all(pairs.iter().map(|pair| holds(pair, |d| d[0] == d[1]))),
            Rule::Quadruple { cells, digits } => {
                let listed: Vec<i64> = digits.iter().map(|digit| digit.value() as i64).collect();
                let times = |digits: &[i64], digit| digits.iter().filter(|&&d| d == digit).count();
                all([holds(cells, move |d| {
                    listed.iter().all(|&digit| times(d, digit) >= times(&listed, digit))
                })])
            }
            Rule::Arrow { bulb, shaft } => all([arrow(bulb, shaft)]),
            &Rule::Outside { clue, first, direction, value } => {
                outside(clue, shape.ray(first, direction), value.into())
            }
            &Rule::Indexer(indexer, cell) => {
                let house = self.puzzle.indexed_by(indexer, cell);
                let own = house.iter().position(|&other| other == cell).map_or(0, |k| k as i64 + 1);
                all((1..)
                    .zip(house)
                    .map(move |(digit, target)| when(&[(cell, digit)], sum(&[target], own))))
            }
            &Rule::Dot(cells, relation) => {
                all([holds(&cells, move |d| related(relation, d[0], d[1]))])
            }
            Rule::Line(line, cells) => self.line(*line, cells),
        }
    }

    /// The side neighbours that a maximum or a minimum is compared with: all but its own kind.
    pub fn unlike_neighbours(&self, cell: Cell, kind: fn(Cell) -> Rule) -> Vec<Cell> {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
        let neighbours = steps.filter_map(|step| self.puzzle.shape().step(cell, step));
        neighbours.filter(|&other| !self.extremes.contains(&kind(other))).collect()
    }

    fn dots(&self) -> impl Iterator<Item = ([Cell; 2], Relation)> {
        self.puzzle.rules().iter().filter_map(|rule| match *rule {
            Rule::Dot(cells, relation) => Some((cells, relation)),
            _ => None,
        })
    }

    /// What a negative rule forbids between unmarked neighbours.
    pub fn banned_by(&self, rule: &Rule) -> Vec<Relation> {
        let relations = self.dots().map(|(_, relation)| relation);
        let ratios: BTreeSet<_> = relations.filter(|r| matches!(r, Relation::Ratio(_))).collect();
        match rule {
            Rule::NonConsecutive => vec![Relation::Difference(1)],
            Rule::NegativeXv => vec![Relation::V, Relation::X],
            Rule::NegativeRatio if ratios.is_empty() => vec![Relation::Ratio(2)],
            Rule::NegativeRatio => ratios.into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// A dot of either colour lifts both Kropki bans from its pair; an X or a V lifts only theirs.
    fn negative(&self, rule: &Rule) -> Checks<'static> {
        let banned: Rc<[Relation]> = self.banned_by(rule).into();
        let lifting = self.dots().filter(|&(_, mark)| is_kropki(mark) == is_kropki(banned[0]));
        let marked: HashSet<[Cell; 2]> = lifting.map(|([a, b], _)| [a.min(b), a.max(b)]).collect();
        let unmarked =
            pairs_apart(self.puzzle.shape(), 0, 1).filter(move |pair| !marked.contains(pair));
        all(unmarked.map(move |pair| {
            let banned = banned.clone();
            holds(&pair, move |d| !banned.iter().any(|&relation| related(relation, d[0], d[1])))
        }))
    }

    fn line<'r>(&self, line: Line, cells: &'r [Cell]) -> Checks<'r> {
        let (length, side) = (cells.len(), self.puzzle.shape().side() as i64);
        let mirrored = (0..length / 2).map(move |k| [cells[k], cells[length - 1 - k]]);
        let each_step =
            |test: fn(&[i64]) -> bool| all(cells.windows(2).map(move |step| holds(step, test)));
        let bands_differ = |band: fn(i64, i64) -> i64| {
            let nearby = cells.windows(length.clamp(1, 3)).flat_map(all_pairs);
            all(nearby.map(move |pair| holds(&pair, move |d| band(d[0], side) != band(d[1], side))))
        };
        match (line, cells) {
            (Line::Thermometer, _) => each_step(|d| d[0] < d[1]),
            (Line::SlowThermometer, _) => each_step(|d| d[0] <= d[1]),
            (Line::Palindrome, _) => all(mirrored.map(|pair| holds(&pair, |d| d[0] == d[1]))),
            (Line::Between, [first, inner @ .., last]) => {
                let is_between = |d: &[i64]| d[0].min(d[2]) < d[1] && d[1] < d[0].max(d[2]);
                all(inner.iter().map(move |cell| holds(&[*first, *cell, *last], is_between)))
            }
            // No such line can exist, and its pairs could be millions.
            (Line::Renban | Line::Nabner, _) if length as i64 > side => all([distinct(cells)]),
            (Line::Renban, _) => {
                // Distinct digits make an unbroken run when no two are as far apart as it is long.
                let is_near = move |d: &[i64]| (d[0] - d[1]).abs() < length as i64;
                all(all_pairs(cells)
                    .map(move |pair| holds(&pair, is_near))
                    .chain([distinct(cells)]))
            }
            (Line::Whisper(gap), _) => {
                let is_far = move |d: &[i64]| (d[0] - d[1]).abs() >= i64::from(gap);
                all(cells.windows(2).map(move |step| holds(step, is_far)))
            }
            (Line::RegionSum, _) => all(self.region_sums(cells)),
            (Line::Entropic, _) => bands_differ(|digit, side| {
                let outer = (side + 1) / 3;
                i64::from(digit > outer) + i64::from(digit > side - outer)
            }),
            (Line::Modular, _) => bands_differ(|digit, _| digit % 3),
            (Line::Zipper, _) => {
                let middle = &cells[length.saturating_sub(1) / 2..length.min(length / 2 + 1)];
                all(mirrored
                    .filter(move |pair| pair != middle)
                    .map(|pair| equal_sums(&pair, middle)))
            }
            (Line::DoubleArrow, [first, inner @ .., last]) if !inner.is_empty() => {
                all([equal_sums(&[*first, *last], inner)])
            }
            (Line::Nabner, _) => {
                all(all_pairs(cells).map(|pair| holds(&pair, |d| (d[0] - d[1]).abs() >= 2)))
            }
            (Line::Between | Line::DoubleArrow, _) => all([]),
        }
    }

    fn region_sums(&self, cells: &[Cell]) -> Vec<Check> {
        let numbers = self.region_of.get_or_init(|| self.puzzle.region_numbers());
        let region_of = |cell: &Cell| numbers[self.puzzle.shape().index(*cell)];
        let inside: Vec<Cell> =
            cells.iter().copied().filter(|cell| region_of(cell).is_some()).collect();
        let pieces: Vec<&[Cell]> = inside.chunk_by(|a, b| region_of(a) == region_of(b)).collect();
        pieces.windows(2).map(|pair| equal_sums(pair[0], pair[1])).collect()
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

fn outside(clue: Outside, cells: Vec<Cell>, value: i64) -> Checks<'static> {
    let side = cells.len();
    match clue {
        Outside::LittleKiller => all([sum(&cells, value)]),
        Outside::Sandwich => {
            let places = (0..side).flat_map(move |low| (0..side).map(move |high| (low, high)));
            let between = move |(low, high): (usize, usize)| {
                let crusts = [(cells[low], 1), (cells[high], side as i64)];
                when(&crusts, sum(&cells[low.min(high) + 1..low.max(high)], value))
            };
            all(places.filter(|(low, high)| low != high).map(between))
        }
        Outside::XSum => {
            all((1..=side).map(move |x| when(&[(cells[0], x as i64)], sum(&cells[..x], value))))
        }
        Outside::Skyscraper => {
            let is_visible = |d: &[i64], k: usize| d[..k].iter().all(|&before| before < d[k]);
            all([holds(&cells, move |d| {
                (0..side).filter(|&k| is_visible(d, k)).count() as i64 == value
            })])
        }
    }
}
