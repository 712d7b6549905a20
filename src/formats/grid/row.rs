//! One line of a drawn or tabulated grid: what kind of line it is, and its fields.

use crate::formats::field::{Field, is_blank_mark};
use crate::puzzle::Shape;

/// Enough for the largest grid on one line, and few enough to bound the memory a line can take.
const MOST_FIELDS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE + 8;

/// A packed row has a symbol for each cell, and 1-9 with A-Z are 35.
pub(crate) const LONGEST_PACKED_ROW: usize = 35;

const LONGER_THAN_MOST_WORDS: usize = 12;

pub(crate) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┆' | '┊' | '╎') || is_heavy_bar(c)
}

pub(crate) fn is_heavy_bar(c: char) -> bool {
    matches!(c, '┃' | '┇' | '║' | '‖')
}

/// What parts two cells without a blank between: the brackets are those of `[5]`.
fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '\t' | ':' | '[' | ']' | '"' | '\'') || is_bar(c)
}

/// The separator between which an empty field is a blank, if the line has one.
pub(crate) fn delimiter(line: &str) -> Option<char> {
    if is_dotted(line) {
        return Some('.');
    }
    let counted =
        [',', '&', ';', '\t'].map(|c| (line.matches(c).count() + usize::from(c != ','), c));
    counted
        .into_iter()
        .filter(|&(_, c)| line.contains(c))
        .max_by_key(|&(count, _)| count)
        .map(|(_, c)| c)
}

/// Whether dots part the cells, as in `0.2.6.0`, and are not the blanks: there is a number between
/// each two, and those numbers could be a row or a grid.
pub(crate) fn is_dotted(line: &str) -> bool {
    let numbers = || line.trim().split('.').map(|number| number.parse::<u8>().ok());
    if !numbers().all(|number| number.is_some()) {
        return false;
    }
    let count = numbers().count();
    let has_boxes = |side| Shape::with_side(side).is_ok_and(Shape::has_boxes);
    (has_boxes(count) || count.isqrt().pow(2) == count && has_boxes(count.isqrt()))
        && numbers().flatten().all(|number| usize::from(number) <= count)
        && line.len() != Shape::CLASSIC.cell_count()
}

/// The words of a line, and an empty field for each pair of delimiters with nothing between.
pub(crate) fn fields(line: Field<'_>) -> Vec<Field<'_>> {
    let delimiter = delimiter(line.text);
    // Beside a `;` or a tab, a comma is a decimal mark, unless it ends the field.
    let is_padding = |c: char| matches!(c, ',' | ';' | '`');
    let mut fields = Vec::new();
    for piece in line.split(|c| Some(c) == delimiter).take(MOST_FIELDS) {
        let before = fields.len();
        let words = piece.split(is_gap).map(|word| word.trim_by(is_padding));
        fields.extend(
            words.filter(|word| !word.text.is_empty()).take(MOST_FIELDS.saturating_sub(before)),
        );
        if fields.len() == before && delimiter.is_some() && !piece.text.contains(is_bar) {
            fields.push(piece.part(0, 0));
        }
    }
    fields
}

/// Whether each character is a cell (`..6 ..7 .4.`), rather than each field (`. . 6 12`).
pub(crate) fn is_packed(fields: &[Field<'_>]) -> bool {
    let count = fields.len();
    let is_run = |field: &&Field<'_>| {
        let width = field.width();
        match field.number() {
            _ if width < 2 || field.is_candidate_list() && count > 5 => false,
            Some(number) if number <= count as u64 => {
                width > 2 && field.text.bytes().all(|b| b.is_ascii_digit()) && count < 100
            }
            _ if field.is_blank() => {
                width > 2 && field.text.chars().all(is_blank_mark) && count < 100
            }
            _ => {
                !(field.is_candidate_list()
                    && (field.text.contains('/')
                        || field.text.bytes().all(|b| b <= b'0' + count as u8)))
            }
        }
    };
    count <= 3
        || fields.iter().filter(is_run).count() * 2
            > fields.iter().filter(|f| !f.text.is_empty()).count()
}

/// The cells in `fields`, one a character if they are packed.
pub(crate) fn cells<'a>(fields: Vec<Field<'a>>, packed: bool) -> Vec<Field<'a>> {
    if !packed {
        return fields;
    }
    fields
        .into_iter()
        .flat_map(Field::symbols)
        .filter(|symbol| symbol.text != "/")
        .take(MOST_FIELDS)
        .collect()
}

