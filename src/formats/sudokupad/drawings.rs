//! SudokuPad's lines, arrows, overlays and underlays.

use serde_json::Value;

use crate::formats::infer::{Colour, Drawing, Point};

/// Zipped, a fraction comes as text.
fn number(json: &Value) -> Option<f64> {
    json.as_f64().or_else(|| json.as_str()?.parse().ok()).filter(|number| number.is_finite())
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
            let points: Option<Vec<Point>> =
                line["wayPoints"].as_array().and_then(|points| points.iter().map(point).collect());
            drawings.extend(match points.filter(|points| !points.is_empty()) {
                Some(points) if line["color"].is_null() => {
                    Some(Drawing::Stroke { points, colour: Colour::BLACK, has_head })
                }
                Some(points) => Colour::of_json(&line["color"]).map(|colour| Drawing::Stroke {
                    points,
                    colour,
                    has_head,
                }),
                None => Some(Drawing::Other("a freehand line")),
            });
        }
    }
    for item in list("underlays").chain(list("overlays")) {
        let Some(centre) = point(&item["center"]) else {
            drawings.push(Drawing::Other("a shape with no place"));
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
            ["backgroundColor", "borderColor"].map(|key| Colour::of_json(&item[key])),
        ));
        let text = item["text"].as_str().map_or_else(
            || item["text"].as_number().map(ToString::to_string),
            |text| Some(text.to_owned()),
        );
        drawings.extend(text.and_then(|text| Drawing::text(centre, &text)));
    }
    drawings
}
