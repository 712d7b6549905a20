//! Splits the lines of one block into rows of cells, the same way for all of them.

use super::row;
use crate::formats::ReadError;
use crate::formats::error::quote;
use crate::formats::field::{Field, commonest};

/// What stands before a row or a cell. The strongest kind that a grid has marks its boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wall {
    #[default]
    None,
    Gap,
    Light,
    Heavy,
}

#[derive(Clone)]
pub(crate) struct Row<'a> {
    pub line: Field<'a>,
    pub cells: Vec<Field<'a>>,
    pub above: Wall,
}

impl Row<'_> {
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.text.is_empty())
    }

    /// What stands before each cell but the first.
    pub fn walls(&self) -> Vec<Wall> {
        let chars: Vec<char> = self.line.text.chars().collect();
        let offset =
            |cell: &Field<'_>| (cell.place.column - self.line.place.column).min(chars.len());
        let wall = |pair: &[Field<'_>]| {
            let between = &chars
                [(offset(&pair[0]) + pair[0].width()).min(offset(&pair[1]))..offset(&pair[1])];
            match between.iter().filter(|&&c| row::is_bar(c)).count() {
                0 if between.is_empty() => Wall::None,
                0 => Wall::Gap,
                1 if !between.iter().any(|&c| row::is_heavy_bar(c)) => Wall::Light,
                _ => Wall::Heavy,
            }
        };
        self.cells.windows(2).map(wall).collect()
    }
}

/// Fills in the cells of each row.
pub(crate) fn split(rows: &mut [Row<'_>]) -> Result<(), ReadError> {
    if split_at_every_bar(rows) {
        return Ok(());
    }
    rows.iter_mut().for_each(|row| row.cells = row::fields(row.line));
    if has_spaces_for_blanks(rows) {
        return split_by_position(rows);
    }
    let packed = rows.iter().filter(|row| row::is_packed(&row.cells)).count() * 2 > rows.len();
    rows.iter_mut().for_each(|row| row.cells = row::cells(std::mem::take(&mut row.cells), packed));
    Ok(())
}

/// Markdown and LaTeX put a bar between all cells, and nothing in a blank one.
fn split_at_every_bar<'a>(rows: &mut [Row<'a>]) -> bool {
    let pieces = |row: &Row<'a>| row.line.trim().split(row::is_bar).map(Field::trim).take(1024);
    let bars = commonest(rows.iter().map(|row| pieces(row).count() - 1)).unwrap_or(0);
    let is_one_cell = |piece: Field<'_>| {
        !piece.text.contains(' ') && (piece.width() < 3 || !piece.text.contains('.'))
    };
    let framed =
        rows.iter().all(|row| pieces(row).next().is_some_and(|first| first.text.is_empty()))
            && rows.iter().all(|row| pieces(row).last().is_some_and(|last| last.text.is_empty()));
    let count = if framed { bars.saturating_sub(1) } else { bars + 1 };
    let has_empty = rows
        .iter()
        .any(|row| pieces(row).filter(|p| p.text.is_empty()).count() > 2 * usize::from(framed));
    if count < 4 || !has_empty || !rows.iter().all(|row| pieces(row).all(is_one_cell)) {
        return false;
    }
    for row in rows {
        row.cells = pieces(row).collect();
        if framed && row.cells.len() > 1 {
            row.cells.pop();
            row.cells.remove(0);
        }
    }
    true
}

/// No row has a mark for a blank, and the rows hold fewer fields than a square needs.
fn has_spaces_for_blanks(rows: &[Row<'_>]) -> bool {
    let is_symbol = |field: &Field<'_>| {
        field.text.chars().all(char::is_alphanumeric) && !field.text.starts_with(['0', 'x'])
    };
    let symbols = |row: &Row<'_>| row.cells.iter().map(|field| field.width()).sum::<usize>();
    let usual = commonest(rows.iter().map(symbols)).unwrap_or(0);
    let same_fields =
        rows.iter().all(|row| row.cells.len() == rows[0].cells.len() && row.cells.len() > 3);
    rows.len() >= 4
        && !same_fields
        && rows.iter().filter(|row| symbols(row) != usual || usual < rows.len()).count() * 4
            > rows.len()
        && rows
            .iter()
            .all(|row| row::delimiter(row.line.text).is_none() && row.cells.iter().all(is_symbol))
        && rows.iter().filter(|row| row.cells.len() < rows.len()).count() * 2 > rows.len()
}

