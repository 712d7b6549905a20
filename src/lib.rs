//! Solves Sudoku through SAT.

mod puzzle;
