//! The native part of the Python package. It converts arguments and results; all else is in the library.

mod arguments;
mod batches;
mod entry;
mod formula;
mod results;
mod running;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batches::{Entries, generate, solve_cells, solve_entries},
        entry::Entry,
        formula::Formula,
        results::{GaveUp, Incomplete, ReadError},
    };

    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| sudoku_sat::run_command_line(arguments))
    }
}
