//! `show`: what was read.

use std::time::Duration;

use anyhow::Result;

use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::booklet::BookletArgs;
use crate::cli::inputs::Inputs;
use crate::cli::report::Exit;
use crate::record::{PuzzleRecord, View};

use crate::cli::job::Job;
use crate::formats::{Entry, Unconfirmed};
use crate::puzzle::likely_slips;
use crate::puzzle::quote;
use crate::render::Format;
use crate::render::link::solution_to_publish;

/// Print puzzles as they were read, in any format
#[derive(clap::Args)]
#[command(
    mut_arg("timeout", |arg| arg.help("With --format html or link, give up on a level or a solution after this long")),
    after_help = "\
Examples:
  sudoku-sat show --format grid pasted.txt
  sudoku-sat show --format line collection.opensudoku
  sudoku-sat show --solutions -o booklet.html collection.txt
  sudoku-sat show --format svg -o puzzle.svg puzzle.csv
  sudoku-sat show --format link my-puzzle.txt")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    booklet: BookletArgs,
    /// List the titles, comments and other text that is no part of a puzzle, on standard error
    #[arg(long)]
    skipped: bool,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let mut inputs = Inputs::new(&args.input.inputs, args.input.reading.options());
    inputs.lists_skipped = args.skipped;
    let batch = Batch::new(&args.output, &args.input.inputs, PuzzleRecord::COLUMNS)?;
    let booklet = args.booklet.booklet(&batch, args.limit.timeout)?;
    let options = args.input.reading.solving(booklet.solving());
    batch.run(inputs, |entry, job| {
        entry
            .unread
            .iter()
            .chain(&entry.unread_title)
            .for_each(|text| job.say("warning", format_args!("not read: {}", quote(text))));
        entry
            .inferred
            .iter()
            .for_each(|rule| job.say("note", format_args!("inferred: {}", quote(rule))));
        likely_slips(&entry.puzzle).iter().for_each(|slip| job.say("warning", slip));
        // A booklet's levels and solutions are answers.
        match (job.format() == Format::Html).then(|| options.confirm_rules(entry)) {
            _ if job.format() == Format::Link => publish(job, entry, args.limit.timeout),
            Some(Err(why)) => booklet.print_unconfirmed(job, &entry.puzzle, &why),
            _ => booklet.print(
                job,
                &entry.puzzle,
                &PuzzleRecord::from(&entry.puzzle),
                None,
                ("read", Exit::Done),
            ),
        }
        // The other formats list or draw the rules themselves.
        if job.index == 1 && matches!(job.format(), Format::Line | Format::Csv) {
            entry
                .puzzle
                .describe_rules()
                .iter()
                .for_each(|rule| job.hint(&format!("rule: {rule}")));
        }
    })
}

fn publish(job: &mut Job<'_>, entry: &Entry, timeout: Option<Duration>) {
    let solution = solution_to_publish(&entry.puzzle, Unconfirmed::of(entry), timeout);
    if let Err(why) = &solution {
        job.say("warning", format_args!("the link has no solution to check against: {why}"));
    }
    let has_description = entry.credits.as_ref().is_some_and(|it| it.description.is_some());
    if !has_description && !entry.puzzle.formulas().is_empty() {
        let advice = "a line `description \"…\"` gives players the rules in your own words";
        job.say("note", format_args!("the link shows some rules as formulas; {advice}"));
    }
    job.outcome(("read", Exit::Done));
    job.page().link(&entry.puzzle, solution.ok().as_ref());
}
