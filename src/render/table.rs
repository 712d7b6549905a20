//! Results as one CSV table: a row for each record, after the input's own columns.

use std::borrow::Cow;
use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, Value};

use super::entry_info::EntryInfo;

use super::stats::StatsRecord;
use crate::formats::escape::printable;
use crate::formats::{Figure, line};
use crate::solve::Stats;

/// The columns, which the first puzzle decides.
pub(crate) struct Table {
    of_input: Vec<String>,
    of_results: Vec<String>,
}

impl EntryInfo<'_> {
    /// The names and values of the input's columns. A puzzle from no data set has a label and itself.
    fn input_columns(self) -> Vec<(String, String)> {
        let owned =
            |(name, value): (Cow<'_, str>, Cow<'_, str>)| (name.into_owned(), value.into_owned());
        if let Some(row) = self.columns.filter(|_| self.is_row()) {
            return row.all().map(owned).collect();
        }
        let own = self.columns.into_iter().flat_map(|object| object.fields()).map(owned);
        let text =
            |puzzle| line::text(Figure { unconfirmed: self.unconfirmed, ..Figure::puzzle(puzzle) });
        let first = [
            ("label", self.label.unwrap_or_default().to_owned()),
            ("puzzle", self.puzzle.map(text).unwrap_or_default()),
        ];
        let others = own.filter(|(name, _)| name != "label").map(|(name, value)| {
            (if name == "puzzle" { "input_puzzle".to_owned() } else { name }, value)
        });
        first.map(|(name, value)| (name.to_owned(), value)).into_iter().chain(others).collect()
    }

    pub fn is_row(self) -> bool {
        self.columns.is_some_and(|columns| !columns.is_object)
    }
}

impl Table {
    /// `first` is `None` for puzzles that are new. `fields` are the columns of the records; with none, the
    /// input comes out as it went in.
    pub fn new(first: Option<EntryInfo<'_>>, fields: &[&str], with_stats: bool) -> Self {
        let of_input = first.into_iter().flat_map(EntryInfo::input_columns).map(|(name, _)| name);
        if fields.is_empty() {
            return Self { of_input: of_input.collect(), of_results: Vec::new() };
        }
        let status = Some("status").filter(|status| !fields.contains(status));
        // A new puzzle cannot be unreadable, so that column would stay empty.
        let last = ["index"].into_iter().chain(first.map(|_| "error"));
        let fields = status.into_iter().chain(fields.iter().copied()).chain(last);
        let stats = with_stats.then(|| StatsRecord::new(Duration::ZERO, Some(Stats::default())));
        let stats = fields_of(&stats).into_iter().map(|(name, _)| name);
        Self {
            of_input: of_input.collect(),
            of_results: fields.map(str::to_owned).chain(stats).collect(),
        }
    }

    /// An input's column keeps its name, unless a result has that name.
    pub fn write_header(&self, out: &mut Vec<u8>) {
        let apart = |name: &String| match self
            .of_results
            .iter()
            .any(|ours| ours.eq_ignore_ascii_case(name))
        {
            true => format!("input_{name}"),
            false => name.clone(),
        };
        write_cells(out, self.of_input.iter().map(apart).chain(self.of_results.iter().cloned()));
    }

    /// The values for the table's input columns, and the names of those that it has no place for.
    pub fn place(&self, info: EntryInfo<'_>) -> (Vec<String>, Vec<String>) {
        let mut left = if self.of_input.is_empty() { Vec::new() } else { info.input_columns() };
        let mut take = |name: &String| {
            left.iter().position(|(other, _)| other == name).map(|at| left.remove(at).1)
        };
        let values = self.of_input.iter().map(|name| take(name).unwrap_or_default()).collect();
        (
            values,
            left.into_iter().filter(|(_, value)| !value.is_empty()).map(|(name, _)| name).collect(),
        )
    }

    pub(super) fn write_row(
        &self,
        out: &mut Vec<u8>,
        info: EntryInfo<'_>,
        mut cells: Map<String, Value>,
        stats: Option<StatsRecord>,
    ) {
        cells.extend(fields_of(&stats));
        let results =
            self.of_results.iter().map(|name| cells.get(name).map(cell).unwrap_or_default());
        write_cells(out, self.place(info).0.into_iter().chain(results));
    }
}

pub(super) fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.iter().all(Value::is_string) => {
            items.iter().map(cell).collect::<Vec<_>>().join("; ")
        }
        other => other.to_string(),
    }
}

pub(super) fn write_cells(out: &mut Vec<u8>, cells: impl Iterator<Item = String>) {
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

pub(super) fn fields_of(record: &(impl Serialize + ?Sized)) -> Map<String, Value> {
    match serde_json::to_value(record) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}
