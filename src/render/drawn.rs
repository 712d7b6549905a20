//! The `grid` format: box borders, with givens or marked cells set off from the rest.

use super::{Figure, Page, plain};
use crate::puzzle::Cell;

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const RED: &str = "\x1b[1;31m";
const RESET: &str = "\x1b[0m";

pub(super) fn write(page: &mut Page<'_>, figure: Figure<'_>) {
    plain::settings(page, figure).into_iter().for_each(|settings| page.line(settings));
    grid(page, figure);
    if figure.solution.is_none() {
        super::describe_rules(figure.puzzle).iter().for_each(|rule| plain::comment(page, rule));
    }
}

pub(super) fn grid(page: &mut Page<'_>, figure: Figure<'_>) {
    let (shape, color) = (figure.puzzle.shape(), page.style.color);
    let side = shape.side();
    let texts: Vec<String> = shape.cells().map(|cell| figure.spell(cell, ".")).collect();
    let widest = |cells: &mut dyn Iterator<Item = &String>| {
        cells.map(|text| text.chars().count()).max().unwrap_or(1)
    };
    let widths: Vec<usize> = match figure.shows_candidates() {
        true => {
            (0..side).map(|column| widest(&mut texts.iter().skip(column).step_by(side))).collect()
        }
        false => vec![widest(&mut texts.iter()); side],
    };
    let is_given = |cell: Cell| figure.puzzle.givens().get(cell).is_some();
    // Without colour, brackets tell a solution's givens from its other digits.
    let brackets_givens = figure.solution.is_some() && !color;
    let is_roomy = brackets_givens || !figure.marked.is_empty();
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

    let has_boxes = shape.has_boxes() && !figure.puzzle.has_irregular_regions();
    let (height, width) =
        if has_boxes { (shape.box_height(), shape.box_width()) } else { (side, side) };
    let (gap, padding) = if is_roomy { ("", 2) } else { (" ", 1) };
    let stretch = |widths: &[usize]| {
        "-".repeat(widths.iter().map(|w| w + padding).sum::<usize>() + gap.len())
    };
    let border = format!("+{}+", widths.chunks(width).map(stretch).collect::<Vec<_>>().join("+"));
    let cells: Vec<String> = shape.cells().map(draw).collect();
    for band in cells.chunks(side * height) {
        page.line(&border);
        for row in band.chunks(side) {
            let boxes: Vec<String> =
                row.chunks(width).map(|cells| format!("{gap}{}{gap}", cells.join(gap))).collect();
            page.line(format_args!("|{}|", boxes.join("|")));
        }
    }
    page.line(&border);
}
