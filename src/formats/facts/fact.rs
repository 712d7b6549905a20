//! One given, and the puzzle that a list of them makes.

use crate::formats::grid::{cells, row};
use crate::formats::{Field, Override, Place, ReadOptions, ReadResult};
use crate::puzzle::{Alphabet, Shape, parse_cell_name, quote};

/// No 4x4 is unique with fewer givens, and prose often has a triple or two.
pub(crate) const FEWEST: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub place: Place,
    /// The predicate, if it has one.
    pub name: String,
    /// The row, the column and the digit.
    pub numbers: [usize; 3],
}

fn number(text: &str) -> Option<usize> {
    let is_plain = text == "0" || text.starts_with(|c| ('1'..='9').contains(&c));
    text.parse().ok().filter(|&number| is_plain && number <= Shape::MAX_SIDE)
}

pub(crate) fn triple<'a>(words: impl Iterator<Item = &'a str>) -> Option<[usize; 3]> {
    words.take(4).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The facts on a line that holds nothing else.
pub(crate) fn on_line(line: Field<'_>) -> Option<Vec<Fact>> {
    let is_separator = |c| matches!(c, ' ' | '\t' | ',' | ';');
    let words = |text| str::split(text, is_separator).filter(|word: &&str| !word.is_empty());
    let fact = |name: &str, numbers| Fact { place: line.place, name: name.to_owned(), numbers };
    let text = line.text.split('%').next().unwrap_or_default().trim();
    let facts: Option<Vec<Fact>> = if text.contains('(') {
        let pieces = text.trim_end_matches(['.', ',', ';']).strip_suffix(')')?.split(')');
        let predicate = |piece| {
            let (name, inside) = str::split_once(piece, '(')?;
            let name = name.trim_matches(|c| is_separator(c) || c == '.');
            let is_name = name.chars().all(|c| c.is_alphabetic() || c == '_');
            Some(fact(name, triple(words(inside)).filter(|_| is_name)?))
        };
        pieces.map(predicate).collect()
    } else if text.contains('=') {
        let assignment = |word: &str| {
            let (cell, digit) = word.split_once('=')?;
            let (row, column) = parse_cell_name(cell)?;
            Some(fact("", [row, column, number(digit)?]))
        };
        let joined = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        joined.split(is_separator).filter(|word| !word.is_empty()).map(assignment).collect()
    } else if let Some(numbers) = triple(words(text)) {
        // With empty fields between them, three numbers are a row.
        (row::fields(Field { text, ..line }).len() == 3).then(|| vec![fact("", numbers)])
    } else {
        let unit = |word: &str| {
            let digits = word.trim().split_inclusive(|_| true);
            Some(fact("", triple(digits).filter(|numbers| !numbers.contains(&0))?))
        };
        text.strip_suffix(" 0")?.split(" 0").map(unit).collect()
    };
    facts.filter(|facts| !facts.is_empty())
}

/// The name of the facts on a line; none for bare numbers.
pub(crate) fn predicate(line: Field<'_>) -> String {
    on_line(line).and_then(|mut facts| facts.pop()).map(|fact| fact.name).unwrap_or_default()
}

/// Whether a line among facts with this predicate is a damaged one, and no prose.
pub(crate) fn is_near_miss(text: &str, predicate: &str) -> bool {
    /// A row of a grid has more.
    const MOST_DIGITS: usize = 8;
    let digits = text.matches(char::is_numeric).count();
    let is_terse = |word: &str| word.matches(char::is_alphabetic).count() <= 1;
    let is_bare = digits <= MOST_DIGITS && text.split([' ', '\t', ',']).all(is_terse);
    let has_variables = text.contains(char::is_uppercase);
    let is_named = !predicate.is_empty() && text.contains(predicate) && text.contains(['(', ')']);
    let cell = text.split('=').next().and_then(|cell| parse_cell_name(cell.trim()));
    digits > 0 && (is_bare || is_named && !has_variables || cell.is_some())
}

/// Reads one puzzle's facts, of which there are some.
pub(crate) fn read(facts: &[Fact], options: &ReadOptions) -> ReadResult {
    let Fact { place, name, .. } = &facts[0];
    // Some lists end with a triple of zeros, which does not show that they count from 0.
    let facts = &facts[..facts.len() - usize::from(facts[facts.len() - 1].numbers == [0; 3])];
    if let Some(other) = facts.iter().find(|fact| fact.name != *name) {
        let cause = format!("may state a rule: expected only {}, for the givens", quote(name));
        return Err(Field { text: &other.name, place: other.place }.error(cause));
    }
    let from = usize::from(!facts.iter().any(|fact| fact.numbers[..2].contains(&0)));
    let reach = |[row, column, digit]: [usize; 3]| (row.max(column) + 1 - from).max(digit);
    let largest = facts.iter().map(|fact| reach(fact.numbers)).max().unwrap_or(0);
    let usual = (largest..Shape::MAX_SIDE).find(|&side| row::is_usual(side));
    let square = Shape::with_side(options.side().or(usual).unwrap_or(Shape::MAX_SIDE));
    let shape = options.special_shape().map_or(square, Ok).map_err(|error| place.error(error))?;

    let (size, mut digits) = (shape.size(), vec![String::new(); shape.cell_count()]);
    for &Fact { place, numbers: [row, column, digit], .. } in facts {
        let cell =
            shape.cell(row - from, column - from).filter(|_| digit as i64 <= shape.highest());
        let misfit = || place.error(format!("{row}, {column}, {digit} does not fit a {size} grid"));
        let other = std::mem::replace(
            &mut digits[shape.index(cell.ok_or_else(misfit)?)],
            digit.to_string(),
        );
        if other.parse().is_ok_and(|other: usize| other != digit) {
            let cause = format!("row {row}, column {column} is given both {other} and {digit}");
            return Err(place.error(cause));
        }
    }
    let fields = Vec::from_iter(digits.iter().map(|text| Field { text, place: *place }));
    let numbered = ReadOptions { alphabet: Some(Alphabet::default()), ..options.clone() };
    let mut entry = match shape.is_ordinary() {
        true => cells::read(&fields, None, &numbered)?,
        false => cells::read_as(&fields, shape, &numbered)?,
    };
    let alphabet = options.alphabet.clone().unwrap_or_default();
    entry.puzzle.set_alphabet(alphabet).map_err(|error| place.error(error))?;
    let how = format!("counting rows and columns from {from}");
    entry.assume(format!("read row, column and digit of a {size} grid, {how}"), Override::Boxes);
    Ok(entry)
}
