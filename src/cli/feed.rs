//! Where a batch takes its puzzles from, and how its workers share them in chunks.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::{Attempt, Entry, ReadError};

/// A puzzle or an error, and the name of the input that it is from.
#[derive(Clone)]
pub(super) struct Item {
    pub origin: Option<Arc<str>>,
    pub entry: Result<Entry, ReadError>,
    /// An answer to it from another file.
    pub attempt: Option<Attempt>,
}

impl Item {
    pub fn new(origin: Option<Arc<str>>, entry: Result<Entry, ReadError>) -> Self {
        Self { origin, entry, attempt: None }
    }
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

/// Chunks grow until one takes about this long: enough to make locking cheap, and little enough
/// to keep the workers level and the output prompt.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const LARGEST_CHUNK: usize = 256;

pub(super) struct Feed<'a>(Mutex<Counted<'a>>);

/// A source, and how much has been taken from it.
struct Counted<'a> {
    source: &'a mut dyn Source,
    chunks: u64,
    items: u64,
}

/// The puzzles that one worker has taken.
pub(super) struct Chunk {
    pub items: Vec<Item>,
    /// Its place among the chunks, from 0.
    pub number: u64,
    /// The place of its first puzzle in the input, from 1.
    pub first_index: u64,
    pub read_time: Duration,
    start: Instant,
    /// How many to take next time.
    size: usize,
}

impl Default for Chunk {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            number: 0,
            first_index: 0,
            read_time: Duration::ZERO,
            start: Instant::now(),
            size: 1,
        }
    }
}

impl Chunk {
    /// Empties it, and sizes the next one by how long this one took.
    pub fn finish(&mut self) {
        self.size = match self.start.elapsed() {
            took if took > 2 * CHUNK_TIME => {
                (self.items.len() as f64 * CHUNK_TIME.div_duration_f64(took)) as usize + 1
            }
            took if took < CHUNK_TIME => LARGEST_CHUNK.min(self.size * 2),
            _ => self.size,
        };
        self.items.clear();
    }
}

impl<'a> Feed<'a> {
    pub fn new(source: &'a mut dyn Source) -> Self {
        Self(Mutex::new(Counted { source, chunks: 0, items: 0 }))
    }

    /// Returns whether any puzzle was left. `see_first` gets the very first, before any other is taken.
    pub fn refill(&self, chunk: &mut Chunk, see_first: impl FnOnce(&Item)) -> bool {
        let feed = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (start, items) = (Instant::now(), &mut chunk.items);
        items.extend(feed.source.next());
        while !items.is_empty() && items.len() < chunk.size && feed.source.is_ready() {
            let Some(item) = feed.source.next() else { break };
            items.push(item);
        }
        if let (0, Some(first)) = (feed.items, items.first()) {
            see_first(first);
        }
        (chunk.number, chunk.first_index, chunk.start) =
            (feed.chunks, feed.items + 1, Instant::now());
        chunk.read_time = chunk.start - start;
        (feed.chunks, feed.items) = (feed.chunks + 1, feed.items + items.len() as u64);
        !items.is_empty()
    }
}
