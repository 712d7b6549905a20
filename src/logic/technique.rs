//! The techniques of classic Sudoku by name, so that a puzzle can be ordered for one.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;

use super::rating::Rating;

/// Each with the lowest and the highest rating of its steps, in tenths.
const TECHNIQUES: [(&str, usize, usize); 37] = [
    ("last digit", 10, 10),
    ("hidden single", 12, 15),
    ("direct pointing", 17, 17),
    ("direct hidden pair", 20, 20),
    ("naked single", 23, 23),
    ("direct hidden triple", 25, 25),
    ("pointing", 26, 26),
    ("claiming", 28, 28),
    ("naked pair", 30, 30),
    ("X-wing", 32, 32),
    ("hidden pair", 34, 34),
    ("naked triple", 36, 36),
    ("swordfish", 38, 38),
    ("hidden triple", 40, 40),
    ("skyscraper", 40, 40),
    ("two-string kite", 41, 41),
    ("two strong links", 41, 41),
    ("XY-wing", 42, 42),
    ("two grouped strong links", 43, 43),
    ("XYZ-wing", 44, 44),
    ("unique rectangle", 45, 48),
    ("unique loop", 46, 53),
    ("naked quad", 50, 50),
    ("jellyfish", 52, 52),
    ("hidden quad", 54, 54),
    ("three strong links", 54, 56),
    ("WXYZ-wing", 55, 56),
    ("bivalue universal grave", 56, 57),
    ("three grouped strong links", 57, 57),
    ("VWXYZ-wing", 62, 64),
    ("UVWXYZ-wing", 66, 66),
    ("cycle", 65, 79),
    ("forcing chain", 66, 79),
    ("Nishio forcing chain", 75, 89),
    ("cell forcing chain", 80, 99),
    ("region forcing chain", 80, 99),
    ("dynamic forcing chain", 85, 99),
];

/// What players also call them.
const OTHER_NAMES: [(&str, &str); 8] = [
    ("full house", "last digit"),
    ("pointing pair", "pointing"),
    ("box line reduction", "claiming"),
    ("kite", "two-string kite"),
    ("turbot fish", "two strong links"),
    ("Y-wing", "XY-wing"),
    ("BUG", "bivalue universal grave"),
    ("Nishio", "Nishio forcing chain"),
];

/// A technique of classic Sudoku. It parses from the name that [`grade`](crate::grade()) gives it, such as `X-wing`.
/// Case, spaces, hyphens and a plural do not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Technique(usize);

/// Why a text names no [`Technique`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of these techniques: {}", TECHNIQUES.iter().map(|it| it.0).join(", "))]
pub struct TechniqueError;

impl Technique {
    /// As in a [`Grade`](crate::Grade).
    pub fn name(self) -> &'static str {
        TECHNIQUES[self.0].0
    }

    pub(super) fn ratings(self) -> RangeInclusive<Rating> {
        let (_, lowest, highest) = TECHNIQUES[self.0];
        Rating(lowest)..=Rating(highest)
    }
}

impl FromStr for Technique {
    type Err = TechniqueError;

    fn from_str(text: &str) -> Result<Self, TechniqueError> {
        let letters = |name: &str| {
            name.to_lowercase().replace([' ', '-', '_', '/'], "").trim_end_matches('s').to_owned()
        };
        let other = OTHER_NAMES.iter().find(|names| letters(names.0) == letters(text));
        let wanted = letters(other.map_or(text, |names| names.1));
        TECHNIQUES.iter().position(|it| letters(it.0) == wanted).map(Self).ok_or(TechniqueError)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
