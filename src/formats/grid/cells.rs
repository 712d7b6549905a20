//! From a square of fields to a puzzle: which alphabet, which blanks, givens or candidates.

use super::extent::stated_size;
use super::{row, shaped, sukaku};
use crate::formats::error::{Place, quote};
use crate::formats::field::Field;
use crate::formats::{Entry, InputFormat, Override, ReadError, ReadOptions};
use crate::puzzle::{Alphabet, Digit, DigitSet, Grid, Layout, Puzzle, Shape};

/// Reads `side * side` fields in reading order. `drawn` is the shape that borders show.
pub(crate) fn read(
    fields: &[Field<'_>],
    drawn: Option<Shape>,
    options: &ReadOptions,
) -> Result<Entry, ReadError> {
    let shape = shape(fields.len().isqrt(), drawn, fields[0].place, options)?;
    let mut entry = read_as(fields, shape, options)?;
    entry.boxes_assumed = options.boxes.or(drawn).is_none() && shape != shape.turned();
    if entry.boxes_assumed {
        entry.assume(format!("assumed boxes of {shape} (rows x columns)"), Override::Boxes);
    }
    Ok(entry)
}

/// Reads the cells of a layout that nothing has stated.
pub(crate) fn read_layout(
    layout: Layout,
    fields: &[Field<'_>],
    options: &ReadOptions,
) -> Result<Entry, ReadError> {
    let mut entry = read_as(fields, layout.shape(), options)?;
    entry.assume(
        format!("took the cells for overlapping grids in the {} layout", layout.name()),
        Override::Layout,
    );
    Ok(entry)
}

/// Reads a field for each cell of the shape, in reading order.
pub(crate) fn read_as(
    fields: &[Field<'_>],
    shape: Shape,
    options: &ReadOptions,
) -> Result<Entry, ReadError> {
    let (side, place, mut doubt) = (shape.side(), fields[0].place, None);
    let alphabet = match &options.alphabet {
        Some(alphabet) => alphabet.clone(),
        None if shape.lowest() == 0 => {
            let has_letters = fields.iter().any(|field| {
                field
                    .symbol()
                    .is_some_and(|c| c.is_ascii_alphabetic() && !c.eq_ignore_ascii_case(&'x'))
            });
            Alphabet::run('0', side, false).filter(|_| has_letters).unwrap_or_default()
        }
        None => {
            let alphabet;
            (alphabet, doubt) = infer_alphabet(fields, side);
            alphabet
        }
    };
    if let Some(symbols) = alphabet.symbols().filter(|symbols| symbols.len() != side) {
        let (size, count) = (shape.size(), symbols.len());
        return Err(
            place.error(format!("the grid is {size}, but the alphabet has {count} symbols"))
        );
    }
    let alphabet = alphabet.for_shape(shape);
    let reading = Reading { shape, alphabet: &alphabet };
    if let Some(field) = reading.odd_one_out(fields) {
        return Err(reading.unexpected(field));
    }
    let grouped =
        options.format == InputFormat::Candidates || reading.looks_like_candidates(fields);
    let (mut givens, mut marks) = (Grid::empty(shape), Vec::new());
    for (cell, &field) in shape.cells().zip(fields) {
        if field.text.contains('/') || grouped && field.width() > 1 && !field.is_blank() {
            marks.push((cell, reading.candidates(field)?));
        } else {
            givens.set(cell, reading.digit(field)?);
        }
    }
    let mut entry = Entry::new(Puzzle::new(givens).with_alphabet(alphabet), place.line);
    doubt.into_iter().for_each(|note| entry.assume(note, Override::Alphabet));
    if !marks.is_empty() && options.format != InputFormat::Candidates {
        entry
            .notes
            .push("read groups of digits as candidates, which restrict their cells".to_owned());
    }
    marks.into_iter().for_each(|(cell, digits)| entry.puzzle.restrict(cell, digits));
    Ok(entry)
}

fn shape(
    side: usize,
    drawn: Option<Shape>,
    place: Place,
    options: &ReadOptions,
) -> Result<Shape, ReadError> {
    let usual = Shape::with_side(side).map_err(|error| place.error(error))?;
    match options.boxes.or(drawn) {
        Some(shape) if !shape.is_ordinary() => {
            Err(place.error(format!("the grid is {side}x{side}: expected {}", shape.size())))
        }
        Some(shape) if shape.side() == side => Ok(shape),
        Some(shape) => {
            Err(place.error(format!("boxes of {shape} do not fit a {side}x{side} grid")))
        }
        None if usual.has_boxes() => Ok(usual),
        None => Err(place
            .error(format!("no boxes fit a {side}x{side} grid"))
            .unless(Override::LatinSquare(side))),
    }
}

/// Picks among decimal numbers, `1-9A-G`, `0-9A-F` and `A-P`, or their like for the side. With
/// it comes a note, if the cells leave room for doubt.
fn infer_alphabet(fields: &[Field<'_>], side: usize) -> (Alphabet, Option<String>) {
    let symbols = || fields.iter().filter(|f| !f.is_blank()).flat_map(|field| field.text.chars());
    // Only alphabets from A reach as far as X.
    let is_letter = |c: &char| c.is_ascii_alphabetic() && !c.eq_ignore_ascii_case(&'x');
    let letters = symbols().filter(is_letter).count();
    let numerals = symbols().filter(|c| ('1'..='9').contains(c)).count();
    let lower_case =
        symbols().filter(is_letter).filter(char::is_ascii_lowercase).count() * 2 > letters;
    let run = |first| Alphabet::run(first, side, lower_case);
    // As a digit, 0 would not come twice in a row of the grid.
    let zeros = |row: &[Field<'_>]| row.iter().filter(|field| field.text == "0").count();
    let zero_is_digit = zeros(fields) > 0
        && fields.chunks(side).filter(|row| zeros(row) > 1).count() <= 1
        && (fields.iter().any(|f| f.is_blank()) || zeros(fields) == side);

    let has_numbers = fields.iter().any(|field| field.width() > 1 && field.number().is_some());
    if letters > 0
        && letters > numerals * 8
        && let Some(alphabet) = run('A')
    {
        return (alphabet, None);
    }
    if side <= 9 || letters == 0 || has_numbers && letters * 8 < numerals {
        let is_doubtful = zero_is_digit
            && fields.iter().any(|f| f.is_blank())
            && !fields.iter().any(|f| f.number() == Some(side as u64));
        return (Alphabet::default(), is_doubtful.then(|| "took 0 for a blank".to_owned()));
    }
    let (Some(from_zero), from_one) = (run('0'), run('1')) else {
        return (Alphabet::default(), None);
    };
    let needs_top = symbols().any(|c| {
        from_zero.digit(c).is_none() && from_one.as_ref().is_some_and(|a| a.digit(c).is_some())
    });
    let Some(from_one) = from_one.filter(|_| needs_top || !zero_is_digit) else {
        let note = format!("read the symbols as {}, so 0 is a digit", from_zero.describe(side));
        return (from_zero, Some(note));
    };
    let note = (!needs_top).then(|| format!("assumed the symbols {}", from_one.describe(side)));
    (from_one, note)
}

struct Reading<'a> {
    shape: Shape,
    alphabet: &'a Alphabet,
}

impl Reading<'_> {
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
        let error = field.place.error(format!(
            "{} is no cell of a {size} grid: expected {digits}, or a blank such as `.`",
            quote(field.text)
        ));
        if field.symbol().is_some_and(char::is_alphabetic) {
            error.unless(Override::Alphabet)
        } else {
            error
        }
    }
}

/// The values of an ordinary one-line 9x9: 81 digits, with either dots or zeros for blanks.
pub(crate) fn plain_9x9(line: &[u8]) -> Option<Grid> {
    let line: &[u8; 81] = line.try_into().ok()?;
    let (mut dots, mut zeros, mut others) = (false, false, false);
    for &byte in line {
        dots |= byte == b'.';
        zeros |= byte == b'0';
        others |= (byte != b'.') & !byte.is_ascii_digit();
    }
    // With this many equal digits side by side, it may be a map of regions.
    let twins = line.iter().zip(&line[1..]).map(|(&a, &b)| u8::from((a == b) & (a > b'0')));
    others |= twins.sum::<u8>() > 8;
    let values = || line.iter().map(|byte| byte.saturating_sub(b'0')).collect();
    (!(others || dots && zeros)).then(|| Grid::from_values(Shape::CLASSIC, values()))
}

/// Reads a whole grid that is packed into one field, a character a cell.
pub(crate) fn read_packed(field: Field<'_>, options: &ReadOptions) -> Result<Entry, ReadError> {
    if options.allows_plain_9x9()
        && let Some(grid) = plain_9x9(field.text.as_bytes())
    {
        return Ok(Entry::new(Puzzle::new(grid), field.place.line));
    }
    let count = field.width();
    if count > Shape::MAX_SIDE.pow(2) {
        return Err(wrong_count(field.place, field.text, count));
    }
    let symbols: Vec<_> = field.symbols().collect();
    let marks_only = || field.text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
    let may_be_sukaku = count == 729
        && options.side().is_none_or(|side| side == 9)
        && options.special_shape().is_none()
        && marks_only();
    if options.format == InputFormat::Sukaku || may_be_sukaku {
        return sukaku::read(field, &symbols, |side| shape(side, None, field.place, options));
    }
    read_flat(&symbols, field, options)
}

/// The cells of a line that holds a whole grid.
pub(crate) fn on_line<'a>(line: Field<'a>, options: &ReadOptions) -> Vec<Field<'a>> {
    options
        .special_shape()
        .and_then(|shape| shaped::whole_on_line(line, shape))
        .unwrap_or_else(|| row::cells_of_line(line))
}

