//! One line of a drawn or tabulated grid: its fields, and whether it is a row or a border.

use itertools::Itertools;

use crate::formats::field::{Field, commonest, is_blank_mark};
use crate::formats::prose::is_date;
use crate::puzzle::{Alphabet, Shape};

/// Enough for the largest grid on one line, and few enough to bound the memory a line can take.
const MOST_FIELDS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE + 8;

/// A packed row has a symbol for each cell, and 1-9 with A-Z are 35.
pub(crate) const LONGEST_PACKED_ROW: usize = 35;

/// What stands before a row or a cell. The strongest kind that a grid has marks its boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wall {
    #[default]
    None,
    Gap,
    Light,
    Heavy,
}

pub(crate) struct Row<'a> {
    pub line: Field<'a>,
    pub cells: Vec<Field<'a>>,
    pub above: Wall,
}

impl<'a> Row<'a> {
    pub fn new(line: Field<'a>, cells: Vec<Field<'a>>) -> Self {
        Self { line, cells, above: Wall::None }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.text.is_empty())
    }
}

/// The width that most rows have.
pub(crate) fn usual_width(rows: &[Row<'_>]) -> usize {
    let filled = commonest(rows.iter().filter(|row| !row.is_empty()).map(|row| row.cells.len()));
    filled.or_else(|| rows.first().map(|row| row.cells.len())).unwrap_or(0)
}

/// The side of a square grid with this many cells.
pub(crate) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side * side == cells && side >= Shape::MIN_SIDE)
}

/// Whether grids of this side are often published.
pub(crate) fn is_usual(side: usize) -> bool {
    [4, 6, 9, 12].contains(&side) || side_of(side).is_some()
}

pub(crate) fn has_boxes(side: usize) -> bool {
    Shape::with_side(side).is_ok_and(Shape::has_boxes)
}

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
    let weight = |&c: &char| line.matches(c).count() + usize::from(c != ',');
    [',', '&', ';', '\t'].into_iter().filter(|&c| line.contains(c)).max_by_key(weight)
}

/// Whether dots part the cells, as in `0.2.6.0`, and are not the blanks: there is a number between
/// each two, and those numbers could be a row or a grid.
pub(crate) fn is_dotted(line: &str) -> bool {
    let numbers: Result<Vec<u8>, _> = line.trim().split('.').map(str::parse).collect();
    let Ok(numbers) = numbers else { return false };
    let count = numbers.len();
    (has_boxes(count) || side_of(count).is_some_and(has_boxes))
        && numbers.iter().all(|&number| usize::from(number) <= count)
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
        let room = MOST_FIELDS.saturating_sub(before);
        fields.extend(words.filter(|word| !word.text.is_empty()).take(room));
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
        // The digits of so short a row are no longer than two characters.
        let is_long = field.width() > 2 && count < 100;
        let is_in_range = || field.text.bytes().all(|b| b <= b'0' + count as u8);
        match field.number() {
            _ if field.width() < 2 || field.is_candidate_list() && count > 5 => false,
            Some(n) if n <= count as u64 => is_long && field.text.parse::<u64>().is_ok(),
            _ if field.is_blank() => is_long && field.text.chars().all(is_blank_mark),
            _ => !(field.is_candidate_list() && (field.text.contains('/') || is_in_range())),
        }
    };
    let filled = fields.iter().filter(|field| !field.text.is_empty());
    count < Shape::MIN_SIDE || filled.clone().filter(is_run).count() * 2 > filled.count()
}

/// The cells in `fields`, one a character if they are packed.
pub(crate) fn cells<'a>(fields: Vec<Field<'a>>, packed: bool) -> Vec<Field<'a>> {
    let symbols = fields.iter().flat_map(|field| field.symbols()).filter(|it| it.text != "/");
    if packed { symbols.take(MOST_FIELDS).collect() } else { fields }
}

