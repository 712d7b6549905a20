//! What any editor draws, in one form.

use super::colour::Colour;
use crate::puzzle::Cell;

/// Rows down and columns across from the grid's top left corner. The middle of r1c1 is `[0.5,
/// 0.5]`.
pub(crate) type Point = [f64; 2];

/// The larger of the distances down and across.
pub(super) fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}

pub(super) fn middle_of(cell: Cell) -> Point {
    [cell.row(), cell.column()].map(|k| k as f64 + 0.5)
}

pub(crate) enum Drawing {
    Stroke {
        points: Vec<Point>,
        colour: Colour,
        has_head: bool,
    },
    /// The size is the height and the width. A shape with no fill is white. `is_turned` if its
    /// sides do not run along the grid's.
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
    /// Something that has no plain form: its name, and where it is if that is known.
    Other(&'static str, Vec<Point>),
    /// The address of a picture behind the grid.
    Background(String),
}

impl Drawing {
    /// The angle is in degrees, clockwise. `None` if it cannot be seen.
    pub fn shape(
        centre: Point,
        mut size: [f64; 2],
        is_round: bool,
        angle: f64,
        [fill, border]: [Option<Colour>; 2],
    ) -> Option<Self> {
        let (fill, border) =
            (fill.unwrap_or(Colour::WHITE), border.filter(|border| !border.is_white()));
        let quarters = steps(angle, 4);
        if quarters.is_some_and(|quarters| quarters % 2 == 1) {
            size.reverse();
        }
        let is_turned = quarters.is_none();
        (size[0].min(size[1]) > 0.0 && (border.is_some() || !fill.is_white()))
            .then_some(Self::Shape { centre, size, is_round, is_turned, fill, border })
    }

    pub fn no_place() -> Self {
        Self::Other("a drawing with no place", Vec::new())
    }

    /// A cell that is filled with a colour.
    pub fn shade(cell: Cell, fill: Option<Colour>) -> Option<Self> {
        Self::shape(middle_of(cell), [1.0; 2], false, 0.0, [fill, None])
    }

    /// The circle or the pill of an arrow that has no shaft.
    pub fn bulb(cells: &[Cell]) -> Option<Self> {
        let [first, last] = [*cells.iter().min()?, *cells.iter().max()?].map(middle_of);
        let (centre, size) = (
            [0, 1].map(|k| (first[k] + last[k]) / 2.0),
            [0, 1].map(|k| (last[k] - first[k]).abs() + 0.8),
        );
        Self::shape(centre, size, true, 0.0, [None, Some(Colour::BLACK)])
    }

    /// `None` if it is blank.
    pub fn text(centre: Point, text: &str) -> Option<Self> {
        Self::turned_text(centre, text, 0.0)
    }

    /// A sign that is turned becomes the one that it then looks like.
    pub fn turned_text(centre: Point, text: &str, angle: f64) -> Option<Self> {
        let text = &text.split_whitespace().collect::<Vec<_>>().join(" ");
        let text = Some(plain_arrows(text)).filter(|text| !text.is_empty())?;
        let text = &text;
        let seen = as_seen(text, angle).map(str::to_owned);
        Some(Self::Text {
            centre, text: seen.unwrap_or_else(|| format!("{text} turned {angle}°"))
        })
    }
}

/// Fonts have many kinds of arrow.
fn plain_arrows(text: &str) -> String {
    const KINDS: [&str; 6] =
        ["⇨⬂⇩⬃⇦⬁⇧⬀", "➡⬊⬇⬋⬅⬉⬆⬈", "⇒⇘⇓⇙⇐⇖⇑⇗", "🡒🡖🡓🡗🡐🡔🡑🡕", "🡢🡦🡣🡧🡠🡤🡡🡥", "⮕⭨⭣⭩⭠⭦⭡⭧"];
    let plain = |sign: char| {
        let turn = KINDS.iter().find_map(|kind| kind.chars().position(|own| own == sign));
        turn.and_then(|turn| ARROWS.chars().nth(turn)).unwrap_or(sign)
    };
    text.chars().filter(|&sign| sign != '\u{fe0f}').map(plain).collect()
}

/// Clockwise from the right.
pub(super) const ARROWS: &str = "→↘↓↙←↖↑↗";

/// The angle in steps of which so many make a full turn, unless it lies between two.
fn steps(angle: f64, in_full_turn: usize) -> Option<usize> {
    const UNNOTICED_DEGREES: f64 = 10.0;
    let (angle, step) = (angle.rem_euclid(360.0), 360.0 / in_full_turn as f64);
    let count = (angle / step).round();
    ((angle - count * step).abs() < UNNOTICED_DEGREES).then_some(count as usize % in_full_turn)
}

/// `None` if, at this angle, it is no longer what any rule has.
fn as_seen(text: &str, angle: f64) -> Option<&str> {
    const CLOCKWISE: [&[&str]; 3] =
        [&[">", "∨", "<", "∧"], &["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"], &["X"; 4]];
    let sign = match text {
        _ if steps(angle, 1).is_some() => return Some(text),
        "v" | "V" => "∨",
        "^" => "∧",
        "x" => "X",
        // A number may lean, but upside down a 6 is a 9.
        _ if text.parse::<u32>().is_ok() => {
            return (angle.to_radians().cos() > 0.5).then_some(text);
        }
        _ => text,
    };
    CLOCKWISE.iter().find_map(|signs| {
        let start = signs.iter().position(|&known| known == sign)?;
        Some(signs[(start + steps(angle, signs.len())?) % signs.len()])
    })
}
