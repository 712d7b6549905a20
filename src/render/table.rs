//! Results as one CSV table: a row for each JSON record, after the input's own columns.

use serde_json::Value;

use super::stats::STATS;
use crate::formats::escape::printable;
use crate::formats::{Columns, Credits, Figure, line};
use crate::puzzle::{Digit, Grid, Puzzle};

/// What one row is about.
#[derive(Clone, Copy, Default)]
pub(crate) struct Source<'a> {
    /// Its row in a data set.
    pub columns: Option<&'a Columns>,
    pub label: Option<&'a str>,
    pub credits: Option<&'a Credits>,
    pub puzzle: Option<&'a Puzzle>,
    pub unread: &'a [String],
    pub inferred: &'a [String],
}

/// The columns, which the first puzzle decides.
pub(crate) struct Table {
    own: Vec<String>,
    fields: Vec<&'static str>,
    with_stats: bool,
}

impl Source<'_> {
    /// A puzzle that is from no data set has a label and itself.
    fn own_columns(self) -> Vec<(String, String)> {
        match self.columns {
            Some(Columns { names, values }) => {
                let name =
                    |k: usize| names.get(k).cloned().unwrap_or_else(|| format!("column_{}", k + 1));
                let count = names.len().max(values.len());
                (0..count).map(|k| (name(k), values.get(k).cloned().unwrap_or_default())).collect()
            }
            None => {
                let label = ("label".to_owned(), self.label.unwrap_or_default().to_owned());
                vec![
                    label,
                    (
                        "puzzle".to_owned(),
                        self.puzzle
                            .map(|puzzle| {
                                line::text(Figure { unread: self.unread, ..Figure::puzzle(puzzle) })
                            })
                            .unwrap_or_default(),
                    ),
                ]
            }
        }
    }
}

impl Table {
    /// `first` is `None` for puzzles that are new. `fields` are those of the command's records.
    pub fn new(first: Option<Source<'_>>, fields: &[&'static str], with_stats: bool) -> Self {
        let own = first.into_iter().flat_map(Source::own_columns).map(|(name, _)| name).collect();
        let status = Some("status").filter(|status| !fields.contains(status));
        Self {
            own,
            fields: status
                .into_iter()
                .chain(fields.iter().copied())
                .chain(["index", "error"])
                .collect(),
            with_stats,
        }
    }

    fn stats(&self) -> impl Iterator<Item = &'static str> {
        STATS.into_iter().take(if self.with_stats { STATS.len() } else { 0 })
    }

    /// An input's column keeps its name, unless a result has that name.
    pub fn write_header(&self, out: &mut Vec<u8>) {
        let ours = || self.fields.iter().copied().chain(self.stats());
        let own = |name: &String| {
            if ours().any(|ours| ours.eq_ignore_ascii_case(name)) {
                format!("input_{name}")
            } else {
                name.clone()
            }
        };
        write_row(out, self.own.iter().map(own).chain(ours().map(str::to_owned)));
    }

    /// Writes a row for each record, with `outcome` for a status that it lacks.
    /// Returns the source's columns that the table has no place for.
    pub fn write_rows(
        &self,
        out: &mut Vec<u8>,
        records: &[u8],
        source: Source<'_>,
        outcome: &str,
    ) -> Vec<String> {
        let mut left = if self.own.is_empty() { Vec::new() } else { source.own_columns() };
        let mut take = |name: &String| {
            left.iter().position(|(other, _)| other == name).map(|at| left.remove(at).1)
        };
        let own: Vec<String> = self.own.iter().map(|name| take(name).unwrap_or_default()).collect();
        for record in serde_json::Deserializer::from_slice(records).into_iter::<Value>() {
            let record = record.expect("the records were written as JSON");
            let values = self
                .fields
                .iter()
                .map(|&name| (name, &record[name]))
                .chain(self.stats().map(|name| (name, &record["stats"][name])));
            let text = |(name, value)| match name {
                "solution" => source.puzzle.map(|puzzle| grid(value, puzzle)).unwrap_or_default(),
                "status" if value == &Value::Null => outcome.to_owned(),
                _ => cell(value),
            };
            write_row(out, own.iter().cloned().chain(values.map(text)));
        }
        left.into_iter().filter(|(_, value)| !value.is_empty()).map(|(name, _)| name).collect()
    }
}

/// Rows of numbers on one line, in the puzzle's alphabet.
fn grid(rows: &Value, puzzle: &Puzzle) -> String {
    let Some(rows) = rows.as_array() else { return String::new() };
    let numbers = rows.iter().filter_map(Value::as_array).flatten().filter_map(Value::as_u64);
    puzzle.spell(&Grid::from_digits(
        puzzle.shape(),
        numbers.map(|number| Digit::new(number as usize)),
    ))
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.iter().all(Value::is_string) => {
            items.iter().map(cell).collect::<Vec<_>>().join("; ")
        }
        other => other.to_string(),
    }
}

fn write_row(out: &mut Vec<u8>, cells: impl Iterator<Item = String>) {
    let write = |text: String| {
        let mut text = text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        // A spreadsheet would run it as a formula.
        if text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err() {
            text.insert(0, '\'');
        }
        if text.contains([',', ';', '"', '\n', '#']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    };
    out.extend(cells.map(write).collect::<Vec<_>>().join(",").bytes().chain(*b"\n"));
}
