//! A wording: a phrase that is a whole clause, and what it means.

use super::captures::{Captures, MarkKind};
use super::phrase::Phrase;
use crate::formats::infer::meaning::Meaning;
use crate::puzzle::Shape;

/// `None` if, with these captures, the clause is not understood.
type Interpret = dyn Fn(Captures, Shape) -> Option<Vec<Meaning>> + Send + Sync;

pub(super) struct Wording {
    pub phrase: Phrase,
    pub interpret: Box<Interpret>,
    pub marks: Option<MarkKind>,
    pub role: Role,
}

/// What a clause is in its sentence, which decides what may stand beside it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// "Digits rise along a thermometer"
    Statement,
    /// "Thermometer rules apply"
    StatementByName,
    /// "Thermometers"
    Name,
    /// "Green lines", which says nothing until a colon follows
    Heading,
    /// "None", which would deny whatever stood beside it
    WholeSentence,
}

impl Phrase {
    pub fn means<const N: usize>(self, meanings: [Meaning; N]) -> Wording {
        self.means_with(move |_, _| Some(meanings.to_vec()))
    }

    /// For a meaning that depends on what was captured, or on the grid.
    pub fn means_with(
        self,
        interpret: impl Fn(Captures, Shape) -> Option<Vec<Meaning>> + Send + Sync + 'static,
    ) -> Wording {
        Wording { phrase: self, interpret: Box::new(interpret), marks: None, role: Role::Statement }
    }
}

impl Wording {
    pub fn about(self, marks: MarkKind) -> Self {
        Self { marks: Some(marks), ..self }
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }
}
