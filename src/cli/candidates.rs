//! `candidates`: the digits that each cell takes in some solution.

use anyhow::Result;

use super::args::{InputArgs, OutputArgs, TimeoutArgs};
use super::batch;
use super::report::Exit;
use crate::SolveOptions;
use crate::analyze::candidates;
use crate::formats::Figure;
use crate::render::Format;

/// Print the digits that each cell takes in at least one solution
#[derive(clap::Args)]
#[command(
    mut_arg("format", |arg| arg.help("[default: grid]")),
    after_help = "\
The result reads back in as a puzzle with the same solutions.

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
    batch::run(&args.input, &args.output.or_format(Format::Grid), |entry, job| {
        let found =
            match job.analyze(args.limit.timeout, |options| candidates(&entry.puzzle, options)) {
                Ok(found) => found,
                Err(error) => return job.fail_to_solve(error),
            };
        let status = match (found.is_solvable(), found.puzzle.givens().is_full()) {
            (false, _) => "unsolvable",
            (true, true) => "unique",
            (true, false) => "multiple",
        };
        let narrowed = found.puzzle;
        let mut page = job.page();
        if page.is_json() {
            page.json()
                .value("status", status)
                .candidates(&narrowed)
                .rules(&narrowed)
                .value("cross_check", found.cross_check.word());
        } else if status == "unsolvable" {
            page.status(status);
        } else {
            page.figure(Figure { every_candidate: true, ..Figure::puzzle(&narrowed) });
        }
        if status == "unsolvable" {
            super::solve::report_unsolvable(job, entry, &SolveOptions::within(args.limit.timeout));
        }
        job.outcome(status, if status == "unsolvable" { Exit::No } else { Exit::Done });
        job.cross_check(found.cross_check);
    })
}
