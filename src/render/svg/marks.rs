//! Draws a variant's cages, lines and marks into an SVG, much as puzzle setters do.

use super::canvas::{CELL, Canvas, Point, centre, circle, fill, stroke, text};
use crate::puzzle::{Cell, Definitions, Indexer, Line, Outside, Puzzle, Relation, Rule};

const GREY: &str = "#c8c8c8";

fn through(cells: &[Cell]) -> impl Iterator<Item = Point> + '_ {
    cells.iter().map(|&cell| centre(cell))
}

fn middle(cells: &[Cell]) -> Point {
    let count = cells.len() as f64;
    through(cells).fold((0.0, 0.0), |(x, y), point| (x + point.0 / count, y + point.1 / count))
}

/// The point this share of the way from one to another.
fn towards(from: Point, to: Point, share: f64) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

fn arrowhead(canvas: &mut Canvas, from: Point, tip: Point, size: f64, color: &str) {
    let angle = (from.1 - tip.1).atan2(from.0 - tip.0);
    let barb =
        |turn: f64| (tip.0 + size * (angle + turn).cos(), tip.1 + size * (angle + turn).sin());
    stroke(canvas, [barb(0.7), tip, barb(-0.7)], color, 2.0);
}

pub(super) fn needs_margin(puzzle: &Puzzle) -> bool {
    puzzle.rules().iter().any(|rule| matches!(rule, Rule::Outside { .. }))
}

/// The rules that have nothing to draw, for a caption.
pub(super) fn unmarked_rules(puzzle: &Puzzle) -> Vec<String> {
    let is_unmarked = |rule: &&Rule| {
        matches!(
            rule,
            Rule::AntiKnight
                | Rule::AntiKing
                | Rule::DisjointGroups
                | Rule::NonConsecutive
                | Rule::NegativeRatio
                | Rule::NegativeXv
        )
    };
    puzzle
        .rules()
        .iter()
        .filter(is_unmarked)
        .map(|rule| puzzle.describe(rule).to_string())
        .collect()
}

/// The shading, which lies beneath everything else.
pub(super) fn shade(canvas: &mut Canvas, rule: &Rule) {
    let (cells, color) = match rule {
        Rule::ExtraRegion(cells) => (cells.clone(), "#e4e4e4"),
        Rule::Clone(pairs) => (pairs.concat(), "#e6dcf5"),
        Rule::Maximum(cell) | Rule::Minimum(cell) => (vec![*cell], "#dddddd"),
        Rule::Indexer(Indexer::Column, cell) => (vec![*cell], "#f8d7d7"),
        Rule::Indexer(Indexer::Row, cell) => (vec![*cell], "#d7e6f8"),
        Rule::Indexer(Indexer::Box, cell) => (vec![*cell], "#d9f0d9"),
        _ => return,
    };
    cells.into_iter().for_each(|cell| fill(canvas, cell, color));
}

/// What lies beneath the grid's lines.
pub(super) fn below(
    canvas: &mut Canvas,
    rule: &Rule,
    puzzle: &Puzzle,
    definitions: &Definitions<'_>,
) {
    let size = puzzle.shape().side() as f64 * CELL;
    match rule {
        Rule::RisingDiagonal => stroke(canvas, [(0.0, size), (size, 0.0)], "#7fb8e6", 2.0),
        Rule::FallingDiagonal => stroke(canvas, [(0.0, 0.0), (size, size)], "#7fb8e6", 2.0),
        Rule::Odd(cell) => circle(canvas, centre(*cell), 17.0, GREY, "none"),
        Rule::Even(cell) => {
            let (x, y) = centre(*cell);
            canvas.push(format!(
                r#"<rect x="{}" y="{}" width="32" height="32" fill="{GREY}"/>"#,
                x - 16.0,
                y - 16.0
            ));
        }
        Rule::Maximum(cell) | Rule::Minimum(cell) => {
            let (kind, from, tip): (fn(Cell) -> Rule, _, _) = if matches!(rule, Rule::Maximum(_)) {
                (Rule::Maximum, 0.0, 0.45)
            } else {
                (Rule::Minimum, 1.0, 0.33)
            };
            for to in through(&definitions.unlike_neighbours(*cell, kind)) {
                arrowhead(
                    canvas,
                    towards(centre(*cell), to, from),
                    towards(centre(*cell), to, tip),
                    6.0,
                    "#555",
                );
            }
        }
        Rule::Arrow { bulb, shaft } => {
            let points: Vec<Point> =
                shaft[0].nearest_of(bulb).map(centre).into_iter().chain(through(shaft)).collect();
            stroke(canvas, points.iter().copied(), "#888", 2.0);
            arrowhead(canvas, points[points.len() - 2], points[points.len() - 1], 11.0, "#888");
            stroke(canvas, through(bulb), "#888", 40.0);
            stroke(canvas, through(bulb), "white", 36.0);
        }
        Rule::Line(kind, cells) => line(canvas, *kind, cells),
        _ => {}
    }
}

