//! `grade`: how hard a puzzle is for a person.

use anyhow::{Result, ensure};

use crate::SolveOptions;
use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs, listing_formats};
use crate::cli::batch::Batch;
use crate::cli::remarks::report_no_steps;
use crate::cli::report::Exit;
use crate::logic::grade;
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
    let gate = args.input.reading.gate(SolveOptions::within(args.limit.timeout));
    batch.answer(&args.input, &gate, |entry, job| {
        match job.analyze(args.limit.timeout, |options| grade(&entry.puzzle, options)) {
            Ok(found) => {
                job.answer(&GradeRecord::from(found), (found.rating.level().name(), Exit::Done))
            }
            Err(error) => report_no_steps(job, error, "grade"),
        }
    })
}
