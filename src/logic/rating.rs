//! The Sudoku Explainer scale, and the levels of the Sudoku Exchange puzzle bank.

use std::fmt;
use std::ops::RangeInclusive;

/// How hard a step or a puzzle is, on the Sudoku Explainer scale. It displays as `7.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(
    /// In tenths.
    pub(super) usize,
);

/// A range of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Level {
    /// Below 1.5: hidden singles in boxes
    Easy,
    /// Below 2.5: any digit that can be placed without pencil marks
    Medium,
    /// Below 5.0: pencil marks and small patterns
    Hard,
    /// From 5.0: large patterns and chains
    Diabolical,
}

impl Rating {
    pub(super) const LOWEST: Self = Self(10);
    /// For all that needs one supposition within another, or more.
    pub(super) const NESTED: Self = Self(100);
    pub(super) const HIGHEST: Self = Self::NESTED;

    /// The nearest rating to a number such as 7.2. `None` unless that is from 0 to 20.
    pub fn new(number: f64) -> Option<Self> {
        (0.0..=20.0).contains(&number).then(|| Self((number * 10.0).round() as usize))
    }

    /// The level that it falls in.
    pub fn level(self) -> Level {
        match self.0 {
            ..15 => Level::Easy,
            15..25 => Level::Medium,
            25..50 => Level::Hard,
            _ => Level::Diabolical,
        }
    }

    /// From 1.0 for the last empty cell of a house, to about 11.
    pub fn number(self) -> f64 {
        self.0 as f64 / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.number())
    }
}

impl Level {
    pub(super) fn ratings(self) -> RangeInclusive<Rating> {
        let mut own = (0..=200).map(Rating).filter(|rating| rating.level() == self);
        own.next().unwrap_or(Rating::LOWEST)..=own.next_back().unwrap_or(Rating::HIGHEST)
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Diabolical => "diabolical",
        }
    }
}
