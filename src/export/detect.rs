//! Finds how a formula numbers its variables, and for what size of grid.
//!
//! Every usual encoding has clauses about one cell, or about one digit in one house: "at least one of
//! these", or "not both". Each usual numbering is tried, and the one that makes sense of most such
//! clauses is the author's. A faulty formula still has many of them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rand::seq::{IteratorRandom, SliceRandom};

use super::linear_sum::LinearSum;
use super::numbering::Numbering;
use crate::cnf::{ClauseList, Lit};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Shape};
use crate::seed::Seed;

/// The end of each error that a stated numbering would settle.
pub(crate) const STATE_IT: &str = "state its numbering";
/// So many clauses of each form are enough to judge by.
const SAMPLE: usize = 10_000;
/// A first look at this many of each leaves only a few numberings to try on the whole sample.
const GLANCE: usize = 100;
/// A clause below the first cell's variables counts as this many that state no rule.
const LOST: usize = 16;
/// Which of three weights, heaviest first, goes to the row, the column and the digit. The commoner
/// orders come first.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [0, 2, 1], [1, 0, 2], [2, 1, 0], [2, 0, 1]];

/// The clauses that show a numbering, in random order.
struct Sample<'a> {
    at_least_one: Vec<&'a [Lit]>,
    not_both: Vec<&'a [Lit]>,
    units: Vec<Lit>,
}

impl<'a> Sample<'a> {
    fn new(clauses: &'a ClauseList) -> Self {
        let mut rng = Seed::new(0).rng();
        let mut of_form = |has_form: fn(&&[Lit]) -> bool| {
            let mut chosen = clauses.iter().filter(has_form).sample(&mut rng, SAMPLE);
            chosen.shuffle(&mut rng);
            chosen
        };
        Self {
            at_least_one: of_form(|it| it.len() > 1 && it.iter().all(|lit| lit.is_positive())),
            not_both: of_form(|it| matches!(it, [a, b] if !a.is_positive() && !b.is_positive())),
            units: of_form(|it| matches!(it, [lit] if lit.is_positive())).concat(),
        }
    }

    /// The sides for which it has about a clause for each cell: that many evenly spaced variables.
    fn evident_sides(&self) -> Vec<usize> {
        let mut counts = BTreeMap::<usize, usize>::new();
        for clause in &self.at_least_one {
            let variables = BTreeSet::from_iter(clause.iter().map(|lit| lit.variable()));
            let steps = variables.iter().zip(variables.iter().skip(1)).map(|(a, b)| b - a);
            *counts.entry(clause.len()).or_default() +=
                usize::from(BTreeSet::from_iter(steps).len() == 1);
        }
        counts.retain(|&side, count| {
            side >= Shape::MIN_SIDE && 2 * *count >= SAMPLE.min(side * side)
        });
        counts.into_keys().collect()
    }

    /// How many different runs of this many variables are clauses, as the digits of a cell mostly are.
    fn runs_of(&self, side: usize) -> usize {
        let is_run = |clause: &&&[Lit]| {
            clause.len() == side
                && clause.windows(2).all(|it| it[0].variable() + 1 == it[1].variable())
        };
        BTreeSet::from_iter(self.at_least_one.iter().filter(is_run).map(|clause| clause[0])).len()
    }

    /// The usual side, and those that its highest variable suggests, such as 4 for 64 or for 444.
    fn likely_sides(&self) -> Vec<usize> {
        let lits = self.not_both.iter().chain(&self.at_least_one).copied().flatten();
        let highest = lits.map(|lit| lit.variable()).max().unwrap_or(0);
        let root = (highest as f64).cbrt().round() as usize;
        let sides = [root, root.saturating_sub(1), highest % 10, highest % 100].into_iter();
        // Under a far larger side, any clause of nearby variables passes for one about a cell.
        sides.filter(|side| side.pow(3) <= 2 * highest).chain([Shape::CLASSIC.side()]).collect()
    }
}

/// A puzzle, and the houses of each of its cells.
struct Houses {
    puzzle: Puzzle,
    of_cell: Vec<Vec<usize>>,
}

