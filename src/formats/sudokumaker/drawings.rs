//! SudokuMaker's cosmetic lines, cages and symbols.

use serde_json::Value;

use crate::formats::infer::{Colour, Drawing};
use crate::puzzle::{Cell, Shape};

const LINES: i64 = 2000;
const CAGES: i64 = 2001;
const SYMBOLS: i64 = 2002;

/// `None` if a constraint of this type is no drawing.
pub(super) fn of(kind: i64, json: &Value, shape: Shape) -> Option<Vec<Drawing>> {
    let each =
        |key: &str, read: &dyn Fn(&Value) -> Option<Vec<Drawing>>| {
            let all: Option<Vec<_>> =
                json[key].as_array().and_then(|items| items.iter().map(read).collect());
            Some(all.map_or_else(
                || vec![Drawing::no_place()],
                |all| all.into_iter().flatten().collect(),
            ))
        };
    match kind {
        LINES => each("lines", &|line| {
            let points = line
                .as_array()
                .filter(|points| !points.is_empty())?
                .iter()
                .map(|point| Some([point["y"].as_f64()?, point["x"].as_f64()?]));
            let points = points.collect::<Option<_>>()?;
            let stroke = |colour| Drawing::Stroke { points, colour, has_head: false };
            Some(Vec::from_iter(Colour::or_black(&json["style"]["color"]).map(stroke)))
        }),
        CAGES => each("cages", &|cage| {
            let label = cage["value"].as_str().map_or_else(
                || cage["value"].as_number().map(ToString::to_string),
                |text| Some(text.trim().to_owned()),
            );
            let cells = cage["cells"]
                .as_array()?
                .iter()
                .map(|id| cell(id, shape))
                .collect::<Option<_>>()?;
            Some(vec![Drawing::Cage {
                cells,
                label: label.filter(|label| !label.is_empty()),
                is_distinct: false,
            }])
        }),
        SYMBOLS => each("symbols", &|item| {
            symbol(item, &json["params"][item[2].as_u64().unwrap_or(0) as usize])
        }),
        _ => None,
    }
}

/// A symbol is its x, its y and the number of its style.
fn symbol(item: &Value, style: &Value) -> Option<Vec<Drawing>> {
    let (centre, number) =
        ([item[1].as_f64()?, item[0].as_f64()?], |key: &str| style[key].as_f64());
    let angle = number("angle").unwrap_or(0.0);
    let shape = |size, is_round| {
        Drawing::shape(
            centre,
            size,
            is_round,
            angle,
            [Colour::of_json(&style["fill"]), Colour::of_json(&style["stroke"])],
        )
    };
    Some(Vec::from_iter(match style["type"].as_str()? {
        "ellipse" => shape([2.0 * number("ry")?, 2.0 * number("rx")?], true),
        "rectangle" => shape([number("height")?, number("width")?], false),
        "text" => Drawing::turned_text(centre, style["text"].as_str()?, angle)
            .filter(|_| Colour::or_black(&style["fill"]).is_some()),
        _ => Some(Drawing::Other("a small arrow or another symbol", vec![centre])),
    }))
}

/// The circles and pills of arrows that have no shaft, and so state no rule.
pub(super) fn bare_bulbs(json: &Value, shape: Shape) -> impl Iterator<Item = Drawing> {
    let items = |json: &'_ Value| json.as_array().cloned().unwrap_or_default();
    let bulb = move |arrow: Value| {
        let cells = items(&arrow["bulbCells"])
            .iter()
            .map(|id| cell(id, shape))
            .collect::<Option<Vec<_>>>()?;
        Drawing::bulb(&cells)
            .filter(|_| items(&arrow["arrows"]).iter().all(|shaft| items(shaft).len() < 2))
    };
    items(&json["bulbsWithArrows"]).into_iter().filter_map(bulb)
}

fn cell(id: &Value, shape: Shape) -> Option<Cell> {
    id.as_u64()
        .and_then(|id| shape.cell(id as usize / shape.columns(), id as usize % shape.columns()))
}
