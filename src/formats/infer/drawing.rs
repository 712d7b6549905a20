//! What any editor draws, in one form.

use super::colour::Colour;
use crate::puzzle::Cell;

/// Rows down and columns across from the grid's top left corner. The middle of r1c1 is `[0.5, 0.5]`.
pub(crate) type Point = [f64; 2];

/// The larger of the distances down and across.
pub(super) fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}

pub(crate) enum Drawing {
    Stroke {
        points: Vec<Point>,
        colour: Colour,
        has_head: bool,
    },
    /// The size is the height and the width. A shape with no fill is white.
    Shape {
        centre: Point,
        size: [f64; 2],
        is_round: bool,
        is_turned: bool,
        fill: Colour,
        border: Option<Colour>,
    },
    Text {
        centre: Point,
        text: String,
    },
    /// `is_distinct` if the editor's data says that no digit repeats in it.
    Cage {
        cells: Vec<Cell>,
        label: Option<String>,
        is_distinct: bool,
    },
    /// Something that has no plain form, by its name.
    Other(&'static str),
}

impl Drawing {
    /// `None` if it cannot be seen.
    pub fn shape(
        centre: Point,
        size: [f64; 2],
        is_round: bool,
        angle: f64,
        [fill, border]: [Option<Colour>; 2],
    ) -> Option<Self> {
        let (fill, border) =
            (fill.unwrap_or(Colour::WHITE), border.filter(|border| !border.is_white()));
        let is_turned = !is_round && angle % 90.0 != 0.0;
        (size[0].min(size[1]) > 0.0 && (border.is_some() || !fill.is_white()))
            .then_some(Self::Shape { centre, size, is_round, is_turned, fill, border })
    }

    /// `None` if it is blank.
    pub fn text(centre: Point, text: &str) -> Option<Self> {
        Some(text.trim())
            .filter(|text| !text.is_empty())
            .map(|text| Self::Text { centre, text: text.to_owned() })
    }
}
