//! Why a puzzle is broken and how to mend it, and making new ones.

mod ambiguity;
mod candidates;
mod conflict;
mod explain;
mod generate;
mod minimize;
mod oracle;
mod premise;
mod random_grid;
mod reasons;
mod referee;
mod repair;
#[cfg(test)]
mod tests;
mod variants;
mod watch;

pub use candidates::{Candidates, candidates};
pub use explain::{Explanation, explain};
pub use generate::generate;
pub(crate) use generate::partly_filled;
pub(crate) use minimize::minimize_with_rules;
pub use minimize::{MinimizeError, Minimized, Seed, Symmetry, minimize};
pub(crate) use premise::Placement;
pub use premise::Premise;
pub(crate) use variants::{Variant, generate_variant};
pub use watch::AnalysisOptions;
pub(crate) use watch::Watch;
