//! Splits the lines of one grid into cells, the same way for all of them.

use std::ops::Range;

use itertools::Itertools;

use super::row;
use crate::formats::ReadError;
use crate::formats::field::{Field, commonest};
use crate::puzzle::Shape;

type Cells<'a> = Vec<Vec<Field<'a>>>;

pub(super) fn split<'a>(lines: &[Field<'a>]) -> Result<Cells<'a>, ReadError> {
    if let Some(rows) = at_every_bar(lines) {
        return Ok(rows);
    }
    let rows = lines.iter().map(|&line| row::fields(line)).collect_vec();
    if has_spaces_for_blanks(&rows) && lines.iter().all(|it| row::delimiter(it.text).is_none()) {
        return by_position(lines);
    }
    let packed = rows.iter().filter(|fields| row::is_packed(fields)).count() * 2 > rows.len();
    Ok(rows.into_iter().map(|fields| row::cells(fields, packed)).collect())
}

/// Markdown and LaTeX put a bar between all cells, and nothing in a blank one.
fn at_every_bar<'a>(lines: &[Field<'a>]) -> Option<Cells<'a>> {
    let pieces = |line: &Field<'a>| line.trim().split(row::is_bar).map(Field::trim).take(1024);
    let mut rows: Cells<'a> = lines.iter().map(|line| pieces(line).collect()).collect();
    if rows.iter().all(|row| matches!(row[..], [a, .., z] if a.is_empty() && z.is_empty())) {
        rows = rows.iter().map(|row| row[1..row.len() - 1].to_vec()).collect();
    }
    let is_one_cell = |piece: &Field<'_>| {
        !piece.text.contains(' ') && (piece.width() < 3 || !piece.text.contains('.'))
    };
    let is_table = commonest(rows.iter().map(Vec::len))? >= Shape::MIN_SIDE
        && rows.iter().flatten().any(|piece| piece.is_empty())
        && rows.iter().flatten().all(is_one_cell);
    is_table.then_some(rows)
}

/// No row has a mark for a blank, and the rows hold fewer fields than a square needs.
fn has_spaces_for_blanks(rows: &Cells<'_>) -> bool {
    let is_symbol = |field: &Field<'_>| {
        field.text.chars().all(char::is_alphanumeric) && !field.text.starts_with(['0', 'x'])
    };
    let (side, symbols) = (rows.len(), rows.iter().map(|row| row.iter().map(|f| f.width()).sum()));
    let usual: usize = commonest(symbols.clone()).unwrap_or(0);
    side >= Shape::MIN_SIDE
        && !rows.iter().all(|row| row.len() == rows[0].len() && row.len() >= Shape::MIN_SIDE)
        && (usual < side || symbols.filter(|&count| count != usual).count() * 4 > side)
        && rows.iter().flatten().all(is_symbol)
        && rows.iter().filter(|row| row.len() < side).count() * 2 > side
}

/// Takes each cell from its columns in the text, which must then be the same in every row.
fn by_position<'a>(lines: &[Field<'a>]) -> Result<Cells<'a>, ReadError> {
    let bars = |line: &Field<'_>| line.text.chars().positions(row::is_bar).collect_vec();
    let usual = commonest(lines.iter().map(bars)).unwrap_or_default();
    let length = commonest(lines.iter().map(|line| line.width())).unwrap_or(0);
    let sound = lines.iter().filter(|line| bars(line) == usual);
    let mut symbols = sound.flat_map(|line| line.text.chars().positions(char::is_alphanumeric));
    let is_framed = symbols.all(|at| usual.first() < Some(&at) && usual.last() > Some(&at));
    let (side, columns) = (lines.len(), columns(&usual, is_framed, length, lines.len()));
    let cells = |line: &Field<'a>| {
        let offsets = line.text.char_indices().map(|(at, _)| at).collect_vec();
        let offset = |column| offsets.get(column).copied().unwrap_or(line.text.len());
        let cell = |at: &Range<usize>| line.part(offset(at.start), offset(at.end)).trim();
        let cells = columns.as_ref()?.iter().map(cell).collect_vec();
        let taken: usize = cells.iter().map(|cell| cell.width()).sum();
        let fits = bars(line) == usual && (!usual.is_empty() || line.width() == length);
        (fits && taken == line.text.matches(char::is_alphanumeric).count()).then_some(cells)
    };
    let cause = format!(
        "does not line up as a row of {side} cells with spaces for blanks; write blanks as `.`"
    );
    lines.iter().map(|line| cells(line).ok_or_else(|| line.error(&cause))).collect()
}

/// The columns that each cell takes up, in a row of this length with bars in these columns.
fn columns(
    bars: &[usize],
    is_framed: bool,
    length: usize,
    side: usize,
) -> Option<Vec<Range<usize>>> {
    // How wide a box is, and where the last one ends if no bar does.
    let (size, end) = match *bars {
        [] => (length, length),
        [only] => (only + 1, 2 * only + 2),
        [first, second, ..] => (second - first - 1, bars[bars.len() - 1] + second - first),
    };
    let ends = if is_framed { bars.get(1..)?.to_vec() } else { [bars, &[end]].concat() };
    let is_even = bars.windows(2).all(|pair| pair[1] - pair[0] == size + 1);
    let per_box = (is_even && side.is_multiple_of(ends.len())).then(|| side / ends.len())?;
    // A box is its cells at an even pitch, give or take one space of padding.
    let pitch = (1..=6).find(|pitch| (pitch * per_box).abs_diff(size) <= 1)?;
    let padding = usize::from(pitch == 1 && size > per_box);
    let at = |end: usize, k: usize| (end + padding + k * pitch).saturating_sub(size).min(end);
    let cells = ends.into_iter().cartesian_product(0..per_box);
    Some(cells.map(|(end, k)| at(end, k)..at(end, k + 1)).collect())
}
