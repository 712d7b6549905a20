//! Solving as people do: hints with their reasons, and a grade from the hardest step.

mod board;
mod deduction;
mod generate;
mod grade;
mod hint;
mod order;
mod path;
mod rating;
mod scope_solver;
mod smallest_core;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

pub use generate::generate_to_order;
pub use grade::{Grade, grade};
pub use hint::{Hint, Step, hint};
pub use order::Order;
pub use path::LogicError;
pub use rating::{Level, Rating};
pub(crate) use words::capitalized;