impl Houses {
    fn new(puzzle: Puzzle) -> Self {
        let mut of_cell = vec![Vec::new(); puzzle.shape().cell_count()];
        for (number, house) in puzzle.houses().iter().enumerate() {
            house.cells.iter().for_each(|&cell| of_cell[puzzle.shape().index(cell)].push(number));
        }
        Self { puzzle, of_cell }
    }

    fn share_one(&self, a: Cell, b: Cell) -> bool {
        let [a, b] = [a, b].map(|cell| &self.of_cell[self.puzzle.shape().index(cell)]);
        a.iter().any(|house| b.contains(house))
    }
}

/// One way to read the variables, and what it makes of the sample.
#[derive(Clone, Copy)]
struct Fit<'a> {
    houses: &'a Houses,
    numbering: Numbering,
    /// The weight of the clauses that state a rule of Sudoku, and of those over its variables that do not.
    rules: usize,
    others: usize,
    /// The weight of the clauses "a digit in this cell", one for each, which hardly any encoding lacks.
    cells: usize,
    /// The unit clauses that are the puzzle's givens.
    givens: usize,
}

/// The inverse of a numbering, if its weights are place values.
fn candidate_of(numbering: Numbering, shape: Shape) -> impl Fn(&Lit) -> Option<(Cell, Digit)> {
    let sum = numbering.sum(shape).map(|sum| (sum.weights, sum.at([0; 3]), sum.axes()));
    move |lit| {
        let Some((weights, first, axes)) = sum else {
            let (index, digit) =
                ((lit.variable() - 1) / shape.side(), (lit.variable() - 1) % shape.side());
            return (index < shape.cell_count())
                .then(|| (shape.cell_at(index), Digit::from_index(digit)));
        };
        let (mut rest, mut place) = (lit.variable() as i64 - first, [0; 3]);
        for axis in axes {
            place[axis] = usize::try_from(rest.checked_div_euclid(weights[axis])?).ok()?;
            rest = rest.rem_euclid(weights[axis]);
        }
        let cell = shape.cell(place[0], place[1]).filter(|_| rest == 0 && place[2] < shape.side());
        Some((cell?, Digit::from_index(place[2])))
    }
}

impl<'a> Fit<'a> {
    fn new(houses: &'a Houses, numbering: Numbering, sample: &Sample<'_>, most: usize) -> Self {
        let candidate = candidate_of(numbering, houses.puzzle.shape());
        let mut fit = Self { houses, numbering, rules: 0, others: 0, cells: 0, givens: 0 };
        let first = numbering.sum(houses.puzzle.shape()).map_or(1, |sum| sum.at([0; 3]));
        let (side, mut read, mut cells) =
            (houses.puzzle.shape().side(), Vec::new(), BTreeMap::new());
        for clause in sample.at_least_one.iter().take(most).chain(sample.not_both.iter().take(most))
        {
            // A pair of auxiliary variables often fits by chance, and a clause as long as the side never.
            let weight = if clause.len() == side { side * side } else { 1 };
            // Auxiliary variables come after the cells', so these are rules that it has lost.
            let is_lost = clause.iter().all(|lit| (lit.variable() as i64) < first);
            fit.others += LOST * weight * usize::from(is_lost);
            read.clear();
            read.extend(clause.iter().map_while(&candidate));
            let Some(&(cell, digit)) = read.first().filter(|_| read.len() == clause.len()) else {
                continue;
            };
            let is_cell = read.iter().all(|&(other, _)| other == cell);
            let is_house =
                || read.iter().all(|&(other, same)| same == digit && houses.share_one(cell, other));
            *(if is_cell || is_house() { &mut fit.rules } else { &mut fit.others }) += weight;
            if is_cell && clause[0].is_positive() {
                cells.entry(cell).and_modify(|it| *it = weight.max(*it)).or_insert(weight);
            }
        }
        fit.cells = cells.values().sum();
        let is_given = |&(cell, digit): &_| houses.puzzle.givens().get(cell) == Some(digit);
        Self { givens: sample.units.iter().filter_map(&candidate).filter(is_given).count(), ..fit }
    }

