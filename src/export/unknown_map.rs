//! Which literal of a file stands for each value of each unknown that is shown.

use std::collections::HashMap;

use super::cell_map::Choices;
use crate::cnf::{Assignment, Lit};
use crate::encode::Formula;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};

/// For each of the puzzle's variables that are shown, or for none if the file does not tell.
#[derive(Clone, Default)]
pub(crate) struct UnknownMap(Vec<Choices>);

/// Each variable that is shown, with its name and the number that its first digit stands for.
fn shown(puzzle: &Puzzle) -> Vec<(Cell, String, i64)> {
    let [cells, _] = puzzle.declared_variables();
    let names = if cells.is_empty() { Vec::new() } else { puzzle.variable_names() };
    let named = |&cell: &Cell| {
        cell.extra_index().map(|k| (cell, names[k].clone(), puzzle.variables()[k].offset))
    };
    cells.iter().filter_map(named).collect()
}

/// The grid with these digits for the variables that are shown.
fn with_shown(puzzle: &Puzzle, grid: &Grid, digits: impl Iterator<Item = Option<Digit>>) -> Grid {
    let (shape, [cells, _]) = (puzzle.shape(), puzzle.declared_variables());
    let by_cell: HashMap<Cell, Option<Digit>> = cells.iter().copied().zip(digits).collect();
    let digit = |index| {
        let cell = shape.cell_at(index);
        if cell.is_extra() { by_cell.get(&cell).copied().flatten() } else { grid.get(cell) }
    };
    Grid::solution(shape, [cells, &[]], digit)
}

impl UnknownMap {
    /// `rename` gives the file's literal for each of the formula's.
    pub fn of(formula: &Formula, rename: impl Fn(Lit) -> Lit) -> Self {
        let choices = |var| formula.choices(var).map(|(digit, lit)| (digit, rename(lit))).collect();
        Self(formula.map().unknowns(false).map(choices).collect())
    }

    /// Each once, and none negated.
    pub fn variables(&self) -> impl Iterator<Item = Lit> + '_ {
        self.0
            .iter()
            .flatten()
            .map(|&(_, lit)| lit)
            .filter(|lit| !lit.is_constant() && lit.is_positive())
    }

    /// The comments. A `*` marks the value that the excluded solution has.
    pub fn lines(&self, puzzle: &Puzzle, excluded: Option<&Grid>) -> Vec<String> {
        let excluded = excluded.map_or(&[][..], |grid| grid.unknown_digits()[0]);
        let line =
            |(k, ((_, name, offset), choices)): (usize, (&(Cell, String, i64), &Choices))| {
                let word = |&(digit, lit): &(Digit, Lit)| {
                    let mark = if excluded.get(k) == Some(&Some(digit)) { "*" } else { "" };
                    let lit = if lit.is_constant() { String::new() } else { format!("={lit}") };
                    format!(" {mark}{}{lit}", offset + digit.index() as i64)
                };
                // The comments are ASCII, so that they can be cut anywhere.
                format!(
                    "unknown {}{}",
                    name.escape_default(),
                    choices.iter().map(word).collect::<String>()
                )
            };
        shown(puzzle).iter().zip(&self.0).enumerate().map(line).collect()
    }

    /// Takes what follows the key in each comment, and gives the excluded solution its values.
    pub fn read(lines: &[String], puzzle: &Puzzle, excluded: Option<&mut Grid>) -> Option<Self> {
        let lines: HashMap<&str, &str> =
            lines.iter().map(|it| it.split_once(' ').unwrap_or((it, ""))).collect();
        let (mut all, mut marked) = (Vec::new(), Vec::new());
        for (cell, name, offset) in shown(puzzle) {
            let (mut choices, mut mark) = (Vec::new(), None);
            for word in lines.get(&*name.escape_default().to_string())?.split_whitespace() {
                let (number, lit) = word.split_once('=').unzip();
                let number: i64 = number.unwrap_or(word).trim_start_matches('*').parse().ok()?;
                let digit = puzzle
                    .digits_of(cell)
                    .into_iter()
                    .find(|it| offset + it.index() as i64 == number)?;
                choices.push((
                    digit,
                    lit.map_or(Some(Lit::TRUE), |lit| Lit::from_dimacs(lit.parse().ok()?))?,
                ));
                mark = mark.or(word.starts_with('*').then_some(digit));
            }
            all.push(choices);
            marked.push(mark);
        }
        if let Some(grid) = excluded {
            *grid = with_shown(puzzle, grid, marked.into_iter());
        }
        Some(Self(all))
    }

    /// A variable without its one value stays blank.
    pub fn decode(&self, puzzle: &Puzzle, digits: &Grid, model: &Assignment) -> Grid {
        let digit = |choices: &Choices| {
            let mut chosen = choices.iter().filter(|&&(_, lit)| model.satisfies(lit));
            chosen.next().filter(|_| chosen.next().is_none()).map(|&(digit, _)| digit)
        };
        if self.0.is_empty() {
            digits.clone()
        } else {
            with_shown(puzzle, digits, self.0.iter().map(digit))
        }
    }

    pub fn lits_of<'a>(&'a self, solution: &'a Grid) -> impl Iterator<Item = Lit> + 'a {
        let lit = |(choices, digit): (&Choices, &Option<Digit>)| {
            choices.iter().find(|it| Some(it.0) == *digit).map(|it| it.1)
        };
        self.0
            .iter()
            .zip(solution.unknown_digits()[0])
            .filter_map(lit)
            .filter(|lit| !lit.is_constant())
    }
}
