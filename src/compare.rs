//! Times SAT solvers and encodings on the same puzzles.

use std::fmt;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::encode::EncodeOptions;
use crate::puzzle::Puzzle;
use crate::sat::SatSolver;
use crate::solve::{CrossCheck, SolveError, SolveOptions, Stats, Verdict, solve};
use crate::stop::GaveUp;

/// A solver and the formula that it gets.
///
/// ```
/// use std::time::Duration;
/// use sudoku_sat::{Combination, EncodeOptions, Format, SolveOptions, write_comparison};
///
/// let (varisat, limit) = (Combination::new("varisat".parse()?, EncodeOptions::default()), Duration::from_secs(10));
/// let run = varisat.run(&".1....2..3....4.".parse()?, &SolveOptions::within(Some(limit)))?;
/// let summary = varisat.summary([&run], limit);
/// assert_eq!((summary.solved, summary.variables), (1, 64));
///
/// let mut plot = Vec::new();
/// write_comparison(&[summary], Format::Svg, &mut plot)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Combination {
    solver: String,
    encoding: &'static str,
    amo: &'static str,
    simplify: &'static str,
    #[serde(skip)]
    options: (SatSolver, EncodeOptions),
}

/// One combination on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// Its grids are verified, but nothing is cross-checked.
    pub verdict: Verdict,
    /// By the clock, with encoding and starting the solver.
    pub took: Duration,
    /// The formula's size, and the solver's work.
    pub stats: Stats,
    /// It ran on a CNF file and found a model, for which a verdict has no grid.
    has_model: bool,
}

/// One combination on all the puzzles.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// What ran.
    #[serde(flatten)]
    pub combination: Combination,
    /// How many puzzles got a verdict.
    pub solved: usize,
    /// How many did not.
    pub unknown: usize,
    /// The mean time in seconds, where a puzzle with no verdict counts as twice the time limit.
    pub par2: f64,
    /// A puzzle with no verdict counts as the time limit.
    pub median_seconds: f64,
    /// The mean over the formulas that were made.
    pub variables: u64,
    /// Likewise.
    pub clauses: u64,
    /// The times of the solved puzzles in seconds, shortest first.
    #[serde(skip)]
    pub times: Vec<f64>,
}

impl Combination {
    /// With the solver named as it was given, arguments included.
    pub fn new(solver: SatSolver, encoding: EncodeOptions) -> Self {
        let simplify = encoding.simplify.map_or("none", |level| level.name());
        Self {
            solver: solver.to_string(),
            encoding: encoding.encoding.name(),
            amo: encoding.amo.name(),
            simplify,
            options: (solver, encoding),
        }
    }

    /// The solver, the encoding, the at-most-one encoding and the level of simplifying.
    pub(crate) fn names(&self) -> [&str; 4] {
        [&self.solver, self.encoding, self.amo, self.simplify]
    }

    /// Solves a puzzle. Of `limits`, only `first`, `timeout` and `cancel` count.
    ///
    /// # Errors
    /// If the solver cannot be started, or gives a wrong grid. A formula that is too large is [`Verdict::Unknown`].
    pub fn run(&self, puzzle: &Puzzle, limits: &SolveOptions) -> Result<Run, SolveError> {
        let SolveOptions { first, timeout, cancel, .. } = limits.clone();
        let (solver, encoding) = (self.options.0.clone(), Some(self.options.1));
        let options = SolveOptions {
            solver,
            encoding,
            cross_check: CrossCheck::Never,
            first,
            timeout,
            cancel,
            ..SolveOptions::default()
        };
        let start = Instant::now();
        match solve(puzzle, &options) {
            Ok(answer) => Ok(Run {
                verdict: answer.verdict,
                took: start.elapsed(),
                stats: answer.stats,
                has_model: false,
            }),
            Err(SolveError::TooLarge(why)) => Ok(Run::failed(&why, start.elapsed())),
            Err(error) => Err(error),
        }
    }

