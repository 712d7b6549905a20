//! The output formats.

/// How a [`Writer`](crate::Writer) prints results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// With box borders; givens stand out
    Grid,
    /// One line a puzzle
    Line,
    /// A row of the grid on each line
    Csv,
    /// JSON Lines: one object a puzzle
    Json,
    /// CSV with a header and a row a puzzle: the input's own columns, then the results
    Table,
    /// A printable picture
    Svg,
    /// Pages to print, with several puzzles on each
    Html,
    /// Puzzle text: the grid and a line for each rule, which holds any puzzle
    Text,
    /// A link that opens the puzzle in SudokuPad
    Link,
}

impl Format {
    /// The usual ending of a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Grid | Self::Line | Self::Text | Self::Link => "txt",
            Self::Csv | Self::Table => "csv",
            Self::Json => "json",
            Self::Svg => "svg",
            Self::Html => "html",
        }
    }

    /// Whether it can hold a result in words.
    pub fn has_words(self) -> bool {
        !self.is_picture() && self != Self::Link
    }

    /// Whether it is SVG or HTML.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Html)
    }
}
