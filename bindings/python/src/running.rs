//! Runs the library without the interpreter's lock, so that other threads go on and Ctrl-C is heard.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use sudoku_sat::commands::Options;
use sudoku_sat::{Cancel, Puzzle, SatSolver};

const SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// Python handles signals only on its main thread, so the work gets another.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    mut options: Options<'static>,
    work: impl FnOnce(&Options<'static>) -> T + Send,
) -> PyResult<T> {
    let cancel = Cancel::new();
    options.solving.cancel = Some(cancel.clone());
    py.detach(|| {
        thread::scope(|scope| {
            let (running, watched) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(&options)
            })?;
            while watched.recv_timeout(SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?;
            }
            Ok(worker.join().unwrap_or_else(|error| panic::resume_unwind(error)))
        })
    })
}

/// For work that solves a puzzle once. On a small classic that takes less time than starting a thread.
pub fn briefly<T: Send>(
    py: Python<'_>,
    puzzle: &Puzzle,
    options: Options<'static>,
    work: impl FnOnce(&Options<'static>) -> T + Send,
) -> PyResult<T> {
    let is_quick = puzzle.has_ordinary_rules()
        && puzzle.shape().side() <= 9
        && options.solving.encoding.is_none()
        && options.solving.solver == SatSolver::default();
    if is_quick { Ok(py.detach(|| work(&options))) } else { interruptibly(py, options, work) }
}
