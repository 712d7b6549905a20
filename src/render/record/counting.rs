//! Counts and estimates.

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::View;
use crate::formats::Unconfirmed;
use crate::render::page::Page;
use crate::sat::SatSolver;
use crate::solve::{Agreement, Count, Estimate, Evidence, Magnitude};

/// What [`count`](crate::count) found.
#[derive(Debug, Serialize)]
pub struct CountRecord<'a> {
    count: u64,
    complete: bool,
    cross_check: Agreement,
    decided_by: Option<&'a str>,
    evidence: Evidence,
    #[serde(skip)]
    counted: &'a Count,
}

impl<'a> CountRecord<'a> {
    /// `solver` is the one that the options named.
    pub fn new(counted: &'a Count, solver: &'a SatSolver) -> Self {
        let Count { count, complete, cross_check, evidence, .. } = *counted;
        let decided_by = counted.gave_up.is_none().then(|| counted.decided_by.name(solver));
        Self { count, complete, cross_check, decided_by, evidence, counted }
    }
}

impl View for CountRecord<'_> {
    /// Listed solutions go into the same table.
    const COLUMNS: &'static [&'static str] =
        &["solution", "count", "complete", "cross_check", "decided_by", "evidence"];

    fn write_text(&self, page: &mut Page<'_>) {
        page.status(&self.counted.to_string());
    }
}

/// What [`estimate`](crate::estimate()) found.
#[derive(Debug, Serialize)]
pub struct EstimateRecord {
    #[serde(serialize_with = "as_numeral")]
    estimate: Magnitude,
    #[serde(serialize_with = "as_numeral")]
    low: Magnitude,
    #[serde(serialize_with = "as_numeral")]
    high: Magnitude,
    complete: bool,
}

/// JSON allows a number that no `f64` can hold.
fn as_numeral<S: Serializer>(number: &Magnitude, serializer: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(number.to_string()).map_err(S::Error::custom)?.serialize(serializer)
}

impl From<&Estimate> for EstimateRecord {
    fn from(found: &Estimate) -> Self {
        Self {
            estimate: found.value,
            low: found.low,
            high: found.high,
            complete: found.exact.is_some(),
        }
    }
}

impl View for EstimateRecord {
    const COLUMNS: &'static [&'static str] = &["estimate", "low", "high", "complete"];

    fn cells(&self, _: Unconfirmed<'_>) -> Map<String, Value> {
        let numbers = [self.estimate, self.low, self.high].map(|number| number.to_string().into());
        let values = numbers.into_iter().chain([self.complete.into()]);
        Self::COLUMNS.iter().map(|&name| name.to_owned()).zip(values).collect()
    }

    fn write_text(&self, page: &mut Page<'_>) {
        let Self { estimate, low, high, complete } = self;
        page.status(&match complete {
            true => estimate.to_string(),
            false => format!("about {estimate} (95% interval: {low} to {high})"),
        });
    }
}
