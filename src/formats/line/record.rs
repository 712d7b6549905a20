//! A puzzle on one line, among whatever else the line holds: an id, a rating, a link, a solution.

use itertools::Itertools;

use crate::formats::field::{Field, OwnedField, is_blank_mark};
use crate::formats::grid::row::{self, LONGEST_PACKED_ROW};
use crate::formats::grid::{cells, flat};
use crate::formats::statement::Statement;
use crate::formats::text::Map;
use crate::formats::{Entry, ReadError, ReadOptions, ReadResult, prose};
use crate::puzzle::Shape;

const AS_TEXT: &str = "export the column again, formatted as text";

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | ':' | '|' | '"' | '\'' | '`' | '=' | '&' | '#' | '/')
        || matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>')
}

/// Whether it has only digits and dots.
pub(crate) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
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
    let sample = text.chars().take(4096).filter(|c| c.is_alphanumeric());
    let variety = || sample.sorted_unstable().dedup().count();
    let symbols = || text.chars().filter(|&c| c.is_alphanumeric() || is_blank_mark(c)).count();
    plain * 10 >= length * 9 || symbols() * 10 >= length * 9 && variety() <= length.isqrt() + 3
}

/// Whether the last line of a list is the start of a puzzle, too short to pass for cells.
pub(crate) fn is_cut_short(text: &str) -> bool {
    /// More digits than a year or a count has.
    const LONG: usize = 5;
    let last = text.trim().rsplit(is_separator).next().unwrap_or_default();
    let is_cells = !last.is_empty() && is_digits(last);
    let is_no_number = last.len() >= LONG && (last.parse::<f64>().is_err() || last.contains("00"));
    is_cells && !prose::is_date(last) && (is_no_number || !text.contains(char::is_alphabetic))
}

/// Whether a spreadsheet has turned a long row of digits into something like `4.3E+78`.
fn is_rounded(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once("E+").or(text.split_once("e+")) else {
        return false;
    };
    mantissa.replace(',', ".").parse::<f64>().is_ok()
        && exponent.parse().is_ok_and(|e: u32| e >= 12)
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
        let (mut grids, mut statements) = (packed_grids(line, options)?, Vec::new());
        let is_map = |it: &mut Field<'_>| {
            Map::on_line(*it, options)
                .map(|map| statements.push(Statement::map(*it, map)))
                .is_some()
        };
        let maps = grids.extract_if(.., is_map).collect_vec();
        let is_puzzle = |field: &Field<'_>| has_blanks(field) || is_rounded(field.text);
        let Some(at) = grids.iter().position(is_puzzle).or(grids.first().map(|_| 0)) else {
            return Some(Self { statements, ..Self::default() });
        };
        let first = grids.remove(at);
        let is_as_long = |it: &Field<'_>| it.width() == first.width();
        let is_sparse = |it: &Field<'_>| it.text.matches(['0', '.']).count() * 4 > it.width();
        let is_another = |it: &Field<'_>| is_as_long(it) && is_sparse(it) && !is_rounded(it.text);
        let (mut puzzles, mut rest): (Vec<_>, Vec<_>) = grids.into_iter().partition(is_another);
        let solution = (puzzles.is_empty() && !rest.is_empty()).then(|| rest.remove(0));
        // Among several puzzles, a grid of another length is a damaged one and no label.
        puzzles.extend(rest.extract_if(.., |it| solution.is_none() && !is_as_long(it)));
        puzzles.push(first);
        puzzles.sort_by_key(|puzzle| puzzle.place.column);
        let rest = text_around(line, maps.into_iter().chain(puzzles.clone()).chain(solution));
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
        Some(puzzle.field().width())
            .filter(|&it| row::side_of(it).is_some() && is_packed_grid(&puzzle.text))
    }

    /// Whether it has a full grid and no other.
    pub fn is_solution_alone(&self) -> bool {
        matches!(&self.puzzles[..], [only] if !has_blanks(&only.field()) && self.solution.is_none() && self.cell_count().is_some())
    }

    pub fn read(&self, options: &ReadOptions) -> Vec<ReadResult> {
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

/// The words of a line that are whole grids, if it has any.
fn packed_grids<'a>(line: Field<'a>, options: &ReadOptions) -> Option<Vec<Field<'a>>> {
    let special = options.special_shape();
    let is_grid = |field: &Field<'_>| match special.map(Shape::cell_count) {
        _ if special.map(Shape::columns).or(options.side()) == Some(field.width()) => false,
        Some(count @ ..=LONGEST_PACKED_ROW) => field.width() == count && is_digits(field.text),
        _ => is_packed_grid(field.text) || is_rounded(field.text),
    };
    let mut grids = line.split(is_separator).map(without_full_stop).filter(is_grid).collect_vec();
    // Beside a 9x9, a run of 16 or 36 digits is an id.
    let longest = grids.iter().map(|field| field.width()).max()?;
    grids.retain(|field| field.width() * 2 > longest || is_rounded(field.text));
    Some(grids)
}

