//! The `svg` format: a printable grid, with its givens in bold.

mod cactus;
mod canvas;
mod unknowns;

pub(super) use cactus::cactus_plot;
use std::collections::HashMap;

use self::canvas::{Canvas, draw, text};
use crate::formats::picture::{CELL, Element, Medium, Paint, Picture, centre, with_drawings};
use crate::formats::{Credits, Figure, svg};
use crate::puzzle::Cell;

const MARGIN: f64 = 12.0;
/// The size of the rules below the grid, and a generous guess at their letters' width.
const SMALL_PRINT: f64 = 12.0;
const LETTER_WIDTH: f64 = 0.53 * SMALL_PRINT;

/// Opens a picture that shows from this point on, in this size.
fn open((left, top): (f64, f64), (width, height): (f64, f64)) -> Canvas {
    vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="{left:.0} {top:.0} {width:.0} {height:.0}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
        ),
        format!(
            r#"<rect x="{left:.0}" y="{top:.0}" width="{width:.0}" height="{height:.0}" fill="white"/>"#
        ),
    ]
}

/// One line that is made small enough for the width.
fn heading(canvas: &mut Canvas, at: (f64, f64), width: f64, largest: f64, line: &str) {
    text(canvas, at, (1.7 * width / line.chars().count() as f64).clamp(6.0, largest), "", line);
}

pub(super) fn status(label: Option<&str>, word: &str) -> Canvas {
    let size = 4.0 * CELL;
    let mut canvas = open((0.0, 0.0), (size, size));
    label.inspect(|label| heading(&mut canvas, (size / 2.0, 20.0), size - MARGIN, 18.0, label));
    text(&mut canvas, (size / 2.0, size / 2.0), 24.0, "", word);
    canvas.push("</svg>".to_owned());
    canvas
}

/// The grid under its title and author, and above its rules.
pub(super) fn picture(
    label: Option<&str>,
    credits: Option<&Credits>,
    figure: Figure<'_>,
) -> Canvas {
    titled(label, label, credits, figure)
}

/// The same, where the `label` that it carries need not be the `title` that it shows.
pub(super) fn titled(
    title: Option<&str>,
    label: Option<&str>,
    credits: Option<&Credits>,
    figure: Figure<'_>,
) -> Canvas {
    let puzzle = &with_drawings(figure.puzzle, credits);
    let Credits { author, description, .. } = credits.cloned().unwrap_or_default();
    let Drawing { canvas: drawing, margin, mut legend } = Drawing::of(Figure { puzzle, ..figure });
    legend.extend(description.iter().flat_map(|prose| {
        format!("In the setter's words: {prose}").lines().map(str::to_owned).collect::<Vec<_>>()
    }));
    let (grid_width, grid_height) =
        (puzzle.shape().columns() as f64 * CELL, puzzle.shape().rows() as f64 * CELL);
    let width = (grid_width + 2.0 * margin).max(if legend.is_empty() { 0.0 } else { 8.0 * CELL });
    let small_print: Vec<String> = legend
        .iter()
        .flat_map(|sentence| wrap(sentence, ((width - 2.0 * MARGIN) / LETTER_WIDTH) as usize))
        .collect();

    let headings = [
        title.map(|title| (title.to_owned(), 18.0)),
        author.map(|author| (format!("by {author}"), 13.0)),
    ];
    let (left, top) = (
        (grid_width - width) / 2.0,
        -margin - headings.iter().flatten().map(|(_, size)| size + 12.0).sum::<f64>(),
    );
    let line_height = 1.35 * SMALL_PRINT;
    let bottom = grid_height
        + margin
        + if small_print.is_empty() {
            0.0
        } else {
            line_height * small_print.len() as f64 + MARGIN
        };
    let (mut canvas, mut y) = (open((left, top), (width, bottom - top)), top + 6.0);
    for (line, size) in headings.iter().flatten() {
        heading(
            &mut canvas,
            (grid_width / 2.0, y + size / 2.0 + 4.0),
            width - 2.0 * MARGIN,
            *size,
            line,
        );
        y += size + 12.0;
    }
    canvas.extend(figure.solution.is_none().then(|| svg::write(label, figure)));
    canvas.extend(drawing);
    for (line, k) in small_print.iter().zip(0..) {
        let indent = if line.starts_with(' ') { SMALL_PRINT } else { 0.0 };
        text(
            &mut canvas,
            (left + MARGIN + indent, grid_height + margin + line_height * (f64::from(k) + 0.5)),
            SMALL_PRINT,
            r#" text-anchor="start""#,
            line.trim_start(),
        );
    }
    canvas.push("</svg>".to_owned());
    canvas
}

