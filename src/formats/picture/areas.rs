//! Cages, shaded areas and the marks that fill one cell.

use std::collections::HashSet;

use super::element::{BLACK, CELL, Element, Paint, Pen, centre, towards};
use super::marks::{GREY, Picture, look};
use crate::puzzle::{Area, Cell, Digit, Indexer, Rule};

const RIM: Paint = Paint::of(0x999999);

pub(super) fn draw(picture: &mut Picture<'_>, rule: &Rule) {
    let alphabet = picture.puzzle.alphabet();
    let list = |texts: Vec<String>| texts.join(" ");
    match rule {
        Rule::Cage { cells, total } => {
            let clue = total.map(|total| total.to_string()).unwrap_or_default();
            painted_cage(picture, cells, clue, BLACK, true)
        }
        Rule::Sum { total, .. } if look(rule).is_some() => {
            cage(picture, &rule.cells(), format!("Σ{total}"))
        }
        Rule::Area(Area::Rellik(total), cells) => cage(picture, cells, format!("≠{total}")),
        Rule::Area(Area::Equality, cells) => cage(picture, cells, "=".to_owned()),
        Rule::Contains(digits, cells) => cage(
            picture,
            cells,
            format!("({})", list(digits.iter().map(|&digit| alphabet.spell(digit)).collect())),
        ),
        Rule::LookAndSay(counts, cells) => {
            let count =
                |&(times, digit): &(u32, Digit)| format!("{times}×{}", alphabet.spell(digit));
            cage(picture, cells, list(counts.iter().map(count).collect()));
        }
        Rule::ExtraRegion(cells) => {
            shaded(picture, cells, Paint::of(0x888888), RIM);
            let group = if picture.puzzle.shape().pieces(cells).len() > 1 {
                picture.new_group()
            } else {
                String::new()
            };
            label_pieces(picture, cells, &group);
        }
        Rule::Clone(pairs) => clone(picture, pairs),
        Rule::SameValues(parts) | Rule::EqualSums(parts) => {
            let sign = if matches!(rule, Rule::EqualSums(_)) { "Σ" } else { "~" };
            let group = picture.new_group();
            for (part, number) in parts.iter().zip(1..) {
                let dotted = outline(picture, part, Pen { dashes: &[0.5, 2.5], ..BLACK.pen(1.0) });
                picture.shapes.push(dotted);
                label_pieces(picture, part, &format!("{sign}{group}{number}"));
            }
        }
        _ => in_cell(picture, rule),
    }
}

fn in_cell(picture: &mut Picture<'_>, rule: &Rule) {
    match *rule {
        Rule::Odd(cell) => {
            let radius = picture.room.radius(cell, "odd") - 1.5;
            picture.shapes.push(Element::circle(centre(cell), radius, Some(GREY), Some(RIM)));
        }
        Rule::Even(cell) => {
            let (side, fill) = (1.7 * picture.room.radius(cell, "even"), Some(GREY.faded(0.8)));
            picture.shapes.push(Element::rectangle(
                centre(cell),
                (side, side),
                fill,
                Some(RIM.pen(1.0)),
            ));
        }
        Rule::Maximum(cell) | Rule::Minimum(cell) => {
            let is_maximum = matches!(rule, Rule::Maximum(_));
            let (kind, from, tip): (fn(Cell) -> Rule, _, _) =
                if is_maximum { (Rule::Maximum, 0.0, 22.0) } else { (Rule::Minimum, CELL, 16.0) };
            picture.shading.push(Element::shade(cell, Paint::of(0x666666)));
            for to in picture.definitions.unlike_neighbours(cell, kind).into_iter().map(centre) {
                let [from, tip] = [from, tip].map(|length| towards(centre(cell), to, length));
                picture.shapes.push(Element::arrowhead(
                    from,
                    tip,
                    6.0,
                    Paint::of(0x555555).pen(2.0),
                ));
            }
        }
        Rule::Indexer(indexer, cell) => {
            let color = match indexer {
                Indexer::Column => 0xe04848,
                Indexer::Row => 0x488ce0,
                Indexer::Box => 0x50bb50,
            };
            picture.shading.push(Element::shade(cell, Paint::of(color)));
            picture.label(&[cell], look(rule).unwrap_or_default());
        }
        Rule::Area(Area::CountingCircles, ref cells) => {
            let group = picture.new_group();
            for &cell in cells {
                let radius = picture.room.radius(cell, "counting");
                picture.shapes.push(Element::circle(centre(cell), radius, None, Some(BLACK)));
                picture.label(&[cell], &group);
            }
        }
        _ => {}
    }
}