/// Refuses a puzzle that is too short, and whose givens are those of its solution if zeros go before it.
pub(crate) fn check_zeros(puzzle: Field<'_>, solution: &str) -> Result<(), ReadError> {
    let (text, count) = (puzzle.text, puzzle.text.len());
    let mut pairs = text.bytes().rev().zip(solution.bytes().rev());
    let has_lost_zeros = (solution.len() / 2..solution.len()).contains(&count)
        && !text.starts_with('0')
        && text.contains('0')
        && pairs.all(|(given, digit)| given == b'0' || given == digit);
    let error =
        || puzzle.error(format!("has {count} cells: it has lost its leading zeros; {AS_TEXT}"));
    if has_lost_zeros { Err(error()) } else { Ok(()) }
}

/// Reads a whole grid that is packed into one field.
pub(crate) fn read_whole(field: Field<'_>, options: &ReadOptions) -> ReadResult {
    if is_rounded(field.text) {
        let cause = "is a number that a spreadsheet has rounded: expected all of a puzzle's cells";
        return Err(field.error(format!("{cause}; {AS_TEXT}")));
    }
    flat::read_packed(field, options)
}

/// Takes off a sentence's closing mark, unless the puzzle has that mark for its blanks.
fn without_full_stop(field: Field<'_>) -> Field<'_> {
    let Some(text) = field.text.strip_suffix(['.', '?', '!']) else { return field };
    let has_other_blanks = text.contains(['0', '.']) && !text.contains(&field.text[text.len()..]);
    let is_closed = text.len() > LONGEST_PACKED_ROW && is_digits(text) && has_other_blanks;
    if is_closed { Field { text, ..field } } else { field }
}

/// The line as 81 cells, if it holds nothing but digits and the spaces that are its blanks.
fn with_spaces_for_blanks(line: Field<'_>) -> Option<Field<'_>> {
    let line = line.trim_by(|c| c == '"');
    let fits = line.text.len() == 81 && line.text.bytes().all(|b| matches!(b, b' ' | b'1'..=b'9'));
    // A row of a candidate grid can be 81 wide too.
    let groups = || line.split(|c| c == ' ').filter(|group| !group.is_empty());
    let is_row =
        || groups().count() == 9 && groups().all(|g| g.width() == 1 || g.is_candidate_list());
    (fits && line.text.contains(' ') && !line.text.trim().is_empty() && !is_row()).then_some(line)
}

/// The line with a line break in place of each of these fields.
fn text_around<'a>(line: Field<'_>, fields: impl Iterator<Item = Field<'a>>) -> String {
    let (mut rest, mut seen) = (String::new(), 0);
    for range in fields.map(|field| line.range_of(field.text)).sorted_by_key(|range| range.start) {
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
    Some(pieces.flat_map(str::split_whitespace).join(" ")).filter(|label| !label.is_empty())
}
