//! `candidates`: the digits that each cell takes in some solution.

use anyhow::Result;

use crate::SolveOptions;
use crate::analyze::candidates;
use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::remarks::report_unsolvable;
use crate::cli::report::Exit;
use crate::record::{CandidatesRecord, View};
use crate::render::Format;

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
    let batch = Batch::new(
        &args.output.or_format(Format::Grid),
        &args.input.inputs,
        CandidatesRecord::COLUMNS,
    )?;
    let gate = args.input.reading.gate_for_solutions(SolveOptions::within(args.limit.timeout));
    batch.answer(&args.input, &gate, |entry, job| {
        let found =
            match job.analyze(args.limit.timeout, |options| candidates(&entry.puzzle, options)) {
                Ok(found) => found,
                Err(error) => return job.fail_to_solve(error),
            };

        if !found.is_solvable() {
            report_unsolvable(job, entry, &SolveOptions::within(args.limit.timeout));
        }
        if found.status() == "unique" {
            job.hint(
                "hint: there is one solution, so these are its digits; `sudoku-sat hint` gives \
                 one step and no more",
            );
        }
        let exit = if found.is_solvable() { Exit::Done } else { Exit::No };
        job.answer(&CandidatesRecord::from(&found), (found.status(), exit));
        job.cross_check(found.cross_check);
    })
}
