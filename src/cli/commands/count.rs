//! `count`: how many solutions there are.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::cli::args::{EngineArgs, InputArgs, OutputArgs, listing_formats};
use crate::cli::batch::Batch;
use crate::cli::job::Job;
use crate::cli::report::Exit;
use crate::cli::signals;
use crate::commands::{self, Options};
use crate::record::{CountRecord, EstimateRecord, SolutionRecord, View};
use crate::{Cancel, Count, Entry, Seed, SolveOptions};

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
    let cancel = Cancel::new();
    let options = args.input.reading.solving(SolveOptions {
        spare_cores: batch.spare_cores(),
        cancel: Some(cancel.clone()),
        ..args.engine.options(&args.output)
    });
    batch.answer(&args.input, |entry, job| {
        if !args.estimate {
            let _interruptible = signals::cancel_while_held(&cancel);
            count(args, entry, &options, job);
            cancel.is_cancelled().then(|| job.stop());
        } else if let Some(report) =
            job.accept(commands::estimate(entry, Seed::new(args.seed), &options))
        {
            report.found.exact.iter().for_each(|counted| advise(job, counted));
            job.answer(&report.record(), report.outcome);
        }
    })
}

fn count(args: &Args, entry: &Entry, options: &Options<'_>, job: &mut Job<'_>) {
    let (limit, mut seen, mut written) =
        ((args.limit > 0).then_some(args.limit), 0u64, Instant::now());
    let result = commands::count_each(entry, limit, options, &mut |grid, deadline| {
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
    let Some(report) = job.accept(result) else { return };
    let counted = &report.found.0;
    job.add_stats(counted.stats);
    advise(job, counted);
    // Among listed grids, a bare number would pass for one more.
    if args.list && !job.shows_fields() {
        job.say("note", format_args!("solutions: {counted}"));
        job.outcome(report.outcome);
    } else {
        job.answer(&report.record(), report.outcome);
    }
}

fn advise(job: &mut Job<'_>, counted: &Count) {
    if let Some(why) = &counted.gave_up {
        return job.suggest_after(why, &["a lower --limit", "--engine race", "--estimate"]);
    }
    job.decided_by(counted.decided_by);
    job.evidence(counted.evidence, counted.cross_check);
    if !counted.complete {
        job.hint("note: there are more solutions; --limit sets where counting stops, and --estimate tells about how many there are");
    }
}
