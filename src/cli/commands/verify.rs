//! `verify`: whether a filled grid solves a puzzle.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::cli::args::{OutputArgs, ReadArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::inputs;
use crate::cli::job::Subject;
use crate::cli::report::Exit;
use crate::record::{VerificationRecord, View};
use crate::{InputFormat, SolveOptions, verify};

/// Check a filled grid, and name every broken rule and changed given
#[derive(clap::Args)]
#[command(mut_arg("timeout", |arg| arg.help("Give up confirming a puzzle that was only partly read after this long")), after_help = "\
Examples:
  sudoku-sat verify puzzle.csv attempt.csv
  other-solver puzzle.csv | sudoku-sat verify puzzle.csv -")]
pub(super) struct Args {
    /// The puzzle: a file, `-`, or the text itself
    #[arg(value_hint = clap::ValueHint::FilePath)]
    puzzle: OsString,
    /// The filled grid: a file, `-`, or the text itself
    #[arg(value_hint = clap::ValueHint::FilePath)]
    solution: OsString,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    ensure!(
        args.puzzle != "-" || args.solution != "-",
        "only one of the two can be standard input"
    );
    let (origin, entry) = inputs::only(&args.puzzle, &[args.reading.options()])?;
    let attempt = inputs::answer_for(&entry.puzzle, &args.solution, &[InputFormat::Auto])?;

    let batch = Batch::new(
        &args.output,
        &[args.puzzle.clone(), args.solution.clone()],
        VerificationRecord::COLUMNS,
    )?;
    ensure!(!batch.format().is_picture(), "`verify` has no SVG form, and no HTML");
    batch.run_one(Subject::of(&origin, &entry), |job| {
        job.pass_on_notes(&entry);
if !job.passes_gate(&entry, args.reading.gate(SolveOptions::within(args.limit.timeout)).as_ref()) {
return;
}
        let faults = verify(&entry.puzzle, attempt.puzzle.givens()).err().unwrap_or_default();
        let record = VerificationRecord::new(&faults);
if attempt.puzzle.shape().is_like(entry.puzzle.shape()) && !attempt.puzzle.givens().is_full() {
            job.hint("hint: the grid is not finished; `sudoku-sat hint PUZZLE --entries GRID` says whether it is right so far");
        }
        job.answer(&record, (record.status(), if faults.is_empty() { Exit::Done } else { Exit::No }));
    })
}
