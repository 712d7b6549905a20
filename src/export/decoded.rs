//! What decoding finds.

use super::header::Header;
use super::numbering::Numbering;
use crate::puzzle::{Cell, Digit, Grid, Premise, Puzzle};
use crate::solve::Verdict;

/// What a solver's answer says about the puzzle in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// The puzzle that the file describes.
    pub puzzle: Puzzle,
    /// Its label, if it had one.
    pub label: Option<String>,
    /// The verdict. That a formula has no model is the solver's word, checked only as far as
    /// the backtracker's budget and two seconds of varisat go.
    pub verdict: Verdict,
    /// Every distinct solution, each verified. For a WCNF file, those that drop fewer givens come first.
    pub solutions: Vec<Grid>,
    /// For a WCNF file, the givens that the first grid does not keep. `puzzle` is without them.
    pub dropped: Vec<(Cell, Digit)>,
    /// If the answer is a minimal unsatisfiable subset of a WCNF or GCNF file, what is in it.
    pub mus: Option<Vec<Premise>>,
    /// The numbering that was used, unless the file lists the variables of each cell.
    pub numbering: Option<Numbering>,
    /// For someone else's file, what was not stated and so was taken from it, in words.
    pub assumed: Vec<String>,
}

impl Decoded {
    pub(super) fn new(header: Header, verdict: Verdict, solutions: Vec<Grid>) -> Self {
        Self {
            numbering: header.map.numbering(),
            puzzle: header.puzzle,
            label: header.label,
            verdict,
            solutions,
            dropped: Vec::new(),
            mus: None,
            assumed: Vec::new(),
        }
    }
}
