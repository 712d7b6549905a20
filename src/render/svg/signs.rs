//! The marks that have one place: on an edge, on a corner, or outside the grid.

use super::canvas::{
    CELL, Point, arrowhead, centre, circle, distance, rectangle, stroke, text, towards,
};
use super::marks::Marks;
use crate::puzzle::{Cell, Digit, Direction, Outside, Relation, Rule};

pub(super) fn draw(marks: &mut Marks<'_>, rule: &Rule) {
    match *rule {
        Rule::Dot(cells, relation) => dot(marks, cells, relation),
        Rule::Quadruple { cells, ref digits } => quadruple(marks, cells, digits),
        Rule::Outside { clue, first, direction, value } => {
            outside(marks, clue, first, direction, value)
        }
        _ => {}
    }
}

/// A place, and then others to either side of it.
fn beside((x, y): Point, (right, down): (f64, f64)) -> [Point; 3] {
    [0.0, 1.0, -1.0].map(|times| (x + times * right, y + times * down))
}

fn dot(marks: &mut Marks<'_>, cells: [Cell; 2], relation: Relation) {
    let [from, to] = cells.map(centre);
    let length = distance(from, to);
    let along_edge = ((to.1 - from.1) * 14.0 / length, (from.0 - to.0) * 14.0 / length);
    let at = marks.room.place(beside(towards(from, to, length / 2.0), along_edge), (13.0, 13.0));
    let canvas = &mut marks.signs;
    if cells[0].distance(cells[1]) > 1 {
        stroke(canvas, &[towards(from, at, 14.0), at, towards(to, at, 14.0)], "black", 1.0, "");
    }
    let number =
        |number: u32, usual: u32| if number == usual { String::new() } else { number.to_string() };
    let (fill, rim, sign) = match relation {
        Relation::X => ("white", "none", "X".to_owned()),
        Relation::V => ("white", "none", "V".to_owned()),
        Relation::Difference(by) => ("white", "black", number(by, 1)),
        Relation::Ratio(times) => ("black", "black", number(times, 2)),
        Relation::Sum(total) => {
            rectangle(canvas, at, (18.0, 12.0), r#"fill="white""#);
            return text(canvas, at, 10.0, "", &format!("+{total}"));
        }
        Relation::Greater => {
            let ahead = (at.0 + to.0 - from.0, at.1 + to.1 - from.1);
            circle(canvas, at, 7.0, "white", "none");
            return arrowhead(canvas, at, towards(at, ahead, 3.0), 8.0, "black");
        }
    };
    circle(canvas, at, if sign.is_empty() { 5.0 } else { 7.0 }, fill, rim);
    if !sign.is_empty() {
        text(canvas, at, 12.0, if fill == "black" { r#" fill="white""# } else { "" }, &sign);
    }
}

fn quadruple(marks: &mut Marks<'_>, cells: [Cell; 4], digits: &[Digit]) {
    let middle = cells
        .map(centre)
        .into_iter()
        .fold((0.0, 0.0), |(x, y), point| (x + point.0 / 4.0, y + point.1 / 4.0));
    let (x, y) = marks.room.place(beside(middle, (24.0, 0.0)), (24.0, 24.0));
    for cell in cells.into_iter().filter(|&cell| distance(centre(cell), middle) > CELL) {
        stroke(&mut marks.signs, &[(x, y), towards(centre(cell), middle, 14.0)], "black", 1.0, "");
    }
    circle(&mut marks.signs, (x, y), 13.0, "white", "black");
    let rows = digits.len().div_ceil(2) as f64;
    for (row, k) in digits.chunks(2).zip(0..) {
        let row: Vec<String> =
            row.iter().map(|&digit| marks.puzzle.alphabet().spell(digit)).collect();
        text(
            &mut marks.signs,
            (x, y + 10.0 * f64::from(k) - 5.0 * (rows - 1.0)),
            10.0,
            "",
            &row.join(" "),
        );
    }
}

/// A second clue for the same place stands farther out, on the same line.
fn outside(marks: &mut Marks<'_>, clue: Outside, first: Cell, direction: Direction, value: u32) {
    let (first, (down, right)) = (centre(first), direction.step());
    let is_diagonal = clue == Outside::LittleKiller;
    let back =
        |cells: f64| (first.0 - right as f64 * CELL * cells, first.1 - down as f64 * CELL * cells);
    let at = marks.room.place((0..8).map(|k| back(1.0 + 0.8 * f64::from(k))), (36.0, 30.0));
    marks.margin = marks.margin.max((at.0 - first.0).abs().max((at.1 - first.1).abs()));
    text(&mut marks.signs, at, 18.0, "", &value.to_string());
    if is_diagonal {
        let tip = towards(at, first, distance(at, first) - 0.8 * CELL);
        stroke(&mut marks.signs, &[towards(at, first, 15.0), tip], "black", 1.5, "");
        return arrowhead(&mut marks.signs, at, tip, 6.0, "black");
    }
    let caption = match clue {
        Outside::Sandwich => "sandwich",
        Outside::XSum => "X-sum",
        Outside::Skyscraper => "skyscraper",
        Outside::HiddenSkyscraper => "hidden",
        Outside::NumberedRoom => "room",
        _ => "rank",
    };
    text(&mut marks.signs, (at.0, at.1 + 14.0), 8.0, r##" fill="#555""##, caption);
}
