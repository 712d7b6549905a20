//! A puzzle as it was read, and the commands on it.

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use sudoku_sat::commands::{self, FormulaRequest, MinimizeRequest, Steps, Transformed};
use sudoku_sat::record::{CopyRecord, PuzzleRecord, Record};
use sudoku_sat::{Attempt, Format, Grid, Puzzle, read_entries};

use crate::arguments::{Arguments, choice, rating};
use crate::formula::Formula;
use crate::results::{Written, exception, in_format, texts, unreadable, written};
use crate::running::{briefly, interruptibly};

#[pyclass(frozen, module = "sudoku_sat._native")]
pub struct Entry {
    pub entry: sudoku_sat::Entry,
    #[pyo3(get)]
    pub as_read: bool,
}

#[derive(FromPyObject)]
enum Reply {
    Text(PyBackedStr),
    Cells(PyBackedBytes),
}

impl Entry {
    pub fn made(puzzle: Puzzle, solution: Option<Grid>) -> Self {
        let mut entry = sudoku_sat::Entry::from(puzzle);
        entry.stated_solution = solution;
        Self { entry, as_read: false }
    }

    fn json(&self, record: &impl Record) -> PyResult<String> {
        in_format(&self.entry, record, Format::Json)
    }

    fn copy(&self, Transformed { puzzle, solution, .. }: Transformed) -> Self {
        let mut copy = Self::made(puzzle, solution);
        copy.entry.label.clone_from(&self.entry.label);
        copy
    }
}

#[pymethods]
impl Entry {
    #[new]
    fn new(py: Python<'_>, input: &[u8], arguments: Arguments<'_>) -> PyResult<Self> {
        let options = arguments.reading()?;
        let entry = py.detach(|| sudoku_sat::Entry::read(input, &options)).map_err(unreadable)?;
        Ok(Self { entry, as_read: arguments.flag("as_read")? })
    }

    /// Puzzle text holds all of an entry but a solution that it needs for nothing.
    fn with_stated_solution(&self, cells: &[u8]) -> PyResult<Self> {
        let mut entry = self.entry.clone();
        entry.stated_solution = Grid::from_bytes(entry.puzzle.shape(), cells).ok();
        Ok(Self { entry, as_read: self.as_read })
    }

    #[getter]
    fn stated_solution(&self) -> Option<&[u8]> {
        self.entry.stated_solution.as_ref().map(Grid::as_bytes)
    }

    #[getter]
    fn givens(&self) -> &[u8] {
        self.entry.puzzle.givens().as_bytes()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        self.entry.notes.clone()
    }

    #[getter]
    fn fields(&self) -> Vec<(String, String)> {
        self.entry.fields().map(|(name, text)| (name.into(), text.into())).collect()
    }

    fn is_like(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let (own, others) = (&self.entry, &other.entry);
        if own.unread.is_empty() || own.unread != others.unread {
            return Ok(own.puzzle == others.puzzle && own.unread == others.unread);
        }
        // In puzzle text, and so in a pickle, a link's leftover marks have become statements.
        let typed =
            |it: &Self| it.show(py, "text")?.parse::<sudoku_sat::Entry>().map_err(unreadable);
        Ok(typed(self)?.puzzle == typed(other)?.puzzle)
    }

    fn describe(&self) -> PyResult<String> {
        self.json(&CopyRecord::new(&self.entry.puzzle, self.entry.stated_solution.as_ref()))
    }

    fn show(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let format = choice("format", format)?;
        py.detach(|| in_format(&self.entry, &PuzzleRecord::from(&self.entry.puzzle), format))
    }

    fn solve(&self, py: Python<'_>, arguments: Arguments<'_>) -> PyResult<Written> {
        let entry = &self.entry;
        briefly(py, &entry.puzzle, arguments.solving(self.as_read)?, |options| {
            written(entry, commands::solve(entry, options), |it| self.json(&it.record()))
        })?
    }

    fn count(&self, py: Python<'_>, arguments: Arguments<'_>) -> PyResult<Written> {
        let (entry, limit) = (&self.entry, arguments.get("limit")?.filter(|&limit| limit > 0));
        interruptibly(py, arguments.solving(self.as_read)?, |options| {
            let result = commands::count(entry, limit, options, |_| ());
            written(entry, result, |it| self.json(&it.record()))
        })?
    }

