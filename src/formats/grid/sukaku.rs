//! A sukaku has a place for every candidate of every cell: the digit if it is allowed, else a dot.

use crate::formats::error::quote;
use crate::formats::field::Field;
use crate::formats::{Entry, ReadError};
use crate::puzzle::{DigitSet, Grid, Puzzle, Shape};

pub(super) fn read(
    field: Field<'_>,
    symbols: &[Field<'_>],
    shape: impl FnOnce(usize) -> Result<Shape, ReadError>,
) -> Result<Entry, ReadError> {
    let Some(side) = (Shape::MIN_SIDE..=9).find(|side| side.pow(3) == symbols.len()) else {
        let cause = format!(
            "{} has {} characters: expected 729 for a sukaku",
            quote(field.text),
            symbols.len()
        );
        return Err(field.place.error(cause));
    };
    let shape = shape(side)?;
    let (mut givens, mut marks) = (Grid::empty(shape), Vec::new());
    for (cell, places) in shape.cells().zip(symbols.chunks(side)) {
        let mut digits = DigitSet::EMPTY;
        for (digit, symbol) in DigitSet::up_to(side).into_iter().zip(places) {
            if symbol.number() == Some(digit.value() as u64) {
                digits.insert(digit);
            } else if !symbol.is_blank() && symbol.text != "0" {
                let found = quote(symbol.text);
                let cause = format!(
                    "{found} is out of place in a sukaku: expected {digit} or `.` for {cell}"
                );
                return Err(symbol.place.error(cause));
            }
        }
        match digits.single() {
            Some(digit) => givens.set(cell, Some(digit)),
            None => marks.push((cell, digits)),
        }
    }
    let mut puzzle = Puzzle::new(givens);
    marks.into_iter().for_each(|(cell, digits)| puzzle.restrict(cell, digits));
    Ok(Entry::new(puzzle, field.place.line))
}
