//! Checks a filled grid against the givens and each rule's plain definition.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::fmt;

use super::check::Purpose;
use super::language::Evaluator;
use super::{Cell, Check, Definitions, Digit, Grid, Puzzle, Shape, Test, name_cells};

/// One way in which a grid fails to solve a puzzle. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    cells: Vec<Cell>,
    message: String,
}

impl Violation {
    pub(crate) fn new(cells: Vec<Cell>, message: String) -> Self {
        Self { cells, message }
    }

    /// The cells at fault.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Checks that `grid` solves `puzzle`, with the values that it carries for any unknowns.
pub(crate) fn verify(puzzle: &Puzzle, grid: &Grid) -> Result<(), Vec<Violation>> {
    let mut violations = faults(puzzle, grid);
    if violations.is_empty() && !puzzle.has_all_unknowns(grid) {
        violations.push(Violation::new(Vec::new(), "some unknown has no value".to_owned()));
    }
    if violations.is_empty() { Ok(()) } else { Err(violations) }
}

/// Every blank, changed given and broken rule, whatever the unknowns that the grid lacks turn out to be.
pub(crate) fn faults(puzzle: &Puzzle, grid: &Grid) -> Vec<Violation> {
    let (shape, found) = (puzzle.shape(), grid.shape());
    if !shape.is_like(found) {
        let message = format!("the grid is {}, but the puzzle is {}", found.size(), shape.size());
        return vec![Violation { cells: Vec::new(), message }];
    } else if is_plain_9x9_solution(puzzle, grid) {
        return Vec::new();
    }
    [wrong_cells(puzzle, grid), clashes(puzzle, grid)].concat()
}

/// Verifies many grids against one puzzle, with its checks made only once.
pub(crate) struct Verifier<'a> {
    puzzle: &'a Puzzle,
    /// The houses and the other checks, unless they are too many to keep or there is a quicker way.
    prepared: Option<(Vec<Vec<usize>>, Vec<Check>)>,
}

impl<'a> Verifier<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        const MOST_CHECKS: usize = 10_000;
        let definitions = Definitions::new(puzzle);
        let plain = puzzle.rules_in_force().filter(|&(index, _)| !puzzle.is_expanded(index));
        let checks = plain.flat_map(|(_, rule)| definitions.checks(rule));
        let checks: Vec<_> =
            checks.filter(|check| check.purpose != Purpose::Searching).take(MOST_CHECKS).collect();
        let houses =
            puzzle.houses().iter().map(|house| puzzle.shape().indices(&house.cells)).collect();
        let pays = checks.len() < MOST_CHECKS && !is_plain_9x9(puzzle);
        Self { puzzle, prepared: pays.then_some((houses, checks)) }
    }

    /// As [`verify`], which also decides after any doubt, and names the faults.
    pub fn verify(&self, grid: &Grid) -> Result<(), Vec<Violation>> {
        let (puzzle, values) = (self.puzzle, grid.as_bytes());
        let differ = |house: &Vec<usize>| {
            let mut seen = [false; 256];
            house.iter().all(|&cell| !std::mem::replace(&mut seen[usize::from(values[cell])], true))
        };
        let number = |cell: Cell| Some(grid.shape().number(grid.get(cell)?));
        let is_solution = self.prepared.as_ref().is_some_and(|(houses, checks)| {
            grid.shape() == puzzle.shape()
                && values
                    .iter()
                    .zip(puzzle.givens().as_bytes())
                    .all(|(&value, &given)| value != 0 && (given == 0 || given == value))
                && puzzle
                    .marked_cells()
                    .all(|(cell, marks)| grid.get(cell).is_some_and(|digit| marks.contains(digit)))
                && houses.iter().all(differ)
                && !checks.iter().any(|check| check.is_broken(&number))
                && puzzle.has_all_unknowns(grid)
                && Evaluator::faults(puzzle, grid).is_empty()
        });
        if is_solution { Ok(()) } else { verify(puzzle, grid) }
    }
}

