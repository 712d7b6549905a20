//! A puzzle's clauses, and the way back from a model.

use pyo3::prelude::*;
use pyo3::types::PyList;
use sudoku_sat::record::ProofRecord;
use sudoku_sat::{Cnf, Digit, Entry, Format, Verdict};

use crate::arguments::invalid;
use crate::results::{Written, in_format};

#[pyclass(frozen, module = "sudoku_sat._native")]
pub struct Formula {
    pub cnf: Cnf,
    pub entry: Entry,
}

#[pymethods]
impl Formula {
    fn variables(&self, py: Python<'_>) -> u64 {
        py.detach(|| self.cnf.size().variables)
    }

    fn clauses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (mut literals, clauses) = (Vec::new(), PyList::empty(py));
        py.detach(|| self.cnf.for_each_clause(|clause| literals.extend(clause.iter().chain(&[0]))));
        for clause in literals.split_inclusive(|&literal: &i32| literal == 0) {
            py.check_signals()?;
            clauses.append(&clause[..clause.len() - 1])?;
        }
        Ok(clauses)
    }

    fn variable(&self, row: usize, column: usize, digit: usize) -> Option<i32> {
        let cell = self.entry.puzzle.shape().cell(row.checked_sub(1)?, column.checked_sub(1)?)?;
        self.cnf.variable(cell, Digit::new(digit)?)
    }

    fn candidate(&self, variable: i32) -> Option<(usize, usize, usize)> {
        let (cell, digit) = self.cnf.candidate(variable)?;
        Some((cell.row() + 1, cell.column() + 1, digit.value()))
    }

    fn decode(&self, py: Python<'_>, model: Vec<i32>) -> PyResult<Written> {
        let grid = py.detach(|| self.cnf.solution(model));
        let verdict = Verdict::Solved(grid.map_err(|faults| {
            let faults = Vec::from_iter(faults.iter().take(3).map(ToString::to_string));
            invalid("the model is no solution", faults.join("; "))
        })?);
        let solutions = Vec::from_iter(verdict.solution().cloned());
        let record = ProofRecord::with_solutions(&self.entry.puzzle, &verdict, &solutions);
        let json = in_format(&self.entry, &record, Format::Json)?;
        Ok(Written { json, status: verdict.status(), messages: Vec::new() })
    }
}
