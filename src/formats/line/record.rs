//! A puzzle on one line, among whatever else the line holds: an id, a rating, a link, a solution.

use crate::formats::error::quote;
use crate::formats::field::{Field, OwnedField, is_blank_mark};
use crate::formats::grid::row::LONGEST_PACKED_ROW;
use crate::formats::grid::{cells, flat, row};
use crate::formats::statement::{Item, Statement};
use crate::formats::text::Map;
use crate::formats::{Entry, ReadError, ReadOptions};
use crate::puzzle::Shape;

pub(crate) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | ':' | '|' | '"' | '\'' | '`' | '=' | '&' | '#' | '/')
        || matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>')
}

/// Whether the text is a packed grid, sound or damaged, and not a hash, a slug or a ruler.
pub(crate) fn is_packed_grid(text: &str) -> bool {
    let length = text.chars().count();
    if length < 16 || row::is_dotted(text) || text.chars().all(|c| is_blank_mark(c) && c != '.') {
        return false;
    }
    let plain = text.chars().filter(|&c| c.is_ascii_digit() || is_blank_mark(c)).count();
    if length <= LONGEST_PACKED_ROW {
        return length == 16
            && text.chars().all(|c| matches!(c, '0'..='4' | 'x' | 'X') || is_blank_mark(c));
    }
    let variety = || {
        let mut symbols: Vec<char> =
            text.chars().take(4096).filter(|c| c.is_alphanumeric()).collect();
        symbols.sort_unstable();
        symbols.dedup();
        symbols.len()
    };
    let has_symbols = || {
        text.chars().filter(|&c| c.is_alphanumeric() || is_blank_mark(c)).count() * 10 >= length * 9
    };
    plain * 10 >= length * 9 || has_symbols() && variety() <= length.isqrt() + 3
}

/// Whether a spreadsheet has turned a long row of digits into something like `4.3E+78`.
fn is_rounded(text: &str) -> bool {
    let parts = text.split_once("E+").or_else(|| text.split_once("e+"));
    parts.is_some_and(|(mantissa, exponent)| {
        mantissa.replace(',', ".").parse::<f64>().is_ok()
            && exponent.parse().is_ok_and(|e: u32| e >= 12)
    })
}

fn has_blanks(field: &Field<'_>) -> bool {
    field.text.chars().any(|c| is_blank_mark(c) || matches!(c, '0' | 'x'))
}

/// A line's grids, and the rest of its text.
#[derive(Default)]
pub(crate) struct Record {
    pub puzzles: Vec<OwnedField>,
    pub solution: Option<OwnedField>,
    pub label: Option<String>,
    pub statements: Vec<Statement>,
}

impl Record {
    /// `None` if nothing on the line looks like a whole grid.
    pub fn find(line: Field<'_>, options: &ReadOptions) -> Option<Self> {
        if let Some(puzzle) = with_spaces_for_blanks(line) {
            return Some(Self { puzzles: vec![puzzle.into()], ..Self::default() });
        }
        let special = options.special_shape();
        let is_row = |field: &Field<'_>| {
            special.map(Shape::columns).or(options.side()) == Some(field.width())
        };
        let is_grid = |field: &Field<'_>| match special {
            Some(shape) if shape.cell_count() <= LONGEST_PACKED_ROW => {
                field.width() == shape.cell_count()
                    && field.text.chars().all(|c| c.is_ascii_digit() || c == '.')
            }
            _ => is_packed_grid(field.text) || is_rounded(field.text),
        };
        let fields = line.split(is_separator).map(without_full_stop);
        let mut grids: Vec<_> = fields.filter(|f| is_grid(f) && !is_row(f)).collect();
        // Beside a 9x9, a run of 16 or 36 digits is an id.
        let longest = grids.iter().map(|field| field.width()).max()?;
        grids.retain(|field| field.width() * 2 > longest || is_rounded(field.text));
        let (mut used, mut statements) = (Vec::new(), Vec::new());
        grids.retain(|&field| {
            let map = Map::on_line(field, options).inspect(|_| used.push(field));
            map.map(|map| statements.push(Statement::new(field, Item::Map(map.into())))).is_none()
        });
        if grids.is_empty() {
            return Some(Self { statements, ..Self::default() });
        }
        let is_puzzle = |field: &Field<'_>| has_blanks(field) || is_rounded(field.text);
        let first = grids.remove(grids.iter().position(is_puzzle).unwrap_or(0));
        let is_another = |f: &Field<'_>| {
            f.width() == first.width()
                && f.text.matches(['0', '.']).count() * 4 > f.width()
                && !is_rounded(f.text)
        };
        let (mut puzzles, rest): (Vec<_>, Vec<_>) = grids.into_iter().partition(is_another);
        puzzles.insert(0, first);
        let solution = rest.first().copied().filter(|_| puzzles.len() == 1);
        // Among several puzzles, a grid of another length is a damaged one and no label.
        if puzzles.len() > 1 {
            puzzles.extend(rest.into_iter().filter(|grid| grid.width() != first.width()));
            puzzles.sort_by_key(|puzzle| puzzle.place.column);
        }
        let rest =
            text_around(line, used.into_iter().chain(puzzles.clone()).chain(solution).collect());
        let pieces = rest.split('\n').map(|piece| tidy_label(piece.trim_start_matches([' ', '#'])));
        let label = join_label(pieces.filter(|piece| !piece.chars().all(is_separator)));
        let stated = join_label(rest.split('\n').map(tidy_label)).unwrap_or_default();
        statements.extend(Statement::in_label(Field { text: &stated, ..line }));
        let puzzles = puzzles.into_iter().map(Into::into).collect();
        Some(Self { puzzles, solution: solution.map(Into::into), label, statements })
    }

    /// The number of cells, if it is one packed grid of a length that can be sound.
    pub fn cell_count(&self) -> Option<usize> {
        let [puzzle] = &self.puzzles[..] else { return None };
        let (width, classic) = (puzzle.field().width(), Shape::CLASSIC);
        let is_sukaku = width == classic.cell_count() * classic.side();
        let count = if is_sukaku { classic.cell_count() } else { width };
        (count.isqrt().pow(2) == count && is_packed_grid(&puzzle.text)).then_some(count)
    }

    /// Whether it has a full grid and no other.
    pub fn is_solution_alone(&self) -> bool {
        matches!(&self.puzzles[..], [only] if !has_blanks(&only.field()) && self.solution.is_none() && self.cell_count().is_some())
    }

    pub fn read(&self, options: &ReadOptions) -> Vec<Result<Entry, ReadError>> {
        let solution = self.solution.as_ref().map(OwnedField::field);
        let read = |puzzle: Field<'_>| {
            check_zeros(puzzle, solution.map_or("", |solution| solution.text))?;
            let mut entry = read_whole(puzzle, options)?;
            if let Some(solution) = solution {
                cells::state_solution(&mut entry, |options| read_whole(solution, options));
            }
            Ok(Entry { label: self.label.clone(), ..entry })
        };
        let labelled = |error: ReadError| error.labelled(self.label.clone());
        self.puzzles.iter().map(|puzzle| read(puzzle.field()).map_err(labelled)).collect()
    }
}

