//! What solving and counting return.

use std::fmt;
use std::ops::AddAssign;
use std::time::Duration;

use serde::Serialize;

use crate::cnf::FormulaSize;
use crate::encode::{FormulaError, TooLarge};
use crate::puzzle::{Grid, Violation, shorten};
use crate::sat::{Effort, SatError, SatSolver};
use crate::stop::GaveUp;

/// What is known about a puzzle. Every grid in it has been verified.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// This solution and no other.
    Unique(Grid),
    /// These two solutions, and perhaps more.
    Multiple(Grid, Grid),
    /// This solution; whether there is another was not asked.
    Solved(Grid),
    /// No solution.
    Unsolvable,
    /// The solver gave up, perhaps after finding one solution.
    Unknown(GaveUp, Option<Grid>),
}

impl Verdict {
    /// The first solution found.
    pub fn solution(&self) -> Option<&Grid> {
        match self {
            Self::Unique(grid) | Self::Multiple(grid, _) | Self::Solved(grid) => Some(grid),
            Self::Unknown(_, grid) => grid.as_ref(),
            Self::Unsolvable => None,
        }
    }

    /// `unique`, `multiple`, `solved`, `unsolvable` or `unknown`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown(..) => "unknown",
        }
    }
}

/// What the cross-check came to. A disagreement is a [`SolveError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Agreement {
    /// The other engine reached the same verdict.
    Agreed,
    /// One of the engines gave up.
    Inconclusive,
    /// No cross-check was asked for.
    Off,
}

/// What reached a verdict, before any cross-check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecidedBy {
    /// Simplifying left the SAT solver nothing to decide.
    Presolve,
    /// The SAT solver that the options name.
    SatSolver,
    /// The backtracker.
    Backtracker,
    /// The local search that takes turns with varisat on large grids. It only ever finds solutions.
    LocalSearch,
}

impl DecidedBy {
    /// Its name in results, where `solver` is the SAT solver that the options named.
    pub fn name(self, solver: &SatSolver) -> &str {
        match self {
            Self::Presolve => "presolve",
            Self::SatSolver => solver.name(),
            Self::Backtracker => "backtracker",
            Self::LocalSearch => "local-search",
        }
    }
}

/// What backs a verdict, besides the word of the engine that reached it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Evidence {
    /// It claims only that there are solutions, and their verified grids are the whole proof.
    Grids,
    /// The other engine also found that there is no further solution.
    CrossCheck,
    /// varisat proved that there is no further solution, and its checker accepted the proof.
    Proof,
    /// Nothing: the cross-check was off or ran out of time, or there is no verdict.
    None,
}

/// The work that an answer took.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// What the SAT solver was given; nothing if presolve left it nothing.
    pub formula: FormulaSize,
    /// How often a SAT solver was given something to decide.
    pub solver_runs: u64,
    pub(crate) effort: Effort,
    /// Whether local search had the last word.
    pub(crate) is_by_local_search: bool,
    /// The backtracker's guesses.
    pub guesses: u64,
    /// Presolve, encoding and loading the solver.
    pub encode_time: Duration,
    /// Searching and verifying.
    pub solve_time: Duration,
    /// The cross-check and any proof, but not what ran beside the search on a second thread.
    pub cross_check_time: Duration,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.formula += other.formula;
        self.solver_runs += other.solver_runs;
        self.effort += other.effort;
        self.is_by_local_search |= other.is_by_local_search;
        self.guesses += other.guesses;
        self.encode_time += other.encode_time;
        self.solve_time += other.solve_time;
        self.cross_check_time += other.cross_check_time;
    }
}

/// The result of [`solve`](crate::solve()).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// What is known about the puzzle.
    pub verdict: Verdict,
    /// What reached it.
    pub decided_by: DecidedBy,
    /// Whether the other engine confirmed it.
    pub cross_check: Agreement,
    /// What backs it.
    pub evidence: Evidence,
    /// The work it took.
    pub stats: Stats,
}

/// The result of [`count`](crate::count).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// How many solutions were found.
    pub count: u64,
    /// Whether that is all of them.
    pub complete: bool,
    /// Why counting stopped before the end or the limit, if it did.
    pub gave_up: Option<GaveUp>,
    /// What counted.
    pub decided_by: DecidedBy,
    /// Whether the other engine confirmed the count.
    pub cross_check: Agreement,
    /// What backs it.
    pub evidence: Evidence,
    /// The work it took.
    pub stats: Stats,
}

/// The number, with a `+` after it if there may be more.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.count, if self.complete { "" } else { "+" })
    }
}

/// Why there is no answer to trust.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The engines came to different verdicts; the text gives both.
    #[error("the engines disagree: {0}")]
    Disagreement(String),
    /// An engine's grid does not solve the puzzle.
    #[error("a solver's grid breaks the rules: {}", Faults(.0))]
    BadModel(Vec<Violation>),
    /// The external solver cannot be started.
    #[error("{0}")]
    CannotRun(String),
    /// The formula is past the size limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// Work that has no partial result was stopped. [`solve`](crate::solve()) and
    /// [`count`](crate::count) have one, and never fail with this.
    #[error("gave up: {0}")]
    GaveUp(#[from] GaveUp),
}

impl From<FormulaError> for SolveError {
    fn from(error: FormulaError) -> Self {
        match error {
            FormulaError::TooLarge(error) => Self::TooLarge(error),
            FormulaError::GaveUp(why) => Self::GaveUp(why),
        }
    }
}

impl From<SatError> for SolveError {
    fn from(error: SatError) -> Self {
        match error {
            SatError::GaveUp(why) => Self::GaveUp(why),
            SatError::CannotRun(_) | SatError::Io(_) => Self::CannotRun(error.to_string()),
        }
    }
}

/// The first few violations, as one sentence.
pub(crate) struct Faults<'a>(pub &'a [Violation]);

impl fmt::Display for Faults<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 4;
        let shown: Vec<_> =
            self.0.iter().take(SHOWN).map(|fault| shorten(fault.to_string(), 200)).collect();
        f.write_str(&shown.join("; "))?;
        match self.0.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
}
