//! What rules are expanded into, and both engines start from.

use std::sync::Arc;

use super::calculation::Calculation;
use crate::puzzle::cell::Cell;
use crate::puzzle::digit::DigitSet;
use crate::puzzle::fit::LARGEST_NUMBER;
use crate::puzzle::graph::{Areas, Connected};
use crate::puzzle::rule::{Rule, RuleIndex};
use crate::puzzle::shape::Shape;

/// Something to be found besides the grid's digits. The k-th is [`Cell::extra`] k, and takes a digit
/// as a cell does.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    /// The number that the digit 1 stands for.
    pub offset: i64,
    pub digits: DigitSet,
    pub purpose: VariablePurpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VariablePurpose {
    /// It is part of a solution.
    Shown,
    /// It must have some value, and any will do.
    Hidden,
    /// Its value follows from the others'.
    Auxiliary,
}

#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    /// One that the engines know. Any extra cells in it have the grid's digits.
    Rule(Rule),
    /// One of these cells has one of its digits.
    Clause(Vec<(Cell, DigitSet)>),
    /// The digits' indices, each times its weight, make the total.
    Sum(Vec<(i64, Cell)>, i64),
    Test(Arc<Calculation>),
    /// All the constraints of some branch hold.
    Any(Vec<Vec<Constraint>>),
    Connected(Arc<Connected<Cell>>),
    /// A position among the expansion's areas, which later rules may still add pairs to.
    Areas(usize),
}

/// Why a constraint holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Rule(RuleIndex),
    /// It gives this variable its value, whatever the others have, or keeps it in its range.
    Defines(Cell),
}

impl Constraint {
    pub(super) const FALSE: Self = Self::Clause(Vec::new());

    /// That all of some branch holds, as simply as that can be said.
    pub(super) fn any(all: Vec<Vec<Self>>) -> Vec<Self> {
        let (mut clause, mut branches) = (Vec::<(Cell, DigitSet)>::new(), Vec::new());
        for mut branch in all {
            match &mut branch[..] {
                [] => return Vec::new(),
                [Self::Clause(literals)] => clause.append(literals),
                [Self::Any(inner)] => branches.append(inner),
                parts if parts.iter().any(|it| matches!(it, Self::Clause(it) if it.is_empty())) => {
                }
                _ => branches.push(branch),
            }
        }
        clause.sort_by_key(|&(cell, _)| cell);
        clause.dedup_by(|(cell, digits), (first, merged)| {
            *merged |= if cell == first { *digits } else { DigitSet::EMPTY };
            cell == first
        });
        match (clause.is_empty(), branches.len()) {
            (_, 0) => vec![Self::Clause(clause)],
            (true, 1) => branches.remove(0),
            _ => {
                let literals = clause.into_iter().map(|literal| vec![Self::Clause(vec![literal])]);
                vec![Self::Any(literals.chain(branches).collect())]
            }
        }
    }

    /// The killer cage that this and the next come to, if this says that some cells differ and the next
    /// gives their total.
    pub(super) fn as_cage(&self, next: &Self, shape: Shape) -> Option<Self> {
        let (Self::Rule(Rule::ExtraRegion(cells)), Self::Sum(terms, total)) = (self, next) else {
            return None;
        };
        let is_same = terms.len() == cells.len()
            && terms.iter().all(|(weight, it)| *weight == 1 && cells.contains(it));
        let total = u32::try_from(total + shape.lowest() * cells.len() as i64).ok();
        let total = total.filter(|total| is_same && (1..=LARGEST_NUMBER).contains(total))?;
        Some(Self::Rule(Rule::Cage { cells: cells.clone(), total: Some(total) }))
    }

    /// One may come several times.
    pub(super) fn cells(&self, areas: &[Areas<Cell>]) -> Vec<Cell> {
        match self {
            Self::Rule(rule) => rule.cells(),
            Self::Clause(literals) => literals.iter().map(|&(cell, _)| cell).collect(),
            Self::Sum(terms, _) => terms.iter().map(|&(_, cell)| cell).collect(),
            Self::Test(test) => test.cells.clone(),
            Self::Any(branches) => {
                branches.iter().flatten().flat_map(|it| it.cells(areas)).collect()
            }
            Self::Connected(graph) => graph.variables(),
            Self::Areas(k) => areas[*k].variables(),
        }
    }
}