fn is_plain_9x9(puzzle: &Puzzle) -> bool {
    puzzle.shape() == Shape::CLASSIC && puzzle.has_ordinary_rules() && !puzzle.has_pencil_marks()
}

/// A quick yes for the commonest case. After a no, the full check decides and names the faults.
fn is_plain_9x9_solution(puzzle: &Puzzle, grid: &Grid) -> bool {
    const ONE_TO_NINE: u32 = 0b11_1111_1110;
    if !is_plain_9x9(puzzle) {
        return false;
    }
    let (givens, values) = (&puzzle.givens().as_bytes()[..81], &grid.as_bytes()[..81]);
    let kept = givens.iter().zip(values).fold(true, |ok, (&g, &v)| ok & ((g == 0) | (g == v)));
    let (mut in_all, mut columns) = (ONE_TO_NINE, [0; 9]);
    for band in values.chunks_exact(27) {
        let mut boxes = [0; 3];
        for row in band.chunks_exact(9) {
            let mut in_row = 0;
            for (column, &value) in row.iter().enumerate() {
                let bit = 1 << (value % 32);
                in_row |= bit;
                columns[column] |= bit;
                boxes[column / 3] |= bit;
            }
            in_all &= in_row;
        }
        in_all &= boxes[0] & boxes[1] & boxes[2];
    }
    kept && columns.iter().fold(in_all, |all, column| all & column) == ONE_TO_NINE
}

/// Blanks and changed givens.
fn wrong_cells(puzzle: &Puzzle, grid: &Grid) -> Vec<Violation> {
    let spell = |digit| puzzle.alphabet().spell(digit);
    let mut violations = Vec::new();
    let blanks: Vec<Cell> = grid.shape().cells().filter(|&c| grid.get(c).is_none()).collect();
    if !blanks.is_empty() {
        violations.push(Violation {
            message: format!("no digit in {}", name_cells(&blanks)),
            cells: blanks,
        });
    }
    for (cell, given) in puzzle.givens().filled() {
        if let Some(found) = grid.get(cell).filter(|&found| found != given) {
            let message = format!("{cell} is {}, but its given is {}", spell(found), spell(given));
            violations.push(Violation { cells: vec![cell], message });
        }
    }
    violations
}

/// The rules that the filled cells of `grid` break, whatever its blanks turn out to be.
pub(crate) fn clashes(puzzle: &Puzzle, grid: &Grid) -> Vec<Violation> {
    let spell = |digit| puzzle.alphabet().spell(digit);
    let mut violations = Vec::new();
    for (cell, marks) in puzzle.marked_cells() {
        if let Some(digit) = grid.get(cell).filter(|&digit| !marks.contains(digit)) {
            let message = format!("{cell} is {}, which is not among its candidates", spell(digit));
            violations.push(Violation { cells: vec![cell], message });
        }
    }
    let repeats_in = |place: &dyn fmt::Display, cells: &[Cell]| {
        let describe = |(digit, cells): (Digit, Vec<Cell>)| Violation {
            message: format!(
                "the digit {} is repeated in {place}, at {}",
                spell(digit),
                name_cells(&cells)
            ),
            cells,
        };
        repeats(grid, cells).into_iter().map(describe).collect::<Vec<_>>()
    };
    for house in puzzle.houses() {
        violations.extend(repeats_in(&house, &house.cells));
    }
    let value = |cell: Cell| Some(grid.shape().number(grid.get(cell)?));
    let definitions = Definitions::new(puzzle);
    // A long line can be broken in thousands of places, and each message names it.
    let name = |rule| shorten(puzzle.describe(rule).to_string(), 400);
    let broken = |name: &str, cells: Vec<Cell>| {
        let message = match cells.is_empty() {
            true => format!("the {name} is broken"),
            false => format!("the {name} is broken at {}", shorten(name_cells(&cells), 400)),
        };
        Violation { cells, message }
    };
    for (_, rule) in puzzle.rules_in_force().filter(|&(index, _)| !puzzle.is_expanded(index)) {
        let name = LazyCell::new(|| name(rule));
        for check in definitions.checks(rule) {
            if matches!(check.test, Test::Distinct) {
                violations.extend(repeats_in(&format_args!("the {}", *name), &check.cells));
            } else if check.is_broken(&value) {
                let conditions = check.when.into_iter().map(|(cell, _)| cell);
                violations.push(broken(&name, conditions.chain(check.cells).collect()));
            }
        }
    }
    let faults = Evaluator::faults(puzzle, grid).into_iter();
    violations.extend(faults.map(|(rule, cells)| broken(&name(&puzzle.rules()[rule]), cells)));
    violations
}

