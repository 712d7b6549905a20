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
//! | To | Use |
//! |---|---|
//! | read puzzles in any supported form | [`Reader`], [`Entry`], [`Ignored`], [`Skipped`] |
//! | check that a puzzle was read whole | [`confirm`] |
//! | build or inspect a variant | [`Puzzle`], [`Rule`] |
//! | solve, count, check a grid | [`solve()`], [`count`], [`verify`] |
//! | print in the puzzle's alphabet | [`Puzzle::spell`] |
//! | use another SAT solver | [`Cnf`], or [`encode()`] and [`decode`] for DIMACS |
//! | write a proof | [`prove`] |
//! | mend puzzles and make new ones | [`explain`], [`candidates`], [`minimize`], [`generate`] |
//! | stop work from another thread | [`Cancel`] |
//!
//! The default feature `cli` builds the `sudoku-sat` program, and derives `clap::ValueEnum` for
//! the options. Turn it off to leave out clap and the other crates that only the program needs.

// Some private items serve only the command line. The default build finds those that serve nothing.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analyze;
mod backtrack;
mod cleanup;
#[cfg(feature = "cli")]
mod cli;
mod cnf;
mod encode;
mod export;
mod formats;
mod gate;
#[cfg(feature = "cli")]
mod logic;
mod model;
mod presolve;
mod puzzle;
mod read;
#[cfg(feature = "cli")]
mod render;
mod sat;
mod solve;
mod stop;
#[cfg(test)]
mod testing;

pub use analyze::{
    AnalysisOptions, Candidates, Explanation, MinimizeError, Minimized, Premise, Seed, Symmetry,
    candidates, explain, generate, minimize,
};
/// The binary's entry point, and no part of the library's interface. The command line lives in
/// this crate so that what only it needs can stay private.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use cnf::FormulaSize;
pub use encode::{Amo, EncodeOptions, Encoding, SimplifyLevel, TooLarge};
pub use export::{
    Cnf, DecodeError, Decoded, EncodeError, ProveError, ProveOptions, decode, encode, prove,
};
pub use formats::{Entry, Ignored, InputFormat, ReadError, ReadOptions};
pub use gate::{ConfirmError, Incomplete, confirm};
pub use puzzle::{
    Alphabet, AlphabetError, Area, Cell, CellError, Condition, Digit, DigitSet, Digits, Direction,
    Grid, Indexer, Layout, Line, NamedRule, Outside, Pattern, Puzzle, PuzzleError, Relation, Rule,
    Shape, ShapeError, SyntaxError, Unless, Violation, verify,
};
pub use read::{Reader, Skipped};
pub use sat::{ProofFormat, SatSolver, SatSolverError};
pub use solve::{
    Agreement, Answer, Count, CrossCheck, DecidedBy, Engine, Evidence, SolveError, SolveOptions,
    Stats, Verdict, count, solve,
};
pub use stop::{Cancel, GaveUp};
