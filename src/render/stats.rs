//! The work that a result took, for its JSON record or its table row.

use std::time::Duration;

use serde::Serialize;

use crate::solve::Stats;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct StatsRecord {
    seconds: f64,
    #[serde(flatten)]
    solving: Option<Solving>,
}

#[derive(Clone, Copy, Serialize)]
struct Solving {
    variables: u64,
    clauses: u64,
    solver_runs: u64,
    conflicts: Option<u64>,
    decisions: Option<u64>,
    backtracker_guesses: u64,
    encode_seconds: f64,
    solve_seconds: f64,
    cross_check_seconds: f64,
}

impl StatsRecord {
    /// `stats` is `None` for a command that solves nothing.
    pub fn new(took: Duration, stats: Option<Stats>) -> Self {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        let solving = stats.map(|stats| Solving {
            variables: stats.formula.variables,
            clauses: stats.formula.clauses,
            solver_runs: stats.solver_runs,
            conflicts: stats.effort.conflicts,
            decisions: stats.effort.decisions,
            backtracker_guesses: stats.guesses,
            encode_seconds: seconds(stats.encode_time),
            solve_seconds: seconds(stats.solve_time),
            cross_check_seconds: seconds(stats.cross_check_time),
        });
        Self { seconds: seconds(took), solving }
    }
}
