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

pub(super) fn distance(from: Point, to: Point) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// The point this far from one on the way to another.
pub(super) fn towards(from: Point, to: Point, length: f64) -> Point {
    let share = length / distance(from, to).max(1.0);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// Text centred on a point. The baseline is set by hand, since renderers differ on centring it.
pub(super) fn text(canvas: &mut Canvas, (x, y): Point, size: f64, style: &str, text: &str) {
    let (y, text) = (y + 0.36 * size, escape(printable(text)));
    canvas
        .push(format!(r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}"{style}>{text}</text>"#));
}

pub(super) fn rectangle(
    canvas: &mut Canvas,
    (x, y): Point,
    (width, height): (f64, f64),
    style: &str,
) {
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    canvas.push(format!(
        r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" {style}/>"#
    ));
}

/// What is beneath shows through.
pub(super) fn shade(canvas: &mut Canvas, cell: Cell, color: &str) {
    rectangle(
        canvas,
        centre(cell),
        (CELL, CELL),
        &format!(r#"fill="{color}" fill-opacity="0.22""#),
    );
}

pub(super) fn circle(canvas: &mut Canvas, (x, y): Point, radius: f64, fill: &str, stroke: &str) {
    canvas.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#));
}

pub(super) fn stroke(canvas: &mut Canvas, points: &[Point], color: &str, width: f64, style: &str) {
    let mut points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    // A single point shows only as a line to itself.
    points.extend(points.first().cloned().filter(|_| points.len() == 1));
    canvas.push(format!(
        r#"<polyline points="{}" fill="none" stroke="{color}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"{style}/>"#,
        points.join(" ")
    ));
}

pub(super) fn arrowhead(canvas: &mut Canvas, from: Point, tip: Point, size: f64, color: &str) {
    let angle = (from.1 - tip.1).atan2(from.0 - tip.0);
    let barb =
        |turn: f64| (tip.0 + size * (angle + turn).cos(), tip.1 + size * (angle + turn).sin());
    stroke(canvas, &[barb(0.7), tip, barb(-0.7)], color, 2.0, "");
}
