//! Text that is no part of any puzzle.

use std::fmt;
use std::ops::RangeInclusive;

use crate::formats::field::Field;
use crate::puzzle::quote;

/// Text that a [`Reader`](crate::Reader) passed over, as no part of any puzzle. It displays as
/// `LINE: what it is: its start`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub(super) lines: RangeInclusive<u64>,
    pub(super) kind: SkippedKind,
    pub(super) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SkippedKind {
    Comment,
    Title,
    Text,
    Header,
    Drawing,
    Section,
}

impl Skipped {
    /// `None` if there is no text.
    pub(super) fn new(kind: SkippedKind, text: Field<'_>) -> Option<Self> {
        let line = text.place.line;
        (!text.is_empty()).then(|| Self { lines: line..=line, kind, text: text.text.to_owned() })
    }

    /// The lines that it stands on, from 1.
    pub fn lines(&self) -> RangeInclusive<u64> {
        self.lines.clone()
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            SkippedKind::Comment => "comment",
            SkippedKind::Title => "title",
            SkippedKind::Text => "text",
            SkippedKind::Header => "header",
            SkippedKind::Drawing => "border or mark",
            SkippedKind::Section => "section of a player's progress",
        };
        write!(f, "{}: {kind}: {}", self.lines.start(), quote(&self.text))
    }
}
