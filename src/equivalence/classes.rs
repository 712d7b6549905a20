//! The canonical forms that have been seen.

use std::collections::{HashMap, HashSet};

use crate::puzzle::{Grid, Shape};

/// A set of canonical forms, to tell new puzzles from duplicates. It keeps half a byte for each cell.
///
/// ```
/// use sudoku_sat::{Classes, Puzzle, canonicalize};
///
/// let mut seen = Classes::default();
/// for (text, is_new) in [(".1....2..3....4.", true), ("2....1..3....4..", true), (".4....1..2....3.", false)] {
///     let puzzle: Puzzle = text.parse()?;
///     assert_eq!(seen.insert(canonicalize(&puzzle)?.apply(&puzzle).givens()), is_new);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Classes(HashMap<Shape, HashSet<Box<[u8]>>>);

impl Classes {
    /// Returns whether these givens are new.
    pub fn insert(&mut self, givens: &Grid) -> bool {
        self.0.entry(givens.shape()).or_default().insert(packed(givens))
    }

    /// Whether these givens have been inserted.
    pub fn contains(&self, givens: &Grid) -> bool {
        self.0.get(&givens.shape()).is_some_and(|forms| forms.contains(&packed(givens)))
    }
}

fn packed(givens: &Grid) -> Box<[u8]> {
    let byte = |pair: &[u8]| pair.iter().fold(0, |byte, value| byte << 4 | value);
    match givens.shape().side() {
        ..16 => givens.as_bytes().chunks(2).map(byte).collect(),
        _ => givens.as_bytes().into(),
    }
}
