//! What `draw` asks for.

use super::areas::painted_cage;
use super::element::{BLACK, CELL, Element, Paint, Point, WHITE, distance, middle, point, towards};
use super::lines::{ARROW, start_at_rim};
use super::marks::{GREY, Picture};
use super::signs::{dot_with_text, outside};
use crate::puzzle::{Cell, Cosmetic, CosmeticKind, Direction, Shape};

const RADIUS: f64 = 18.5;

pub(super) fn draw(picture: &mut Picture<'_>, cosmetic: &Cosmetic) {
    let Cosmetic { kind, colour, ref text, ref places } = *cosmetic;
    let (shape, paint) = (picture.puzzle.shape(), |usual: Paint| colour.map_or(usual, Paint::of));
    let (mut points, cells) =
        (Vec::from_iter(places.iter().copied().map(point)), cosmetic.cells(shape));
    points.iter().for_each(|&point| picture.reach(point));
    // A white shape is seen by its rim.
    let (fill, rim) = match colour.map(Paint::of).filter(|&paint| paint != WHITE) {
        Some(paint) => (Some(paint.faded(if paint == BLACK { 0.3 } else { 0.6 })), paint),
        None => (None, ARROW),
    };
    let each = points.iter().copied();
    match (kind, &cells) {
        (CosmeticKind::Background, _) => return,
        (CosmeticKind::Cage, Some(cells)) => {
            return painted_cage(picture, cells, text.clone(), paint(BLACK), false);
        }
        (CosmeticKind::Clue, Some(cells)) => {
            outside(picture, cells[0], direction(cells, shape), paint(BLACK), text);
            return;
        }
        (CosmeticKind::Dot, _) => {
            let dots = spots(&points)
                .into_iter()
                .map(|at| dot_with_text(at, paint(WHITE), Some(BLACK), text));
            return picture.signs.extend(dots.flatten());
        }
        (CosmeticKind::Line | CosmeticKind::Loop, _) => {
            let ends = usize::from(kind == CosmeticKind::Loop);
            let (path, width) = match &cells {
                Some(cells) => (picture.room.path(&[cells, &cells[..ends]].concat()), 7.0),
                None => ([&points, &points[..ends]].concat(), 3.0),
            };
            picture.lines.push(Element::stroke(&path, paint(GREY).pen(width)));
        }
        (CosmeticKind::Arrow, _) => {
            let mut path = points.clone();
            start_at_rim(&mut path, if cells.is_some() { RADIUS } else { 0.0 });
            picture.shapes.push(Element::Arrow { path, pen: paint(ARROW).pen(2.0), head: 11.0 });
        }
        (CosmeticKind::Pointer, _) => {
            let path = [-12.0, 12.0].map(|length| towards(points[0], points[1], length)).into();
            picture.signs.push(Element::Arrow { path, pen: paint(ARROW).pen(2.0), head: 7.0 });
        }
        (CosmeticKind::Wall, _) => {
            let wall = |pair: &[Point]| {
                let ((x, y), (right, down)) =
                    (middle(pair), (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
                vec![(x - down / 2.0, y - right / 2.0), (x + down / 2.0, y + right / 2.0)]
            };
            let paths = points.chunks(2).map(wall).collect();
            picture.signs.push(Element::Strokes { paths, pen: paint(BLACK).pen(5.5) });
        }
        (CosmeticKind::Circle, _) => {
            picture.shapes.extend(each.map(|at| Element::circle(at, RADIUS, fill, Some(rim))))
        }
        (CosmeticKind::Square, _) => {
            let square = |at| Element::rectangle(at, (33.0, 33.0), fill, Some(rim.pen(1.5)));
            picture.shapes.extend(each.map(square))
        }
        (CosmeticKind::Diamond, _) => {
            picture.shapes.extend(each.map(|at| Element::diamond(at, RADIUS + 3.0, rim.pen(2.0))))
        }
        (CosmeticKind::Shade, _) => {
            let fill = Some(paint(GREY).faded(0.5));
            picture.shading.extend(each.map(|at| Element::rectangle(at, (CELL, CELL), fill, None)))
        }
        (CosmeticKind::Pill, _) => {
            let last = points[points.len() - 1];
            picture.shapes.push(Element::pill(points[0], last, RADIUS, rim.pen(2.0)))
        }
        (CosmeticKind::Text | CosmeticKind::Cage | CosmeticKind::Clue, _) => {}
    }
    match kind {
        _ if text.is_empty() => return,
        CosmeticKind::Text => points = spots(&points),
        CosmeticKind::Circle
        | CosmeticKind::Square
        | CosmeticKind::Diamond
        | CosmeticKind::Shade => {}
        _ => points.truncate(1),
    }
    let ink = if kind == CosmeticKind::Text { paint(BLACK) } else { BLACK };
    points.into_iter().for_each(|at| write(picture, at, ink, text));
}

/// The edge between two cells, or the corner between four. Any other places stand for themselves.
fn spots(points: &[Point]) -> Vec<Point> {
    let spot = middle(points);
    let reach = match points.len() {
        2 | 4 => CELL * 0.75,
        _ => 0.0,
    };
    if points.iter().all(|&point| distance(point, spot) < reach) {
        vec![spot]
    } else {
        points.to_vec()
    }
}

/// In the middle of a cell it would hide the digit, so there it goes into a corner.
fn write(picture: &mut Picture<'_>, at: Point, ink: Paint, text: &str) {
    let shape = picture.puzzle.shape();
    let cell = shape
        .cell((at.1 / CELL) as usize, (at.0 / CELL) as usize)
        .filter(|_| at.0.min(at.1) >= 0.0);
    match cell {
        Some(cell) if super::centre(cell) == at => picture.label(&[cell], text),
        Some(_) => {
            let size = (7.0 * text.chars().count() as f64 + 2.0, 12.0);
            picture.signs.push(Element::rectangle(at, size, Some(WHITE), None));
            picture.signs.push(Element::text(at, 12.0, ink, text));
        }
        None => picture.signs.push(Element::text(at, 18.0, ink, text)),
    }
}

/// The way that a line of cells runs. A single cell is a corner's diagonal.
fn direction(cells: &[Cell], shape: Shape) -> Direction {
    let step = |to: &Cell| {
        let way = |of: fn(Cell) -> usize| of(*to).cmp(&of(cells[0])) as isize;
        Direction::of_step((way(Cell::row), way(Cell::column)))
    };
    let is_alone = |way: &Direction| {
        let (down, right) = way.step();
        [(down, right), (-down, -right)].iter().all(|&step| shape.step(cells[0], step).is_none())
    };
    let alone = || Direction::ALL.into_iter().find(is_alone);
    cells.get(1).and_then(step).or_else(alone).unwrap_or(Direction::Down)
}
