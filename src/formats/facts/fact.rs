//! One given, and the puzzle that a list of them makes.

use std::collections::BTreeMap;

use crate::formats::error::{Place, quote};
use crate::formats::field::Field;
use crate::formats::grid::{cells, row};
use crate::formats::options::Override;
use crate::formats::{Entry, ReadError, ReadOptions};
use crate::puzzle::{Alphabet, Shape, parse_cell_name};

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
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit())
        && (text.len() == 1 || !text.starts_with('0'));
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
        (row::fields(Field { text, ..line }).len() == numbers.len())
            .then(|| vec![fact("", numbers)])
    } else {
        let unit = |word: &str| match *word.trim().as_bytes() {
            [a, b, c] if [a, b, c].iter().all(|byte| (b'1'..=b'9').contains(byte)) => {
                Some(fact("", [a, b, c].map(|byte| usize::from(byte - b'0'))))
            }
            _ => None,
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
    let is_terse =
        text.split([' ', '\t', ',']).all(|word| word.matches(char::is_alphabetic).count() <= 1);
    let is_bare = is_terse && digits <= MOST_DIGITS;
    let has_variables = text.contains(char::is_uppercase);
    let is_named = !predicate.is_empty()
        && text.contains(predicate)
        && !has_variables
        && text.contains(['(', ')']);
    let is_assignment =
        text.split('=').next().and_then(|cell| parse_cell_name(cell.trim())).is_some();
    digits > 0 && (is_bare || is_named || is_assignment)
}

/// Reads one puzzle's facts, of which there are some.
pub(crate) fn read(facts: &[Fact], options: &ReadOptions) -> Result<Entry, ReadError> {
    let first = &facts[0];
    // Some lists end with a triple of zeros, which does not show that they count from 0.
    let facts = match facts {
        [rest @ .., last] if last.numbers == [0; 3] => rest,
        _ => facts,
    };
    if let Some(other) = facts.iter().find(|fact| fact.name != first.name) {
        let (found, expected) = (quote(&other.name), quote(&first.name));
        return Err(other
            .place
            .error(format!("{found} may state a rule: expected only {expected}, for the givens")));
    }
    let from = usize::from(!facts.iter().any(|fact| fact.numbers[..2].contains(&0)));
    let reach = |&Fact { numbers: [row, column, digit], .. }: &Fact| {
        (row.max(column) + 1 - from).max(digit)
    };
    let largest = facts.iter().map(reach).max().unwrap_or(0);
    let usual = [4, 6, 9, 12]
        .into_iter()
        .chain((4..=15).map(|root| root * root))
        .find(|&side| side >= largest);
    let side = options.side().or(usual).unwrap_or(Shape::MAX_SIDE);
    let shape = options
        .special_shape()
        .map_or(Shape::with_side(side), Ok)
        .map_err(|error| first.place.error(error))?;

    let mut givens = BTreeMap::new();
    for fact in facts {
        let [row, column, digit] = fact.numbers;
        let Some(cell) =
            shape.cell(row - from, column - from).filter(|_| digit as i64 <= shape.highest())
        else {
            return Err(fact
                .place
                .error(format!("{row}, {column}, {digit} does not fit a {} grid", shape.size())));
        };
        if let Some(other) = givens.insert(cell, digit).filter(|&other| other != digit) {
            return Err(fact
                .place
                .error(format!("row {row}, column {column} is given both {other} and {digit}")));
        }
    }
    let digits: Vec<String> = shape
        .cells()
        .map(|cell| givens.get(&cell).map(usize::to_string).unwrap_or_default())
        .collect();
    let fields: Vec<Field<'_>> =
        digits.iter().map(|text| Field { text, place: first.place }).collect();
    let numbered = ReadOptions { alphabet: Some(Alphabet::default()), ..options.clone() };
    let mut entry = if shape.is_ordinary() {
        cells::read(&fields, None, &numbered)?
    } else {
        cells::read_as(&fields, shape, &numbered)?
    };
    entry
        .puzzle
        .set_alphabet(options.alphabet.clone().unwrap_or_default())
        .map_err(|error| first.place.error(error))?;
    let note = format!(
        "read row, column and digit of a {} grid, counting rows and columns from {from}",
        shape.size()
    );
    entry.assume(note, Override::Boxes);
    Ok(entry)
}
