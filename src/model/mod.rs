//! A puzzle as variables with domains, all-different groups and a few primitives.
//!
//! Only `lower` knows of rows and columns. The SAT path works from the model alone, and the
//! backtracker never sees it.

mod automaton;
mod equation;
mod groups;
mod lower;
mod numbers;
mod primitive;
mod problem;
mod sum;
#[cfg(test)]
mod tests;
mod var;

pub(crate) use automaton::{Diagram, MOST_STEPS, OverBudget, State, Step, StepBudget};
pub(crate) use equation::Equation;
pub(crate) use groups::{Crossing, GroupIndex, Groups};
pub(crate) use lower::{digit_sets, lower, lower_as_stated};
pub(crate) use primitive::Primitive;
pub(crate) use problem::Model;
pub(crate) use sum::{GroupedSum, Reach, WeightedGroup};
pub(crate) use var::Var;
