//! Writes a grid a row to a line: as CSV, or drawn with box borders.

use super::outline::Outline;
use crate::formats::figure::Figure;
use crate::puzzle::Cell;

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const RED: &str = "\x1b[1;31m";
const RESET: &str = "\x1b[0m";

pub(crate) fn csv(figure: Figure<'_>) -> Vec<String> {
    let shape = figure.puzzle.shape();
    let blank =
        if figure.puzzle.alphabet().symbols().is_none() && shape.lowest() == 1 { "0" } else { "." };
    let place = |cell: Option<Cell>| cell.map(|cell| figure.spell(cell, blank)).unwrap_or_default();
    shape.places().map(|row| row.map(place).collect::<Vec<_>>().join(",")).collect()
}

/// Givens or marked cells are set off from the rest.
pub(crate) fn drawn(figure: Figure<'_>, color: bool) -> Vec<String> {
    let shape = figure.puzzle.shape();
    let (rows, columns, outline) = (shape.rows(), shape.columns(), Outline::of(figure));
    let texts: Vec<String> = shape.cells().map(|cell| figure.spell(cell, ".")).collect();
    let mut widths =
        vec![outline.as_ref().map_or(0, Outline::widest_total).saturating_sub(2).max(1); columns];
    for (cell, text) in shape.cells().zip(&texts) {
        widths[cell.column()] = widths[cell.column()].max(text.chars().count());
    }
    if !figure.shows_candidates() {
        widths = vec![widths.iter().copied().max().unwrap_or(1); columns];
    }
    let is_given = |cell: Cell| figure.puzzle.givens().get(cell).is_some();
    // Without colour, brackets tell a solution's givens from its other digits.
    let brackets_givens = figure.solution.is_some() && !color;
    let is_roomy = brackets_givens || !figure.marked.is_empty() || outline.is_some();
    let draw = |cell: Cell| {
        let text = format!("{:>1$}", texts[shape.index(cell)], widths[cell.column()]);
        let is_marked = figure.marked.contains(&cell);
        let text = match () {
            () if is_marked || brackets_givens && is_given(cell) => format!("[{text}]"),
            () if is_roomy => format!(" {text} "),
            () => text,
        };
        match () {
            () if !color => text,
            () if is_marked => format!("{RED}{text}{RESET}"),
            () if is_given(cell) => format!("{BOLD}{text}{RESET}"),
            () if figure.solution.is_some() => format!("{CYAN}{text}{RESET}"),
            () => text,
        }
    };

    if let Some(outline) = &outline {
        return outline.draw(&widths.iter().map(|width| width + 2).collect::<Vec<_>>(), draw);
    }
    let (height, width) = if figure.puzzle.has_regions() {
        (shape.box_height(), shape.box_width())
    } else {
        (rows, columns)
    };
    let (gap, padding) = if is_roomy { ("", 2) } else { (" ", 1) };
    let stretch = |widths: &[usize]| {
        "-".repeat(widths.iter().map(|w| w + padding).sum::<usize>() + gap.len())
    };
    let border = format!("+{}+", widths.chunks(width).map(stretch).collect::<Vec<_>>().join("+"));
    let cells: Vec<String> = shape.cells().map(draw).collect();
    let mut lines = vec![border.clone()];
    for band in cells.chunks(columns * height) {
        for row in band.chunks(columns) {
            let boxes: Vec<String> =
                row.chunks(width).map(|cells| format!("{gap}{}{gap}", cells.join(gap))).collect();
            lines.push(format!("|{}|", boxes.join("|")));
        }
        lines.push(border.clone());
    }
    lines
}
