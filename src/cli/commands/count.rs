//! `count`: how many solutions there are.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::cli::args::{EngineArgs, InputArgs, OutputArgs};
use crate::cli::batch::Batch;

use crate::cli::job::Job;
use crate::cli::remarks::report_unsolvable;
use crate::cli::report::Exit;
use crate::formats::Figure;
use crate::solve::{Estimate, count_until, estimate};
use crate::stop::Deadline;
use crate::{Count, Engine, Entry, Seed, SolveError, SolveOptions};

/// Count solutions, or list them
#[derive(clap::Args)]
#[command(after_help = "\
A count that was cut short is printed with a `+` after it.

Examples:
  sudoku-sat count ................
  sudoku-sat count --engine backtrack --limit 0 puzzle.txt
  sudoku-sat count --estimate draft.txt
  sudoku-sat count --list --limit 5 puzzle.txt")]
pub(super) struct Args {
    /// Stop at this many; 0 never stops
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    limit: u64,
    /// Print each solution as it is found; the count goes to standard error, or last in JSON
    #[arg(long)]
    list: bool,
    /// Estimate a count that is too large to list, with a 95% interval
    #[arg(long, conflicts_with_all = ["list", "limit", "solver"])]
    estimate: bool,
    /// The same seed gives the same estimate
    #[arg(long, value_name = "N", default_value_t = 0, requires = "estimate")]
    seed: u64,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

const FIELDS: &[&str] = &["solution", "count", "complete", "cross_check", "decided_by", "evidence"];
const ESTIMATE_FIELDS: &[&str] = &["estimate", "low", "high", "complete"];

/// Up to this many solutions are counted even when an estimate would do.
const FEW: u64 = 1000;

pub(super) fn run(args: &Args) -> Result<Exit> {
    let batch = Batch::new(
        &args.output,
        &args.input.inputs,
        if args.estimate { ESTIMATE_FIELDS } else { FIELDS },
    )?;
    ensure!(!batch.format().is_picture(), "counts and lists have no SVG form, and no HTML");
    let (options, limit) =
        (args.engine.options(&args.output), (args.limit > 0).then_some(args.limit));
    batch.answer(&args.input, options.clone(), |entry, job| {
        let deadline = Deadline::new(job.time_left(options.timeout), None);
        if args.estimate {
            let result = report_estimate(job, entry, Seed::new(args.seed), &options, &deadline);
            return result.unwrap_or_else(|error| job.fail_to_solve(error));
        }
        let (mut seen, mut written) = (0u64, Instant::now());
        let counted = count_until(&entry.puzzle, &options, &deadline, limit, |grid| {
            seen += 1;
            if seen.is_multiple_of(64) {
                job.show_step(|| format!("({seen} solutions)"));
            }
            if args.list {
                let figure = Figure::solution(&entry.puzzle, grid);
                if seen == 1 {
                    job.page().figure(figure)
                } else {
                    job.page().another_figure(figure)
                }
                if seen <= 64 || written.elapsed() > Duration::from_millis(1) {
                    deadline.pause_for(|| job.stream());
                    written = Instant::now();
                }
            }
        });
        match counted {
            Ok(counted) => report(job, entry, &counted, args.list, &options),
            Err(error) => job.fail_to_solve(error),
        }
    })
}

fn report(job: &mut Job<'_>, entry: &Entry, counted: &Count, listed: bool, options: &SolveOptions) {
    // Among listed grids, a bare number would pass for one more.
    if listed && !job.page().is_json() {
        job.say("note", format_args!("solutions: {}", counted.text()));
    } else {
        job.page().count(counted, &options.solver);
    }
    job.add_stats(counted.stats);
    if let Some(why) = &counted.gave_up {
        job.say("error", format_args!("gave up: {why}"));
        job.suggest_after(
            why,
            match options.engine {
                Engine::Sat => {
                    "a longer --timeout, a lower --limit, --engine backtrack, or --estimate"
                }
                Engine::Backtrack => "a longer --timeout, a lower --limit, or --estimate",
            },
        );
        return job.outcome("unknown", Exit::GaveUp);
    }
    job.decided_by(counted.decided_by);
    match counted.count {
        0 => {
            report_unsolvable(job, entry, options);
            job.outcome("unsolvable", Exit::No);
        }
        _ if counted.complete => job.outcome("counted", Exit::Done),
        _ => {
            job.hint("note: there are more solutions; --limit sets where counting stops, and --estimate tells about how many there are");
            job.outcome("past the limit", Exit::Done);
        }
    }
    job.evidence(counted.evidence, counted.cross_check);
}

fn report_estimate(
    job: &mut Job<'_>,
    entry: &Entry,
    seed: Seed,
    options: &SolveOptions,
    deadline: &Deadline,
) -> Result<(), SolveError> {
    let counted = count_until(&entry.puzzle, options, deadline, Some(FEW), |_| ())?;
    counted.gave_up.map_or(Ok(()), Err)?;
    let found = match counted.complete {
        true => Estimate::exactly(counted.count),
        false => estimate(&entry.puzzle, FEW + 1, &mut seed.rng(), deadline)?,
    };
    job.page().estimate(found, counted.complete);
    job.evidence(counted.evidence, counted.cross_check);
    if counted.count == 0 {
        report_unsolvable(job, entry, options);
        job.outcome("unsolvable", Exit::No);
        return Ok(());
    }
    if !counted.complete && !found.is_close() {
        job.say(
            "warning",
            "the samples differ widely, so the count may well lie above the interval",
        );
    }
    job.outcome(if counted.complete { "counted" } else { "estimated" }, Exit::Done);
    Ok(())
}
