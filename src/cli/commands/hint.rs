//! `hint`: the easiest next step, and why.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs, listing_formats};
use crate::cli::batch::Batch;
use crate::cli::job::{Job, Subject};
use crate::cli::remarks::report_no_steps;
use crate::cli::report::{Exit, Outcome};
use crate::cli::{entries, inputs};
use crate::logic::{Hint, LogicError, draft_hint, hint};
use crate::record::{HintRecord, View};
use crate::render::Format;
use crate::{Entry, Puzzle, SolveOptions};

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
    let (InputArgs { inputs: puzzles, reading }, options) =
        (&args.input, SolveOptions::within(args.limit.timeout));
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
    let gate = reading.gate_for_solutions(options);
    if args.entries.is_empty() {
        return batch()?.answer(&args.input, &gate, |entry, job| answer(args, entry, None, job));
    }
    ensure!(puzzles.len() == 1, "--entries is for one puzzle, but {} are named", puzzles.len());
    ensure!(
        names.iter().filter(|&name| name == "-").count() < 2,
        "only one of the puzzle and --entries can be standard input"
    );
    let (origin, entry) = inputs::only(&puzzles[0], &[reading.options()])?;
    let entries = entries::read(&entry.puzzle, &args.entries)?;
    batch()?.run_one(Subject::of(&origin, &entry), |job| {
        job.pass_on_notes(&entry);
        if job.passes_gate(&entry, &gate) {
            answer(args, &entry, Some(&entries), job);
        }
    })
}

fn answer(args: &Args, entry: &Entry, entries: Option<&Puzzle>, job: &mut Job<'_>) {
    let found = job.analyze(args.limit.timeout, |options| match args.draft {
        true => draft_hint(&entry.puzzle, options),
        false => hint(&entry.puzzle, entries, args.all, options),
    });
    match found {
        Ok(found) => {
            let outcome = comment(job, &found, args.all || args.draft);
            job.answer(&HintRecord::new(&entry.puzzle, &found), outcome);
        }
        Err(LogicError::Unsolvable) if args.draft => job.refuse(
            "unsolvable",
            "it has no solution; `sudoku-sat explain` shows which clues clash",
        ),
        Err(error) => {
            let is_draft = matches!(error, LogicError::Multiple);
            report_no_steps(job, error, "hint");
            if is_draft {
                job.hint("hint: if you are setting it, --draft shows what follows so far");
            }
        }
    }
}

fn comment(job: &mut Job<'_>, found: &Hint, is_whole: bool) -> Outcome {
    if let Some(why) = &found.gave_up {
        job.say("error", format_args!("gave up before the end: {why}"));
        return ("cut short", Exit::GaveUp);
    }
    if let ([step], Some(marks)) = (&found.steps[..], &found.with_marks)
        && step.place.is_none()
        && !is_whole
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
    match found.mistakes.is_empty() {
        true => ("hinted", Exit::Done),
        false => ("wrong", Exit::No),
    }
}
