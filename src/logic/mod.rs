//! Solving as people do: hints with their reasons, and a grade from the hardest step.

mod board;
mod deduction;
mod generate;
mod grade;
mod hint;
mod inquiry;
mod path;
mod rating;
mod smallest_core;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use generate::{MOST_ATTEMPTS, generate_at};
pub(crate) use grade::{Grade, grade, grade_solved};
pub(crate) use hint::{Hint, Step, hint};
pub(crate) use path::LogicError;
pub(crate) use rating::Level;
pub(crate) use words::capitalized;
