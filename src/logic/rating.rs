//! The Sudoku Explainer scale, and the levels of the Sudoku Exchange puzzle bank.

use std::fmt;

/// In tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rating(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(crate) enum Level {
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
    pub fn level(self) -> Level {
        match self.0 {
            ..15 => Level::Easy,
            15..25 => Level::Medium,
            25..50 => Level::Hard,
            _ => Level::Diabolical,
        }
    }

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
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Diabolical => "diabolical",
        }
    }
}
