//! One run of a comparison.

use serde::Serialize;

use super::View;
use crate::compare::{Combination, Run};
use crate::render::page::Page;
use crate::solve::Verdict;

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
        let error =
            if let Verdict::Unknown(why, _) = &run.verdict { Some(why.to_string()) } else { None };
        Self { combination, status: run.verdict.status(), error }
    }
}

impl View for RunRecord<'_> {
    const COLUMNS: &'static [&'static str] = &["solver", "encoding", "amo", "simplify", "status"];

    fn write_text(&self, page: &mut Page<'_>) {
        page.status(self.status);
    }
}
