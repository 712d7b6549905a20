//! What a player has written so far: a grid, or cells by name.

use crate::formats::{Entry, InputFormat, ReadError, ReadOptions};
use crate::puzzle::{Digit, DigitSet, Grid, Puzzle, parse_cell_name, quote};

/// Reads a player's digits and pencil marks, for a [`hint`](crate::hint()): a grid, or cells by name, as in
/// `r1c5=9 r2c2=47 r3c3!=5`.
///
/// # Errors
/// If it is neither, or does not fit the puzzle.
pub fn read_entries(puzzle: &Puzzle, input: &[u8]) -> Result<Puzzle, ReadError> {
    if let Some(text) = str::from_utf8(input).ok().filter(|text| names_cells(text)) {
        return by_name(puzzle, text);
    }
    let read =
        |format| Entry::read(input, &ReadOptions { format, ..ReadOptions::for_answer(puzzle) });
    // A person has pencil marks in some cells and nothing in others.
    let otherwise = || {
        let plain = ReadOptions { is_answer: true, ..ReadOptions::default() };
        read(InputFormat::Candidates).or_else(|_| Entry::read(input, &plain))
    };
    let entries = read(InputFormat::Auto).or_else(|error| otherwise().or(Err(error)))?.puzzle;
    let (own, other) = (puzzle.shape(), entries.shape());
    if !own.is_like(other) {
        let [own, other] = [own.size(), other.size()];
        return Err(ReadError::whole(format!(
            "the grid of entries is {other}, but the puzzle is {own}"
        )));
    }
    Ok(entries)
}

pub(crate) fn names_cells(text: &str) -> bool {
    text.split_once(['=', '!']).is_some_and(|(name, _)| parse_cell_name(name.trim()).is_some())
}

/// `r1c5=9` is a digit, `r1c5=49` are pencil marks, and `r1c5!=4` strikes one out.
fn by_name(puzzle: &Puzzle, text: &str) -> Result<Puzzle, ReadError> {
    let mut entries = puzzle.with_cells(Grid::empty(puzzle.shape()), |_| puzzle.all_digits());
    let (mut digits, text) =
        (entries.givens().clone(), text.replace(" =", "=").replace("= ", "=").replace(" !", "!"));
    for item in text.split([' ', ',', ';', '\n']).filter(|item| !item.is_empty()) {
        let expected = || {
            ReadError::whole(format!(
                "found {}: expected a cell of this puzzle and its digits, as in r1c5=9, r1c5=49 or r1c5!=4",
                quote(item)
            ))
        };
        let (name, value) = item.split_once('=').ok_or_else(expected)?;
        let cell = puzzle
            .shape()
            .cell_named(name.strip_suffix('!').unwrap_or(name))
            .ok_or_else(expected)?;
        let listed = digits_in(puzzle, value).ok_or_else(expected)?;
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
