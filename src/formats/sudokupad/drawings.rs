//! SudokuPad's lines, arrows, overlays and underlays.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::formats::infer::{Colour, Drawing, Point};

/// Zipped, a fraction comes as text.
fn number(json: &Value) -> Option<f64> {
    json.as_f64().or_else(|| json.as_str()?.parse().ok()).filter(|number| number.is_finite())
}

/// The colour of its `stroke` or its `fill`. SudokuPad passes a drawing's keys on to SVG, so the
/// opacities are SVG's.
fn paint(item: &Value, part: &str, colour: Option<Colour>) -> Option<Colour> {
    let opacity = |key: &str| number(&item[key]).unwrap_or(1.0);
    colour?.faded(opacity("opacity") * opacity(&format!("{part}-opacity")))
}

/// `None` if it cannot be seen, as when it has no colour.
fn stroke(line: &Value, points: Vec<Point>, has_head: bool) -> Option<Drawing> {
    let colour =
        Colour::of_json(line.get("stroke").filter(|_| !has_head).unwrap_or(&line["color"]));
    let colour = paint(line, "stroke", colour).filter(|_| number(&line["thickness"]) != Some(0.0));
    let colour = colour.or_else(|| paint(line, "fill", Colour::of_json(&line["fill"])))?;
    match line["d"].as_str() {
        _ if !points.is_empty() => Some(Drawing::Stroke { points, colour, has_head }),
        Some(_) => Some(Drawing::Other("a freehand line", Vec::new())),
        None => None,
    }
}

/// The points of an SVG path in pixels, if it has only straight steps. Of any other, where it starts.
fn path_points(path: &str) -> (Vec<Point>, bool) {
    const CELL: f64 = 64.0;
    let is_straight = path.matches('M').count() == 1
        && !path.contains(|c: char| c.is_alphabetic() && !"MLZ".contains(c));
    let numbers =
        path.split(|c: char| c.is_alphabetic() || " ,".contains(c)).filter(|it| !it.is_empty());
    let points =
        numbers.map_while(|it| it.parse::<f64>().ok()).tuples().map(|(x, y)| [y / CELL, x / CELL]);
    (points.take(if is_straight { usize::MAX } else { 1 }).collect(), is_straight)
}

/// `first` is the row and the column of the picture at which the grid starts.
pub(super) fn all(json: &Value, first: (usize, usize)) -> Vec<Drawing> {
    let point = |json: &Value| -> Option<Point> {
        Some([number(&json[0])? - first.0 as f64, number(&json[1])? - first.1 as f64])
    };
    let list = |key: &str| {
        json[key]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|item| item.as_object().is_some_and(|keys| !keys.is_empty()))
    };
    let mut drawings = Vec::new();
    for (key, has_head) in [("lines", false), ("arrows", true)] {
        for line in list(key) {
            let points = line["wayPoints"].as_array().into_iter().flatten().map(point);
            let Some(points) = points.collect::<Option<Vec<_>>>() else {
                drawings.push(Drawing::no_place());
                continue;
            };
            let (path, is_straight) = path_points(
                line["d"].as_str().filter(|_| line["transform"].is_null()).unwrap_or_default(),
            );
            let path = Vec::from_iter(
                path.iter().filter_map(|&[row, column]| point(&json!([row, column]))),
            );
            drawings.extend(match stroke(line, points, has_head) {
                Some(Drawing::Other(..)) if is_straight && !path.is_empty() => {
                    stroke(line, path, has_head)
                }
                Some(Drawing::Other(name, _)) => Some(Drawing::Other(name, path)),
                other => other,
            });
        }
    }
    for item in list("underlays").chain(list("overlays")) {
        let Some(centre) = point(&item["center"]) else {
            drawings.push(Drawing::no_place());
            continue;
        };
        let [height, width, angle] =
            ["height", "width", "angle"].map(|key| number(&item[key]).unwrap_or(0.0));
        let is_round = item["rounded"] == true || item["rounded"] == 1;
        drawings.extend(Drawing::shape(
            centre,
            [height, width],
            is_round,
            angle,
            [("fill", "backgroundColor"), ("stroke", "borderColor")]
                .map(|(part, key)| paint(item, part, Colour::of_json(&item[key]))),
        ));
        let text = item["text"].as_str().map_or_else(
            || item["text"].as_number().map(ToString::to_string),
            |text| Some(text.to_owned()),
        );
        let ink = Colour::or_black(&item["color"]);
        let text = text.filter(|_| paint(item, "fill", ink).is_some());
        drawings.extend(text.and_then(|text| Drawing::turned_text(centre, &text, angle)));
    }
    drawings
}
