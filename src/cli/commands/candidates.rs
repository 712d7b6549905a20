//! `candidates`: the digits that each cell takes in some solution.

use anyhow::Result;

use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::report::Exit;
use crate::record::{CandidatesRecord, View};
use crate::{Format, commands};

/// Print the digits that each cell takes in at least one solution
#[derive(clap::Args)]
#[command(
    mut_arg("format", |arg| arg.help("[default: grid]")),
    after_help = "\
The result reads back in as a puzzle with the same solutions. If there is only one, this prints
all of it; `hint` gives one step.

Examples:
  sudoku-sat candidates draft.txt
  sudoku-sat candidates draft.txt | sudoku-sat count"
)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let output = args.output.or_format(Format::Grid);
    let batch = Batch::new(&output, &args.input.inputs, CandidatesRecord::COLUMNS)?;
    let options = args.input.reading.within(args.limit.timeout);
    batch.answer(&args.input, |entry, job| {
        let result = job.watch(&options, |options| commands::candidates(entry, options));
        let Some(report) = job.accept(result) else { return };
        if report.found.status() == "unique" {
            job.hint(
                "hint: there is one solution, so these are its digits; `sudoku-sat hint` gives \
                 one step and no more",
            );
        }
        job.answer(&report.record(), report.outcome);
        job.cross_check(report.found.cross_check);
    })
}
