//! Where a batch takes its puzzles from.

use std::sync::Arc;

use crate::{Entry, ReadError};

/// A puzzle or an error, and the name of the input that it is from.
pub(super) struct Item {
    pub origin: Option<Arc<str>>,
    pub entry: Result<Entry, ReadError>,
}

pub(super) trait Source: Iterator<Item = Item> + Send {
    /// Whether `next` would return at once. A chunk never waits for input to fill up.
    fn is_ready(&self) -> bool;
}

/// Items that are all at hand.
pub(super) struct Ready<I>(pub I);

impl<I: Iterator<Item = Item>> Iterator for Ready<I> {
    type Item = Item;
    fn next(&mut self) -> Option<Item> {
        self.0.next()
    }
}

impl<I: Iterator<Item = Item> + Send> Source for Ready<I> {
    fn is_ready(&self) -> bool {
        true
    }
}
