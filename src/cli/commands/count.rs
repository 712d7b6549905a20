//! `count`: how many solutions there are.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::cli::args::{EngineArgs, InputArgs, OutputArgs, listing_formats};
use crate::cli::batch::Batch;

use crate::cli::job::Job;
use crate::cli::remarks::report_unsolvable;
use crate::cli::report::{Exit, Outcome};
use crate::record::{CountRecord, EstimateRecord, SolutionRecord, View};

use crate::cli::signals;
use crate::solve::{Estimate, count_until, estimate};
use crate::stop::Deadline;
use crate::{Cancel, Count, Entry, GaveUp, Seed, SolveOptions};

/// Count solutions, or list them
#[derive(clap::Args)]
#[command(mut_arg("format", listing_formats(|format| !format.is_picture())))]
#[command(after_help = "\
A count that was cut short, by a limit or by Ctrl-C, is printed with a `+` after it.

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

pub(super) fn run(args: &Args) -> Result<Exit> {
    let batch = Batch::new(
        &args.output,
        &args.input.inputs,
        if args.estimate { EstimateRecord::COLUMNS } else { CountRecord::COLUMNS },
    )?;
    ensure!(!batch.format().is_picture(), "counts and lists have no SVG form, and no HTML");
    let limit = (args.limit > 0).then_some(args.limit);
    let options =
        SolveOptions { spare_cores: batch.spare_cores(), ..args.engine.options(&args.output) };
    let gate = args.input.reading.gate_for_solutions(options.clone());
    let cancel = Cancel::new();
    batch.answer(&args.input, &gate, |entry, job| {
        let timeout = job.time_left(options.timeout);
        if args.estimate {
            let options = SolveOptions { timeout, ..options.clone() };
            return match estimate(&entry.puzzle, Seed::new(args.seed), &options) {
                Ok(found) => report_estimate(job, entry, &found, &options),
                Err(error) => job.fail_to_solve(error),
            };
        }
        let _interruptible = signals::cancel_while_held(&cancel);
        let deadline = Deadline::new(timeout, Some(&cancel));
        let how = &options.clone();
        let (mut seen, mut written) = (0u64, Instant::now());
        let counted = count_until(&entry.puzzle, how, &deadline, limit, |grid| {
            seen += 1;
            if seen < 64 || seen.is_multiple_of(64) {
                job.show_step(|| format!("({seen} solutions so far)"));
            }
            if args.list {
                job.write(&SolutionRecord::new(&entry.puzzle, grid, seen == 1));
                if seen <= 64 || written.elapsed() > Duration::from_millis(1) {
                    deadline.pause_for(|| job.stream());
                    written = Instant::now();
                }
            }
        });
        match counted {
            Ok(counted) if cancel.is_cancelled() => {
                report(job, entry, &counted, args.list, &options);
                job.stop();
            }
            Ok(counted) => report(job, entry, &counted, args.list, &options),
            Err(error) => job.fail_to_solve(error),
        }
    })
}

fn report(job: &mut Job<'_>, entry: &Entry, counted: &Count, listed: bool, options: &SolveOptions) {
    job.add_stats(counted.stats);
    let outcome = comment(job, entry, counted, options);
    // Among listed grids, a bare number would pass for one more.
    if listed && !job.shows_fields() {
        job.say("note", format_args!("solutions: {counted}"));
        job.outcome(outcome);
    } else {
        job.answer(&CountRecord::new(counted, &options.solver), outcome);
    }
}

fn comment(job: &mut Job<'_>, entry: &Entry, counted: &Count, options: &SolveOptions) -> Outcome {
    if counted.gave_up == Some(GaveUp::Cancelled) {
        return ("interrupted", Exit::Interrupted);
    } else if let Some(why) = &counted.gave_up {
        job.say("error", format_args!("gave up: {why}"));
        job.suggest_after(why, &["a lower --limit", "--engine race", "--estimate"]);
        return ("unknown", Exit::GaveUp);
    }
    job.decided_by(counted.decided_by);
    job.evidence(counted.evidence, counted.cross_check);
    match counted.count {
        0 => {
            report_unsolvable(job, entry, options);
            ("unsolvable", Exit::No)
        }
        _ if counted.complete => ("counted", Exit::Done),
        _ => {
            job.hint("note: there are more solutions; --limit sets where counting stops, and --estimate tells about how many there are");
            ("past the limit", Exit::Done)
        }
    }
}

fn report_estimate(job: &mut Job<'_>, entry: &Entry, found: &Estimate, options: &SolveOptions) {
    if found.exact.is_none() && !found.is_close() {
        job.say(
            "warning",
            "the samples differ widely, so the count may well lie above the interval",
        );
    }
    let outcome = found
        .exact
        .as_ref()
        .map_or(("estimated", Exit::Done), |counted| comment(job, entry, counted, options));
    job.answer(&EstimateRecord::from(found), outcome);
}
