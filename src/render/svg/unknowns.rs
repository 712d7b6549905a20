//! Draws the unknowns of a solution.

use crate::formats::Figure;
use crate::formats::picture::{CELL, Element, Paint, Picture, centre};
use crate::puzzle::{Cell, Unknown, UnknownValue};
use crate::render::unknowns::steps;

/// Each unknown takes the next, in turn.
const COLOURS: [(&str, u32); 4] =
    [("blue", 0x2a6fdb), ("orange", 0xe07b00), ("green", 0x1f9d55), ("purple", 0x8e44ad)];

/// Returns a sentence for each, which says how it is drawn.
pub(super) fn draw(picture: &mut Picture<'_>, figure: Figure<'_>) -> Vec<String> {
    let (shape, mut colours) = (figure.puzzle.shape(), COLOURS.into_iter().cycle());
    let draw = |unknown: Unknown| {
        let Unknown { name, value } = &unknown;
        if let UnknownValue::Number(_) = value {
            return format!("{unknown}.");
        }
        let (word, colour) = colours.next().unwrap_or_default();
        let (UnknownValue::Layer(rows) | UnknownValue::Areas(rows)) = value else {
            let points = Vec::from_iter(steps(value).into_iter().map(centre));
            picture.lines.push(Element::stroke(&points, Paint::of(colour).faded(0.35).pen(12.0)));
            return format!("The {word} line is {name}.");
        };
        let of = |cell: Cell| rows[cell.row()][cell.column()].unwrap_or_default();
        if let UnknownValue::Areas(_) = value {
            let pairs = shape.cells().flat_map(|a| shape.neighbours(a).map(move |b| (a, b)));
            for (a, b) in pairs.filter(|&(a, b)| a < b && of(a) != of(b)) {
                let (x, y) = (b.column() as f64 * CELL, b.row() as f64 * CELL);
                let end = if a.row() == b.row() { (x, y + CELL) } else { (x + CELL, y) };
                picture.signs.push(Element::stroke(&[(x, y), end], Paint::of(colour).pen(5.0)));
            }
            return format!("The {word} borders are those of {name}.");
        }
        let mut numbers = Vec::from_iter(shape.cells().map(of));
        numbers.sort_unstable();
        numbers.dedup();
        if let [low, high] = numbers[..] {
            shape
                .cells()
                .filter(|&cell| of(cell) == high)
                .for_each(|cell| picture.shading.push(Element::shade(cell, Paint::of(colour))));
            return format!("{name} is {high} in the {word} cells, and {low} in the others.");
        }
        shape.cells().for_each(|cell| picture.label(&[cell], &of(cell).to_string()));
        format!("A small number in each cell is its {name}.")
    };
    figure.unknowns().into_iter().map(draw).collect()
}