/// Takes each cell from its column in the text, which must then be the same in every row.
fn split_by_position(rows: &mut [Row<'_>]) -> Result<(), ReadError> {
    let side = rows.len();
    let bars = |row: &Row<'_>| -> Vec<usize> {
        row.line
            .text
            .chars()
            .enumerate()
            .filter(|&(_, c)| row::is_bar(c))
            .map(|(at, _)| at)
            .collect()
    };
    let usual = commonest(rows.iter().map(bars)).unwrap_or_default();
    let length = commonest(rows.iter().map(|row| row.line.width())).unwrap_or(0);
    let spans = spans(&usual, length, rows);
    for row in rows {
        let fits = bars(row) == usual && (!usual.is_empty() || row.line.width() == length);
        let cells =
            spans.as_deref().filter(|_| fits).and_then(|spans| cells_at(row.line, spans, side));
        row.cells = cells.ok_or_else(|| {
            row.line.place.error(format!(
                "{} does not line up as a row of {side} cells with spaces for blanks; write blanks as `.`",
                quote(row.line.text)
            ))
        })?;
    }
    Ok(())
}

/// Where each box's stretch of a row starts, and how long the stretches are.
fn spans(bars: &[usize], length: usize, rows: &[Row<'_>]) -> Option<Vec<(isize, usize)>> {
    let Some((&first, &last)) = bars.first().zip(bars.last()) else {
        return Some(vec![(0, length)]);
    };
    let size = bars.get(1).map_or(first + 1, |second| second - first - 1);
    let mut starts: Vec<isize> = bars.iter().map(|&bar| bar as isize + 1).collect();
    let any_cell = |test: &dyn Fn(usize) -> bool| {
        rows.iter()
            .any(|row| row.cells.iter().any(|cell| test(cell.place.column - row.line.place.column)))
    };
    if any_cell(&|at| at < first || at > last) {
        starts.insert(0, first as isize - size as isize);
    } else {
        starts.pop();
    }
    let is_even = bars.windows(2).all(|pair| pair[1] - pair[0] == size + 1);
    (is_even && !starts.is_empty()).then(|| starts.into_iter().map(|start| (start, size)).collect())
}

fn cells_at<'a>(line: Field<'a>, spans: &[(isize, usize)], side: usize) -> Option<Vec<Field<'a>>> {
    let per_span = side.is_multiple_of(spans.len()).then(|| side / spans.len())?;
    let offsets: Vec<usize> = line.text.char_indices().map(|(at, _)| at).collect();
    let offset =
        |column: isize| offsets.get(column.max(0) as usize).copied().unwrap_or(line.text.len());
    let mut cells = Vec::new();
    for &(start, size) in spans {
        // A stretch is its cells at an even pitch, give or take one space of padding.
        let pitch = (1..=6).find(|pitch| (pitch * per_span).abs_diff(size) <= 1)?;
        let start = start + isize::from(pitch == 1 && size > per_span);
        for k in 0..per_span as isize {
            let from = start + k * pitch as isize;
            let to = (from + pitch as isize).min(start + size as isize);
            let cell = line.part(offset(from), offset(to));
            cells.push(if cell.text.trim().is_empty() { cell.part(0, 0) } else { cell.trim() });
        }
    }
    let taken: usize = cells.iter().map(|cell| cell.width()).sum();
    (taken == line.text.chars().filter(|c| c.is_alphanumeric()).count()).then_some(cells)
}
