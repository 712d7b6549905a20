//! Colours, as they are drawn and as prose names them.

use std::fmt;
use std::hash::{Hash, Hasher};

/// As it looks on white paper.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Colour {
    /// In degrees; `None` for black, white and the greys.
    hue: Option<f32>,
    /// From 0 to 1.
    lightness: f32,
}

/// An opacity of no more than this cannot be seen.
const FAINTEST: f32 = 0.03;

/// Each with its usual hue and lightness. Only the first twelve are used to describe a drawing.
const NAMES: [(&str, Option<f32>, f32); 26] = [
    ("black", None, 0.0),
    ("grey", None, 0.6),
    ("white", None, 1.0),
    ("red", Some(0.0), 0.55),
    ("orange", Some(30.0), 0.55),
    ("yellow", Some(55.0), 0.6),
    ("green", Some(105.0), 0.55),
    ("teal", Some(172.0), 0.45),
    ("blue", Some(208.0), 0.6),
    ("purple", Some(285.0), 0.55),
    ("pink", Some(322.0), 0.72),
    ("peach", Some(25.0), 0.82),
    ("silver", None, 0.75),
    ("beige", Some(35.0), 0.8),
    ("brown", Some(28.0), 0.35),
    ("gold", Some(48.0), 0.55),
    ("golden", Some(48.0), 0.55),
    ("lime", Some(95.0), 0.6),
    ("turquoise", Some(175.0), 0.62),
    ("cyan", Some(185.0), 0.6),
    ("aqua", Some(180.0), 0.65),
    ("indigo", Some(255.0), 0.45),
    ("lavender", Some(265.0), 0.8),
    ("lilac", Some(280.0), 0.78),
    ("violet", Some(275.0), 0.55),
    ("magenta", Some(305.0), 0.55),
];

impl Colour {
    pub const BLACK: Self = Self { hue: None, lightness: 0.0 };
    pub const WHITE: Self = Self { hue: None, lightness: 1.0 };

    /// From any CSS form. `None` if it cannot be seen. What is no known form counts as grey, so
    /// that its drawing is not lost.
    pub fn parse(text: &str) -> Option<Self> {
        let Ok(colour) = csscolorparser::parse(text) else {
            return Self::named("grey").filter(|_| !["", "none"].contains(&text.trim()));
        };
        let colour = Some(colour.clamp()).filter(|colour| colour.a > FAINTEST)?;
        let parts = [colour.r, colour.g, colour.b].map(|part| part * colour.a + 1.0 - colour.a);
        let (most, least) =
            (parts.into_iter().fold(0.0, f32::max), parts.into_iter().fold(1.0, f32::min));
        Some(Self {
            hue: (most - least > 0.09).then(|| colour.to_hsla()[0]),
            lightness: (most + least) / 2.0,
        })
    }

    pub fn of_json(json: &serde_json::Value) -> Option<Self> {
        Self::parse(json.as_str()?)
    }

    /// For what is black unless it has a colour.
    pub fn or_black(json: &serde_json::Value) -> Option<Self> {
        json.as_str().map_or(Some(Self::BLACK), Self::parse)
    }

    /// Under an opacity from 0 to 1. `None` if it can no longer be seen.
    pub fn faded(self, opacity: f64) -> Option<Self> {
        let opacity = Some(opacity.min(1.0) as f32).filter(|&opacity| opacity > FAINTEST)?;
        Some(Self { lightness: self.lightness * opacity + (1.0 - opacity), ..self })
    }

    pub(super) fn named(word: &str) -> Option<Self> {
        NAMES.iter().find(|name| name.0 == word).map(|&(_, hue, lightness)| Self { hue, lightness })
    }

    /// As a word such as "light" before its name changes it.
    pub(super) fn shaded(self, word: &str) -> Self {
        let change = match word {
            "light" | "lighter" | "pale" => 0.12,
            "dark" | "darker" | "deep" => -0.15,
            _ => 0.0,
        };
        Self { lightness: self.lightness + change, ..self }
    }

    fn bits(self) -> (Option<u32>, u32) {
        (self.hue.map(f32::to_bits), self.lightness.to_bits())
    }

    pub(super) fn lightness(self) -> f32 {
        self.lightness
    }

    pub(super) fn is_white(self) -> bool {
        self.hue.is_none() && self.lightness > 0.96
    }

    /// How far it is from a named colour, in about degrees. `None` if nobody would give it that
    /// name.
    pub(super) fn distance(self, name: Self) -> Option<f32> {
        let lighter = (self.lightness - name.lightness).abs();
        let distance = match (self.hue, name.hue) {
            (Some(own), Some(other)) => {
                180.0 - ((own - other).abs() - 180.0).abs() + 35.0 * lighter
            }
            (None, None) if self.is_white() == name.is_white() => 110.0 * lighter,
            _ => return None,
        };
        (distance < 48.0).then_some(distance)
    }

    pub(super) fn name(self) -> &'static str {
        let near = NAMES[..12].iter().filter_map(|&(name, hue, lightness)| {
            Some((self.distance(Self { hue, lightness })?, name))
        });
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map_or("blue", |(_, name)| name)
    }
}

impl PartialEq for Colour {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for Colour {}

impl Hash for Colour {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
