//! What the writers are given: a puzzle, or a solution of it.

use super::unconfirmed::Unconfirmed;
use crate::puzzle::{Cell, Grid, Puzzle, Unknown};

/// What to draw.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    pub puzzle: &'a Puzzle,
    /// `None` draws the puzzle itself, in a form that reads back.
    pub solution: Option<&'a Grid>,
    /// Cells to point at.
    pub marked: &'a [Cell],
    /// List each cell's candidates, even where they are all the digits.
    pub every_candidate: bool,
    /// What the input had besides, which must stay with the puzzle.
    pub unconfirmed: Unconfirmed<'a>,
}

impl<'a> Figure<'a> {
    pub fn puzzle(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            solution: None,
            marked: &[],
            every_candidate: false,
            unconfirmed: Unconfirmed::default(),
        }
    }

    pub fn solution(puzzle: &'a Puzzle, solution: &'a Grid) -> Self {
        Self { solution: Some(solution), ..Self::puzzle(puzzle) }
    }

    pub fn grid(&self) -> &'a Grid {
        self.solution.unwrap_or(self.puzzle.givens())
    }

    /// The areas that have thick lines around them.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        self.found_regions().unwrap_or_else(|| self.puzzle.drawn_regions())
    }

    /// Those of a solution, if they were unknown.
    pub fn found_regions(&self) -> Option<Vec<Vec<Cell>>> {
        self.puzzle.regions_in(self.solution?)
    }

    /// Those of a solution, but for its regions.
    pub fn unknowns(&self) -> Vec<Unknown> {
        let mut all =
            self.solution.map(|solution| self.puzzle.unknowns(solution)).unwrap_or_default();
        all.retain(|unknown| unknown.name != "region" || self.found_regions().is_none());
        all
    }

    pub fn shows_candidates(&self) -> bool {
        self.solution.is_none() && (self.every_candidate || self.puzzle.has_pencil_marks())
    }

    /// Whether a blank cell has exactly one candidate.
    pub fn has_lone_candidate(&self) -> bool {
        self.puzzle.marked_cells().any(|(_, digits)| digits.len() == 1)
    }

    /// A cell's text: its digit, its candidates, or `blank`.
    pub fn spell(&self, cell: Cell, blank: &str) -> String {
        let (alphabet, side) = (self.puzzle.alphabet(), self.puzzle.shape().side());
        if !self.shows_candidates() {
            return self.grid().get(cell).map_or(blank.to_owned(), |digit| alphabet.spell(digit));
        }
        let digits = self.puzzle.candidates(cell);
        let symbols: Vec<String> = digits.into_iter().map(|digit| alphabet.spell(digit)).collect();
        match symbols.len() {
            // The stroke tells a lone candidate from a given.
            0 | 1 if self.grid().get(cell).is_none() => symbols.concat() + "/",
            _ if side <= 9 && self.puzzle.shape().lowest() == 1 && alphabet.symbols().is_none() => {
                symbols.concat()
            }
            count if count == side && !self.every_candidate => blank.to_owned(),
            _ => symbols.join("/"),
        }
    }
}
