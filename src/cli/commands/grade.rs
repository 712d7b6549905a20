//! `grade`: how hard a puzzle is for a person.

use anyhow::{Result, ensure};

use super::hint::advise_on_failure;
use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs, listing_formats};
use crate::cli::batch::Batch;
use crate::cli::report::Exit;
use crate::commands;
use crate::record::{GradeRecord, View};

/// Rate puzzles on the Sudoku Explainer scale, by the hardest step that they need
#[derive(clap::Args)]
#[command(mut_arg("format", listing_formats(crate::Format::has_words)))]
#[command(after_help = "\
Levels: easy below 1.5, medium below 2.5, hard below 5.0, and diabolical from there.

Examples:
  sudoku-sat grade puzzle.txt
  sudoku-sat grade --format table collection.csv")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let batch =
        Batch::new(&args.output.with_csv_as_table(), &args.input.inputs, GradeRecord::COLUMNS)?;
    ensure!(
        batch.format().has_words(),
        "a grade is no picture or link; `show --format html` prints puzzles with their levels"
    );
    let options = args.input.reading.within(args.limit.timeout);
    batch.answer(&args.input, |entry, job| {
        let result = job.watch(&options, |options| commands::grade(entry, options));
        result.as_ref().err().inspect(|failure| advise_on_failure(job, failure));
        job.accept(result).inspect(|report| job.answer(&report.record(), report.outcome));
    })
}
