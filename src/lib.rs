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
//! [`Reader`] reads puzzles in every supported form. [`solve()`], [`count`] and [`verify`] answer
//! them. [`encode()`] and [`decode`] make the round trip to any other SAT solver.

mod analyze;
mod backtrack;
mod cleanup;
mod cli;
mod cnf;
mod encode;
mod export;
mod formats;
mod model;
mod presolve;
mod puzzle;
mod read;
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
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use cnf::FormulaSize;
pub use encode::{Amo, EncodeOptions, Encoding, TooLarge};
pub use export::{
    Cnf, DecodeError, Decoded, EncodeError, ProveError, ProveOptions, decode, encode, prove,
};
pub use formats::{Entry, Ignored, InputFormat, ReadError, ReadOptions};
pub use puzzle::{
    Alphabet, AlphabetError, Cell, CellError, Digit, DigitSet, Digits, Direction, Grid, Indexer,
    Line, NamedRule, Outside, Puzzle, PuzzleError, Relation, Rule, Shape, ShapeError, Violation,
    verify,
};
pub use read::Reader;
pub use sat::{SatSolver, SatSolverError};
pub use solve::{
    Agreement, Answer, Count, CrossCheck, Engine, SolveError, SolveOptions, Stats, Verdict, count,
    solve,
};
pub use stop::{Cancel, GaveUp};
