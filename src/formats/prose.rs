//! What prose never holds: the names of cells, lists of cells, or the cells of a grid. Text that
//! has them and reads as nothing else is an error.

use crate::puzzle::Shape;

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a word is a name such as `r1c2`, or a slip for one: `r1cl`, `r1c1r1c2`.
fn is_like_cell_name(word: &str) -> bool {
    let is_numeral = |c: char| c.is_ascii_digit() || "lIoO".contains(c);
    let parts = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    parts.is_some_and(|(row, column)| {
        (1..=3).contains(&row.len())
            && row.chars().all(is_numeral)
            && column.starts_with(is_numeral)
            && word.contains(|c: char| c.is_ascii_digit())
    })
}

/// Whether a word names a cell as on a chessboard, such as `A1`.
fn is_square(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b'1'..=b'9'])
}

/// Whether it is only such names, which could otherwise pass for cells with two candidates each.
pub(crate) fn is_list_of_squares(text: &str) -> bool {
    words(text).all(is_square) && lists_cells(text)
}

pub(crate) fn names_cell(text: &str) -> bool {
    words(text).any(is_like_cell_name)
}

/// Whether two cells are named one after the other, as `r1c1 r1c2` or as `A1;A2`.
pub(crate) fn lists_cells(text: &str) -> bool {
    let is_name = |word| is_like_cell_name(word) || is_square(word);
    // In a link, such words are parts of its address.
    !text.contains("://")
        && words(text).zip(words(text).skip(1)).any(|(a, b)| is_name(a) && is_name(b))
}

/// Whether a value is nothing but the names of cells, or a list that has two in a row as strings.
pub(crate) fn is_list_of_cells(value: &str) -> bool {
    let strings = || value.split(['"', '\'']).skip(1).step_by(2).map(is_like_cell_name);
    words(value).all(is_like_cell_name) && lists_cells(value)
        || value.starts_with(['[', '{', '('])
            && strings().zip(strings().skip(1)).any(|(a, b)| a && b)
}

/// Whether a sign such as `<` stands among what can only be cells, as in a drawn Futoshiki.
pub(crate) fn compares_cells(text: &str) -> bool {
    let is_cell = |word: &str| word.parse::<u8>().is_ok() || matches!(word, "x" | "v" | "V");
    let signs = text.replace("->", "").replace("=>", "");
    signs.contains(['<', '>', '∧', '∨', '≤', '≥'])
        && signs.contains(|c: char| c.is_ascii_digit() || "._|".contains(c))
        && words(text).all(is_cell)
}

/// Whether it has four small numbers in brackets, as `(1,1) (1,2)` has. They may be the rows and
/// columns of cells.
pub(crate) fn has_coordinates(text: &str) -> bool {
    let numbers = |inside: &str| {
        let parts = inside.split(',').map(|part| part.trim().parse::<u8>().ok());
        parts.collect::<Option<Vec<u8>>>().map_or(0, |all| all.len() * usize::from(all.len() > 1))
    };
    let closed =
        text.split(['(', '[', '{']).skip(1).filter_map(|rest| rest.split_once([')', ']', '}']));
    closed.map(|(inside, _)| numbers(inside)).sum::<usize>() >= 4
}

/// Whether a word is a row of a 9x9 with blanks, and no number or version.
pub(crate) fn is_packed_row(word: &str) -> bool {
    word.len() == Shape::CLASSIC.side()
        && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && (word.starts_with("00") || word.contains("..") && word.contains(char::is_numeric))
}

/// Whether it has a long run of digits and dots, packed rows, or a row's worth of single digits with
/// a blank among them.
pub(crate) fn holds_cells(text: &str) -> bool {
    /// Longer than any serial number or timestamp.
    const LONG_RUN: usize = 24;
    let is_cells = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let lines = text.split("\\n");
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '.'));
    let (mut packed_rows, mut lone_cells, mut has_blank) = (0, 0, false);
    words.filter(|word| !word.is_empty()).any(|word| {
        let is_lone = word.len() == 1 && is_cells(word);
        lone_cells = if is_lone { lone_cells + 1 } else { 0 };
        has_blank = is_lone && (has_blank || word == "0" || word == ".");
        packed_rows += usize::from(is_packed_row(word));
        word.len() >= LONG_RUN && is_cells(word) && word.matches(char::is_numeric).count() > 2
            || packed_rows > 1
            || has_blank && lone_cells >= Shape::CLASSIC.side()
    })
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
