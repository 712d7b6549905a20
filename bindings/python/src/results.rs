//! From the library's reports and failures to Python's values and exceptions.

use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{create_exception, intern};
use pythonize::pythonize;
use serde_transcode::Transcoder;
use sudoku_sat::commands::{Failure, Message, Report};
use sudoku_sat::record::{FailureRecord, Record};
use sudoku_sat::{Entry, Format, SolveError, Writer};

create_exception!(
    sudoku_sat,
    ReadError,
    PyValueError,
    "The input is no puzzle. The message has the line, the column and the cause."
);
create_exception!(
    sudoku_sat,
    Incomplete,
    PyValueError,
    "The puzzle was only partly read, so an answer could be wrong. `as_read=True` answers for what was read."
);
create_exception!(
    sudoku_sat,
    GaveUp,
    PyTimeoutError,
    "Time ran out in a call that returns a puzzle or a formula, and so has no status."
);

/// It becomes a dict of the record's fields, with a `status` and the `messages`.
pub struct Written {
    pub json: String,
    /// For a record that has none of its own.
    pub status: &'static str,
    pub messages: Vec<String>,
}

impl<'py> IntoPyObject<'py> for Written {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        // Python's own parser would take longer than solving an easy puzzle.
        let mut json = serde_json::Deserializer::from_str(&self.json);
        let fields: Self::Output = pythonize(py, &Transcoder::new(&mut json))?.cast_into()?;
        if !fields.contains(intern!(py, "status"))? {
            fields.set_item(intern!(py, "status"), self.status)?;
        }
        fields.set_item(intern!(py, "messages"), self.messages)?;
        Ok(fields)
    }
}

pub fn unreadable(error: impl ToString) -> PyErr {
    ReadError::new_err(error.to_string())
}

pub fn exception(failure: Failure) -> PyErr {
    let text = failure.to_string();
    match failure {
        Failure::Incomplete(..) => Incomplete::new_err(text),
        Failure::Solve(SolveError::GaveUp(_)) => GaveUp::new_err(text),
        Failure::Solve(SolveError::CannotRun(_)) => PyOSError::new_err(text),
        Failure::Solve(SolveError::Disagreement(_) | SolveError::BadModel(_)) => {
            PyRuntimeError::new_err(text)
        }
        _ => PyValueError::new_err(text),
    }
}

pub fn texts(messages: &[Message]) -> Vec<String> {
    messages.iter().map(ToString::to_string).collect()
}

pub fn in_format(entry: &Entry, record: &impl Record, format: Format) -> PyResult<String> {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write(entry, record).map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok(String::from_utf8(writer.finish()?)?)
}

/// `json` writes the report's record. A verdict that leaves nothing to do is a status, and any other failure an exception.
pub fn written<'a, T>(
    entry: &Entry,
    result: Result<Report<'a, T>, Failure>,
    json: impl FnOnce(&Report<'a, T>) -> PyResult<String>,
) -> PyResult<Written> {
    match result {
        Ok(report) => Ok(Written {
            json: json(&report)?,
            status: report.outcome.0,
            messages: texts(&report.messages),
        }),
        Err(
            failure @ (Failure::Unsolvable(_)
            | Failure::Multiple(_)
            | Failure::UnreadableAnswer(_)
            | Failure::Solve(SolveError::GaveUp(_))),
        ) => {
            let (status, error) = (failure.outcome().0, failure.to_string());
            let json = in_format(entry, &FailureRecord::new(status, &error), Format::Json)?;
            Ok(Written { json, status, messages: vec![format!("error: {error}")] })
        }
        Err(failure) => Err(exception(failure)),
    }
}
