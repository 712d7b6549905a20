//! What an expression comes to while the solution is not known.

use std::sync::Arc;

use super::term::Term;
use crate::puzzle::cell::Cell;

#[derive(Clone, Debug)]
pub(super) enum Value {
    Number(Term),
    Cell(Cell),
    /// Each item is in it only where its condition holds.
    List(Arc<[(Term, Value)]>),
    /// At most one of the conditions holds, and the last term says whether any does. If not it has no
    /// value, as past the end of a list.
    Choice(Arc<[(Term, Value)]>, Term),
    /// A layer, areas, a loop or a path, by its position among the program's unknowns.
    Declared(usize),
    /// `distinct(…)`: a condition or a number, by how it is used. Where there is no value, as `Choice`.
    Distinct(Arc<[(Term, Term)]>),
}

/// A value, and the condition under which it has one.
pub(super) type Partial<T> = (T, Term);

impl Value {
    /// A rule's last parameter is a list even if it gets one cell, so such a list stands for its item.
    pub(super) fn only_item(&self) -> Option<&Self> {
        match self {
            Self::List(items) if items.len() == 1 && items[0].0.constant() == Some(1) => {
                Some(&items[0].1)
            }
            _ => None,
        }
    }

    pub(super) fn declared(&self) -> Option<usize> {
        match self.only_item().unwrap_or(self) {
            Self::Declared(unknown) => Some(*unknown),
            _ => None,
        }
    }

    pub(super) fn is_list(&self) -> bool {
        match self {
            Self::Choice(cases, _) => cases.iter().any(|(_, value)| value.is_list()),
            _ => matches!(self, Self::List(_)),
        }
    }
}