/// The cells of a line that is judged by itself.
pub(crate) fn cells_of_line(line: Field<'_>) -> Vec<Field<'_>> {
    let fields: Vec<_> = line.split(|c| c == '\n').flat_map(fields).take(MOST_FIELDS).collect();
    let packed = is_packed(&fields);
    cells(fields, packed)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Border {
    Wall(Wall),
    /// `---|---|---`: a border, or a row of blanks in a grid whose blank is that mark.
    Dashes(char),
}

/// The horizontal line that the text is, if it is one.
pub(crate) fn border(text: &str) -> Option<Border> {
    let is_stroke = |c: char| {
        matches!(c, '-' | '=' | '_' | '*' | '~' | '+' | '–' | '—')
            || matches!(c, '\u{2500}'..='\u{257f}') && !is_bar(c)
    };
    // A cage's total stands in the border above it.
    let has_totals = text.trim_start().starts_with(|c| ('\u{250c}'..='\u{254b}').contains(&c));
    let is_frame = |c: char| {
        has_totals && c.is_ascii_digit() || is_stroke(c) || is_gap(c) || ".,;`/\\#o".contains(c)
    };
    let stroke = text.chars().all(is_frame).then(|| text.chars().find(|&c| is_stroke(c)))??;
    let is_alone = text.chars().all(|c| c == stroke || is_gap(c) || matches!(c, ',' | ';'));
    let is_heavy = text.matches(['=', '═', '━', '┅']).count() > text.matches(['-', '─']).count();
    Some(match (is_alone && is_blank_mark(stroke), is_heavy) {
        (true, _) => Border::Dashes(stroke),
        (_, true) => Border::Wall(Wall::Heavy),
        _ => Border::Wall(Wall::Light),
    })
}

/// Whether a line is cells, sound or damaged. A few words may name the row, as in `Row 1:`.
pub(crate) fn is_row(line: Field<'_>, alphabet: Option<&Alphabet>) -> bool {
    let fields = fields(line);
    let filled: Vec<_> = fields.iter().filter(|field| !field.text.is_empty()).collect();
    let weight = |fields: &[&Field<'_>]| fields.iter().map(|field| field.width()).sum::<usize>();
    // Unlike the words of a sentence, the boxes of a row are all as wide.
    let is_regular = filled.iter().map(|field| field.width()).all_equal();
    let is_symbol = |c| is_blank_mark(c) || alphabet.is_some_and(|it| it.digit(c).is_some());
    let is_cells = |field: &Field<'_>| {
        let plain =
            field.text.matches(|c: char| c.is_ascii_digit() || "xX/".contains(c) || is_symbol(c));
        !is_date(field.text)
            && (field.is_cell()
                || plain.count() * 4 >= field.width() * 3
                || is_regular && is_packed_letters(field.text, weight(&filled)))
    };
    let (cells, words): (Vec<_>, Vec<_>) = filled.iter().partition(|field| is_cells(field));
    let is_wide_enough = weight(&cells).max(fields.len()) >= Shape::MIN_SIDE
        || line.text.matches(is_bar).count() > 1;
    is_wide_enough
        && (words.is_empty() || cells.len() >= 3 * words.len() && weight(&cells) > weight(&words))
}

/// Whether letters are packed cells or the labels of a map, in a row of this width, and no word.
fn is_packed_letters(text: &str, width: usize) -> bool {
    let has = |case: fn(char) -> bool| text.contains(case);
    if has(char::is_uppercase) && has(char::is_lowercase)
        || !text.chars().all(|c| c.is_alphanumeric() || is_blank_mark(c))
    {
        return false;
    }
    let mut letters: Vec<u8> = text.to_ascii_lowercase().into_bytes();
    let twins = letters.windows(2).filter(|pair| pair[0] == pair[1]).count();
    letters.retain(|&letter| letter.is_ascii_lowercase() && letter != b'x');
    letters.sort_unstable();
    let fits = letters.last().is_some_and(|last| usize::from(last - b'a') < width);
    // One repeat may be a slip in a row. A word has more, and no digits or dots.
    let repeats = letters.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let is_no_word = repeats <= 1 || has(|c| c == '.' || c.is_ascii_digit());
    let is_map = twins * 2 >= text.len() && (fits || text.len() > Shape::MIN_SIDE + 1);
    fits && is_no_word
        || is_map
        || !has(char::is_lowercase) && text.trim_end_matches('.').contains('.')
}
