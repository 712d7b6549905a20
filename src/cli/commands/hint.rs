//! `hint`: the easiest next step, and why.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::cli::args::{OutputArgs, ReadArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::inputs;
use crate::cli::job::{Job, Subject};
use crate::cli::remarks::report_no_steps;
use crate::cli::report::{Exit, Outcome};
use crate::logic::{Hint, hint};
use crate::record::{HintRecord, View};
use crate::render::Format;
use crate::{InputFormat, SolveOptions};

/// Give the easiest next step with its reason, or name the entries that are wrong
#[derive(clap::Args)]
#[command(
    mut_arg("format", |arg| arg.help("[default: grid]")),
    after_help = "\
Examples:
  sudoku-sat hint puzzle.txt
  sudoku-sat hint puzzle.txt --entries so-far.txt
  sudoku-sat hint puzzle.txt --all"
)]
pub(super) struct Args {
    /// The puzzle as it was printed: a file, `-`, or the text itself
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    puzzle: OsString,
    /// The grid as far as you have got, as a file or as text; a cell may have pencil marks, such as 567
    #[arg(long, value_name = "GRID", value_hint = clap::ValueHint::FilePath)]
    entries: Option<OsString>,
    /// Give every step to the end
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let names: Vec<OsString> = [&args.puzzle].into_iter().chain(&args.entries).cloned().collect();
    ensure!(names != ["-", "-"], "only one of the puzzle and --entries can be standard input");
    let (origin, entry) = inputs::only(&args.puzzle, &[args.reading.options()])?;
    // A person has pencil marks in some cells and nothing in others.
    let formats = [InputFormat::Auto, InputFormat::Candidates];
    let entries = args
        .entries
        .as_ref()
        .map(|name| inputs::answer_for(&entry.puzzle, name, &formats))
        .transpose()?;
    let (entries, shape) = (entries.map(|entries| entries.puzzle), entry.puzzle.shape());
    if let Some(other) = entries.as_ref().map(|entries| entries.shape()) {
        ensure!(
            shape.is_like(other),
            "the grid of --entries is {}, but the puzzle is {}",
            other.size(),
            shape.size()
        );
    }
    let batch = Batch::new(
        &args.output.with_csv_as_table().or_format(Format::Grid),
        &names,
        HintRecord::COLUMNS,
    )?;
    ensure!(batch.format().has_words(), "a hint is no picture or link");
    batch.run_one(Subject::of(&origin, &entry), |job| {
        job.pass_on_notes(&entry);
        if !job.passes_gate(
            &entry,
            args.reading.gate(SolveOptions::within(args.limit.timeout)).as_ref(),
        ) {
            return;
        }
        match job.analyze(args.limit.timeout, |options| {
            hint(&entry.puzzle, entries.as_ref(), args.all, options)
        }) {
            Ok(found) => {
                let outcome = comment(job, &found);
                job.answer(&HintRecord::new(&entry.puzzle, &found), outcome);
            }
            Err(error) => report_no_steps(job, error, "hint"),
        }
    })
}

fn comment(job: &mut Job<'_>, found: &Hint) -> Outcome {
    if let Some(why) = &found.gave_up {
        job.say("error", format_args!("gave up before the end: {why}"));
        return ("cut short", Exit::GaveUp);
    }
    if matches!(&found.steps[..], [step] if step.place.is_none()) {
        job.hint("hint: this step only rules digits out; for the ones after it, give your pencil marks in --entries, or use --all");
    }
    match found.mistakes.is_empty() {
        true => ("hinted", Exit::Done),
        false => ("wrong", Exit::No),
    }
}
