//! `candidates`: the digits that each cell takes in some solution.

use anyhow::Result;

use super::args::{InputArgs, OutputArgs, TimeoutArgs};
use super::batch;
use super::report::Exit;
use crate::analyze::candidates;
use crate::formats::Figure;
use crate::render::Format;
use crate::{Grid, SolveOptions};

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
        let (puzzle, shape) = (&entry.puzzle, entry.puzzle.shape());
        let digits = match job.watch(args.limit.timeout, |watch| candidates(puzzle, watch)) {
            Ok(digits) => digits,
            Err(error) => return job.fail_to_solve(error),
        };
        let fixed = Grid::from_fn(shape, |cell| digits[shape.index(cell)].single());
        let mut narrowed = puzzle.with_givens(fixed);
        shape.cells().for_each(|cell| narrowed.restrict(cell, digits[shape.index(cell)]));
        let status = match digits.iter().map(|digits| digits.len()).max() {
            Some(0) => "unsolvable",
            Some(1) => "unique",
            _ => "multiple",
        };
        let mut page = job.page();
        if page.is_json() {
            page.json().value("status", status).candidates(&narrowed).rules(&narrowed);
        } else if status == "unsolvable" {
            page.status(status);
        } else {
            page.figure(Figure { every_candidate: true, ..Figure::puzzle(&narrowed) });
        }
        if status == "unsolvable" {
            super::solve::report_unsolvable(job, entry, &SolveOptions::within(args.limit.timeout));
        }
        job.outcome(status, if status == "unsolvable" { Exit::No } else { Exit::Done });
    })
}
