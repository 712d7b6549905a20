//! The marks that have one place: on an edge, on a corner, or outside the grid.

use super::element::{
    BLACK, CELL, Element, Paint, Point, WHITE, centre, distance, middle, towards,
};
use super::marks::{Medium, Picture};
use crate::puzzle::{Cell, Digit, Direction, Outside, Relation, Rule};

pub(super) fn draw(picture: &mut Picture<'_>, rule: &Rule) {
    match *rule {
        Rule::Dot(cells, relation) => dot(picture, cells, relation),
        Rule::Quadruple { cells, ref digits } => quadruple(picture, cells, digits),
        Rule::Outside { clue, first, direction, value } => {
            let (x, y) = outside(picture, first, direction, BLACK, &value.to_string());
            let is_other = |rule: &Rule| matches!(*rule, Rule::Outside { clue: it, .. } if it != clue && caption(it).is_some());
            if picture.medium == Medium::Paper || picture.puzzle.marks().any(is_other) {
                let text = |text| Element::text((x, y + 14.0), 8.0, Paint::of(0x555555), text);
                picture.signs.extend(caption(clue).map(text));
            }
        }
        _ => {}
    }
}

/// A place, and then others to either side of it.
fn beside((x, y): Point, (right, down): (f64, f64)) -> [Point; 3] {
    [0.0, 1.0, -1.0].map(|times| (x + times * right, y + times * down))
}

fn dot(picture: &mut Picture<'_>, cells: [Cell; 2], relation: Relation) {
    let [from, to] = cells.map(centre);
    let length = distance(from, to);
    let along_edge = ((to.1 - from.1) * 14.0 / length, (from.0 - to.0) * 14.0 / length);
    let at = picture.room.place(beside(middle(&[from, to]), along_edge), (13.0, 13.0));
    let signs = &mut picture.signs;
    if cells[0].distance(cells[1]) > 1 {
        let path = [towards(from, at, 14.0), at, towards(to, at, 14.0)];
        signs.push(Element::stroke(&path, BLACK.pen(1.0)));
    }
    let number =
        |number: u32, usual: u32| if number == usual { String::new() } else { number.to_string() };
    let (fill, rim, sign) = match relation {
        Relation::X => (WHITE, None, "X".to_owned()),
        Relation::V => (WHITE, None, "V".to_owned()),
        Relation::Difference(by) => (WHITE, Some(BLACK), number(by, 1)),
        Relation::Ratio(times) => (BLACK, Some(BLACK), number(times, 2)),
        Relation::Sum(total) => {
            signs.push(Element::rectangle(at, (18.0, 12.0), Some(WHITE), None));
            return signs.push(Element::text(at, 10.0, BLACK, &format!("+{total}")));
        }
        Relation::Greater => {
            let ahead = (at.0 + to.0 - from.0, at.1 + to.1 - from.1);
            // SudokuPad would draw the circle over the sign.
            signs.extend(
                (picture.medium == Medium::Paper)
                    .then(|| Element::circle(at, 7.0, Some(WHITE), None)),
            );
            return signs.push(Element::arrowhead(
                at,
                towards(at, ahead, 4.0),
                10.0,
                BLACK.pen(2.0),
            ));
        }
    };
    signs.extend(dot_with_text(at, fill, rim, &sign));
}

pub(super) fn dot_with_text(
    at: Point,
    fill: Paint,
    rim: Option<Paint>,
    text: &str,
) -> Vec<Element> {
    let radius = if text.is_empty() { 5.0 } else { 4.0 + 3.0 * text.chars().count() as f64 };
    let ink = if fill == BLACK { WHITE } else { BLACK };
    let sign = (!text.is_empty()).then(|| Element::text(at, 12.0, ink, text));
    [Element::circle(at, radius, Some(fill), rim)].into_iter().chain(sign).collect()
}

fn quadruple(picture: &mut Picture<'_>, cells: [Cell; 4], digits: &[Digit]) {
    let corner = middle(&cells.map(centre));
    let (x, y) = picture.room.place(beside(corner, (24.0, 0.0)), (24.0, 24.0));
    for cell in cells.into_iter().filter(|&cell| distance(centre(cell), corner) > CELL) {
        let path = [(x, y), towards(centre(cell), corner, 14.0)];
        picture.signs.push(Element::stroke(&path, BLACK.pen(1.0)));
    }
    picture.signs.push(Element::circle((x, y), 13.0, Some(WHITE), Some(BLACK)));
    let rows = digits.len().div_ceil(2) as f64;
    for (row, k) in digits.chunks(2).zip(0..) {
        let row = Vec::from_iter(row.iter().map(|&digit| picture.puzzle.alphabet().spell(digit)));
        let at = (x, y + 10.0 * f64::from(k) - 5.0 * (rows - 1.0));
        picture.signs.push(Element::text(at, 10.0, BLACK, &row.join(" ")));
    }
}

/// Returns where it stands. A second clue for the same place stands farther out, on the same line.
pub(super) fn outside(
    picture: &mut Picture<'_>,
    first: Cell,
    direction: Direction,
    paint: Paint,
    text: &str,
) -> Point {
    let (first, (down, right)) = (centre(first), direction.step());
    let back =
        |cells: f64| (first.0 - right as f64 * CELL * cells, first.1 - down as f64 * CELL * cells);
    let at = picture.room.place((0..8).map(|k| back(1.0 + 0.8 * f64::from(k))), (36.0, 30.0));
    picture.reach(at);
    picture.signs.push(Element::text(at, 18.0, paint, text));
    if down * right != 0 {
        let tip = towards(at, first, distance(at, first) - 0.8 * CELL);
        let path = vec![towards(at, first, 15.0), tip];
        picture.signs.push(Element::Arrow { path, pen: paint.pen(1.5), head: 6.0 });
    }
    at
}

fn caption(clue: Outside) -> Option<&'static str> {
    Some(match clue {
        Outside::LittleKiller => return None,
        Outside::Sandwich => "sandwich",
        Outside::XSum => "X-sum",
        Outside::Skyscraper => "skyscraper",
        Outside::HiddenSkyscraper => "hidden",
        Outside::NumberedRoom => "room",
        Outside::FullRank | Outside::TiedRank => "rank",
    })
}
