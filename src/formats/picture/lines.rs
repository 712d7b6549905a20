//! Thermometers, arrows and the other lines.

use super::element::{BLACK, CELL, Element, Paint, Pen, Point, WHITE, centre, distance, towards};
use super::marks::{GREY, Medium, Picture};
use crate::puzzle::{Cell, Line, Rule};

/// On paper, the kinds of line take these in turn.
const DASHES: [&[f64]; 4] = [&[], &[0.1, 10.0], &[14.0, 11.0], &[14.0, 10.0, 0.1, 10.0]];
pub(super) const ARROW: Paint = Paint::of(0x777777);

pub(super) fn draw(picture: &mut Picture<'_>, rule: &Rule) {
    let shape = picture.puzzle.shape();
    match rule {
        Rule::RisingDiagonal | Rule::FallingDiagonal => {
            let size = shape.grid_size().0 as f64 * CELL;
            for corner in shape.corners() {
                let (left, top) = (corner.column() as f64 * CELL, corner.row() as f64 * CELL);
                let (start, end) = if *rule == Rule::RisingDiagonal {
                    (top + size, top)
                } else {
                    (top, top + size)
                };
                let pen = Paint::of(0x5a9bd4).pen(1.5);
                picture.shapes.push(Element::stroke(&[(left, start), (left + size, end)], pen));
            }
        }
        Rule::Arrow { bulb, shaft } => arrow(picture, bulb, shaft),
        Rule::Line(Line::Thermometer, cells) => thermometer(picture, cells, "thermometer", GREY),
        Rule::Line(Line::SlowThermometer, cells) => {
            let paint = picture.look_of(rule).paint();
            thermometer(picture, cells, "slow thermometer", paint);
            tag(picture, rule, &cells.iter().map(|&cell| centre(cell)).collect::<Vec<_>>());
        }
        Rule::Line(kind @ (Line::Between | Line::DoubleArrow | Line::Lockout(_)), cells) => {
            with_ends(picture, rule, *kind, cells)
        }
        Rule::Line(Line::SumLoop(_), cells) => {
            plain(picture, rule, &[&cells[..], &cells[..1]].concat())
        }
        Rule::Line(_, cells)
        | Rule::Cycle(_, cells)
        | Rule::Steps(_, cells)
        | Rule::Pairs(_, cells) => plain(picture, rule, cells),
        _ => {}
    }
}

/// On paper, a line shows those that it crosses.
fn see_through(picture: &Picture<'_>, paint: Paint) -> Paint {
    if picture.medium == Medium::Paper { paint.faded(0.8) } else { paint }
}

fn plain(picture: &mut Picture<'_>, rule: &Rule, cells: &[Cell]) {
    let (points, look) = (picture.room.path(cells), picture.look_of(rule));
    let dashes =
        DASHES[if picture.medium == Medium::Paper { look.number % DASHES.len() } else { 0 }];
    let pen = Pen { dashes, ..see_through(picture, look.paint()).pen(7.0) };
    picture.lines.push(Element::stroke(&points, pen));
    // These read differently from their other end.
    if let (
        Rule::Steps(..) | Rule::Pairs(..) | Rule::Line(Line::ValueIndex, _),
        [.., before, last],
    ) = (rule, &points[..])
    {
        let tip = towards(*last, *before, 13.0);
        picture.shapes.push(Element::arrowhead(*before, tip, 9.0, Paint::of(0x555555).pen(2.0)));
    }
    tag(picture, rule, &points);
}

/// The letter of its kind, if that has one, on the line itself.
fn tag(picture: &mut Picture<'_>, rule: &Rule, points: &[Point]) {
    const SIZE: (f64, f64) = (13.0, 13.0);
    let Some(letter) = picture.look_of(rule).letter else { return };
    let steps = points.windows(2).filter(|step| distance(step[0], step[1]) > CELL / 2.0);
    let along = |share: f64| {
        steps.clone().map(move |step| towards(step[0], step[1], share * distance(step[0], step[1])))
    };
    let beside = (points[0].0 + 14.0, points[0].1 + 14.0);
    let at = picture.room.place([0.5, 0.3, 0.7].into_iter().flat_map(along).chain([beside]), SIZE);
    picture.signs.push(Element::rectangle(at, SIZE, Some(WHITE), Some(ARROW.pen(1.0))));
    picture.signs.push(Element::text(at, 10.0, BLACK, &letter));
}

fn thermometer(picture: &mut Picture<'_>, cells: &[Cell], kind: &'static str, paint: Paint) {
    let (paint, radius) = (see_through(picture, paint), picture.room.radius(cells[0], kind));
    picture.lines.push(Element::stroke(&picture.room.path(cells), paint.pen(11.0)));
    picture.lines.push(Element::circle(centre(cells[0]), radius, Some(paint), None));
}

/// Makes a line start at the rim of the shape in its first cell.
pub(super) fn start_at_rim(points: &mut [Point], radius: f64) {
    if let [first, second, ..] = points {
        *first = towards(*first, *second, radius);
    }
}

fn arrow(picture: &mut Picture<'_>, bulb: &[Cell], shaft: &[Cell]) {
    let cells: Vec<Cell> =
        shaft[0].nearest_of(bulb).into_iter().chain(shaft.iter().copied()).collect();
    let (mut path, pen) = (picture.room.path(&cells), ARROW.pen(2.0));
    let radius = bulb.iter().map(|&cell| picture.room.radius(cell, "arrow")).fold(CELL, f64::min);
    start_at_rim(&mut path, radius);
    picture.shapes.push(Element::Arrow { path, pen, head: 11.0 });
    let (first, last) = (bulb[0], bulb[bulb.len() - 1]);
    if bulb.is_sorted()
        && first.distance(last) + 1 == bulb.len()
        && (first.row() == last.row() || first.column() == last.column())
    {
        return picture.shapes.push(Element::pill(centre(first), centre(last), radius, pen));
    }
    // The order of its digits cannot be seen, so it is written in.
    let group = picture.new_group();
    for (&cell, place) in bulb.iter().zip(1..) {
        picture.shapes.push(Element::pill(centre(cell), centre(cell), radius, pen));
        picture.label(&[cell], &format!("{group}{place}"));
    }
}

fn with_ends(picture: &mut Picture<'_>, rule: &Rule, kind: Line, cells: &[Cell]) {
    let shape = match kind {
        Line::Between => "between",
        Line::DoubleArrow => "double arrow",
        _ => "lockout",
    };
    let (mut points, paint) = (picture.room.path(cells), picture.look_of(rule).paint());
    for end in [cells[0], cells[cells.len() - 1]] {
        let radius = picture.room.radius(end, shape);
        picture.shapes.push(match kind {
            Line::Lockout(_) => Element::diamond(centre(end), radius + 3.0, paint.pen(1.5)),
            _ => Element::circle(centre(end), radius, None, Some(paint)),
        });
        start_at_rim(&mut points, radius);
        points.reverse();
    }
    picture.shapes.push(Element::stroke(&points, paint.pen(3.0)));
    tag(picture, rule, &points);
}
