//! The `svg` format: a printable grid, with its givens in bold.

mod canvas;
mod marks;

use self::canvas::{CELL, Canvas, centre, fill, text};
use crate::formats::{Figure, svg};
use crate::puzzle::{Cell, Definitions, Puzzle};

/// Opens a picture of a square this large, with a margin and the label above it.
fn open(canvas: &mut Canvas, label: Option<&str>, size: f64, margin: f64) {
    let top = margin + if label.is_some() { 32.0 } else { 0.0 };
    let (width, height) = (size + 2.0 * margin, size + margin + top);
    canvas.push(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{margin} -{top} {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
    ));
    canvas.push(format!(
        r#"<rect x="-{margin}" y="-{top}" width="{width}" height="{height}" fill="white"/>"#
    ));
    if let Some(label) = label {
        let font = (1.7 * size / label.chars().count() as f64).clamp(6.0, 18.0);
        text(canvas, (size / 2.0, 20.0 - top), font, "", label);
    }
}

pub(super) fn status(label: Option<&str>, word: &str) -> Canvas {
    let mut canvas = Canvas::new();
    open(&mut canvas, label, 4.0 * CELL, 12.0);
    text(&mut canvas, (2.0 * CELL, 2.0 * CELL), 24.0, "", word);
    canvas.push("</svg>".to_owned());
    canvas
}

pub(super) fn picture(label: Option<&str>, figure: Figure<'_>) -> Canvas {
    let mut canvas = Canvas::new();
    draw(&mut canvas, label, figure);
    canvas
}

fn draw(canvas: &mut Canvas, label: Option<&str>, figure: Figure<'_>) {
    let shape = figure.puzzle.shape();
    let (puzzle, size) = (figure.puzzle, shape.side() as f64 * CELL);
    let caption = marks::unmarked_rules(puzzle).join(", ");
    let margin = 12.0
        + if marks::needs_margin(puzzle) { CELL } else { 0.0 }
        + if caption.is_empty() { 0.0 } else { 16.0 };
    open(canvas, label, size, margin);
    canvas.extend(figure.solution.is_none().then(|| svg::write(label, puzzle)));
    puzzle.rules().iter().for_each(|rule| marks::shade(canvas, rule));
    figure.marked.iter().for_each(|&cell| fill(canvas, cell, "#ffc9c9"));
    let definitions = Definitions::new(puzzle);
    puzzle.rules().iter().for_each(|rule| marks::below(canvas, rule, puzzle, &definitions));
    borders(canvas, puzzle);
    puzzle.rules().iter().for_each(|rule| marks::above(canvas, rule, puzzle));
    if !caption.is_empty() {
        text(
            canvas,
            (size / 2.0, size + margin - 12.0),
            (1.9 * size / caption.len() as f64).min(13.0),
            "",
            &caption,
        );
    }
    for cell in shape.cells() {
        digits(canvas, figure, cell);
    }
    canvas.push("</svg>".to_owned());
}

/// Thin lines between all cells, and thick ones around each region.
fn borders(canvas: &mut Canvas, puzzle: &Puzzle) {
    let shape = puzzle.shape();
    let size = shape.side() as f64 * CELL;
    let lines = (1..shape.side())
        .map(|k| k as f64 * CELL)
        .map(|at| format!("M{at} 0v{size}M0 {at}h{size}"));
    canvas.push(format!(
        r##"<path d="{}" stroke="#888" stroke-width="1"/>"##,
        lines.collect::<String>()
    ));

    let region_of = if shape.has_boxes() || puzzle.has_irregular_regions() {
        puzzle.region_numbers()
    } else {
        vec![None; shape.cell_count()]
    };
    let mut path = format!("M0 0h{size}v{size}H0z");
    for cell in shape.cells() {
        let (x, y) = ((cell.column() + 1) as f64 * CELL, (cell.row() + 1) as f64 * CELL);
        for (down, right, stroke) in [(0, 1, 'v'), (1, 0, 'h')] {
            let next = shape.cell(cell.row() + down, cell.column() + right);
            if next.is_some_and(|next| region_of[shape.index(next)] != region_of[shape.index(cell)])
            {
                path += &format!("M{x} {y}{stroke}-{CELL}");
            }
        }
    }
    canvas.push(format!(
        r#"<path d="{path}" fill="none" stroke="black" stroke-width="3" stroke-linecap="square"/>"#
    ));
}

fn digits(canvas: &mut Canvas, figure: Figure<'_>, cell: Cell) {
    let (puzzle, (x, y)) = (figure.puzzle, centre(cell));
    let side = puzzle.shape().side();
    if let Some(digit) = figure.grid().get(cell) {
        let style = if puzzle.givens().get(cell).is_some() {
            r#" font-weight="bold""#
        } else {
            r##" fill="#1d5fbf""##
        };
        let size = if side > 99 { 20.0 } else { 28.0 };
        text(canvas, (x, y), size, style, &puzzle.alphabet().spell(digit));
    } else if puzzle.pencil_marks(cell) != puzzle.all_digits() {
        // Each candidate has its own place in a small square.
        let across = (side - 1).isqrt() + 1;
        let step = 0.85 * CELL / across as f64;
        let offset = |k: usize| (k as f64 - (across - 1) as f64 / 2.0) * step;
        for digit in puzzle.pencil_marks(cell) {
            let at = (x + offset(digit.index() % across), y + offset(digit.index() / across));
            text(canvas, at, 0.85 * step, r##" fill="#555""##, &puzzle.alphabet().spell(digit));
        }
    }
}
