//! Many puzzles at once: from a file, from the generator, and to the solver.

use std::borrow::Cow;
use std::fs::File;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use sudoku_sat::commands::{self, Exit, Failure, Generator, Options};
use sudoku_sat::{Cancel, Grid, Order, Reader, SolveError, SpareCores};

use crate::arguments::{Arguments, invalid, rating};
use crate::entry::Entry;
use crate::results::{exception, texts, unreadable};
use crate::running::interruptibly;

#[pyclass(frozen, module = "sudoku_sat._native")]
pub struct Entries {
    reader: Mutex<Reader<'static>>,
    name: String,
    as_read: bool,
}

#[pymethods]
impl Entries {
    #[new]
    fn new(path: PathBuf, arguments: Arguments<'_>) -> PyResult<Self> {
        let name = path.display().to_string();
        let file = File::open(&path).map_err(|why| {
            PyOSError::new_err((why.raw_os_error(), why.kind().to_string(), name.clone()))
        })?;
        let reader = Reader::new(file, &arguments.reading()?).into();
        Ok(Self { reader, name, as_read: arguments.flag("as_read")? })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Entry>> {
        let next = py.detach(|| self.reader.lock().unwrap_or_else(PoisonError::into_inner).next());
        let entry =
            next.transpose().map_err(|error| unreadable(format!("{}:{error}", self.name)))?;
        Ok(entry.map(|entry| Entry { entry, as_read: self.as_read }))
    }
}

/// The pool lasts for one call, since a process that forks would inherit it without its threads.
fn on_threads<T: Send>(
    py: Python<'_>,
    threads: usize,
    options: Options<'static>,
    work: impl FnOnce(&Options<'static>) -> PyResult<T> + Send,
) -> PyResult<T> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
    interruptibly(py, options, |options| pool.install(|| work(options)))?
}

#[pyfunction]
pub fn generate(py: Python<'_>, arguments: Arguments<'_>) -> PyResult<Vec<(Entry, Vec<String>)>> {
    let blank = arguments.reading()?.blank(arguments.get("size")?);
    let blank = blank.map_err(|error| PyValueError::new_err(error.to_string()))?;
    let mut order = Order::default();
    order.variant = arguments.choice("variant")?;
    order.symmetry = arguments.choice("symmetry")?.unwrap_or_default();
    order.clues = arguments.range("clues")?;
    order.level = arguments.choice("difficulty")?;
    order.technique = arguments.parsed("technique")?;
    if let Some(range) = arguments.range("rating")? {
        order.rating = Some(rating("rating", *range.start())?..=rating("rating", *range.end())?);
    }
    let generator = Generator::new(blank, order, arguments.get("fill")?, arguments.seed()?);
    let (generator, count) =
        (generator.map_err(exception)?, arguments.get("count")?.unwrap_or(1u64));
    let threads =
        if generator.needs_one_thread() || count < 2 { 1 } else { arguments.threads()? };
    on_threads(py, threads, arguments.limited(false)?, |options| {
        let make = |index| {
            let report = generator.make(index, options).map_err(exception)?;
            let made = report.found.made;
            Ok((Entry::made(made.puzzle, Some(made.solution)), texts(&report.messages)))
        };
        (1..=count).into_par_iter().map(make).collect()
    })
}

/// A byte for each cell of each solution, and each status.
type Solutions<'py> = (Bound<'py, PyByteArray>, Vec<Bound<'py, PyString>>);

#[pyfunction]
pub fn solve_cells<'py>(
    py: Python<'py>,
    cells: &[u8],
    side: usize,
    arguments: Arguments<'_>,
) -> PyResult<Solutions<'py>> {
    let blank = arguments.reading()?.blank(Some(side)).map_err(unreadable)?;
    let (shape, size) = (blank.shape(), blank.givens().as_bytes().len());
    solve_each(py, cells.len() / size, size, &arguments, &|k| {
        let givens = Grid::from_bytes(shape, &cells[k * size..][..size]);
        let givens = givens.map_err(|error| unreadable(format!("puzzle {}: {error}", k + 1)))?;
        Ok((Cow::Owned(blank.with_givens(givens).into()), false))
    })
}

#[pyfunction]
pub fn solve_entries<'py>(
    py: Python<'py>,
    entries: Vec<Py<Entry>>,
    arguments: Arguments<'_>,
) -> PyResult<Solutions<'py>> {
    let size = |entry: &Py<Entry>| entry.get().entry.puzzle.givens().as_bytes().len();
    let first = entries.first().map_or(1, size);
    if entries.iter().any(|entry| size(entry) != first) {
        return Err(invalid("puzzles", "they must all have one size"));
    }
    solve_each(py, entries.len(), first, &arguments, &|k| {
        Ok((Cow::Borrowed(&entries[k].get().entry), entries[k].get().as_read))
    })
}

/// The puzzle with this index, and whether to take it as read.
type Source<'a> = dyn Fn(usize) -> PyResult<(Cow<'a, sudoku_sat::Entry>, bool)> + Sync + 'a;

fn solve_each<'py>(
    py: Python<'py>,
    count: usize,
    size: usize,
    arguments: &Arguments<'_>,
    source: &Source<'_>,
) -> PyResult<Solutions<'py>> {
    let (mut cells, mut options) = (vec![0; count * size], arguments.solving(false)?);
    options.solving.spare_cores = SpareCores::default();
    let solve = |options: &mut Options<'_>, (k, cells): (usize, &mut [u8])| {
        let entry;
        (entry, options.as_read) = source(k)?;
        if options.solving.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(exception(SolveError::from(sudoku_sat::GaveUp::Cancelled).into()));
        }
        match commands::solve(&entry, options) {
            Ok(report) => {
                let solution = report.found.answer.verdict.solution();
                solution.inspect(|grid| cells.copy_from_slice(grid.as_bytes()));
                Ok(report.outcome.0)
            }
            Err(failure @ Failure::Incomplete(..)) => Ok(failure.outcome().0),
            Err(failure) if failure.outcome().1 == Exit::GaveUp => Ok(failure.outcome().0),
            Err(failure) => Err(exception(failure)),
        }
    };
    let statuses: Vec<&str> = on_threads(py, arguments.threads()?, options, |options| {
        let puzzles = cells.par_chunks_mut(size).enumerate().with_max_len(64);
        puzzles.map_with(options.clone(), solve).collect()
    })?;
    let names = statuses.chunk_by(|a, b| a == b);
    let names = names.flat_map(|run| std::iter::repeat_n(PyString::intern(py, run[0]), run.len()));
    Ok((PyByteArray::new(py, &cells), names.collect()))
}
