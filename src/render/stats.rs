//! The work that a result took, for its JSON record.

use std::time::Duration;

use serde_json::{Value, json};

use super::page::Page;
use crate::solve::Stats;

/// The fields, of which commands that solve nothing have only the first.
pub(super) const STATS: [&str; 10] = [
    "seconds",
    "variables",
    "clauses",
    "solver_runs",
    "conflicts",
    "decisions",
    "backtracker_guesses",
    "encode_seconds",
    "solve_seconds",
    "cross_check_seconds",
];

impl Page<'_> {
    /// Adds `stats` to the record that was written last.
    pub fn add_stats(&mut self, took: Duration, stats: Option<Stats>) {
        if !self.is_json() || !self.out.ends_with(b"}\n") {
            return;
        }
        let seconds = |time: Duration| json!(time.as_micros() as f64 / 1e6);
        let of_solving = |stats: Stats| {
            [
                json!(stats.formula.variables),
                json!(stats.formula.clauses),
                json!(stats.solver_runs),
                json!(stats.effort.conflicts),
                json!(stats.effort.decisions),
                json!(stats.guesses),
                seconds(stats.encode_time),
                seconds(stats.solve_time),
                seconds(stats.cross_check_time),
            ]
        };
        let values = std::iter::once(seconds(took)).chain(stats.into_iter().flat_map(of_solving));
        self.out.truncate(self.out.len() - b"}\n".len());
        self.line(format_args!(
            ",\"stats\":{}}}",
            STATS.into_iter().zip(values).collect::<Value>()
        ));
    }
}
