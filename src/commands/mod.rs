//! Each command of the program as one call, from an [`Entry`](crate::Entry) to its [`Report`].
//!
//! Unlike the functions of the same names at the crate's root, these apply the [gate](crate::confirm), check
//! a solution that came with the puzzle, and word the warnings. The program and the Python package both call them.
//!
//! ```
//! use sudoku_sat::{Entry, commands};
//!
//! let entry: Entry = ".1..............".parse()?;
//! let report = commands::solve(&entry, &commands::Options::default())?;
//! assert_eq!(serde_json::to_value(report.record())?["status"], "multiple");
//! assert_eq!(report.messages[0].to_string(), "warning: there are several solutions; this is one of them");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod copies;
mod counting;
mod failure;
mod formula;
mod generator;
mod marking;
mod options;
mod report;
mod solving;
mod steps;
mod unsolvable;

pub use analysis::{MinimizeRequest, candidates, explain, minimize};
pub use copies::{Transformed, canonicalize, shuffle};
#[cfg(feature = "cli")]
pub(crate) use counting::count_each;
pub use counting::{count, estimate};
pub use failure::Failure;
pub use formula::{FormulaPart, FormulaRequest, formula};
pub use generator::{Generated, Generator};
pub use marking::verify;
#[cfg(feature = "cli")]
pub(crate) use marking::verify_with;
pub use options::Options;
pub use report::{Exit, Message, Outcome, Report, Severity};
pub use solving::{Solved, solve};
pub use steps::{Steps, grade, hint};
