//! A puzzle that is one word or column of its line: a link, a game ID, or constraints.

use super::field::Field;
use super::{Entry, ReadError};

pub(crate) struct Whole<'a> {
    pub result: Result<Entry, ReadError>,
    /// What follows it on the line.
    pub rest: Field<'a>,
}

impl<'a> Whole<'a> {
    /// For one that is this part of the line.
    pub fn at(part: &str, line: Field<'a>, result: Result<Entry, ReadError>) -> Self {
        let end = line.text.find(part).map_or(line.text.len(), |start| start + part.len());
        Self { result, rest: line.after(end) }
    }
}