/// The cells of a line that is judged by itself.
pub(crate) fn cells_of_line(line: Field<'_>) -> Vec<Field<'_>> {
    let fields: Vec<_> = line.split(|c| c == '\n').flat_map(fields).take(MOST_FIELDS).collect();
    let packed = is_packed(&fields);
    cells(fields, packed)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Empty,
    /// A horizontal line.
    Border {
        heavy: bool,
    },
    /// `---|---|---`: a border, or a row of blanks in a grid whose blank is that mark.
    Dashes(char),
    Row,
    Prose,
}

pub(crate) fn classify(line: Field<'_>) -> Kind {
    let text = line.text;
    if text.trim().is_empty() && text.matches('\t').count() < 3 {
        return Kind::Empty;
    }
    let is_stroke = |c: char| {
        matches!(c, '-' | '=' | '_' | '*' | '~' | '+' | '–' | '—')
            || matches!(c, '\u{2500}'..='\u{257f}') && !is_bar(c)
    };
    // A cage's total stands in the border above it.
    let has_totals = text.trim_start().starts_with(|c| ('\u{250c}'..='\u{254b}').contains(&c));
    let is_frame = |c: char| {
        has_totals && c.is_ascii_digit()
            || is_stroke(c)
            || is_gap(c)
            || matches!(c, '.' | ',' | ';' | '`' | '/' | '\\' | '#' | 'o')
    };
    if let Some(stroke) =
        text.chars().find(|&c| is_stroke(c)).filter(|_| text.chars().all(is_frame))
    {
        let is_alone = text.chars().all(|c| c == stroke || is_gap(c) || matches!(c, ',' | ';'));
        if is_alone && is_blank_mark(stroke) {
            return Kind::Dashes(stroke);
        }
        let heavy = text.matches(['=', '═', '━', '┅']).count() > text.matches(['-', '─']).count();
        return Kind::Border { heavy };
    }
    let fields = fields(line);
    let filled = || fields.iter().filter(|field| !field.text.is_empty());
    let alike =
        filled().count() > 3 && filled().zip(filled().skip(1)).all(|(a, b)| a.width() == b.width());
    let is_group_of_letters = |field: &Field<'_>| {
        let one_case =
            !(field.text.contains(char::is_uppercase) && field.text.contains(char::is_lowercase));
        one_case
            && (field.width() >= LONGER_THAN_MOST_WORDS || alike || has_runs(field.text))
            && field.text.chars().all(|c| c.is_alphanumeric() || is_blank_mark(c))
    };
    let is_data = |field: &Field<'_>| {
        let plain = field
            .text
            .chars()
            .filter(|&c| c.is_ascii_digit() || is_blank_mark(c) || matches!(c, 'x' | 'X' | '/'))
            .count();
        let has_dots = field.text.trim_end_matches('.').contains('.')
            && !field.text.contains(char::is_lowercase);
        !is_date(field.text)
            && (field.is_cell()
                || plain * 2 > field.width()
                || has_dots
                || is_group_of_letters(field))
    };
    let (data, words): (Vec<_>, Vec<_>) = filled().partition(|field| is_data(field));
    let weight = |fields: &[&Field<'_>]| fields.iter().map(|field| field.width()).sum::<usize>();
    let is_wide_enough = weight(&data) >= Shape::MIN_SIDE
        || fields.len() >= Shape::MIN_SIDE
        || text.matches(is_bar).count() > 1;
    let is_mostly_data =
        words.is_empty() || data.len() >= 3 * words.len() && weight(&data) > weight(&words);
    if is_wide_enough && is_mostly_data { Kind::Row } else { Kind::Prose }
}

