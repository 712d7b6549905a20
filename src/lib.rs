//! Solves Sudoku through SAT.

mod backtrack;
mod cleanup;
mod cnf;
mod deadline;
mod encode;
mod puzzle;
mod read;
mod sat;
mod solve;