    fn verify(&self, py: Python<'_>, reply: Reply, arguments: Arguments<'_>) -> PyResult<Written> {
        let entry = &self.entry;
        let attempt: Attempt = match reply {
            Reply::Text(text) => (&*text).into(),
            Reply::Cells(cells) => {
                Grid::from_bytes(entry.puzzle.shape(), &cells).map_err(unreadable)?.into()
            }
        };
        briefly(py, &entry.puzzle, arguments.limited(self.as_read)?, |options| {
            written(entry, commands::verify(entry, &attempt, options), |it| self.json(&it.record()))
        })?
    }

    fn hint(
        &self,
        py: Python<'_>,
        entries: Option<&[u8]>,
        arguments: Arguments<'_>,
    ) -> PyResult<Written> {
        let entry = &self.entry;
        let entries = entries.map(|input| read_entries(&entry.puzzle, input));
        let entries = entries.transpose().map_err(unreadable)?;
        let steps = Steps::new(arguments.flag("all")?, arguments.flag("draft")?);
        interruptibly(py, arguments.limited(self.as_read)?, |options| {
            let result = commands::hint(entry, entries.as_ref(), steps, options);
            written(entry, result, |it| self.json(&it.record()))
        })?
    }

    fn grade(&self, py: Python<'_>, arguments: Arguments<'_>) -> PyResult<Written> {
        let entry = &self.entry;
        interruptibly(py, arguments.limited(self.as_read)?, |options| {
            written(entry, commands::grade(entry, options), |it| self.json(&it.record()))
        })?
    }

    fn candidates(&self, py: Python<'_>, arguments: Arguments<'_>) -> PyResult<Written> {
        let entry = &self.entry;
        interruptibly(py, arguments.limited(self.as_read)?, |options| {
            written(entry, commands::candidates(entry, options), |it| self.json(&it.record()))
        })?
    }

    fn explain(&self, py: Python<'_>, arguments: Arguments<'_>) -> PyResult<Written> {
        let entry = &self.entry;
        interruptibly(py, arguments.limited(self.as_read)?, |options| {
            written(entry, commands::explain(entry, options), |it| self.json(&it.record()))
        })?
    }

    fn minimize(&self, py: Python<'_>, arguments: Arguments<'_>) -> PyResult<(Self, Vec<String>)> {
        let (mut request, seed) = (MinimizeRequest::default(), arguments.seed()?);
        request.symmetry = arguments.choice("symmetry")?.unwrap_or_default();
        request.drop_rules = arguments.flag("drop_rules")?;
        request.max_rating =
            arguments.get("max_rating")?.map(|it| rating("max_rating", it)).transpose()?;
        let report = interruptibly(py, arguments.limited(self.as_read)?, |options| {
            commands::minimize(&self.entry, request, seed, options).map_err(exception)
        })??;
        Ok((Self::made(report.found.puzzle, Some(report.found.solution)), texts(&report.messages)))
    }

    fn canonicalize(&self, py: Python<'_>, arguments: Arguments<'_>) -> PyResult<Self> {
        briefly(py, &self.entry.puzzle, arguments.limited(self.as_read)?, |options| {
            Ok(self.copy(commands::canonicalize(&self.entry, options).map_err(exception)?.found))
        })?
    }

    fn shuffle(&self, py: Python<'_>, arguments: Arguments<'_>) -> PyResult<Self> {
        let seed = arguments.seed()?;
        briefly(py, &self.entry.puzzle, arguments.limited(self.as_read)?, |options| {
            Ok(self.copy(commands::shuffle(&self.entry, seed, options).map_err(exception)?.found))
        })?
    }

    fn formula(&self, py: Python<'_>, arguments: Arguments<'_>) -> PyResult<Formula> {
        let mut request = FormulaRequest::default();
        request.encoding = arguments.encoding()?.unwrap_or_default();
        request.numbering = arguments.parsed("numbering")?;
        request.exclude_solution = arguments.flag("exclude_solution")?;
        interruptibly(py, arguments.limited(self.as_read)?, |options| {
            let cnf = commands::formula(&self.entry, request, options).map_err(exception)?.found;
            Ok(Formula { cnf, entry: self.entry.clone() })
        })?
    }
}
