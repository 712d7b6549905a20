//! The two ways in which forums write a 9x9 killer on one line.

use std::collections::BTreeMap;

use super::field::Field;
use super::{Entry, InLine, ReadError};
use crate::puzzle::{Cell, Grid, NamedRule, Puzzle, Rule, Shape};

const SHAPE: Shape = Shape::CLASSIC;

/// A total from 0 to 45 is one of these.
const TOTALS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
const POINTERS: [(char, (isize, isize)); 8] = [
    ('<', (0, -1)),
    ('>', (0, 1)),
    ('^', (-1, 0)),
    ('v', (1, 0)),
    ('`', (-1, -1)),
    ('\'', (-1, 1)),
    (',', (1, -1)),
    ('.', (1, 1)),
];

/// Each cage under a number of its own, with its total.
type Cages = BTreeMap<usize, (u32, Vec<Cell>)>;

/// Whether a word has a symbol for each cell, which is a total or points on towards one.
pub(crate) fn is_pointed(word: &str) -> bool {
    let is_known = |c| TOTALS.contains(c) || POINTERS.iter().any(|&(sign, _)| sign == c);
    word.len() == SHAPE.cell_count()
        && word.matches(['<', '>', '^']).count() > SHAPE.side()
        && word.contains(char::is_alphanumeric)
        && word.chars().all(is_known)
}

/// `None` if the line holds neither.
pub(crate) fn read(line: Field<'_>) -> Option<InLine> {
    let is_numbered = |word: &str| word.starts_with("3x3::k:") || word.starts_with("3x3:d:k:");
    let mut words = line.text.contains([':', '<', '^']).then(|| line.split(char::is_whitespace))?;
    let word = words.find(|word| is_pointed(word.text) || is_numbered(word.text))?;
    let puzzle = || {
        let mut puzzle = Puzzle::new(Grid::empty(SHAPE));
        for (total, cells) in
            if is_numbered(word.text) { numbered(word) } else { pointed(word) }?.into_values()
        {
            puzzle
                .add_rule(Rule::Cage { cells, total: (total > 0).then_some(total) })
                .map_err(|error| word.place.error(error))?;
        }
        if word.text.starts_with("3x3:d") {
            puzzle.add_named_rule(NamedRule::Diagonals).map_err(|error| word.place.error(error))?;
        }
        Ok(puzzle)
    };
    Some((line.range_of(word.text), puzzle().map(|puzzle| Entry::new(puzzle, word.place.line))))
}

fn pointed(word: Field<'_>) -> Result<Cages, ReadError> {
    let (symbols, mut cages): (Vec<_>, _) = (word.symbols().collect(), Cages::new());
    let symbol = |cell: Cell| symbols[SHAPE.index(cell)];
    let next = |&cell: &Cell| {
        SHAPE.step(cell, POINTERS.iter().find(|(sign, _)| symbol(cell).symbol() == Some(*sign))?.1)
    };
    for cell in SHAPE.cells() {
        let end =
            std::iter::successors(Some(cell), next).take(SHAPE.cell_count()).last().unwrap_or(cell);
        let lost =
            || symbol(cell).place.error(format!("the arrows from {cell} lead to no cage's total"));
        let total = TOTALS.find(symbol(end).text).ok_or_else(lost)?;
        cages.entry(SHAPE.index(end)).or_insert((total as u32, Vec::new())).1.push(cell);
    }
    Ok(cages)
}

/// `3x3::k:` and then for each cell its cage's number plus 256 times the total. 0 is no cage.
fn numbered(word: Field<'_>) -> Result<Cages, ReadError> {
    let numbers: Vec<_> = word.trim_by(|c| c == ':').split(|c| c == ':').skip(3).collect();
    if numbers.len() != SHAPE.cell_count() {
        return Err(word
            .place
            .error(format!("this killer has {} cells: expected 81", numbers.len())));
    }
    let mut cages = Cages::new();
    for (cell, field) in SHAPE.cells().zip(numbers) {
        let number: u16 = field
            .text
            .parse()
            .map_err(|_| field.place.error(format!("expected a number for {cell}")))?;
        let [total, cage] = number.to_be_bytes();
        if total > 0 {
            let (stated, cells) = cages.entry(cage.into()).or_insert((total.into(), Vec::new()));
            if *stated != u32::from(total) {
                return Err(field.place.error(format!(
                    "{cell} gives its cage the total {total}, but an earlier cell gave it {stated}"
                )));
            }
            cells.push(cell);
        }
    }
    Ok(cages)
}