    fn shape(&self) -> Shape {
        self.houses.puzzle.shape()
    }

    /// Other clauses count against it only a little, since a variant's rules are among them.
    fn score(&self) -> usize {
        (4 * self.rules).saturating_sub(self.others)
    }

    fn is_convincing(&self) -> bool {
        self.rules >= self.shape().side().pow(2).min(SAMPLE) && 2 * self.rules > self.others
    }

    /// Whether it explains so much more that the other's misfits are not just faults.
    fn refutes(&self, other: &Self) -> bool {
        // A variant's clauses may pass for rules here, but not for as many as the boxes have.
        let margin = self.shape().side().pow(if self.cells < other.cells { 3 } else { 1 });
        self.is_convincing() && self.rules >= other.rules + self.others.max(margin.min(SAMPLE / 20))
    }

    fn transposed(&self, sample: &Sample<'_>) -> Option<Self> {
        let sum = self.numbering.sum(self.shape())?.transposed();
        (self.shape().rows() == self.shape().columns())
            .then(|| Self::new(self.houses, Numbering::of(sum, self.shape()), sample, SAMPLE))
    }

    fn is_column_first(&self) -> bool {
        self.numbering.sum(self.shape()).is_some_and(|sum| sum.weights[1] > sum.weights[0])
    }
}

/// Any order of the three, in any usual base, each counted from 0 or from 1.
fn usual_numberings(shape: Shape) -> Vec<Numbering> {
    let side = shape.side().max(shape.rows()).max(shape.columns()) as i64;
    let (decimal, binary) = (10i64.pow((side - 1).ilog10() + 1), 2 << (side - 1).ilog2());
    let mut all = vec![Numbering::Textbook, Numbering::Rcd];
    for order in ORDERS {
        for base in [side, side + 1, decimal, binary] {
            for weights @ [high, middle, _] in [base, side].map(|it| [it * base, base, 1]) {
                let from_one = [0, high + middle, high, middle].into_iter();
                let firsts = from_one.flat_map(|first| [first + 1, first, first + 2]);
                let sum = |first| LinearSum::starting_at(first, order.map(|axis| weights[axis]));
                for numbering in firsts.map(|first| Numbering::of(sum(first), shape)) {
                    all.extend((!all.contains(&numbering)).then_some(numbering));
                }
            }
        }
    }
    all
}

