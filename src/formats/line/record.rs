//! A puzzle on one line, among whatever else the line holds: an id, a rating, a link, a solution.

use crate::formats::error::quote;
use crate::formats::field::{Field, is_blank_mark};
use crate::formats::grid::{cells, row};
use crate::formats::{Entry, InputFormat, ReadError, ReadOptions};

/// Packed rows run to 35 symbols; anything longer is a whole grid.
const LONGER_THAN_A_ROW: usize = 36;

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | ':' | '|' | '"' | '\'' | '`' | '=' | '&' | '#' | '/')
        || matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>')
}

/// Whether the text is a packed grid, sound or damaged, and not a hash, a slug or a ruler.
pub(crate) fn is_packed_grid(text: &str) -> bool {
    let length = text.chars().count();
    if length < 16 || text.chars().all(|c| is_blank_mark(c) && c != '.') {
        return false;
    }
    let plain = text.chars().filter(|&c| c.is_ascii_digit() || is_blank_mark(c)).count();
    if length < LONGER_THAN_A_ROW {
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
pub(crate) struct Record<'a> {
    pub puzzles: Vec<Field<'a>>,
    pub solution: Option<Field<'a>>,
    pub label: Option<String>,
}

impl<'a> Record<'a> {
    /// `None` if nothing on the line looks like a whole grid.
    pub fn find(line: Field<'a>, options: &ReadOptions) -> Option<Self> {
        if let Some(puzzle) = with_spaces_for_blanks(line) {
            return Some(Self { puzzles: vec![puzzle], solution: None, label: None });
        }
        let is_row = |field: &Field<'_>| options.side() == Some(field.width());
        let fields = line.split(is_separator).map(without_full_stop);
        let mut grids: Vec<_> = fields
            .filter(|f| (is_packed_grid(f.text) || is_rounded(f.text)) && !is_row(f))
            .take(1024)
            .collect();
        // Beside a 9x9, a run of 16 or 36 digits is an id.
        let longest = grids.iter().map(|field| field.width()).max()?;
        grids.retain(|field| field.width() * 2 > longest || is_rounded(field.text));
        let is_puzzle = |field: &Field<'_>| has_blanks(field) || is_rounded(field.text);
        let first = grids.remove(grids.iter().position(is_puzzle).unwrap_or(0));
        let is_another = |f: &Field<'_>| {
            f.width() == first.width() && f.text.matches(['0', '.']).count() * 4 > f.width()
        };
        let (others, rest): (Vec<_>, Vec<_>) = grids.into_iter().partition(is_another);
        let puzzles: Vec<_> = [first].into_iter().chain(others).collect();
        let solution = rest.first().copied().filter(|_| puzzles.len() == 1);
        let label = label_around(line, puzzles.iter().chain(&solution));
        Some(Self { puzzles, solution, label })
    }

    /// `width_before` is the length of the puzzle on the line above, if there was one.
    pub fn read(
        &self,
        width_before: Option<usize>,
        options: &ReadOptions,
    ) -> impl Iterator<Item = Result<Entry, ReadError>> {
        self.puzzles.iter().map(move |&puzzle| {
            let expected =
                self.solution.filter(|s| !is_rounded(s.text)).map(Field::width).or(width_before);
            let mut entry = read_whole(puzzle, expected, options)
                .map_err(|e| e.labelled(self.label.clone()))?;
            if let Some(solution) = self.solution {
                cells::state_solution(&mut entry, |options| read_whole(solution, None, options));
            }
            entry.label.clone_from(&self.label);
            Ok(entry)
        })
    }
}

/// Reads a field that holds a whole grid, packed or with separators of its own.
pub(crate) fn read_whole(
    field: Field<'_>,
    expected_width: Option<usize>,
    options: &ReadOptions,
) -> Result<Entry, ReadError> {
    let refuse = |what: &str| {
        let advice = "export the column again, formatted as text";
        Err(field.place.error(format!("{} {what}; {advice}", quote(field.text))))
    };
    if field.text.is_empty() || field.text.len() < 5 && field.is_blank() {
        return Err(field.place.error("the puzzle's field is empty: expected its cells"));
    }
    if is_rounded(field.text) {
        return refuse(
            "is a number that a spreadsheet has rounded: expected all of a puzzle's cells",
        );
    }
    let is_number = !field.text.starts_with('0') && field.text.bytes().all(|b| b.is_ascii_digit());
    let width = field.text.len();
    if let Some(expected) = expected_width
        .filter(|&e| is_number && width < e && width * 2 > e && field.text.contains('0'))
    {
        return refuse(&format!(
            "has {width} cells, not {expected}, as if it had lost its leading zeros"
        ));
    }
    if field.text.contains('\n') && is_ragged(field) {
        let cause = "the lines of this string differ in length: expected the rows of one grid";
        return Err(field.place.error(cause));
    }
    if options.format != InputFormat::Sukaku
        && field.text.contains([',', ' ', ';', '\n'])
        && with_spaces_for_blanks(field).is_none()
    {
        return cells::read_flat(&row::cells_of_line(field), field, options);
    }
    cells::read_packed(field, options)
}

/// Whether the lines of a text, but for the last, have different numbers of cells.
fn is_ragged(text: Field<'_>) -> bool {
    let widths = text.split(|c| c == '\n').map(|line| row::cells_of_line(line).len());
    let widths: Vec<usize> = widths.filter(|&width| width > 0).collect();
    widths.iter().rev().skip(1).any(|&width| width != widths[0])
}

/// Takes off a sentence's closing mark, unless the puzzle has that mark for its blanks.
fn without_full_stop(field: Field<'_>) -> Field<'_> {
    let is_closed = |mark: char| {
        field
            .text
            .strip_suffix(mark)
            .is_some_and(|rest| !rest.contains(mark) && rest.contains(['0', '.']))
    };
    let is_decimal = field.text.len() > LONGER_THAN_A_ROW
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

/// What is left of the line without these fields.
fn label_around<'a>(
    line: Field<'a>,
    fields: impl Iterator<Item = &'a Field<'a>>,
) -> Option<String> {
    let mut rest = line.text.to_owned();
    fields.for_each(|field| rest = rest.replacen(field.text, "\n", 1));
    let rest = rest.replace("\"\n\"", "\n").replace("'\n'", "\n");
    let pieces = rest.split('\n').map(|piece| tidy_label(piece.trim_start_matches([' ', '#'])));
    join_label(pieces.filter(|piece| !piece.chars().all(is_separator)))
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
