//! Solves Sudoku through SAT.

mod backtrack;
mod cleanup;
mod cnf;
mod deadline;
mod encode;
mod export;
mod puzzle;
mod read;
mod sat;
mod solve;
