//! `explain`: why a puzzle is broken, and how to mend it.

use anyhow::Result;

use crate::analyze::explain;
use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::remarks::suggest_other_boxes;
use crate::cli::report::Exit;
use crate::record::{ExplanationRecord, View};
use crate::render::Format;
use crate::{SolveOptions, Verdict};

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
    let batch = Batch::new(
        &args.output.or_format(Format::Grid),
        &args.input.inputs,
        ExplanationRecord::COLUMNS,
    )?;
    let gate = args.input.reading.gate(SolveOptions::within(args.limit.timeout));
    batch.answer(&args.input, &gate, |entry, job| {
        let explanation =
            match job.analyze(args.limit.timeout, |options| explain(&entry.puzzle, options)) {
                Ok(explanation) => explanation,
                Err(error) => return job.fail_to_solve(error),
            };
        let exit = match &explanation.verdict {
            Verdict::Unknown(why, _) => return job.give_up(why),
            Verdict::Unsolvable => {
                let options = SolveOptions::within(args.limit.timeout);
                suggest_other_boxes(job, entry, &options);
                job.hint(
                    "hint: if some of these digits are your own, `sudoku-sat hint PUZZLE \
                     --entries GRID` names the wrong ones",
                );
                Exit::No
            }

            _ => Exit::Done,
        };
        let outcome = match explanation.complete {
            true => (explanation.verdict.status(), exit),
            false => job.cut_short(
                "what is shown is right, but a set may have more members than it needs and a list \
                 may lack some",
            ),
        };
        job.answer(&ExplanationRecord::new(&entry.puzzle, &explanation), outcome);
    })
}
