//! What overrides the readers' inferences.

use crate::puzzle::{Alphabet, NamedRule, Puzzle, Shape};

/// What a line of cells is, where the text could be read in two ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum InputFormat {
    /// Tell from the text
    #[default]
    Auto,
    /// A whole puzzle on each line
    Line,
    /// A row of a puzzle on each line
    Grid,
    /// Groups of digits are a cell's candidates, even among blanks
    Candidates,
    /// A character for each candidate of each cell: 729 characters at 9x9
    Sukaku,
}

/// Overrules what the reader would infer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// What a line of cells is, where the text could be read in two ways.
    pub format: InputFormat,
    /// The shape: its boxes, and its cells and digits if it is no ordinary square.
    pub boxes: Option<Shape>,
    /// The symbols that stand for the digits.
    pub alphabet: Option<Alphabet>,
    /// Rules to add to each puzzle.
    pub rules: Vec<NamedRule>,
    /// A column or key that holds someone's answer. It is kept as a field, and never read as a rule or a solution.
    pub answer_field: Option<String>,
    /// The column or key that holds each record's puzzle. It may be a path, such as `result.grid`.
    /// Without it, the field is found by its name.
    pub puzzle_field: Option<String>,
    /// The input holds answers: a record's answer is its grid, and no grid is a map of regions.
    pub(crate) is_answer: bool,
    /// More rules to add to each puzzle, as puzzle text.
    pub typed_rules: Vec<String>,
}

impl ReadOptions {
    /// For someone's grid to this puzzle.
    pub(crate) fn for_answer(puzzle: &Puzzle) -> Self {
        let (boxes, alphabet) = (Some(puzzle.shape()), Some(puzzle.alphabet().clone()));
        Self { boxes, alphabet, is_answer: true, ..Self::default() }
    }

    /// The side, if the options fix it.
    pub(crate) fn side(&self) -> Option<usize> {
        self.boxes.map(Shape::side).or_else(|| Some(self.alphabet.as_ref()?.symbols()?.len()))
    }

    /// The shape, if it is one that the cells cannot show by themselves.
    pub(crate) fn special_shape(&self) -> Option<Shape> {
        self.boxes.filter(|shape| !shape.is_ordinary())
    }

    pub(crate) fn allows_plain_9x9(&self) -> bool {
        matches!(self.format, InputFormat::Auto | InputFormat::Line)
            && self.boxes.is_none_or(|shape| shape == Shape::CLASSIC)
            && self.alphabet.as_ref().is_none_or(|alphabet| alphabet.symbols().is_none())
    }
}

/// The option that would override an assumption, or let a refused puzzle be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Override {
    Boxes,
    TheseBoxes(Shape),
    /// Boxes of one row, for a grid of this side.
    LatinSquare(usize),
    Alphabet,
    Layout,
    /// A puzzle on each line.
    Lines,
    PuzzleField,
}
