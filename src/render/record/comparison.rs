//! One run of a comparison.

use serde::Serialize;

use super::View;
use crate::compare::{Combination, Run};
use crate::render::page::Page;

/// What [`Combination::run`] found. [`Writer::write_with_stats`](crate::Writer::write_with_stats) adds its time and size.
#[derive(Debug, Serialize)]
pub struct RunRecord<'a> {
    #[serde(flatten)]
    combination: &'a Combination,
    status: &'static str,
    error: Option<String>,
}

impl<'a> RunRecord<'a> {
    /// For a run of this combination.
    pub fn new(combination: &'a Combination, run: &Run) -> Self {
        Self { combination, status: run.status(), error: run.gave_up().map(ToString::to_string) }
    }
}

impl View for RunRecord<'_> {
    const COLUMNS: &'static [&'static str] = &["solver", "encoding", "amo", "simplify", "status"];

    fn write_text(&self, page: &mut Page<'_>) {
        page.status(self.status);
    }
}
