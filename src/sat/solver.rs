//! The one interface to SAT solvers. It is incremental: clauses may follow an answer.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crate::cnf::{Assignment, ClauseSink, Lit};
use crate::schedule::TimeShare;
use crate::stop::{Deadline, GaveUp};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Satisfiable(Assignment),
    /// The core is some of the assumptions, which already cannot hold together.
    Unsatisfiable {
        core: Vec<Lit>,
    },
}

impl Decision {
    pub fn assignment(self) -> Option<Assignment> {
        match self {
            Self::Satisfiable(assignment) => Some(assignment),
            Self::Unsatisfiable { .. } => None,
        }
    }
}

/// Why a solver gave no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SatError {
    /// This question stays open.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// Its program cannot be started. The text says what to do about it.
    #[error("{0}")]
    CannotRun(String),
    /// Writing a proof failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// The steps of a search, as far as the solver tells them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    pub conflicts: Option<u64>,
    pub decisions: Option<u64>,
    /// How long it searched on other cores than the caller's.
    pub on_spare_cores: Duration,
}

impl std::ops::AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        let sum =
            |a: Option<u64>, b: Option<u64>| a.into_iter().chain(b).reduce(u64::saturating_add);
        *self = Self {
            conflicts: sum(self.conflicts, other.conflicts),
            decisions: sum(self.decisions, other.decisions),
            on_spare_cores: self.on_spare_cores + other.on_spare_cores,
        };
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Refutation {
    Checked,
    HasModel,
    /// The checker did not accept the proof, for this reason.
    Rejected(String),
}

/// The form of a proof that a formula has no model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum ProofFormat {
    /// The learned clauses, for `rate` or drat-trim
    #[default]
    Drat,
    /// Each with the clauses that it follows from, for a verified checker such as cake_lpr
    Lrat,
}

impl ProofFormat {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Drat => "drat",
            Self::Lrat => "lrat",
        }
    }

    /// Tells the two from each other, and from FRAT. DRAT may be binary; LRAT must be text.
    pub(super) fn may_start_with(self, bytes: &[u8]) -> bool {
        let text = String::from_utf8_lossy(bytes);
        let step = text.lines().find(|line| !line.starts_with('c') && !line.contains('d'));
        let has_hints =
            step.is_some_and(|step| step.split(' ').filter(|&word| word == "0").count() == 2);
        !bytes.starts_with(b"o") && has_hints == (self == Self::Lrat)
    }
}

/// Another search, which takes turns with a solver on its thread. It is told how many bytes of
/// proof the solver's turn came to, which measures work without a clock, and says whether to go on.
pub(crate) type ProgressHook = Box<dyn FnMut(usize) -> std::ops::ControlFlow<()>>;

/// When varisat stops or pauses. An external program heeds only the deadline.
pub(crate) struct SearchLimits<'a> {
    pub deadline: &'a Deadline,
    /// The bytes of proof after which a question is given up as [`GaveUp::OutOfBudget`].
    pub work: Option<usize>,
    pub time_share: Option<Arc<TimeShare>>,
    /// If it says to stop, the solver gives up as cancelled.
    pub hook: Option<ProgressHook>,
    /// Gets varisat's proof of all its answers, which is whole once the solver is dropped. One that is
    /// too long is left out.
    pub proof: Option<Rc<RefCell<Vec<u8>>>>,
}

impl<'a> SearchLimits<'a> {
    pub fn new(deadline: &'a Deadline) -> Self {
        Self { deadline, work: None, time_share: None, hook: None, proof: None }
    }
}

/// One that has given up must not be asked again.
pub(crate) trait Solver: ClauseSink {
    /// A variable above all that were declared or handed out before.
    fn new_variable(&mut self) -> Lit;

    /// Asks, before the first clause, for small cores. They can cost a copy of the formula;
    /// otherwise a core may be all of the assumptions.
    fn want_small_cores(&mut self) {}

    /// Makes it search in another way than usual, to race one that does not.
    fn vary(&mut self) {}

    /// For the last question.
    fn effort(&self) -> Effort {
        Effort::default()
    }

    /// Decides the clauses so far. The assumptions hold for this call alone.
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Decision, SatError>;
}
