//! The plain shapes that a picture is made of.

use crate::puzzle::{Cell, Position};

/// Across and down from the grid's top left corner.
pub(crate) type Point = (f64, f64);
pub(crate) type Layer = Vec<Element>;

/// The side of a cell, in the units of all drawing.
pub(crate) const CELL: f64 = 48.0;

pub(crate) const BLACK: Paint = Paint::of(0);
pub(crate) const WHITE: Paint = Paint::of(0xffffff);

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Paint {
    pub rgb: u32,
    pub opacity: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub paint: Paint,
    pub width: f64,
    /// The lengths of dashes and gaps in turn. A solid line has none.
    pub dashes: &'static [f64],
}

#[derive(Clone)]
pub(crate) enum Element {
    Strokes {
        paths: Vec<Vec<Point>>,
        pen: Pen,
    },
    /// `head` is the length of its barbs.
    Arrow {
        path: Vec<Point>,
        pen: Pen,
        head: f64,
    },
    /// A rectangle, or if it is round, a circle or a pill.
    Shape {
        centre: Point,
        size: (f64, f64),
        is_round: bool,
        fill: Option<Paint>,
        border: Option<Pen>,
    },
    Text {
        centre: Point,
        size: f64,
        paint: Paint,
        text: String,
    },
    /// A format with no cages of its own draws the `parts`.
    Cage {
        cells: Vec<Cell>,
        clue: String,
        is_distinct: bool,
        parts: Layer,
    },
}

impl Paint {
    pub const fn of(rgb: u32) -> Self {
        Self { rgb, opacity: 1.0 }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    pub fn pen(self, width: f64) -> Pen {
        Pen { paint: self, width, dashes: &[] }
    }
}

pub(crate) fn centre(cell: Cell) -> Point {
    ((cell.column() as f64 + 0.5) * CELL, (cell.row() as f64 + 0.5) * CELL)
}

pub(super) fn point([row, column]: Position) -> Point {
    ((column - 0.5) * CELL, (row - 0.5) * CELL)
}

pub(super) fn middle(points: &[Point]) -> Point {
    let count = points.len() as f64;
    points.iter().fold((0.0, 0.0), |(x, y), point| (x + point.0 / count, y + point.1 / count))
}

pub(super) fn distance(from: Point, to: Point) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// The point this far from one on the way to another.
pub(super) fn towards(from: Point, to: Point, length: f64) -> Point {
    let share = length / distance(from, to).max(1.0);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

impl Element {
    pub fn text(centre: Point, size: f64, paint: Paint, text: &str) -> Self {
        Self::Text { centre, size, paint, text: text.to_owned() }
    }

    pub fn rectangle(
        centre: Point,
        size: (f64, f64),
        fill: Option<Paint>,
        border: Option<Pen>,
    ) -> Self {
        Self::Shape { centre, size, is_round: false, fill, border }
    }

    /// What is beneath shows through.
    pub fn shade(cell: Cell, paint: Paint) -> Self {
        Self::rectangle(centre(cell), (CELL, CELL), Some(paint.faded(0.22)), None)
    }

    pub fn circle(centre: Point, radius: f64, fill: Option<Paint>, rim: Option<Paint>) -> Self {
        let (size, border) = ((2.0 * radius, 2.0 * radius), rim.map(|rim| rim.pen(1.5)));
        Self::Shape { centre, size, is_round: true, fill, border }
    }

    /// Around two places in one row or column, and all between them.
    pub fn pill(from: Point, to: Point, radius: f64, pen: Pen) -> Self {
        let size = ((to.0 - from.0).abs() + 2.0 * radius, (to.1 - from.1).abs() + 2.0 * radius);
        Self::Shape {
            centre: middle(&[from, to]),
            size,
            is_round: true,
            fill: None,
            border: Some(pen),
        }
    }

    pub fn diamond((x, y): Point, radius: f64, pen: Pen) -> Self {
        let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
        Self::stroke(&corners.map(|(right, down)| (x + right * radius, y + down * radius)), pen)
    }

    pub fn stroke(points: &[Point], pen: Pen) -> Self {
        let mut path = points.to_vec();
        // A single point shows only as a line to itself.
        path.extend(points.first().filter(|_| points.len() == 1));
        Self::Strokes { paths: vec![path], pen }
    }

    pub fn arrowhead(from: Point, tip: Point, size: f64, pen: Pen) -> Self {
        let angle = (from.1 - tip.1).atan2(from.0 - tip.0);
        let barb =
            |turn: f64| (tip.0 + size * (angle + turn).cos(), tip.1 + size * (angle + turn).sin());
        Self::stroke(&[barb(0.7), tip, barb(-0.7)], pen)
    }
}
