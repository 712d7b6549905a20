//! Solves Sudoku through SAT.

mod cnf;
mod deadline;
mod encode;
mod puzzle;