/// The best of these ways to read the sample, and of equally good ones the first.
fn best<'a>(ways: &[(&'a Houses, Numbering)], sample: &Sample<'_>) -> Option<Fit<'a>> {
    let fit =
        |&(houses, numbering): &(&'a Houses, _), most| Fit::new(houses, numbering, sample, most);
    let scores: Vec<usize> = ways.iter().map(|way| fit(way, GLANCE).score()).collect();
    let top = *scores.iter().max().filter(|&&top| top > 0)?;
    let close = ways.iter().zip(scores).filter(|&(_, score)| 4 * score >= 3 * top);
    let fits: Vec<Fit<'a>> = close.map(|(way, _)| fit(way, SAMPLE)).collect();
    let rank = |fit: &Fit<'_>| (fit.score(), fit.givens, Reverse(fit.shape().side()), fit.cells);
    let top = fits.iter().min_by_key(|fit| Reverse(rank(fit)))?;
    // A variant's clauses count against the right numbering, so the score alone may mislead.
    let same_size = fits.iter().filter(|fit| fit.shape().side() == top.shape().side());
    let by_cells = same_size.min_by_key(|fit| Reverse((fit.cells, rank(fit))))?;
    Some(*if top.refutes(by_cells) { top } else { by_cells }).filter(Fit::is_convincing)
}

/// How to read a formula.
pub(super) struct Detected {
    pub numbering: Numbering,
    /// The one that was expected, or else an empty grid of the formula's size.
    pub puzzle: Puzzle,
    /// The formula would suit the puzzle better with its rows and columns exchanged.
    pub seems_transposed: bool,
}

/// Finds what is not stated, and checks what is. The error says why the formula cannot be read so.
pub(super) fn detect(
    clauses: &ClauseList,
    expected: Option<&Puzzle>,
    stated: Option<Numbering>,
) -> Result<Detected, String> {
    let sample = Sample::new(clauses);
    let mut sides = BTreeSet::from_iter(sample.evident_sides());
    match expected {
        Some(puzzle) => drop(sides.remove(&puzzle.shape().side())),
        None if sides.iter().all(|&side| Shape::with_side(side).is_err()) => {
            sides.extend(sample.likely_sides())
        }
        None => {}
    }
    let shapes = sides.into_iter().flat_map(Shape::with_side);
    let mut shapes: Vec<Shape> = shapes.flat_map(|shape| [shape, shape.turned()]).collect();
    shapes.dedup();
    let blanks = shapes.into_iter().map(|shape| Puzzle::new(Grid::empty(shape)));
    let grids: Vec<Houses> = expected.cloned().into_iter().chain(blanks).map(Houses::new).collect();

    let mut ways = Vec::new();
    for grid in &grids {
        ways.extend(usual_numberings(grid.puzzle.shape()).into_iter().map(|it| (grid, it)));
    }
    // With 3x2 boxes and rows first, a formula also fits 2x3 boxes and columns first.
    ways.sort_by_key(|&(houses, numbering)| {
        Fit::new(houses, numbering, &sample, 0).is_column_first()
    });
    let found = best(&ways, &sample);
    let fit = match stated {
        Some(numbering) => {
            let is_allowed = |grid: &&Houses| expected.is_none_or(|it| *it == grid.puzzle);
            let ways = Vec::from_iter(grids.iter().filter(is_allowed).map(|it| (it, numbering)));
            let is_classic = |(grid, _): &&(&Houses, _)| grid.puzzle.shape() == Shape::CLASSIC;
            let (usual, _) = ways.iter().find(is_classic).unwrap_or(&ways[0]);
            best(&ways, &sample).unwrap_or_else(|| Fit::new(usual, numbering, &sample, SAMPLE))
        }
        None => found.ok_or_else(|| {
            format!("its clauses fit no usual numbering of rows, columns and digits; {STATE_IT}")
        })?,
    };

    if expected.is_none() && 2 * sample.runs_of(fit.shape().side()) > 3 * fit.shape().cell_count() {
        return Err(format!(
            "it has more cells than a {} grid; name its puzzle",
            fit.shape().size()
        ));
    }

    let twin = fit.transposed(&sample);
    let is_twin = |other: &Fit<'_>| twin.is_some_and(|twin| twin.numbering == other.numbering);
    let found = found.filter(|found| stated.is_none() || found.refutes(&fit) && !is_twin(found));
    if let Some(found) = found {
        let side = expected.map_or(found.shape(), Puzzle::shape).side();
        if found.shape().side() != side {
            return Err(format!("it is for a {} grid, not a {side}x{side}", found.shape().size()));
        } else if found.numbering.sum(found.shape()).is_some_and(|sum| sum.at([0; 3]) == 0) {
            return Err("it counts variables from 0, but in DIMACS they start at 1, and 0 ends a \
                        clause"
                .to_owned());
        } else if let Some(stated) = stated {
            return Err(format!("its clauses fit the numbering {}, not {stated}", found.numbering));
        }
    }
    let fit = match twin.filter(|_| stated.is_none() && fit.is_column_first()) {
        // The givens are right by rows, so the fault is in the boxes.
        Some(by_rows) if by_rows.givens > fit.givens => by_rows,
        Some(by_rows) if by_rows.score() == fit.score() => {
            return Err(format!(
                "its givens are the puzzle's in the numbering {}, but have rows and columns \
                 swapped in {}; {STATE_IT}",
                fit.numbering, by_rows.numbering
            ));
        }
        _ => fit,
    };
    fit.numbering.check(fit.shape()).map_err(|error| error.to_string())?;
    let is_better = |twin: Fit<'_>| twin.givens > fit.givens || twin.refutes(&fit);
    Ok(Detected {
        numbering: fit.numbering,
        puzzle: fit.houses.puzzle.clone(),
        seems_transposed: fit.transposed(&sample).is_some_and(is_better),
    })
}
