//! From a model to clauses and a variable map, and from a solver's assignment back to digits.

mod amo;
mod areas;
mod clauses;
mod combination;
mod connected;
mod diagram;
mod formula;
mod groups;
mod locked_candidates;
mod meaning;
mod options;
mod primitive;
mod reduce;
mod renaming;
mod selectors;
mod sum;
#[cfg(test)]
mod tests;
mod too_large;
mod triads;
mod var_map;

pub(crate) use formula::{ClauseSelection, Formula};
pub(crate) use meaning::{Event, Listener, Role, Topic};
pub(crate) use options::Depth;
pub(crate) use options::FormulaSpec;
pub use options::{Amo, EncodeOptions, Encoding, SimplifyLevel};
pub(crate) use selectors::ModelPart;
pub(crate) use selectors::Selectors;
pub(crate) use too_large::FormulaError;
pub use too_large::TooLarge;
pub(crate) use var_map::VarMap;
