//! Solving as people do: hints with their reasons, and a grade from the hardest step.

mod board;
mod cases;
mod chains;
mod clue_chains;
mod clues;
mod deduction;
mod generate;
mod grade;
mod hint;
mod link;
mod methods;
mod minimize;
mod order;
mod path;
mod rating;
mod scope_solver;
mod smallest_core;
mod step;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

pub use generate::generate_to_order;
pub use grade::{Grade, grade};
pub use hint::{Hint, draft_hint, hint};
pub use minimize::minimize_to_rating;
pub use order::Order;
pub use path::LogicError;
pub use rating::{Level, Rating};
pub use step::{ChainFact, Step};
pub use technique::{Technique, TechniqueError};
pub(crate) use words::capitalized;