/// Refuses a puzzle that is too short, and whose givens are those of its solution if zeros go before it.
pub(crate) fn check_zeros(puzzle: Field<'_>, solution: &str) -> Result<(), ReadError> {
    let (text, count) = (puzzle.text, puzzle.text.len());
    let mut pairs = text.bytes().rev().zip(solution.bytes().rev());
    let has_lost_zeros = (solution.len() / 2..solution.len()).contains(&count)
        && !text.starts_with('0')
        && text.contains('0')
        && pairs.all(|(given, digit)| given == b'0' || given == digit);
    let how = || format!("has {count} cells: it has lost its leading zeros");
    if has_lost_zeros { Err(spoilt_by_spreadsheet(puzzle, &how())) } else { Ok(()) }
}

fn spoilt_by_spreadsheet(field: Field<'_>, how: &str) -> ReadError {
    field
        .place
        .error(format!("{} {how}; export the column again, formatted as text", quote(field.text)))
}

/// Reads a whole grid that is packed into one field.
pub(crate) fn read_whole(field: Field<'_>, options: &ReadOptions) -> Result<Entry, ReadError> {
    if is_rounded(field.text) {
        return Err(spoilt_by_spreadsheet(
            field,
            "is a number that a spreadsheet has rounded: expected all of a puzzle's cells",
        ));
    }
    flat::read_packed(field, options)
}

/// Takes off a sentence's closing mark, unless the puzzle has that mark for its blanks.
fn without_full_stop(field: Field<'_>) -> Field<'_> {
    let is_closed = |mark: char| {
        field
            .text
            .strip_suffix(mark)
            .is_some_and(|rest| !rest.contains(mark) && rest.contains(['0', '.']))
    };
    let is_decimal = field.text.len() > LONGEST_PACKED_ROW + 1
        && field.text.bytes().all(|b| b.is_ascii_digit() || b".?!".contains(&b));
    if is_decimal && ['.', '?', '!'].into_iter().any(is_closed) {
        field.part(0, field.text.len() - 1)
    } else {
        field
    }
}

/// The line as 81 cells, if it holds nothing but digits and the spaces that are its blanks.
fn with_spaces_for_blanks(line: Field<'_>) -> Option<Field<'_>> {
    let line = line.trim_by(|c| c == '"');
    let fits = line.text.len() == 81 && line.text.bytes().all(|b| matches!(b, b' ' | b'1'..=b'9'));
    // A row of a candidate grid can be 81 wide too.
    let is_row = || {
        let groups: Vec<_> =
            line.split(|c| c == ' ').filter(|group| !group.text.is_empty()).collect();
        groups.len() == 9 && groups.iter().all(|g| g.width() == 1 || g.is_candidate_list())
    };
    (fits && line.text.contains(' ') && !line.text.trim().is_empty() && !is_row()).then_some(line)
}

/// The line with a line break in place of each of these fields.
fn text_around(line: Field<'_>, mut fields: Vec<Field<'_>>) -> String {
    fields.sort_by_key(|field| field.place.column);
    let (mut rest, mut seen) = (String::new(), 0);
    for range in fields.iter().map(|field| line.range_of(field.text)) {
        rest.extend([&line.text[seen..range.start], "\n"]);
        seen = range.end;
    }
    rest.push_str(&line.text[seen..]);
    rest.replace("\"\n\"", "\n").replace("'\n'", "\n")
}

/// Without the separators and quotes around it.
pub(crate) fn tidy_label(text: &str) -> &str {
    let text = text.trim_matches([' ', '\t', ',', ';', ':', '|']);
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

pub(crate) fn join_label<'a>(pieces: impl Iterator<Item = &'a str>) -> Option<String> {
    let words: Vec<&str> = pieces.flat_map(str::split_whitespace).collect();
    (!words.is_empty()).then(|| words.join(" "))
}