/// Whether half of the symbols repeat the one before, as in `aaabbbccc` from a map of regions.
fn has_runs(text: &str) -> bool {
    let repeats = text.chars().zip(text.chars().skip(1)).filter(|(a, b)| a == b).count();
    // Short words such as `hmmm` have runs too.
    let is_no_word = text.len() > Shape::MIN_SIDE + 1
        || text.chars().all(|c| matches!(c, 'a'..='e' | 'A'..='E'));
    text.len() >= Shape::MIN_SIDE && repeats * 2 >= text.chars().count() && is_no_word
}

/// Whether a word is a row of a 9x9 with blanks, and no number or version.
pub(crate) fn is_packed_row(word: &str) -> bool {
    word.len() == Shape::CLASSIC.side()
        && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && (word.starts_with("00") || word.contains("..") && word.contains(char::is_numeric))
}

/// Whether a word such as `several-answers` has letters that no row of its length could have.
pub(crate) fn is_slug(text: &str) -> bool {
    let is_name =
        |part: &str| matches!(part.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]);
    let has_name = text.trim().split(['-', '_']).any(is_name);
    let text = text.trim().trim_end_matches(':').to_ascii_lowercase();
    let is_word = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_alphanumeric());
    if !text.split(['-', '_']).all(is_word) {
        return false;
    }
    let mut letters: Vec<u8> =
        text.bytes().filter(|&b| b.is_ascii_lowercase() && b != b'x').collect();
    let count = letters.len();
    letters.sort_unstable();
    letters.dedup();
    // One repeat may be a slip in a row.
    let is_no_row = count > letters.len() + 1
        || letters.last().is_some_and(|last| usize::from(last - b'a') >= text.len());
    has_name || count * 2 > text.len() && is_no_row && !has_runs(&text)
}

/// `2026-03-12`, `12.03.2026` and their like, which are made of digits and blanks too.
pub(crate) fn is_date(text: &str) -> bool {
    let is_year =
        |part: &str| part.len() == 4 && part.parse().is_ok_and(|y: u32| (1900..2100).contains(&y));
    let is_day =
        |part: &str| part.len() <= 2 && part.parse().is_ok_and(|day: u32| (1..=31).contains(&day));
    let parts: Vec<&str> = text.splitn(4, ['-', '.', '/']).collect();
    // In a grid that has dots or dashes for blanks, there would be no 0.
    text.contains(['0', '/'])
        && matches!(parts[..], [a, b, c] if is_day(b) && (is_year(a) && is_day(c) || is_day(a) && is_year(c)))
}

/// Whether text in no known form still has what can only be cells: a long run of digits and dots,
/// packed rows, or a row's worth of single ones with a blank among them.
pub(crate) fn looks_like_data(text: &str) -> bool {
    /// Longer than any serial number or timestamp.
    const LONG_RUN: usize = 24;
    let is_cells = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let words =
        text.split(|c: char| !c.is_alphanumeric() && c != '.').filter(|word| !word.is_empty());
    if words.clone().filter(|word| is_packed_row(word)).count() > 1 {
        return true;
    }
    let (mut singles, mut has_blank) = (0, false);
    for word in words {
        let is_single = word.len() == 1 && is_cells(word);
        (singles, has_blank) = if is_single {
            (singles + 1, has_blank || matches!(word, "0" | "."))
        } else {
            (0, false)
        };
        let is_run =
            word.len() >= LONG_RUN && is_cells(word) && word.matches(char::is_numeric).count() > 2;
        if is_run || has_blank && singles >= Shape::CLASSIC.side() {
            return true;
        }
    }
    false
}
