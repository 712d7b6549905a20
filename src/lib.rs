//! Solves Sudoku through SAT, and checks each answer twice: against the rules, and against an
//! independent backtracker.
//!
//! ```
//! use sudoku_sat::{Puzzle, SolveOptions, Verdict, solve};
//!
//! let puzzle: Puzzle = ".1....2..3....4.".parse()?;
//! let Verdict::Unique(grid) = solve(&puzzle, &SolveOptions::default())?.verdict else { panic!() };
//! assert_eq!(grid.to_string(), "2134342143121243");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Start here
//!
//! | To | Use |
//! |---|---|
//! | solve, count, check a grid | [`solve()`], [`count`], [`verify`], [`mark`] |
//! | hold a puzzle or a solution | [`Puzzle`], [`Grid`]; both parse from text and have serde |
//! | do exactly what a command of the program does, with its warnings | [`commands`] |
//! | limit the time, or stop work from another thread | [`SolveOptions`], [`Cancel`] |
//!
//! # Read and write
//!
//! | To | Use |
//! |---|---|
//! | read puzzles in any supported form | [`Reader`], [`Entry`], [`Ignored`], [`Skipped`] |
//! | check that a puzzle was read whole | [`confirm`], [`confirm_rules`] |
//! | find the grid in someone's reply, or in a file of them | [`Attempt`], [`Attempts`] |
//! | write puzzles and results as text, JSON, tables, SVG, HTML or links | [`Writer`], [`record`], [`Puzzle::spell`] |
//!
//! # Set, mend and grade puzzles
//!
//! | To | Use |
//! |---|---|
//! | build or inspect a variant | [`Rule`], [`Statement`], [`Unknown`] |
//! | give hints, and grade | [`hint()`], [`draft_hint`], [`grade()`] |
//! | mend puzzles | [`explain`], [`candidates`], [`minimize`], [`minimize_to_rating`], [`estimate()`] |
//! | make new ones | [`generate`], [`generate_to_order`] |
//! | find duplicates, and make equivalent puzzles | [`canonicalize`], [`Classes`], [`shuffle()`] |
//!
//! # Study SAT
//!
//! | To | Use |
//! |---|---|
//! | use another SAT solver | [`Cnf`], or [`encode()`] and [`decode`] for DIMACS |
//! | export for MUS and MaxSAT tools | [`write_grouped`] |
//! | judge someone else's formula | [`check_cnf()`] |
//! | compare solvers and encodings | [`Combination`], [`write_comparison`] |
//! | write a proof | [`prove`] |
//!
//! The default feature `cli` builds the `sudoku-sat` program, and derives `clap::ValueEnum` for
//! the options. Turn it off to leave out clap and the other crates that only the program needs.

mod analyze;
mod backtrack;
mod check_cnf;
mod cleanup;
#[cfg(feature = "cli")]
mod cli;
mod cnf;
pub mod commands;
mod compare;
mod convert;
mod encode;
mod equivalence;
mod export;
mod formats;
mod gate;
mod logic;
mod model;
mod presolve;
mod puzzle;
mod read;
mod render;
mod sat;
mod schedule;
mod seed;
mod solve;
mod stop;
#[cfg(test)]
mod testing;

pub use analyze::{
    AnalysisOptions, Candidates, CellCounts, Explanation, Marking, MinimizeError, Minimized,
    Symmetry, Variant, candidates, explain, generate, generate_variant, mark, minimize,
    minimize_with_rules, partly_filled,
};
pub use check_cnf::{CheckCnfError, CnfReport, CnfStatus, check_cnf};
/// The binary's entry point, and no part of the library's interface. The command line lives in
/// this crate so that what only it needs can stay private.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use cnf::FormulaSize;
pub use compare::{Combination, Run, Summary};
pub use encode::{Amo, EncodeOptions, Encoding, SimplifyLevel, TooLarge};
pub use equivalence::{Classes, TransformError, Transformation, canonicalize, shuffle};
pub use export::{
    Cnf, DecodeError, Decoded, Dialect, EncodeError, Intended, LinearSum, Numbering,
    NumberingError, Presentation, ProveError, ProveOptions, decode, decode_foreign, encode, prove,
    write_dimacs, write_grouped,
};
pub use formats::{Entry, Ignored, InputFormat, ReadError, ReadOptions};
pub use gate::{ConfirmError, Incomplete, confirm, confirm_rules};
pub use logic::{
    ChainFact, Grade, Hint, Level, LogicError, Order, Rating, Step, Technique, TechniqueError,
    draft_hint, generate_to_order, grade, hint, minimize_to_rating,
};
pub use puzzle::{
    Alphabet, AlphabetError, Area, Cell, CellError, Condition, Digit, DigitSet, Digits, Direction,
    Grid, Indexer, Layout, Line, NamedRule, OpenUnknown, OpenValue, Outside, Pattern, Premise,
    Puzzle, PuzzleError, Relation, Rule, Shape, ShapeError, Statement, SyntaxError, Unknown,
    UnknownValue, Unless, Violation, likely_slips,
};
pub use read::{Attempt, Attempts, Reader, Skipped, read_entries};
pub use render::{Booklet, Format, PerPage, WriteError, Writer, record, write_comparison};
pub use sat::{ProofFormat, SatSolver, SatSolverError};
pub use schedule::SpareCores;
pub use seed::Seed;
pub use solve::{
    Agreement, Answer, Count, CrossCheck, DecidedBy, Engine, Estimate, Evidence, Magnitude,
    SolveError, SolveOptions, Stats, Verdict, count, estimate, solve, verify,
};
pub use stop::{Cancel, GaveUp};
