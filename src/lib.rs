//! Solves Sudoku through SAT.

mod cleanup;
mod cnf;
mod deadline;
mod encode;
mod puzzle;
mod sat;