fn line(canvas: &mut Canvas, kind: Line, cells: &[Cell]) {
    let (color, width) = match kind {
        Line::Thermometer => (GREY, 13.0),
        Line::SlowThermometer => ("#d9c8a9", 13.0),
        Line::Palindrome => (GREY, 8.0),
        Line::Between => ("#999", 3.0),
        Line::Renban => ("#f0a8f0", 9.0),
        Line::Whisper(_) => ("#8fe08f", 9.0),
        Line::RegionSum => ("#8fd3f5", 9.0),
        Line::Entropic => ("#ffcc99", 9.0),
        Line::Modular => ("#7fd6c8", 9.0),
        Line::Zipper => ("#c3b1f0", 9.0),
        Line::DoubleArrow => ("#d98080", 3.0),
        Line::Nabner => ("#ecd560", 9.0),
    };
    stroke(canvas, through(cells), color, width);
    match kind {
        Line::Thermometer | Line::SlowThermometer => {
            circle(canvas, centre(cells[0]), 18.0, color, "none")
        }
        Line::Between | Line::DoubleArrow => [cells[0], cells[cells.len() - 1]]
            .into_iter()
            .for_each(|end| circle(canvas, centre(end), 19.0, "white", color)),
        _ => {}
    }
}

/// What lies on top of the grid's lines.
pub(super) fn above(canvas: &mut Canvas, rule: &Rule, puzzle: &Puzzle) {
    match rule {
        Rule::Cage { cells, total } => cage(canvas, cells, *total, puzzle),
        Rule::Dot(cells, relation) => {
            let at = middle(cells);
            let (fill, rim, ink, mark) = match *relation {
                Relation::X => ("white", "none", "", "X".to_owned()),
                Relation::V => ("white", "none", "", "V".to_owned()),
                Relation::Difference(by) => {
                    ("white", "black", "", if by == 1 { String::new() } else { by.to_string() })
                }
                Relation::Ratio(times) => (
                    "black",
                    "black",
                    r#" fill="white""#,
                    if times == 2 { String::new() } else { times.to_string() },
                ),
            };
            circle(canvas, at, if mark.is_empty() { 5.0 } else { 7.0 }, fill, rim);
            if !mark.is_empty() {
                text(canvas, at, 12.0, ink, &mark);
            }
        }
        Rule::Quadruple { cells, digits } => {
            let (x, y) = middle(cells);
            circle(canvas, (x, y), 13.0, "white", "black");
            let rows: Vec<String> = digits
                .chunks(2)
                .map(|row| {
                    row.iter()
                        .map(|&digit| puzzle.alphabet().spell(digit))
                        .collect::<Vec<_>>()
                        .join(" ")
                })
                .collect();
            for (row, k) in rows.iter().zip(0..) {
                text(
                    canvas,
                    (x, y + 10.0 * f64::from(k) - 5.0 * (rows.len() - 1) as f64),
                    10.0,
                    "",
                    row,
                );
            }
        }
        Rule::Outside { clue, first, direction, value } => {
            let (first, (down, right)) = (centre(*first), direction.step());
            let at = (first.0 - right as f64 * CELL, first.1 - down as f64 * CELL);
            text(canvas, at, 18.0, "", &value.to_string());
            let caption = match clue {
                Outside::LittleKiller => {
                    let (tail, tip) = (towards(at, first, 0.22), towards(at, first, 0.43));
                    stroke(canvas, [tail, tip], "black", 1.5);
                    return arrowhead(canvas, at, tip, 6.0, "black");
                }
                Outside::Sandwich => "sandwich",
                Outside::XSum => "X-sum",
                Outside::Skyscraper => "skyscraper",
            };
            text(canvas, (at.0, at.1 + 14.0), 8.0, r##" fill="#666""##, caption);
        }
        _ => {}
    }
}

/// A dashed outline just inside the cage, with its total in the first corner.
fn cage(canvas: &mut Canvas, cells: &[Cell], total: Option<u32>, puzzle: &Puzzle) {
    const INSET: f64 = 4.0;
    let mut path = String::new();
    for &cell in cells {
        let has = |step| puzzle.shape().step(cell, step).is_some_and(|next| cells.contains(&next));
        for out in [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter(|&out| !has(out)) {
            for (command, along) in [('M', (out.1, out.0)), ('L', (-out.1, -out.0))] {
                // An edge stops short at an outer corner, and runs on past an inner one.
                let reach = CELL / 2.0
                    + match (has(along), has((along.0 + out.0, along.1 + out.1))) {
                        (false, _) => -INSET,
                        (true, false) => 0.0,
                        (true, true) => INSET,
                    };
                let offset = |out: isize, along: isize| {
                    out as f64 * (CELL / 2.0 - INSET) + along as f64 * reach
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
    canvas.push(format!(r#"<path d="{path}" fill="none" stroke="black" stroke-dasharray="3 3"/>"#));
    if let Some((total, &first)) = total.zip(cells.iter().min()) {
        let (total, (x, y)) = (total.to_string(), centre(first));
        let (left, top, width) =
            (x - CELL / 2.0 + 2.5, y - CELL / 2.0 + 2.5, 6.5 * total.len() as f64 + 1.0);
        canvas.push(format!(
            r#"<rect x="{left}" y="{top}" width="{width}" height="11" fill="white"/>"#
        ));
        text(canvas, (left + width / 2.0, top + 5.5), 11.0, "", &total);
    }
}