/// Reads the cells of a whole grid that `text` lists with nothing to mark its rows.
pub(crate) fn read_flat(
    fields: &[Field<'_>],
    text: Field<'_>,
    options: &ReadOptions,
) -> Result<Entry, ReadError> {
    if let Some(shape) = options.special_shape() {
        let cause = || {
            format!(
                "{} has {} cells: expected {} for a {} grid",
                quote(text.text),
                fields.len(),
                shape.cell_count(),
                shape.size()
            )
        };
        return read_as(
            &shaped::cells_of_list(fields, shape).ok_or_else(|| text.place.error(cause()))??,
            shape,
            options,
        );
    }
    // Other layouts have counts that a damaged square grid comes too close to.
    if fields.len() > 4 * Shape::CLASSIC.cell_count()
        && options.side().is_none()
        && let Some((layout, cells)) = shaped::layout_of(|shape| {
            (shape == Layout::Samurai.shape())
                .then(|| shaped::cells_of_list(fields, shape)?.ok())?
        })
    {
        return read_layout(layout, &cells, options);
    }
    let (size, fields) = fields.split_at(stated_size(fields));
    let side = fields.len().isqrt();
    if side * side != fields.len() || side < Shape::MIN_SIDE {
        return Err(wrong_count(text.place, text.text, fields.len()));
    }
    let mut entry = read(fields, None, options)?;
    if let Some(first) = size.first() {
        entry.notes.push(format!("took the {} before the cells for the size", quote(first.text)));
    }
    Ok(entry)
}

pub(crate) fn wrong_count(place: Place, text: &str, count: usize) -> ReadError {
    let sides = (Shape::MIN_SIDE..=Shape::MAX_SIDE)
        .filter(|&n| Shape::with_side(n).is_ok_and(Shape::has_boxes));
    let nearest = sides.min_by_key(|side| (side * side).abs_diff(count)).unwrap_or(9);
    // Whatever is near 81 was far more likely a 9x9 than an 8x8 or a 10x10.
    let side = if (50..=110).contains(&count) { 9 } else { nearest };
    let expected = format!("expected {} for a {side}x{side} grid", side * side);
    if count > Shape::MAX_SIDE.pow(2) {
        return place
            .error(format!("{} has too many cells: the limit is a side of 225", quote(text)));
    }
    place.error(format!("{} has {count} cells: {expected}", quote(text)))
}

/// Attaches a data set's own solution, or says why it cannot be compared.
pub(crate) fn state_solution(
    entry: &mut Entry,
    read: impl FnOnce(&ReadOptions) -> Result<Entry, ReadError>,
) {
    let shape = entry.puzzle.shape();
    match read(&ReadOptions::for_answer(&entry.puzzle)) {
        Ok(solution) => {
            let grid = solution.puzzle.into_givens();
            // JSON counts digits from 1, whatever they stand for.
            let is_recounted = grid.shape().is_like(shape.counted_from_one());
            entry.stated_solution = Some(if is_recounted { grid.reshaped(shape) } else { grid });
        }
        Err(error) => {
            entry.notes.push(format!("the solution that comes with it is unreadable ({error})"))
        }
    }
}
