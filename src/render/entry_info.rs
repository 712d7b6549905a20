//! What the outputs show of the input.

use crate::formats::{Columns, Credits, Entry, Unconfirmed};
use crate::puzzle::Puzzle;

/// What the input said about the puzzle that a record is for.
#[derive(Clone, Copy, Default)]
pub(crate) struct EntryInfo<'a> {
    /// Its row in a data set.
    pub columns: Option<&'a Columns>,
    pub label: Option<&'a str>,
    pub credits: Option<&'a Credits>,
    pub puzzle: Option<&'a Puzzle>,
    pub unconfirmed: Unconfirmed<'a>,
}

impl<'a> From<&'a Entry> for EntryInfo<'a> {
    fn from(entry: &'a Entry) -> Self {
        Self {
            columns: entry.columns.as_deref(),
            label: entry.label.as_deref(),
            credits: entry.credits.as_deref(),
            puzzle: Some(&entry.puzzle),
            unconfirmed: Unconfirmed::of(entry),
        }
    }
}
