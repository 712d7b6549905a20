//! Thermometers, arrows and the other lines.

use super::canvas::{
    CELL, Point, arrowhead, centre, circle, distance, rectangle, stroke, text, towards,
};
use super::marks::{GREY, Marks};
use crate::puzzle::{Cell, Line, Rule};

/// Lettered kinds of line take these in turn.
const DASHES: [&str; 4] = ["none", "0.1 10", "14 11", "14 10 0.1 10"];
const SEE_THROUGH: &str = r#" stroke-opacity="0.8""#;

pub(super) fn draw(marks: &mut Marks<'_>, rule: &Rule) {
    let shape = marks.puzzle.shape();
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
                stroke(&mut marks.shapes, &[(left, start), (left + size, end)], "#5a9bd4", 1.5, "");
            }
        }
        Rule::Arrow { bulb, shaft } => arrow(marks, bulb, shaft),
        Rule::Line(Line::Thermometer, cells) => thermometer(marks, cells, "thermometer", GREY),
        Rule::Line(Line::SlowThermometer, cells) => {
            thermometer(marks, cells, "slow thermometer", "#d9c8a9");
            tag(marks, rule, &cells.iter().map(|&cell| centre(cell)).collect::<Vec<_>>());
        }
        Rule::Line(kind @ (Line::Between | Line::DoubleArrow | Line::Lockout(_)), cells) => {
            with_ends(marks, rule, *kind, cells)
        }
        Rule::Line(Line::SumLoop(_), cells) => {
            lettered(marks, rule, &[&cells[..], &cells[..1]].concat())
        }
        Rule::Line(_, cells)
        | Rule::Cycle(_, cells)
        | Rule::Steps(_, cells)
        | Rule::Pairs(_, cells) => lettered(marks, rule, cells),
        _ => {}
    }
}

fn color(rule: &Rule) -> &'static str {
    match rule {
        Rule::Line(Line::Renban, _) => "#f0a8f0",
        Rule::Line(Line::Whisper(_), _) => "#8fe08f",
        Rule::Line(Line::RegionSum, _) => "#8fd3f5",
        Rule::Line(Line::Entropic, _) => "#ffcc99",
        Rule::Line(Line::Modular | Line::Modulo(_), _) => "#7fd6c8",
        Rule::Line(Line::Zipper, _) => "#c3b1f0",
        Rule::Line(Line::Nabner, _) => "#ecd560",
        _ => "#b8b8b8",
    }
}

fn lettered(marks: &mut Marks<'_>, rule: &Rule, cells: &[Cell]) {
    let (points, (kind, _)) = (marks.room.path(cells), marks.kind_of(rule));
    let style = format!(r#"{SEE_THROUGH} stroke-dasharray="{}""#, DASHES[kind % DASHES.len()]);
    stroke(&mut marks.lines, &points, color(rule), 7.0, &style);
    // These read differently from their other end.
    if let (
        Rule::Steps(..) | Rule::Pairs(..) | Rule::Line(Line::ValueIndex, _),
        [.., before, last],
    ) = (rule, &points[..])
    {
        arrowhead(&mut marks.shapes, *before, towards(*last, *before, 13.0), 9.0, "#555");
    }
    tag(marks, rule, &points);
}

/// The letter of its kind, on the line itself.
fn tag(marks: &mut Marks<'_>, rule: &Rule, points: &[Point]) {
    const RADIUS: f64 = 6.5;
    let steps = points.windows(2).filter(|step| distance(step[0], step[1]) > CELL / 2.0);
    let along = |share: f64| {
        steps.clone().map(move |step| towards(step[0], step[1], share * distance(step[0], step[1])))
    };
    let beside = (points[0].0 + 14.0, points[0].1 + 14.0);
    let at = marks.room.place(
        [0.5, 0.3, 0.7].into_iter().flat_map(along).chain([beside]),
        (2.0 * RADIUS, 2.0 * RADIUS),
    );
    let (_, letter) = marks.kind_of(rule);
    rectangle(
        &mut marks.signs,
        at,
        (2.0 * RADIUS, 2.0 * RADIUS),
        r##"rx="2" fill="white" stroke="#777""##,
    );
    text(&mut marks.signs, at, 10.0, "", &letter);
}

fn thermometer(marks: &mut Marks<'_>, cells: &[Cell], kind: &'static str, color: &str) {
    stroke(&mut marks.lines, &marks.room.path(cells), color, 11.0, SEE_THROUGH);
    let (x, y) = centre(cells[0]);
    let radius = marks.room.radius(cells[0], kind);
    marks.lines.push(format!(
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{color}" fill-opacity="0.8"/>"#
    ));
}

/// Makes a line start at the rim of the shape in its first cell.
fn start_at_rim(points: &mut [Point], radius: f64) {
    if let [first, second, ..] = points {
        *first = towards(*first, *second, radius);
    }
}

fn arrow(marks: &mut Marks<'_>, bulb: &[Cell], shaft: &[Cell]) {
    let cells: Vec<Cell> =
        shaft[0].nearest_of(bulb).into_iter().chain(shaft.iter().copied()).collect();
    let (mut points, radius) = (
        marks.room.path(&cells),
        bulb.iter().map(|&cell| marks.room.radius(cell, "arrow")).fold(CELL, f64::min),
    );
    start_at_rim(&mut points, radius);
    stroke(&mut marks.shapes, &points, "#777", 2.0, "");
    if let [.., before, last] = points[..] {
        arrowhead(&mut marks.shapes, before, last, 11.0, "#777");
    }
    let style = format!(r##"rx="{radius}" fill="none" stroke="#777" stroke-width="2""##);
    let (first, last) = (bulb[0], bulb[bulb.len() - 1]);
    if bulb.is_sorted()
        && first.distance(last) + 1 == bulb.len()
        && (first.row() == last.row() || first.column() == last.column())
    {
        let (from, to) = (centre(first), centre(last));
        let middle = towards(from, to, distance(from, to) / 2.0);
        return rectangle(
            &mut marks.shapes,
            middle,
            (to.0 - from.0 + 2.0 * radius, to.1 - from.1 + 2.0 * radius),
            &style,
        );
    }
    // The order of its digits cannot be seen, so it is written in.
    let group = marks.new_group();
    for (&cell, place) in bulb.iter().zip(1..) {
        rectangle(&mut marks.shapes, centre(cell), (2.0 * radius, 2.0 * radius), &style);
        marks.label(&[cell], &format!("{group}{place}"));
    }
}

fn with_ends(marks: &mut Marks<'_>, rule: &Rule, kind: Line, cells: &[Cell]) {
    let (color, shape) = match kind {
        Line::Between => ("#999", "between"),
        Line::DoubleArrow => ("#d98080", "double arrow"),
        _ => ("#6a82c9", "lockout"),
    };
    let mut points = marks.room.path(cells);
    for end in [cells[0], cells[cells.len() - 1]] {
        let ((x, y), radius) = (centre(end), marks.room.radius(end, shape));
        if matches!(kind, Line::Lockout(_)) {
            let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
            stroke(
                &mut marks.shapes,
                &corners
                    .map(|(right, down)| (x + right * (radius + 3.0), y + down * (radius + 3.0))),
                color,
                1.5,
                "",
            );
        } else {
            circle(&mut marks.shapes, (x, y), radius, "none", color);
        }
        start_at_rim(&mut points, radius);
        points.reverse();
    }
    stroke(&mut marks.shapes, &points, color, 3.0, "");
    tag(marks, rule, &points);
}