fn label_pieces(picture: &mut Picture<'_>, cells: &[Cell], label: &str) {
    if !label.is_empty() {
        picture.puzzle.shape().pieces(cells).iter().for_each(|piece| picture.label(piece, label));
    }
}

fn cage(picture: &mut Picture<'_>, cells: &[Cell], clue: String) {
    painted_cage(picture, cells, clue, BLACK, false);
}

/// The pieces of a scattered cage share a letter after their clue.
pub(super) fn painted_cage(
    picture: &mut Picture<'_>,
    cells: &[Cell],
    mut clue: String,
    paint: Paint,
    is_distinct: bool,
) {
    let is_outermost = !picture.room.is_outlined(cells);
    let mut parts = vec![outline(picture, cells, Pen { dashes: &[2.0, 4.0], ..paint.pen(1.0) })];
    let pieces = picture.puzzle.shape().pieces(cells);
    if pieces.len() > 1 {
        clue += &picture.new_group();
    }
    for piece in pieces.iter().filter(|_| !clue.is_empty()) {
        parts.extend(picture.label_parts(piece, &clue));
    }
    match is_outermost && pieces.len() == 1 && paint == BLACK {
        true => {
            picture.signs.push(Element::Cage { cells: cells.to_vec(), clue, is_distinct, parts })
        }
        false => picture.signs.extend(parts),
    }
}

fn shaded(picture: &mut Picture<'_>, cells: &[Cell], fill: Paint, rim: Paint) {
    picture.shading.extend(cells.iter().map(|&cell| Element::shade(cell, fill)));
    let rim = outline(picture, cells, rim.pen(1.0));
    picture.shapes.push(rim);
}

/// Unless one area is the other moved, each pair of cells has a number too.
fn clone(picture: &mut Picture<'_>, pairs: &[[Cell; 2]]) {
    let shift = |[from, to]: &[Cell; 2]| {
        (to.row().wrapping_sub(from.row()), to.column().wrapping_sub(from.column()))
    };
    let (group, shape) = (picture.new_group(), picture.puzzle.shape());
    for side in [0, 1] {
        let cells: Vec<Cell> = pairs.iter().map(|pair| pair[side]).collect();
        shaded(picture, &cells, Paint::of(0x8e60d0), Paint::of(0x665544));
        if pairs.iter().all(|pair| shift(pair) == shift(&pairs[0]))
            && shape.pieces(&cells).len() == 1
        {
            picture.label(&cells, &group);
        } else {
            cells
                .iter()
                .zip(1..)
                .for_each(|(&cell, number)| picture.label(&[cell], &format!("{group}{number}")));
        }
    }
}

/// A thin line just inside the cells.
fn outline(picture: &mut Picture<'_>, cells: &[Cell], pen: Pen) -> Element {
    let (inset, shape, mut paths) = (picture.room.inset(cells), picture.puzzle.shape(), Vec::new());
    let inside: HashSet<&Cell> = cells.iter().collect();
    for &cell in cells {
        let has = |step| shape.step(cell, step).is_some_and(|next| inside.contains(&next));
        for out in [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter(|&out| !has(out)) {
            let end = |along: (isize, isize)| {
                // An edge stops short at an outer corner, and runs on past an inner one.
                let reach = CELL / 2.0
                    + match (has(along), has((along.0 + out.0, along.1 + out.1))) {
                        (false, _) => -inset,
                        (true, false) => 0.0,
                        (true, true) => inset,
                    };
                let offset = |out: isize, along: isize| {
                    out as f64 * (CELL / 2.0 - inset) + along as f64 * reach
                };
                let (x, y) = centre(cell);
                (x + offset(out.1, along.1), y + offset(out.0, along.0))
            };
            paths.push(vec![end((out.1, out.0)), end((-out.1, -out.0))]);
        }
    }
    Element::Strokes { paths, pen }
}
