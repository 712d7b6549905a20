//! What the clauses and the auxiliary variables of a formula are for, told as it is written.

use crate::cnf::{FormulaSize, Lit};
use crate::model::{GroupIndex, Var};
use crate::puzzle::{Digit, DigitSet};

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
    /// The solution is not the one that is known.
    Excluded,
}

/// What an auxiliary variable stands for.
#[derive(Clone, Debug)]
pub(crate) enum Role {
    AnyOf(Vec<Lit>),
    /// A part of an at-most-one encoding: which one, from 0, and of how many.
    AtMostOne(usize, usize),
    /// An automaton is in this one of its states, counted from 0, after reading the variable.
    State(Var, usize),
    /// Some variables take exactly these digits.
    Digits(DigitSet),
}

pub(crate) enum Event {
    /// A topic starts, after this much of the formula.
    Topic(Topic, FormulaSize),
    Auxiliary(Lit, Role),
}

/// Hears each event before the clauses that it is about.
pub(crate) type Listener<'a> = Option<&'a mut dyn FnMut(Event)>;
