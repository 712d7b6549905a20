//! A whole grid with nothing to mark its rows: packed into one field, or as a list of cells.

use super::extent::stated_size;
use super::{cells, row, shaped};
use crate::formats::{Entry, Field, InputFormat, ReadError, ReadOptions, ReadResult};
use crate::puzzle::{DigitSet, Grid, Layout, Puzzle, Shape, quote};

/// An ordinary one-line 9x9: 81 digits, with either dots or zeros for blanks.
#[derive(Clone, Copy)]
pub(crate) struct Plain(pub [u8; 81]);

impl Plain {
    pub fn new(line: &[u8]) -> Option<Self> {
        let line: &[u8; 81] = line.try_into().ok()?;
        let (mut dots, mut zeros, mut others) = (false, false, false);
        for &byte in line {
            dots |= byte == b'.';
            zeros |= byte == b'0';
            others |= (byte != b'.') & !byte.is_ascii_digit();
        }
        // With this many equal digits side by side, it may be a map of regions.
        let twins = line.iter().zip(&line[1..]).map(|(&a, &b)| u8::from((a == b) & (a > b'0')));
        (!(others || dots && zeros || twins.sum::<u8>() > 8)).then_some(Self(*line))
    }

    pub fn entry(&self, line: u64) -> Entry {
        let values = self.0.iter().map(|byte| byte.saturating_sub(b'0')).collect();
        Entry::new(Puzzle::new(Grid::from_values(Shape::CLASSIC, values)), line)
    }
}

/// Reads a grid that is packed into one field, a character a cell.
pub(crate) fn read_packed(field: Field<'_>, options: &ReadOptions) -> ReadResult {
    if let Some(plain) = Plain::new(field.text.as_bytes()).filter(|_| options.allows_plain_9x9()) {
        return Ok(plain.entry(field.place.line));
    } else if field.width() > Shape::MAX_SIDE.pow(2) {
        return Err(wrong_count(field, field.width()));
    }
    let symbols: Vec<_> = field.symbols().collect();
    let may_be_sukaku = symbols.len() == 729
        && options.side().is_none_or(|side| side == 9)
        && options.special_shape().is_none()
        && field.text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
    let is_sukaku = options.format == InputFormat::Sukaku || may_be_sukaku;
    if is_sukaku { sukaku(&symbols, field, options) } else { read(&symbols, field, options) }
}

/// A sukaku has a place for every candidate of every cell: the digit if it is allowed, else a dot.
fn sukaku(symbols: &[Field<'_>], text: Field<'_>, options: &ReadOptions) -> ReadResult {
    let count = symbols.len();
    let Some(side) = (Shape::MIN_SIDE..=9).find(|side| side.pow(3) == count) else {
        return Err(text.error(format!("has {count} characters: expected 729 for a sukaku")));
    };
    let shape = cells::square(side, None, text.place, options)?;
    let (mut givens, mut marks) = (Grid::empty(shape), Vec::new());
    for (cell, places) in shape.cells().zip(symbols.chunks(side)) {
        let mut digits = DigitSet::EMPTY;
        for (digit, symbol) in DigitSet::up_to(side).into_iter().zip(places) {
            if symbol.number() == Some(digit.value() as u64) {
                digits.insert(digit);
            } else if !symbol.is_blank() && symbol.text != "0" {
                let expected = format!("expected {digit} or `.` for {cell}");
                return Err(symbol.error(format!("is out of place in a sukaku: {expected}")));
            }
        }
        givens.set(cell, digits.single());
        marks.extend(digits.single().is_none().then_some((cell, digits)));
    }
    let mut puzzle = Puzzle::new(givens);
    marks.into_iter().for_each(|(cell, digits)| puzzle.restrict(cell, digits));
    Ok(Entry::new(puzzle, text.place.line))
}

/// Reads a line that holds a whole grid, with its cells set apart.
pub(crate) fn read_line(line: Field<'_>, options: &ReadOptions) -> ReadResult {
    let fields = options.special_shape().and_then(|shape| shaped::whole_on_line(line, shape));
    read(&fields.unwrap_or_else(|| row::cells_of_line(line)), line, options)
}

/// Reads the cells that `text` lists.
pub(crate) fn read(fields: &[Field<'_>], text: Field<'_>, options: &ReadOptions) -> ReadResult {
    let count = fields.len();
    // Other layouts have counts that a damaged square grid comes too close to.
    let may_be =
        |shape| count > 4 * Shape::CLASSIC.cell_count() && shape == Layout::Samurai.shape();
    let fit = |shape| may_be(shape).then(|| shaped::cells_of_list(fields, shape)?.ok())?;
    if let Some(shape) = shaped::shape(options, fit) {
        let expected = format!("expected {} for a {} grid", shape.cell_count(), shape.size());
        let misfit = || Err(text.error(format!("has {count} cells: {expected}")));
        let fields = shaped::cells_of_list(fields, shape).unwrap_or_else(misfit)?;
        return cells::read_as(&fields, shape, options);
    }
    let (size, fields) = fields.split_at(stated_size(fields));
    row::side_of(fields.len()).ok_or_else(|| wrong_count(text, count))?;
    let mut entry = cells::read(fields, None, options)?;
    let note =
        |size: &Field<'_>| format!("took the {} before the cells for the size", quote(size.text));
    entry.notes.extend(size.first().map(note));
    Ok(entry)
}

fn wrong_count(text: Field<'_>, count: usize) -> ReadError {
    if count > Shape::MAX_SIDE.pow(2) {
        return text.error("has too many cells: the limit is a side of 225");
    }
    let sides = (Shape::MIN_SIDE..=Shape::MAX_SIDE).filter(|&side| row::has_boxes(side));
    let nearest = sides.min_by_key(|side| (side * side).abs_diff(count));
    // Whatever is near 81 was far more likely a 9x9 than an 8x8 or a 10x10.
    let side = nearest.filter(|_| !(50..=110).contains(&count)).unwrap_or(9);
    text.error(format!("has {count} cells: expected {} for a {side}x{side} grid", side * side))
}
