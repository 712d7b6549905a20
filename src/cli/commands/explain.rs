//! `explain`: why a puzzle is broken, and how to mend it.

use anyhow::Result;

use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::report::Exit;
use crate::record::{ExplanationRecord, View};
use crate::{Format, Verdict, commands};

/// Say why a puzzle has no solution or several, and how to mend it
#[derive(clap::Args)]
#[command(
    mut_arg("format", |arg| arg.help("[default: grid]")),
    after_help = "\
No solution: the givens that contradict each other, and each one-digit repair.
Several solutions: the cells that are not fixed, and givens that would fix them.
One solution: the givens and rules that are not needed.

Examples:
  sudoku-sat explain mistyped.txt
  sudoku-sat explain --format json --timeout 10 draft.txt"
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
    let batch = Batch::new(&output, &args.input.inputs, ExplanationRecord::COLUMNS)?;
    let options = args.input.reading.within(args.limit.timeout);
    batch.answer(&args.input, |entry, job| {
        let result = job.watch(&options, |options| commands::explain(entry, options));
        let Some(report) = job.accept(result) else { return };
        if report.found.verdict == Verdict::Unsolvable {
            job.hint(
                "hint: if some of these digits are your own, `sudoku-sat hint PUZZLE \
                 --entries GRID` names the wrong ones",
            );
        }
        job.answer(&report.record(), report.outcome);
    })
}
