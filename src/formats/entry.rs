//! A puzzle as it was read.

use crate::puzzle::{Grid, Puzzle};

/// A puzzle, and what the input said about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its id, name or rating. This is the input's own text: escape it before showing it.
    pub label: Option<String>,
    /// The line where it starts, from 1.
    pub line: u64,
    /// What the reader had to assume. Each note comes once in an input, at its first puzzle.
    pub notes: Vec<String>,
    /// The solution that the input gives for it, unchecked.
    pub stated_solution: Option<Grid>,
    /// The boxes are oblong, and nothing said which way they lie.
    pub(crate) boxes_assumed: bool,
    /// What the input has besides that might state more rules.
    pub(crate) ignored: Option<&'static str>,
}

impl Entry {
    pub(crate) fn new(puzzle: Puzzle, line: u64) -> Self {
        Self {
            puzzle,
            line,
            label: None,
            notes: Vec::new(),
            stated_solution: None,
            boxes_assumed: false,
            ignored: None,
        }
    }
}
