//! A cactus plot: for each combination, the times of its solved puzzles in rising order.

use super::canvas::{Canvas, draw, text};
use crate::compare::Summary;
use crate::formats::picture::{BLACK, Element, Paint, Point};

/// The plotting area.
const LEFT: f64 = 70.0;
const TOP: f64 = 15.0;
const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 300.0;
/// Okabe and Ito's colours, which readers with any colour vision can tell apart.
const COLORS: [u32; 7] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000];
/// The corners of each marker. They tell the curves apart in black and white.
const MARKERS: [&[Point]; 5] = [
    &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)],
    &[(0.0, -1.3), (1.2, 1.0), (-1.2, 1.0), (0.0, -1.3)],
    &[(-1.0, -1.0), (1.0, 1.0), (0.0, 0.0), (-1.0, 1.0), (1.0, -1.0)],
    &[(0.0, -1.4), (1.4, 0.0), (0.0, 1.4), (-1.4, 0.0), (0.0, -1.4)],
    &[(0.0, 1.3), (1.2, -1.0), (-1.2, -1.0), (0.0, 1.3)],
];
const MOST_MARKERS: usize = 25;
const MOST_POINTS: usize = 1000;

pub(in crate::render) fn cactus_plot(summaries: &[Summary]) -> String {
    let logs =
        || summaries.iter().flat_map(|summary| &summary.times).map(|time| time.max(1e-6).log10());
    let lowest = logs().reduce(f64::min).unwrap_or(-1.0).floor();
    let highest = logs().fold(lowest + 1.0, f64::max).ceil();
    let puzzles =
        summaries.iter().map(|summary| summary.solved + summary.unknown).fold(1, usize::max);
    let at = |solved: usize, log: f64| {
        (
            LEFT + WIDTH * solved as f64 / puzzles as f64,
            TOP + HEIGHT * (highest - log) / (highest - lowest),
        )
    };

    let (mut canvas, labels) = (Canvas::new(), labels(summaries));
    for power in lowest as i32..=highest as i32 {
        let (start, decimals) = (at(0, power.into()), (-power).max(0) as usize);
        stroke(&mut canvas, &[start, at(puzzles, power.into())], 0xdddddd, 0.7);
        text(
            &mut canvas,
            (LEFT - 6.0, start.1),
            12.0,
            r#" text-anchor="end""#,
            &format!("{:.decimals$}", 10f64.powi(power)),
        );
    }
    let mut round_numbers =
        (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    for solved in (0..=puzzles).step_by(round_numbers.find(|step| puzzles / step <= 8).unwrap_or(1))
    {
        let (x, y) = at(solved, lowest);
        stroke(&mut canvas, &[(x, y), at(solved, highest)], 0xdddddd, 0.7);
        text(&mut canvas, (x, y + 13.0), 12.0, "", &solved.to_string());
    }
    let (x, y) = (LEFT + WIDTH / 2.0, TOP + HEIGHT / 2.0);
    draw(&mut canvas, &Element::rectangle((x, y), (WIDTH, HEIGHT), None, Some(BLACK.pen(1.0))));
    text(&mut canvas, (x, TOP + HEIGHT + 34.0), 13.0, "", &format!("Puzzles solved, of {puzzles}"));
    text(
        &mut canvas,
        (14.0, y),
        13.0,
        &format!(r#" transform="rotate(-90 14 {y})""#),
        "Time for each puzzle (s)",
    );

    for (k, (summary, label)) in summaries.iter().zip(&labels).enumerate() {
        let (color, marker) = (COLORS[k % COLORS.len()], MARKERS[k % MARKERS.len()]);
        // Counted from the end, so that the slowest is always drawn.
        let points = |most: usize| -> Vec<Point> {
            let times = summary.times.iter().enumerate().rev().step_by(puzzles.div_ceil(most));
            times.map(|(before, time)| at(before + 1, time.max(1e-6).log10())).collect()
        };
        let (x, y) = (LEFT + WIDTH + 30.0, TOP + 8.0 + 18.0 * k as f64);
        stroke(&mut canvas, &points(MOST_POINTS), color, 1.4);
        stroke(&mut canvas, &[(x - 14.0, y), (x + 14.0, y)], color, 1.4);
        for (x, y) in points(MOST_MARKERS).into_iter().chain([(x, y)]) {
            stroke(
                &mut canvas,
                &marker
                    .iter()
                    .map(|(right, down)| (x + 3.0 * right, y + 3.0 * down))
                    .collect::<Vec<_>>(),
                color,
                1.1,
            );
        }
        text(&mut canvas, (x + 20.0, y), 12.0, r#" text-anchor="start""#, label);
    }
    let width = LEFT
        + WIDTH
        + 60.0
        + 7.0 * labels.iter().map(|label| label.chars().count()).max().unwrap_or(0) as f64;
    let height = (TOP + HEIGHT + 48.0).max(TOP + 18.0 * labels.len() as f64 + 10.0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}\n</svg>\n",
        canvas.join("\n")
    )
}

fn stroke(canvas: &mut Canvas, points: &[Point], color: u32, width: f64) {
    if !points.is_empty() {
        draw(canvas, &Element::stroke(points, Paint::of(color).pen(width)));
    }
}

/// The solver and the encoding, and any other option in which the combinations differ.
fn labels(summaries: &[Summary]) -> Vec<String> {
    let names: Vec<_> = summaries.iter().map(|summary| summary.combination.names()).collect();
    let shown: Vec<usize> =
        (0..4).filter(|&k| k < 2 || names.iter().any(|other| other[k] != names[0][k])).collect();
    names
        .iter()
        .map(|names| shown.iter().map(|&k| names[k]).collect::<Vec<_>>().join(", "))
        .collect()
}
