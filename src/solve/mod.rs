//! Runs the engines, verifies, cross-checks, and gives the verdict.

mod answer;
mod bounded;
mod completion;
mod engine;
mod enumeration;
mod estimate;
mod listing;
mod local_search;
mod options;
mod plan;
mod proof;
mod race;
mod run;
mod sat_engine;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use answer::Faults;
pub use answer::{Agreement, Answer, Count, DecidedBy, Evidence, SolveError, Stats, Verdict};
pub(crate) use bounded::has_solution;
pub use completion::verify;
pub(crate) use completion::{completed, or_unchecked, verify_until};
pub(crate) use enumeration::Enumeration;
pub use estimate::{Estimate, Magnitude, estimate};
pub use options::{CrossCheck, Engine, SolveOptions};
pub(crate) use plan::Task;
pub(crate) use run::{ClaimChecker, run};
pub use verdict::{count, solve};
pub(crate) use verdict::{count_until, solve_until};
