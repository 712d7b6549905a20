//! `verify`: whether a filled grid solves a puzzle.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use super::args::{OutputArgs, ReadArgs};
use super::batch::Batch;
use super::inputs;
use super::report::Exit;
use crate::render::Format;
use crate::{ReadOptions, verify};

/// Check a filled grid, and name every broken rule and changed given
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-sat verify puzzle.csv attempt.csv
  other-solver puzzle.csv | sudoku-sat verify puzzle.csv -")]
pub(super) struct Args {
    /// The puzzle: a file, `-`, or the text itself
    #[arg(value_hint = clap::ValueHint::FilePath)]
    puzzle: OsString,
    /// The filled grid, likewise
    #[arg(value_hint = clap::ValueHint::FilePath)]
    solution: OsString,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    ensure!(args.output.format != Some(Format::Svg), "`verify` has no SVG form");
    ensure!(
        args.puzzle != "-" || args.solution != "-",
        "only one of the two can be standard input"
    );
    let (origin, entry) = inputs::only(&args.puzzle, &[args.reading.options()])?;
    let (boxes, alphabet) = (Some(entry.puzzle.shape()), Some(entry.puzzle.alphabet().clone()));
    // Read like the puzzle if it can be; a grid of another size or alphabet is still a grid.
    let like_puzzle = ReadOptions { boxes, alphabet, ..ReadOptions::default() };
    let (_, attempt) = inputs::only(&args.solution, &[like_puzzle, ReadOptions::default()])?;

    let batch = Batch::new(&args.output, &[args.puzzle.clone(), args.solution.clone()])?;
    batch.run_one(origin, entry, |entry, job| {
        let faults = verify(&entry.puzzle, attempt.puzzle.givens()).err().unwrap_or_default();
        let status = if faults.is_empty() { "correct" } else { "wrong" };
        let mut page = job.page();
        if page.is_json() {
            let violations: Vec<String> = faults.iter().map(ToString::to_string).collect();
            page.json().value("status", status).value("violations", violations);
        } else {
            page.line(status);
            faults.iter().for_each(|fault| page.line(fault));
        }
        job.outcome(status, if faults.is_empty() { Exit::Done } else { Exit::No });
    })
}