/// The grid alone.
pub(super) fn bare(figure: Figure<'_>) -> Canvas {
    let (Drawing { canvas, margin, .. }, shape) = (Drawing::of(figure), figure.puzzle.shape());
    let [width, height] =
        [shape.columns(), shape.rows()].map(|cells| cells as f64 * CELL + 2.0 * margin);
    [open((-margin, -margin), (width, height)), canvas, vec!["</svg>".to_owned()]].concat()
}

/// Breaks a sentence between words. Each line but the first starts with a space.
fn wrap(sentence: &str, longest: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < longest => {
                *line += &format!(" {word}")
            }
            Some(_) => lines.push(format!(" {word}")),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A grid with its marks, and the rules in words unless they are the ordinary ones.
struct Drawing {
    canvas: Canvas,
    margin: f64,
    legend: Vec<String>,
}

impl Drawing {
    fn of(figure: Figure<'_>) -> Self {
        let (puzzle, mut picture) = (figure.puzzle, Picture::of(figure.puzzle, Medium::Paper));
        let mut legend = if puzzle.has_ordinary_rules() { Vec::new() } else { picture.legend() };
        legend.extend(unknowns::draw(&mut picture, figure));
        let Picture { mut shading, lines, shapes, signs, margin, .. } = picture;
        shading.extend(figure.marked.iter().map(|&cell| Element::shade(cell, Paint::of(0xff0000))));
        let mut canvas = Canvas::new();
        [shading, lines, shapes].iter().flatten().for_each(|element| draw(&mut canvas, element));
        borders(&mut canvas, figure);
        signs.iter().for_each(|element| draw(&mut canvas, element));
        puzzle.shape().cells().for_each(|cell| digits(&mut canvas, figure, cell));
        Self { canvas, margin: MARGIN + margin, legend }
    }
}

/// Thin lines between all cells, and thick ones around each region.
fn borders(canvas: &mut Canvas, figure: Figure<'_>) {
    let (shape, mut regions_of) = (figure.puzzle.shape(), HashMap::<Cell, Vec<usize>>::new());
    for (number, region) in figure.regions().into_iter().enumerate() {
        region.into_iter().for_each(|cell| regions_of.entry(cell).or_default().push(number));
    }
    let (mut thin, mut thick) = (String::new(), String::new());
    for cell in shape.cells() {
        let (x, y) = (cell.column() as f64 * CELL, cell.row() as f64 * CELL);
        let edges = [
            ((0, -1), x, y, 'v'),
            ((-1, 0), x, y, 'h'),
            ((0, 1), x + CELL, y, 'v'),
            ((1, 0), x, y + CELL, 'h'),
        ];
        for (step, x, y, way) in edges {
            let path = match shape.step(cell, step) {
                Some(next) if next > cell => continue,
                Some(next) if regions_of.get(&next) == regions_of.get(&cell) => &mut thin,
                _ => &mut thick,
            };
            *path += &format!("M{x} {y}{way}{CELL}");
        }
    }
    canvas.push(format!(r##"<path d="{thin}" stroke="#888" stroke-width="1"/>"##));
    canvas.push(format!(
        r#"<path d="{thick}" stroke="black" stroke-width="3" stroke-linecap="square"/>"#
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