/// Cuts a long text after a whole word.
pub(crate) fn shorten(mut text: String, longest: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(longest) {
        text.replace_range(text[..end].rfind(' ').unwrap_or(end).., " …");
    }
    text
}

/// The digits that `cells` hold more than once, with their places.
fn repeats(grid: &Grid, cells: &[Cell]) -> BTreeMap<Digit, Vec<Cell>> {
    let mut times = [0u32; Shape::MAX_SIDE];
    let filled = || cells.iter().filter_map(|&cell| Some((cell, grid.get(cell)?)));
    filled().for_each(|(_, digit)| times[digit.index()] += 1);
    let mut places = BTreeMap::<_, Vec<_>>::new();
    for (cell, digit) in filled().filter(|(_, digit)| times[digit.index()] > 1) {
        places.entry(digit).or_default().push(cell);
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::DigitSet;
    use crate::testing::{INKALA, INKALA_SOLUTION, grid, puzzle};

    fn faults(puzzle: &Puzzle, grid: &Grid) -> Vec<String> {
        assert_eq!(Verifier::new(puzzle).verify(grid), verify(puzzle, grid));
        verify(puzzle, grid).err().unwrap_or_default().iter().map(ToString::to_string).collect()
    }

    #[test]
    fn every_change_of_one_cell_is_caught() {
        let (empty, solution) = (Puzzle::new(Grid::empty(Shape::CLASSIC)), grid(INKALA_SOLUTION));
        for cell in Shape::CLASSIC.cells() {
            for digit in (0..=9).map(Digit::new) {
                let mut changed = solution.clone();
                changed.set(cell, digit);
                assert_eq!(verify(&empty, &changed).is_ok(), changed == solution);
            }
        }
    }

    #[test]
    fn a_prepared_verifier_catches_the_same() {
        let ruled = puzzle(&format!("{}\nthermo r1c1 r1c2 r2c1\n", ".".repeat(16)));
        let grids =
            ["1234341221434321", "2134342112434312", "1234341221434312", "123434122143432."];
        assert_eq!(grids.map(|text| faults(&ruled, &grid(text)).len()), [0, 1, 2, 1]);
    }

    #[test]
    fn each_kind_of_house_is_checked_alone() {
        let empty = Puzzle::new(Grid::empty(Shape::CLASSIC));
        let swapped = |a: usize, b: usize| {
            let mut values = grid(INKALA_SOLUTION).as_bytes().to_vec();
            values.swap(a, b);
            Grid::from_values(Shape::CLASSIC, values)
        };
        let latin = Grid::from_fn(Shape::CLASSIC, |c| Digit::new((c.row() + c.column()) % 9 + 1));
        for (grid, kind) in [(swapped(0, 1), "column"), (swapped(0, 9), "row"), (latin, "box")] {
            let faults = faults(&empty, &grid);
            assert!(!faults.is_empty() && faults.iter().all(|f| f.contains(kind)), "{faults:?}");
        }
    }

    #[test]
    fn givens_and_candidates_must_be_kept() {
        let solution = grid(INKALA_SOLUTION);
        let typo = puzzle(&format!("1{}", &INKALA[1..]));
        assert_eq!(faults(&typo, &solution), ["r1c1 is 8, but its given is 1"]);
        let mut marked = puzzle(INKALA);
        marked.restrict(Cell::new(0, 1), DigitSet::from_mask(0b110));
        assert_eq!(faults(&marked, &solution), ["r1c2 is 1, which is not among its candidates"]);
    }
}
