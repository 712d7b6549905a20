//! Givens among the rules: `r1c2=7 r2c3=8`.

use crate::formats::{Field, ReadError};
use crate::puzzle::{Puzzle, parse_cell_name, quote};

/// Each cell's name with its digit, if the line has nothing else. A digit is a number or one letter.
pub(crate) fn on_line(line: &str) -> Option<Vec<(String, String)>> {
    let joined = line.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let given = |word: &str| {
        let (cell, digit) = word.split_once('=')?;
        let is_digit = digit.parse::<u16>().is_ok() || digit.parse().is_ok_and(char::is_alphabetic);
        parse_cell_name(cell).filter(|_| is_digit).map(|_| (cell.to_owned(), digit.to_owned()))
    };
    let words = joined.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    words.map(given).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
}

pub(super) fn add(
    givens: &[(String, String)],
    line: Field<'_>,
    puzzle: &mut Puzzle,
) -> Result<(), ReadError> {
    let shape = puzzle.shape();
    for (name, symbol) in givens {
        let misfit = |cause: String| {
            line.place
                .error(format!("{} does not fit: {cause}", quote(&format!("{name}={symbol}"))))
        };
        let outside = || misfit(format!("{name} is outside the {} grid", shape.size()));
        let cell = shape.cell_named(name).ok_or_else(outside)?;
        let digit = match puzzle.alphabet().symbols() {
            Some(_) => symbol.parse().ok().and_then(|symbol| puzzle.alphabet().digit(symbol)),
            None => symbol.parse().ok().and_then(|number| shape.digit(number)),
        };
        let wanted =
            || misfit(format!("the digits are {}", puzzle.alphabet().describe(shape.side())));
        let digit = digit.ok_or_else(wanted)?;
        puzzle.give(cell, digit).map_err(|error| misfit(error.to_string()))?;
    }
    Ok(())
}

/// Nothing if there are none.
pub(super) fn write(puzzle: &Puzzle) -> Option<String> {
    let given = |(cell, digit)| format!("{cell}={}", puzzle.alphabet().spell(digit));
    Some(Vec::from_iter(puzzle.givens().filled().map(given)).join(" ")).filter(|it| !it.is_empty())
}
