//! The parts of a puzzle that can be taken away.

use std::collections::HashSet;

use super::{Cell, Digit, Grid, Puzzle};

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
        let rules = (0..puzzle.rules().len()).filter(|&rule| puzzle.can_lose(rule)).map(Self::Rule);
        let marks = puzzle.marked_cells().map(|(cell, _)| Self::Candidates(cell));
        rules
            .chain(marks)
            .chain(puzzle.givens().filled().map(|(cell, digit)| Self::Given(cell, digit)))
            .collect()
    }

    pub(crate) fn given(self) -> Option<Placement> {
        if let Self::Given(cell, digit) = self { Some((cell, digit)) } else { None }
    }

    /// The name of a rule or of a list of candidates. `None` for a given.
    pub(crate) fn describe(self, puzzle: &Puzzle) -> Option<String> {
        match self {
            Self::Rule(rule) => Some(puzzle.describe(&puzzle.rules()[rule]).to_string()),
            Self::Candidates(cell) => {
                let digits = puzzle.alphabet().name_digits(puzzle.pencil_marks(cell));
                let digits = if digits.is_empty() { "none" } else { &digits };
                Some(format!("the candidates of {cell} ({digits})"))
            }
            Self::Given(..) => None,
        }
    }
}

impl Puzzle {
    /// Such as `r1c2=5 r3c1=7`.
    pub(crate) fn spell_placements(&self, list: &[Placement]) -> String {
        let spell = |&(cell, digit): &Placement| format!("{cell}={}", self.alphabet().spell(digit));
        list.iter().map(spell).collect::<Vec<_>>().join(" ")
    }

    /// The puzzle with only the givens that a grid has too, and then the other givens.
    pub(crate) fn keeping_givens_of(&self, grid: &Grid) -> (Self, Vec<Placement>) {
        let kept = |cell| self.givens().get(cell).filter(|&given| grid.get(cell) == Some(given));
        let dropped = self.givens().filled().filter(|&(cell, _)| kept(cell).is_none());
        (self.with_givens(Grid::from_fn(self.shape(), kept)), dropped.collect())
    }
}

pub(crate) fn without(premises: &[Premise], dropped: &[Premise]) -> Vec<Premise> {
    premises.iter().copied().filter(|premise| !dropped.contains(premise)).collect()
}

/// The puzzle with only these premises.
pub(crate) fn only(puzzle: &Puzzle, premises: &[Premise]) -> Puzzle {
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
