//! One step of a hint, in words and in cells.

use super::board::Candidate;
use super::deduction::Deduction;
use super::link::Link;
use super::rating::Rating;
use super::words::Words;
use crate::puzzle::{Cell, Digit};

/// One step of reasoning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Its name, such as `hidden single`.
    pub technique: &'static str,
    /// How hard it is.
    pub rating: Rating,
    /// The reason and the conclusion, in words. A chain takes several lines.
    pub because: String,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    /// The digit that it places.
    pub place: Option<(Cell, Digit)>,
    /// The candidates that it removes.
    pub remove: Vec<(Cell, Digit)>,
    /// Its facts in order, if it is a chain or a cycle.
    pub chain: Vec<ChainFact>,
}

/// That a cell has a digit, or does not, under a supposition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChainFact {
    /// The cell and the digit.
    pub candidate: (Cell, Digit),
    /// Whether the cell has it.
    pub holds: bool,
    /// The positions of the earlier facts that it follows from. With none, it is supposed.
    pub from: Vec<usize>,
    /// How it follows, in words.
    pub because: String,
}

impl Step {
    pub(super) fn of(deduction: &Deduction, words: &Words<'_>) -> Self {
        let placement = |&(var, digit): &Candidate| (words.cell(var), digit);
        let mut cells: Vec<Cell> = deduction.cells.iter().map(|&var| words.cell(var)).collect();
        cells.sort_unstable();
        cells.dedup();
        let fact = |link: &Link| ChainFact {
            candidate: placement(&link.mark),
            holds: link.holds,
            from: link.from.clone(),
            because: link.because(&deduction.chain, words),
        };
        Self {
            technique: deduction.technique,
            rating: deduction.rating,
            because: deduction.explain(words),
            cells,
            place: deduction.place.as_ref().map(placement),
            remove: deduction.remove.iter().map(placement).collect(),
            chain: deduction.chain.iter().map(fact).collect(),
        }
    }
}
