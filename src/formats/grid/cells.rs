//! From a square of fields to a puzzle: which alphabet, which blanks, givens or candidates.

use crate::formats::{
    Entry, Field, InputFormat, Override, Place, ReadError, ReadOptions, ReadResult,
};
use crate::puzzle::{Alphabet, Digit, DigitSet, Grid, Layout, Puzzle, Shape};

/// Reads `side * side` fields in reading order. `drawn` is the shape that borders show.
pub(crate) fn read(
    fields: &[Field<'_>],
    drawn: Option<Shape>,
    options: &ReadOptions,
) -> ReadResult {
    let shape = square(fields.len().isqrt(), drawn, fields[0].place, options)?;
    let mut entry = read_as(fields, shape, options)?;
    entry.boxes_assumed = options.boxes.or(drawn).is_none() && shape != shape.turned();
    if entry.boxes_assumed {
        entry.assume(format!("assumed boxes of {shape} (rows x columns)"), Override::Boxes);
    }
    Ok(entry)
}

/// Reads a field for each cell of the shape, in reading order.
pub(crate) fn read_as(fields: &[Field<'_>], shape: Shape, options: &ReadOptions) -> ReadResult {
    let place = fields[0].place;
    let given = options.alphabet.clone().map(|alphabet| (alphabet, None));
    let (alphabet, doubt) = given.unwrap_or_else(|| infer_alphabet(fields, shape));
    if let Some(count) = alphabet.symbols().map(<[_]>::len).filter(|&count| count != shape.side()) {
        let cause = format!("the grid is {}, but the alphabet has {count} symbols", shape.size());
        return Err(place.error(cause));
    }
    let reading = Reading { shape, alphabet: alphabet.for_shape(shape) };
    if let Some(field) = reading.odd_one_out(fields) {
        return Err(reading.unexpected(field));
    }
    let is_asked = options.format == InputFormat::Candidates;
    let grouped = is_asked || reading.looks_like_candidates(fields);
    let (mut givens, mut marks) = (Grid::empty(shape), Vec::new());
    for (cell, &field) in shape.cells().zip(fields) {
        if field.text.contains('/') || grouped && field.width() > 1 && !field.is_blank() {
            marks.push((cell, reading.candidates(field)?));
        } else {
            givens.set(cell, reading.digit(field)?);
        }
    }
    let mut entry = Entry::new(Puzzle::new(givens).with_alphabet(reading.alphabet), place.line);
    doubt.into_iter().for_each(|note| entry.assume(note, Override::Alphabet));
    let note = "read groups of digits as candidates, which restrict their cells";
    entry.notes.extend((!marks.is_empty() && !is_asked).then(|| note.to_owned()));
    marks.into_iter().for_each(|(cell, digits)| entry.puzzle.restrict(cell, digits));
    let is_guessed = options.boxes.is_none() && !shape.is_one_grid();
    if let Some(layout) = Layout::ALL.iter().find(|layout| is_guessed && layout.shape() == shape) {
        let note = format!("took the cells for overlapping grids in the {} layout", layout.name());
        entry.assume(note, Override::Layout);
    }
    Ok(entry)
}

/// The shape of a square grid: as stated, as drawn, or else the usual one.
pub(super) fn square(
    side: usize,
    drawn: Option<Shape>,
    place: Place,
    options: &ReadOptions,
) -> Result<Shape, ReadError> {
    let usual = Shape::with_side(side).map_err(|error| place.error(error))?;
    let size = format_args!("{side}x{side}");
    Err(match options.boxes.or(drawn) {
        Some(shape) if !shape.is_ordinary() => {
            place.error(format!("the grid is {size}: expected {}", shape.size()))
        }
        Some(shape) if shape.side() == side => return Ok(shape),
        Some(shape) => place.error(format!("boxes of {shape} do not fit a {size} grid")),
        None if usual.has_boxes() => return Ok(usual),
        None => {
            place.error(format!("no boxes fit a {size} grid")).unless(Override::LatinSquare(side))
        }
    })
}

/// Picks among decimal numbers, `1-9A-G`, `0-9A-F` and `A-P`, or their like for the side. With
/// it comes a note, if the cells leave room for doubt.
fn infer_alphabet(fields: &[Field<'_>], shape: Shape) -> (Alphabet, Option<String>) {
    let (side, has_blanks) = (shape.side(), fields.iter().any(|field| field.is_blank()));
    let symbols = || fields.iter().filter(|f| !f.is_blank()).flat_map(|field| field.text.chars());
    // Only alphabets from A reach as far as X.
    let is_letter = |c: &char| c.is_ascii_alphabetic() && !c.eq_ignore_ascii_case(&'x');
    let letters = symbols().filter(is_letter).count();
    let numerals = symbols().filter(|c| ('1'..='9').contains(c)).count();
    let lower_case = symbols().filter(is_letter).filter(char::is_ascii_lowercase).count();
    let run = |first| Alphabet::run(first, side, lower_case * 2 > letters);
    // As a digit, 0 would not come twice in a row of the grid.
    let zeros = |row: &[Field<'_>]| row.iter().filter(|field| field.text == "0").count();
    let zero_is_digit = zeros(fields) > 0
        && fields.chunks(side).filter(|row| zeros(row) > 1).count() <= 1
        && (has_blanks || zeros(fields) == side);

    let has_numbers = fields.iter().any(|field| field.width() > 1 && field.number().is_some());
    if shape.lowest() == 0 {
        let has_letters = fields.iter().filter_map(|field| field.symbol()).any(|c| is_letter(&c));
        return (Alphabet::run('0', side, false).filter(|_| has_letters).unwrap_or_default(), None);
    } else if let Some(alphabet) = (letters > numerals * 8).then(|| run('A')).flatten() {
        return (alphabet, None);
    } else if side <= 9 || letters == 0 || has_numbers && letters * 8 < numerals {
        let has_top = || fields.iter().any(|field| field.number() == Some(side as u64));
        let is_doubtful = zero_is_digit && has_blanks && !has_top();
        return (Alphabet::default(), is_doubtful.then(|| "took 0 for a blank".to_owned()));
    }
    let Some(from_zero) = run('0') else { return (Alphabet::default(), None) };
    let needs =
        |it: &Alphabet| symbols().any(|c| from_zero.digit(c).is_none() && it.digit(c).is_some());
    let (note, alphabet) = match run('1') {
        Some(from_one) if needs(&from_one) => return (from_one, None),
        Some(it) if !zero_is_digit => (format!("assumed the symbols {}", it.describe(side)), it),
        _ => (
            format!("read the symbols as {}, so 0 is a digit", from_zero.describe(side)),
            from_zero,
        ),
    };
    (alphabet, Some(note))
}

struct Reading {
    shape: Shape,
    alphabet: Alphabet,
}

impl Reading {
    /// A field that would pass for a cell, but not among these others.
    fn odd_one_out<'a>(&self, fields: &[Field<'a>]) -> Option<Field<'a>> {
        let count = |test: &dyn Fn(&Field<'_>) -> bool| fields.iter().filter(|f| test(f)).count();
        // Beside other blanks, a `+` marks the digit after it as a player's entry.
        let is_other_blank =
            |field: &Field<'_>| field.text != "+" && self.digit(*field) == Ok(None);
        let plus =
            fields.iter().find(|field| field.text == "+").filter(|_| count(&is_other_blank) > 0);
        // A lone `00` or `07` is two cells that have lost their separator.
        let is_padded = |field: &Field<'_>| matches!(field.text.as_bytes(), [b'0', b'0'..=b'9']);
        let is_lone = || count(&is_padded) == 1 && count(&|field| field.text == "0") > 0;
        plus.or_else(|| fields.iter().find(|field| is_padded(field)).filter(|_| is_lone())).copied()
    }

    /// A candidate grid has no blanks, so among blanks a `12` is a mistake and not a pair.
    fn looks_like_candidates(&self, fields: &[Field<'_>]) -> bool {
        let is_group = |field: &Field<'_>| {
            field.width() > 1 && self.digit(*field).is_err() && self.candidates(*field).is_ok()
        };
        self.alphabet.is_packed(self.shape.side())
            && !fields.iter().any(|&field| self.digit(field) == Ok(None))
            && fields.iter().any(is_group)
    }

    fn digit(&self, field: Field<'_>) -> Result<Option<Digit>, ReadError> {
        let digit = match self.alphabet.symbols() {
            Some(_) => field.symbol().and_then(|symbol| self.alphabet.digit(symbol)),
            None => field.number().and_then(|number| self.alphabet.numbered(number)),
        };
        match digit {
            Some(digit) if digit.value() <= self.shape.side() => Ok(Some(digit)),
            _ if field.is_blank() || field.number() == Some(0) => Ok(None),
            _ if matches!(field.text, "x" | "X") => Ok(None),
            _ => Err(self.unexpected(field)),
        }
    }

    fn candidates(&self, field: Field<'_>) -> Result<DigitSet, ReadError> {
        let parts: Vec<_> = if field.text.contains('/') {
            field.split(|c| c == '/').filter(|part| !part.text.is_empty()).collect()
        } else {
            field.symbols().collect()
        };
        let mut digits = DigitSet::EMPTY;
        for part in parts {
            match self.digit(part) {
                Ok(Some(digit)) if !digits.contains(digit) => digits.insert(digit),
                _ => return Err(self.unexpected(field)),
            }
        }
        Ok(digits)
    }

    fn unexpected(&self, field: Field<'_>) -> ReadError {
        if field.text.contains(char::REPLACEMENT_CHARACTER) {
            return field.place.error("this cell is not UTF-8; save the file as UTF-8");
        }
        let (size, digits) = (self.shape.size(), self.alphabet.describe(self.shape.side()));
        let expected = format!("expected {digits}, or a blank such as `.`");
        let error = field.error(format!("is no cell of a {size} grid: {expected}"));
        let is_letter = field.symbol().is_some_and(char::is_alphabetic);
        if is_letter { error.unless(Override::Alphabet) } else { error }
    }
}

/// Attaches a data set's own solution, or says why it cannot be compared.
pub(crate) fn state_solution(entry: &mut Entry, read: impl FnOnce(&ReadOptions) -> ReadResult) {
    let shape = entry.puzzle.shape();
    match read(&ReadOptions::for_answer(&entry.puzzle)).map(|it| it.puzzle.into_givens()) {
        // JSON counts digits from 1, whatever they stand for.
        Ok(grid) if grid.shape().is_like(shape.counted_from_one()) => {
            entry.stated_solution = Some(grid.reshaped(shape))
        }
        Ok(grid) => entry.stated_solution = Some(grid),
        Err(why) => {
            entry.notes.push(format!("the solution that comes with it is unreadable ({why})"))
        }
    }
}
