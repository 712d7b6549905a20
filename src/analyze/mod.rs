//! Why a puzzle is broken and how to mend it, and making new ones.

mod ambiguity;
mod candidates;
mod clue_search;
mod conflict;
mod context;
mod cross_checker;
mod explain;
mod generate;
mod marking;
mod minimize;
mod oracle;
mod random_grid;
mod reasons;
mod repair;
#[cfg(test)]
mod tests;
mod variants;

pub use candidates::{Candidates, candidates};
pub(crate) use clue_search::{ClueSearch, totals};
pub use context::AnalysisOptions;
pub(crate) use context::Context;
pub use explain::{Explanation, explain};
pub use generate::{generate, partly_filled};
pub(crate) use generate::{partly_filled_and_solution, random_solution};
pub use marking::{CellCounts, Marking, mark};
pub(crate) use minimize::{Dropping, confirmed};
pub use minimize::{MinimizeError, Minimized, Symmetry, minimize, minimize_with_rules};
pub use variants::{Variant, generate_variant};
