//! The sets of digits that some cells, which all differ, can hold.

use crate::logic::board::{Board, Left};
use crate::logic::words::{Words, count_of};
use crate::model::{Var, digit_sets};
use crate::presolve::keep_arrangeable;
use crate::puzzle::{DigitSet, LARGEST_WITH_SETS, Shape};

/// As people list them: 1+2+6 before 1+3+5.
pub(super) fn in_order(mut sets: Vec<DigitSet>) -> Vec<DigitSet> {
    sets.sort_by(|a, b| a.into_iter().cmp(*b));
    sets
}

/// The sets of `count` digits that make a total, unless the grid has too many digits to list them.
pub(super) fn sets_making(total: i64, count: usize, shape: Shape) -> Option<Vec<DigitSet>> {
    (shape.side() <= LARGEST_WITH_SETS).then(|| digit_sets(shape, count, total))?.map(in_order)
}

/// Some open cells, and the sets that they can still hold.
#[derive(Clone)]
pub(in crate::logic) struct Combinations {
    pub vars: Vec<Var>,
    pub sets: Vec<DigitSet>,
    pub is_sum: bool,
}

impl Combinations {
    /// Only those that can be arranged.
    pub fn fitting(mut self, board: &Board<'_>) -> Self {
        self.sets.retain(|&set| keep_arrangeable(&self.vars, &[set], &board.marks).is_some());
        self
    }

    /// What the arrangements of its sets leave in each cell.
    pub fn left(&self, board: &Board<'_>) -> Vec<Left> {
        keep_arrangeable(&self.vars, &self.sets, &board.marks)
            .unwrap_or_else(|| self.vars.iter().map(|&var| (var, DigitSet::EMPTY)).collect())
    }

    pub fn used(&self) -> DigitSet {
        self.sets.iter().fold(DigitSet::EMPTY, |used, &set| used | set)
    }

    /// A sentence on the marks that are in some set, but leave the other cells no way to hold the rest of it.
    pub fn misfit(&self, board: &Board<'_>) -> impl Fn(&Words<'_>) -> String + use<> {
        let gone = self
            .left(board)
            .into_iter()
            .map(|(var, left)| (var, (board.marks[var] & self.used()) - left));
        let (gone, is_pair): (Vec<Left>, _) =
            (gone.filter(|(_, digits)| !digits.is_empty()).collect(), self.vars.len() == 2);
        move |words| {
            let each = words.any_of(&gone);
            let others = if is_pair { "the other cell cannot" } else { "the other cells cannot" };
            if gone.is_empty() {
                String::new()
            } else {
                format!(". With {each}, {others} complete a combination")
            }
        }
    }

    /// The digits that every set has.
    pub fn common(&self) -> DigitSet {
        self.sets.iter().copied().reduce(|a, b| a & b).unwrap_or_default()
    }

    /// `1+4 or 2+3`.
    pub fn list(&self, words: &Words<'_>) -> String {
        words.sets(&self.sets, self.is_sum)
    }

    /// `17 in two cells`, or for what is no sum, the cells.
    pub fn subject(&self, words: &Words<'_>) -> String {
        match self.sets.first().filter(|_| self.is_sum) {
            Some(&set) => format!("{} in {}", words.total(set), count_of(self.vars.len(), "cell")),
            None => words.cells(&self.vars),
        }
    }
}