    /// Sums up its runs, which each had this time limit.
    pub fn summary<'a>(&self, runs: impl IntoIterator<Item = &'a Run>, limit: Duration) -> Summary {
        let runs: Vec<&Run> = runs.into_iter().collect();
        let mut times: Vec<f64> =
            runs.iter().filter(|run| run.is_solved()).map(|run| run.took.as_secs_f64()).collect();
        times.sort_by(f64::total_cmp);
        let (count, limit) = (runs.len().max(1), limit.as_secs_f64());
        let (solved, unknown) = (times.len(), runs.len() - times.len());
        let time_at = |place: usize| times.get(place).copied().unwrap_or(limit);
        let sizes = || {
            runs.iter()
                .filter(|run| run.is_solved() || run.stats.formula.clauses > 0)
                .map(|run| run.stats.formula)
        };
        let mean = |total: u64| total / sizes().count().max(1) as u64;
        Summary {
            combination: self.clone(),
            solved,
            unknown,
            par2: (times.iter().sum::<f64>() + 2.0 * limit * unknown as f64) / count as f64,
            median_seconds: time_at((count - 1) / 2).midpoint(time_at(count / 2)),
            variables: mean(sizes().map(|size| size.variables).sum()),
            clauses: mean(sizes().map(|size| size.clauses).sum()),
            times,
        }
    }
}

#[cfg(feature = "cli")]
impl Combination {
    /// For CNF files, which the solver gets as they are.
    pub(crate) fn for_files(solver: SatSolver) -> Self {
        Self {
            encoding: "file",
            amo: "none",
            simplify: "none",
            ..Self::new(solver, EncodeOptions::default())
        }
    }

    /// Asks for one model, and checks it against the clauses. Reading the file is not timed.
    pub(crate) fn run_file(
        &self,
        file: &crate::export::ForeignCnf,
        limits: &SolveOptions,
    ) -> Result<Run, SolveError> {
        let deadline = crate::stop::Deadline::new(limits.timeout, limits.cancel.as_ref());
        let (start, mut solver) = (Instant::now(), self.options.0.start(&deadline));
        file.clauses.send_until(&mut *solver, &deadline);
        let encode_time = start.elapsed();
        let decision =
            solver.solve(&[]).map(crate::sat::Decision::assignment).map_err(SolveError::from);
        let (took, effort) = (start.elapsed(), solver.effort());
        let stats = Stats {
            formula: file.size(),
            encode_time,
            solve_time: took - encode_time,
            solver_runs: 1,
            effort,
            ..Stats::default()
        };
        let run = |verdict| Run { verdict, took, stats, has_model: false };
        match decision {
            Ok(None) => Ok(run(Verdict::Unsolvable)),
            Ok(Some(model)) => match file
                .clauses
                .iter()
                .position(|it| !it.iter().any(|&lit| model.satisfies(lit)))
            {
                Some(k) => {
                    Err(SolveError::Disagreement(format!("its model breaks clause {}", k + 1)))
                }
                None => {
                    Ok(Run { has_model: true, stats, ..Run::failed(&"a model is no grid", took) })
                }
            },
            Err(SolveError::GaveUp(why)) => Ok(run(Verdict::Unknown(why, None))),
            Err(error) => Err(error),
        }
    }
}

impl fmt::Display for Combination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.names().join(", "))
    }
}

impl Run {
    pub(crate) fn failed(why: &dyn fmt::Display, took: Duration) -> Self {
        Self {
            verdict: Verdict::Unknown(GaveUp::NoAnswer(why.to_string()), None),
            took,
            stats: Stats::default(),
            has_model: false,
        }
    }

    /// Whether it reached a verdict.
    pub fn is_solved(&self) -> bool {
        self.gave_up().is_none()
    }

    pub(crate) fn gave_up(&self) -> Option<&GaveUp> {
        match &self.verdict {
            Verdict::Unknown(why, _) if !self.has_model => Some(why),
            _ => None,
        }
    }

    pub(crate) fn status(&self) -> &'static str {
        if self.has_model { "solved" } else { self.verdict.status() }
    }

    /// Whether its verdict rules out a grid that another run on the same puzzle found.
    pub fn contradicts(&self, other: &Self) -> bool {
        match (&self.verdict, other.verdict.solution()) {
            (Verdict::Unsolvable, found) => found.is_some() || other.has_model,
            (Verdict::Unique(only), Some(found)) => {
                only != found || matches!(other.verdict, Verdict::Multiple(..))
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsolved_puzzle_counts_twice_the_limit_in_par2_and_once_in_the_median() {
        let solved = |seconds| Run {
            verdict: Verdict::Unsolvable,
            took: Duration::from_secs(seconds),
            stats: Stats::default(),
            has_model: false,
        };
        let unknown = Run::failed(&"crashed", Duration::ZERO);
        let varisat = Combination::new(SatSolver::default(), EncodeOptions::default());
        let summary =
            varisat.summary([&solved(4), &unknown, &solved(2), &unknown], Duration::from_secs(10));
        assert_eq!(
            (summary.solved, summary.unknown, summary.par2, summary.median_seconds),
            (2, 2, 11.5, 7.0)
        );
    }
}
