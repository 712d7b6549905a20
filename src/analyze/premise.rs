//! The parts of a puzzle that can be taken away.

use std::collections::HashSet;

use crate::puzzle::{Cell, Digit, Grid, Puzzle};

/// A digit in a cell.
pub(crate) type Placement = (Cell, Digit);

/// One thing that a puzzle states, beyond its rows, columns and regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Premise {
    /// A rule, by its position in [`Puzzle::rules`].
    Rule(usize),
    /// That a cell has only its own candidates.
    Candidates(Cell),
    /// A given.
    Given(Cell, Digit),
}

impl Premise {
    /// Rules come first, so that deleting in order blames them only if it must.
    pub(crate) fn all(puzzle: &Puzzle) -> Vec<Self> {
        let rules = (0..puzzle.rules().len()).map(Self::Rule);
        let marks = puzzle.marked_cells().map(|(cell, _)| Self::Candidates(cell));
        rules
            .chain(marks)
            .chain(puzzle.givens().filled().map(|(cell, digit)| Self::Given(cell, digit)))
            .collect()
    }

    pub(crate) fn given(self) -> Option<Placement> {
        if let Self::Given(cell, digit) = self { Some((cell, digit)) } else { None }
    }
}

pub(super) fn without(premises: &[Premise], dropped: &[Premise]) -> Vec<Premise> {
    premises.iter().copied().filter(|premise| !dropped.contains(premise)).collect()
}

/// The puzzle with only these premises.
pub(super) fn only(puzzle: &Puzzle, premises: &[Premise]) -> Puzzle {
    let mut givens = Grid::empty(puzzle.shape());
    premises
        .iter()
        .filter_map(|premise| premise.given())
        .for_each(|(cell, digit)| givens.set(cell, Some(digit)));
    let kept: HashSet<&Premise> =
        premises.iter().filter(|premise| premise.given().is_none()).collect();
    let mut part = puzzle.stripped(givens, |rule| kept.contains(&Premise::Rule(rule)));
    for &premise in premises {
        if let Premise::Candidates(cell) = premise {
            part.restrict(cell, puzzle.pencil_marks(cell));
        }
    }
    part
}
