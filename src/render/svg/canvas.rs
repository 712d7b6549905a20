//! The plain shapes that a picture is made of.

use quick_xml::escape::escape;

use crate::formats::escape::printable;
use crate::puzzle::Cell;

/// The picture's elements so far, one to a line.
pub(super) type Canvas = Vec<String>;
pub(super) type Point = (f64, f64);

/// The side of a cell. All drawing is in these units, from the grid's top left corner.
pub(super) const CELL: f64 = 48.0;

/// A cell's centre.
pub(super) fn centre(cell: Cell) -> Point {
    ((cell.column() as f64 + 0.5) * CELL, (cell.row() as f64 + 0.5) * CELL)
}

/// Text centred on a point. The baseline is set by hand, since renderers differ on centring it.
pub(super) fn text(canvas: &mut Canvas, (x, y): Point, size: f64, style: &str, text: &str) {
    let (y, text) = (y + 0.36 * size, escape(printable(text)));
    canvas
        .push(format!(r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}"{style}>{text}</text>"#));
}

pub(super) fn fill(canvas: &mut Canvas, cell: Cell, color: &str) {
    let (x, y) = (cell.column() as f64 * CELL, cell.row() as f64 * CELL);
    canvas
        .push(format!(r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{color}"/>"#));
}

pub(super) fn circle(canvas: &mut Canvas, (x, y): Point, radius: f64, fill: &str, stroke: &str) {
    canvas.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#));
}

pub(super) fn stroke(
    canvas: &mut Canvas,
    points: impl IntoIterator<Item = Point>,
    color: &str,
    width: f64,
) {
    let mut points: Vec<String> =
        points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    // A single point shows only as a line to itself.
    points.extend(points.first().cloned().filter(|_| points.len() == 1));
    canvas.push(format!(
        r#"<polyline points="{}" fill="none" stroke="{color}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/>"#,
        points.join(" ")
    ));
}
