//! What the statements of the rule language mean.
//!
//! `check` looks at a statement's names. `expand/` runs its loops and definitions, and `flatten` makes
//! small constraints of what is left; both engines start from those. `evaluate` runs the statement on a
//! filled grid, for `verify`. The two share the grid's geometry and the built-in rules, but no arithmetic
//! and no logic.

mod assigned;
mod built_in;
mod calculation;
mod check;
mod checks;
mod constraint;
mod evaluate;
mod expand;
mod expansion;
mod flatten;
mod geometry;
mod named;
mod program;
mod term;
#[cfg(test)]
mod tests;
mod unknown;
mod value;

pub(crate) use built_in::BUILT_IN_RULES;
pub(crate) use calculation::Calculation;
pub(crate) use constraint::{Constraint, Origin};
pub(super) use evaluate::Evaluator;
pub(super) use expansion::Expansion;
pub(crate) use geometry::is_built_in_name;
pub use unknown::{OpenUnknown, OpenValue, Unknown, UnknownValue};
