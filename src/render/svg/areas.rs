//! Cages, shaded areas and the marks that fill one cell.

use std::collections::HashSet;

use super::canvas::{CELL, arrowhead, centre, circle, rectangle, shade, towards};
use super::marks::{GREY, Marks, look};
use crate::puzzle::{Area, Cell, Digit, Indexer, Rule};

pub(super) fn draw(marks: &mut Marks<'_>, rule: &Rule) {
    let alphabet = marks.puzzle.alphabet();
    let list = |texts: Vec<String>| texts.join(" ");
    match rule {
        Rule::Cage { cells, total } => {
            cage(marks, cells, total.map(|total| total.to_string()).unwrap_or_default())
        }
        Rule::Sum { total, .. } if look(rule).is_some() => {
            cage(marks, &rule.cells(), format!("Σ{total}"))
        }
        Rule::Area(Area::Rellik(total), cells) => cage(marks, cells, format!("≠{total}")),
        Rule::Area(Area::Equality, cells) => cage(marks, cells, "=".to_owned()),
        Rule::Contains(digits, cells) => cage(
            marks,
            cells,
            format!("({})", list(digits.iter().map(|&digit| alphabet.spell(digit)).collect())),
        ),
        Rule::LookAndSay(counts, cells) => {
            let count =
                |&(times, digit): &(u32, Digit)| format!("{times}×{}", alphabet.spell(digit));
            cage(marks, cells, list(counts.iter().map(count).collect()));
        }
        Rule::ExtraRegion(cells) => {
            cells.iter().for_each(|&cell| shade(&mut marks.shading, cell, "#888"));
            outline(marks, cells, r##"stroke="#999""##);
            let group = if marks.puzzle.shape().pieces(cells).len() > 1 {
                marks.new_group()
            } else {
                String::new()
            };
            label_pieces(marks, cells, &group);
        }
        Rule::Clone(pairs) => clone(marks, pairs),
        Rule::SameValues(parts) | Rule::EqualSums(parts) => {
            let sign = if matches!(rule, Rule::EqualSums(_)) { "Σ" } else { "~" };
            let group = marks.new_group();
            for (part, number) in parts.iter().zip(1..) {
                outline(marks, part, r#"stroke="black" stroke-dasharray="1 2""#);
                label_pieces(marks, part, &format!("{sign}{group}{number}"));
            }
        }
        _ => in_cell(marks, rule),
    }
}

fn in_cell(marks: &mut Marks<'_>, rule: &Rule) {
    match *rule {
        Rule::Odd(cell) => circle(
            &mut marks.shapes,
            centre(cell),
            marks.room.radius(cell, "odd") - 1.5,
            GREY,
            "#999",
        ),
        Rule::Even(cell) => {
            let side = 1.7 * marks.room.radius(cell, "even");
            rectangle(
                &mut marks.shapes,
                centre(cell),
                (side, side),
                &format!(r##"fill="{GREY}" fill-opacity="0.8" stroke="#999""##),
            );
        }
        Rule::Maximum(cell) | Rule::Minimum(cell) => {
            let is_maximum = matches!(rule, Rule::Maximum(_));
            let (kind, from, tip): (fn(Cell) -> Rule, _, _) =
                if is_maximum { (Rule::Maximum, 0.0, 22.0) } else { (Rule::Minimum, CELL, 16.0) };
            shade(&mut marks.shading, cell, "#666");
            for to in marks.definitions.unlike_neighbours(cell, kind).into_iter().map(centre) {
                arrowhead(
                    &mut marks.shapes,
                    towards(centre(cell), to, from),
                    towards(centre(cell), to, tip),
                    6.0,
                    "#555",
                );
            }
        }
        Rule::Indexer(indexer, cell) => {
            let color = match indexer {
                Indexer::Column => "#e04848",
                Indexer::Row => "#488ce0",
                Indexer::Box => "#50bb50",
            };
            shade(&mut marks.shading, cell, color);
            marks.label(&[cell], look(rule).unwrap_or_default());
        }
        Rule::Area(Area::CountingCircles, ref cells) => {
            let group = marks.new_group();
            for &cell in cells {
                circle(
                    &mut marks.shapes,
                    centre(cell),
                    marks.room.radius(cell, "counting"),
                    "none",
                    "black",
                );
                marks.label(&[cell], &group);
            }
        }
        _ => {}
    }
}

fn label_pieces(marks: &mut Marks<'_>, cells: &[Cell], label: &str) {
    if !label.is_empty() {
        marks.puzzle.shape().pieces(cells).iter().for_each(|piece| marks.label(piece, label));
    }
}

/// The pieces of a scattered cage share a letter after their clue.
fn cage(marks: &mut Marks<'_>, cells: &[Cell], mut clue: String) {
    outline(marks, cells, r#"stroke="black" stroke-dasharray="3 3""#);
    if marks.puzzle.shape().pieces(cells).len() > 1 {
        clue += &marks.new_group();
    }
    label_pieces(marks, cells, &clue);
}

/// Unless one area is the other moved, each pair of cells has a number too.
fn clone(marks: &mut Marks<'_>, pairs: &[[Cell; 2]]) {
    let shift = |[from, to]: &[Cell; 2]| {
        (to.row().wrapping_sub(from.row()), to.column().wrapping_sub(from.column()))
    };
    let (group, shape) = (marks.new_group(), marks.puzzle.shape());
    for side in [0, 1] {
        let cells: Vec<Cell> = pairs.iter().map(|pair| pair[side]).collect();
        cells.iter().for_each(|&cell| shade(&mut marks.shading, cell, "#8e60d0"));
        outline(marks, &cells, r##"stroke="#654""##);
        if pairs.iter().all(|pair| shift(pair) == shift(&pairs[0]))
            && shape.pieces(&cells).len() == 1
        {
            marks.label(&cells, &group);
        } else {
            cells
                .iter()
                .zip(1..)
                .for_each(|(&cell, number)| marks.label(&[cell], &format!("{group}{number}")));
        }
    }
}

/// A thin line just inside the cells.
fn outline(marks: &mut Marks<'_>, cells: &[Cell], style: &str) {
    let (inset, shape, mut path) = (marks.room.inset(cells), marks.puzzle.shape(), String::new());
    let inside: HashSet<&Cell> = cells.iter().collect();
    for &cell in cells {
        let has = |step| shape.step(cell, step).is_some_and(|next| inside.contains(&next));
        for out in [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter(|&out| !has(out)) {
            for (command, along) in [('M', (out.1, out.0)), ('L', (-out.1, -out.0))] {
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
                path += &format!(
                    "{command}{} {}",
                    x + offset(out.1, along.1),
                    y + offset(out.0, along.0)
                );
            }
        }
    }
    marks.shapes.push(format!(r#"<path d="{path}" fill="none" {style}/>"#));
}
