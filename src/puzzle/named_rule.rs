//! The rules for the whole grid that have a name and nothing else to state.

use std::collections::HashSet;

use super::Puzzle;
use super::cell::Cell;
use super::error::PuzzleError;
use super::rule::Rule;
use super::shape::Shape;

/// A rule for the whole grid, which a plain list of givens cannot state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum NamedRule {
    /// No repeat on either long diagonal
    Diagonals,
    /// Cells a knight's move apart differ
    AntiKnight,
    /// Cells that touch at a corner differ
    AntiKing,
    /// Side neighbours do not differ by 1
    NonConsecutive,
    /// Cells at the same place in their boxes differ
    DisjointGroups,
    /// No repeat in the windows that lie one cell apart and one cell in from the edge
    Windoku,
}

impl NamedRule {
    pub(crate) const ALL: [Self; 6] = [
        Self::Diagonals,
        Self::AntiKnight,
        Self::AntiKing,
        Self::NonConsecutive,
        Self::DisjointGroups,
        Self::Windoku,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Diagonals => "diagonals",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::NonConsecutive => "non-consecutive",
            Self::DisjointGroups => "disjoint-groups",
            Self::Windoku => "windoku",
        }
    }

    pub(crate) fn rules(self, shape: Shape) -> Result<Vec<Rule>, PuzzleError> {
        Ok(match self {
            Self::Diagonals => vec![Rule::RisingDiagonal, Rule::FallingDiagonal],
            Self::AntiKnight => vec![Rule::AntiKnight],
            Self::AntiKing => vec![Rule::AntiKing],
            Self::NonConsecutive => vec![Rule::NonConsecutive],
            Self::DisjointGroups => vec![Rule::DisjointGroups],
            Self::Windoku => windows(shape)?,
        })
    }
}

fn windows(shape: Shape) -> Result<Vec<Rule>, PuzzleError> {
    let size = shape.box_height();
    if size != shape.box_width() {
        return Err(PuzzleError::new(format!("windoku needs square boxes, and these are {shape}")));
    }
    let (rows, columns) = shape.grid_size();
    let starts = |length: usize| (1..length.saturating_sub(size)).step_by(size + 1);
    let firsts = starts(rows).flat_map(|top| starts(columns).map(move |left| Cell::new(top, left)));
    let firsts = shape
        .corners()
        .iter()
        .flat_map(|&corner| firsts.clone().map(move |first| first.counted_from(corner)));
    let window = |first: Cell| Rule::ExtraRegion(first.block(size, size).collect());
    Ok(firsts.map(window).collect())
}

impl Puzzle {
    /// Adds the rules that a name stands for, unless the puzzle has them.
    ///
    /// # Errors
    /// As for [`Self::add_rule`], and for windoku without square boxes.
    pub fn add_named_rule(&mut self, named: NamedRule) -> Result<(), PuzzleError> {
        for rule in named.rules(self.shape())? {
            if !self.rules.contains(&rule) {
                self.add_rule(rule)?;
            }
        }
        Ok(())
    }

    /// The named rules that make up all that is not ordinary in this puzzle, if some do.
    pub(crate) fn named_rules(&self) -> Option<Vec<NamedRule>> {
        let mut unnamed: HashSet<&Rule> = self.rules.iter().collect();
        let mut named = Vec::new();
        for name in NamedRule::ALL {
            if let Ok(rules) = name.rules(self.shape())
                && rules.iter().all(|rule| unnamed.contains(rule))
            {
                unnamed.retain(|rule| !rules.contains(rule));
                named.push(name);
            }
        }
        (unnamed.is_empty() && !self.has_irregular_regions() && self.shape().is_ordinary())
            .then_some(named)
    }
}
