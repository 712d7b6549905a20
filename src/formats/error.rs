//! Where and why reading failed.

use crate::puzzle::quote;
use std::fmt;

use super::columns::Columns;
use super::field::Field;
pub(crate) use super::field::Place;
use super::options::Override;
use crate::puzzle::{PuzzleError, ShapeError};

/// Input that is no puzzle. It displays as `LINE:COLUMN: cause`, as far as the place is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    place: Option<Place>,
    cause: String,
    label: Option<String>,
    pub(crate) option: Option<Override>,
    pub(crate) columns: Option<Box<Columns>>,
}

/// What is wrong with a puzzle in some format. Whoever knows its place makes a [`ReadError`] of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FormatError {
    /// The text breaks the format's own rules, or the format has no place for the puzzle.
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

impl From<String> for FormatError {
    fn from(cause: String) -> Self {
        Self::Invalid(cause)
    }
}

impl From<&str> for FormatError {
    fn from(cause: &str) -> Self {
        Self::Invalid(cause.to_owned())
    }
}

impl Place {
    pub fn error(self, cause: impl ToString) -> ReadError {
        ReadError { place: Some(self), ..ReadError::whole(cause) }
    }
}

impl Field<'_> {
    /// An error in its place: its text, quoted, and then what is wrong with it.
    pub fn error(self, predicate: impl fmt::Display) -> ReadError {
        self.place.error(format!("{} {predicate}", quote(self.text)))
    }
}

impl ReadError {
    /// A fault of the input as a whole.
    pub(crate) fn whole(cause: impl ToString) -> Self {
        Self { place: None, cause: cause.to_string(), label: None, option: None, columns: None }
    }

    pub(crate) fn labelled(self, label: Option<String>) -> Self {
        Self { label, ..self }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub(crate) fn without_place(self) -> Self {
        Self { place: None, ..self }
    }

    pub(crate) fn in_row(self, columns: Option<Box<Columns>>) -> Self {
        Self { columns: columns.or(self.columns), ..self }
    }

    pub(crate) fn unless(self, option: Override) -> Self {
        Self { option: Some(option), ..self }
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.place.map(|place| place.line)
    }

    /// The column of the fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.map(|place| place.column)
    }

    /// The id or title of the puzzle that could not be read.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}
