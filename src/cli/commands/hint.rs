//! `hint`: the easiest next step, and why.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs, listing_formats};
use crate::cli::batch::Batch;
use crate::cli::job::{Job, Subject};
use crate::cli::report::Exit;
use crate::cli::{entries, inputs};
use crate::commands::{self, Failure, Steps};
use crate::record::{HintRecord, View};
use crate::{Entry, Format, Hint, Puzzle};

/// Give the easiest next step with its reason, or name the entries that are wrong
#[derive(clap::Args)]
#[command(mut_arg("format", listing_formats(Format::has_words)))]
#[command(
    mut_arg("format", |arg| arg.help("[default: grid]")),
    after_help = "\
Examples:
  sudoku-sat hint puzzle.txt
  sudoku-sat hint puzzle.txt --entries so-far.txt
  sudoku-sat hint puzzle.txt --entries 'r1c5=9 r2c2=4'
  sudoku-sat hint collection.txt --all --format json
  sudoku-sat hint --draft draft.txt"
)]
pub(super) struct Args {
    /// How far you have got with one puzzle: a grid, in which a cell may have pencil marks such as 567, or cells by name, as in
    /// 'r1c5=9 r2c2=47 r3c3!=5'. It can be repeated
    #[arg(long, value_name = "ENTRIES", value_hint = clap::ValueHint::FilePath)]
    entries: Vec<OsString>,
    /// Give every step to the end
    #[arg(long)]
    all: bool,
    /// For a puzzle that may have several solutions, give every step that holds in all of them
    #[arg(long, conflicts_with = "entries")]
    draft: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let InputArgs { inputs: puzzles, reading } = &args.input;
    let puzzles = if puzzles.is_empty() { vec!["-".into()] } else { puzzles.clone() };
    let names = [&puzzles[..], &args.entries].concat();
    let batch = || {
        let batch = Batch::new(
            &args.output.with_csv_as_table().or_format(Format::Grid),
            &names,
            HintRecord::COLUMNS,
        )?;
        ensure!(batch.format().has_words(), "a hint is no picture or link");
        Ok(batch)
    };
    if args.entries.is_empty() {
        return batch()?.answer(&args.input, |entry, job| answer(args, entry, None, job));
    }
    ensure!(puzzles.len() == 1, "--entries is for one puzzle, but {} are named", puzzles.len());
    ensure!(
        names.iter().filter(|&name| name == "-").count() < 2,
        "only one of the puzzle and --entries can be standard input"
    );
    let (origin, entry) = inputs::only(&puzzles[0], &reading.options())?;
    let entries = entries::read(&entry.puzzle, &args.entries)?;
    batch()?.run_one(Subject::of(&origin, &entry), |job| {
        job.pass_on_notes(&entry);
        answer(args, &entry, Some(&entries), job);
    })
}

fn answer(args: &Args, entry: &Entry, entries: Option<&Puzzle>, job: &mut Job<'_>) {
    let steps = Steps::new(args.all, args.draft);
    let options = args.input.reading.within(args.limit.timeout);
    let result = job.watch(&options, |options| commands::hint(entry, entries, steps, options));
    match &result {
        Ok(report) if steps == Steps::Next => advise(job, &report.found),
        Ok(_) => {}
        Err(Failure::Unsolvable(_)) if args.draft => {
            job.hint("hint: `sudoku-sat explain` shows which clues clash");
        }
        Err(failure) => advise_on_failure(job, failure),
    }
    if let Err(Failure::Multiple(_)) = result {
        job.hint("hint: if you are setting it, --draft shows what follows so far");
    }
    job.accept(result).inspect(|report| job.answer(&report.record(), report.outcome));
}

pub(super) fn advise_on_failure(job: &mut Job<'_>, failure: &Failure) {
    if let Failure::Unsolvable(_) | Failure::Multiple(_) = failure {
        job.hint("hint: give the puzzle as it was printed, without digits of your own; `sudoku-sat explain` shows what is amiss");
    }
}

fn advise(job: &mut Job<'_>, found: &Hint) {
    if let ([step], Some(marks)) = (&found.steps[..], &found.with_marks)
        && step.place.is_none()
    {
        let cell = |marks_of_cell: &[(crate::Cell, crate::Digit)]| {
            let digits: Vec<String> =
                marks_of_cell.iter().map(|&(_, digit)| marks.alphabet().spell(digit)).collect();
            format!("{}!={}", marks_of_cell[0].0, digits.join("/"))
        };
        let gone: Vec<String> = step.remove.chunk_by(|a, b| a.0 == b.0).map(cell).collect();
        job.hint(&format!(
            "hint: this step only rules digits out; for the next one, add --entries '{}'",
            gone.join(" ")
        ));
    }
}
