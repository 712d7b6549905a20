//! What a player has written so far: a grid, or cells by name.

use std::ffi::{OsStr, OsString};

use anyhow::{Context, Result, ensure};

use super::inputs;
use crate::puzzle::parse_cell_name;
use crate::puzzle::quote;
use crate::{Digit, DigitSet, Grid, InputFormat, Puzzle};

/// The digits and pencil marks of all the arguments. A later digit replaces an earlier one.
pub(super) fn read(puzzle: &Puzzle, arguments: &[OsString]) -> Result<Puzzle> {
    let shape = puzzle.shape();
    let (mut digits, mut marks) =
        (Grid::empty(shape), vec![puzzle.all_digits(); shape.cell_count()]);
    for argument in arguments {
        let entries = match argument.to_str().filter(|text| names_cells(text)) {
            Some(text) => by_name(puzzle, text).context("--entries")?,
            None => grid(puzzle, argument)?,
        };
        entries.givens().filled().for_each(|(cell, digit)| digits.set(cell, Some(digit)));
        entries.marked_cells().for_each(|(cell, kept)| marks[shape.index(cell)] &= kept);
    }
    Ok(puzzle.with_cells(digits, |cell| marks[shape.index(cell)]))
}

fn grid(puzzle: &Puzzle, argument: &OsStr) -> Result<Puzzle> {
    // A person has pencil marks in some cells and nothing in others.
    let entries =
        inputs::answer_for(puzzle, argument, &[InputFormat::Auto, InputFormat::Candidates])?.puzzle;
    let (own, other) = (puzzle.shape(), entries.shape());
    ensure!(
        own.is_like(other),
        "the grid of --entries is {}, but the puzzle is {}",
        other.size(),
        own.size()
    );
    Ok(entries)
}

fn names_cells(text: &str) -> bool {
    text.split_once(['=', '!']).is_some_and(|(name, _)| parse_cell_name(name.trim()).is_some())
}

/// `r1c5=9` is a digit, `r1c5=49` are pencil marks, and `r1c5!=4` strikes one out.
fn by_name(puzzle: &Puzzle, text: &str) -> Result<Puzzle> {
    let mut entries = puzzle.with_cells(Grid::empty(puzzle.shape()), |_| puzzle.all_digits());
    let (mut digits, text) =
        (entries.givens().clone(), text.replace(" =", "=").replace("= ", "=").replace(" !", "!"));
    for item in text.split([' ', ',', ';', '\n']).filter(|item| !item.is_empty()) {
        let expected = || {
            format!(
                "found {}: expected a cell of this puzzle and its digits, as in r1c5=9, r1c5=49 or r1c5!=4",
                quote(item)
            )
        };
        let (name, value) = item.split_once('=').with_context(expected)?;
        let cell = puzzle
            .shape()
            .cell_named(name.strip_suffix('!').unwrap_or(name))
            .with_context(expected)?;
        let listed = digits_in(puzzle, value).with_context(expected)?;
        match (name.ends_with('!'), listed.single()) {
            (true, _) => entries.restrict(cell, puzzle.all_digits() - listed),
            (false, None) => entries.restrict(cell, listed),
            (false, digit) => digits.set(cell, digit),
        }
    }
    Ok(entries.with_givens(digits))
}

fn digits_in(puzzle: &Puzzle, value: &str) -> Option<DigitSet> {
    let digit = |word: &str| -> Option<Digit> {
        puzzle
            .all_digits()
            .into_iter()
            .find(|&digit| puzzle.alphabet().spell(digit).eq_ignore_ascii_case(word))
    };
    match puzzle.alphabet().is_packed(puzzle.shape().side())
        && !value.contains('/')
        && !value.is_empty()
    {
        true => value.chars().map(|symbol| digit(&symbol.to_string())).collect(),
        false => value.split('/').map(digit).collect(),
    }
}
