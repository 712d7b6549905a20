//! What the clauses and the auxiliary variables of a formula are for, told as it is written.

use super::renaming::Renaming;
use crate::cnf::{FormulaSize, Lit};
use crate::model::{GroupIndex, Var};
use crate::puzzle::{Cell, Digit, DigitSet};

/// What some clauses in a row say together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// Simplifying has shown that there is no solution.
    Refuted,
    Given,
    /// A digit is not among its cell's candidates.
    Candidates,
    SomeDigit(Var),
    AtMostOneDigit(Var),
    SomePlace(GroupIndex, Digit),
    AtMostOnePlace(GroupIndex, Digit),
    /// The group has more variables than there are digits.
    TooFewDigits(GroupIndex),
    /// A triad's variable is true exactly when one of its cells has the digit.
    Triad(Digit),
    OneTriad(GroupIndex, Digit),
    /// The model's constraint at this position.
    Constraint(usize),
    /// A cell outside a cage and the cells of the cage that it sees do not both have the digit.
    LockedInCage(Digit),
    /// The solution is not the one that is known.
    Excluded,
}

/// What an auxiliary variable stands for.
#[derive(Clone, Debug)]
pub(crate) enum Role {
    AnyOf(Vec<Lit>),
    /// A part of an at-most-one encoding, which each of some literals makes true or false.
    AtMostOne {
        true_if: Vec<Lit>,
        false_if: Vec<Lit>,
    },
    /// An automaton is in the state that these digits lead to.
    State(Vec<(Var, Digit)>),
    /// The indices of these variables' digits, each times its weight, make at least this much.
    AtLeast(Vec<(i64, Var)>, i64),
    /// Some variables take exactly these digits.
    Digits(DigitSet),
    /// The clauses of the branch at this position, among several of which one must hold.
    Branch(usize),
    /// Two cells share an area, and are within so many steps of each other inside it.
    SameArea(Cell, Cell, Option<usize>),
    /// At least so many of some other cells share this one's area.
    Mates(Cell, usize),
    /// In a tree that holds connected cells together, the second is the first one's parent.
    Parent(Cell, Cell),
    /// Parents lead from the first to the second.
    Ancestor(Cell, Cell),
}

impl Role {
    pub(super) fn renamed(self, renaming: &Renaming) -> Self {
        let open = |lits: Vec<Lit>| {
            lits.into_iter().map(|lit| renaming.lit(lit)).filter(|&lit| lit != Lit::FALSE).collect()
        };
        match self {
            Self::AnyOf(lits) => Self::AnyOf(open(lits)),
            Self::AtMostOne { true_if, false_if } => {
                Self::AtMostOne { true_if: open(true_if), false_if: open(false_if) }
            }
            other => other,
        }
    }
}

pub(crate) enum Event {
    /// A topic starts, after this much of the formula.
    Topic(Topic, FormulaSize),
    Auxiliary(Lit, Role),
}

/// Hears each event before the clauses that it is about.
pub(crate) type Listener<'a> = Option<&'a mut dyn FnMut(Event)>;
