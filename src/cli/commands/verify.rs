//! `verify`: whether filled grids solve their puzzles.

use std::borrow::Cow;
use std::ffi::OsString;

use anyhow::{Result, anyhow, bail, ensure};

use crate::cli::advice::locate;
use crate::cli::args::{OutputArgs, ReadArgs, TimeoutArgs, listing_formats};
use crate::cli::batch::Batch;
use crate::cli::feed::{Item, Ready};
use crate::cli::inputs::{Inputs, Rereadable};
use crate::cli::job::Job;
use crate::cli::report::Exit;
use crate::commands::{self, Options};
use crate::formats::FieldRole;
use crate::puzzle::{join_words, quote};
use crate::record::{VerificationRecord, View};
use crate::solve::Faults;
use crate::{Attempt, Attempts, Entry, Format, Grid, ReadOptions, Reader};

/// Mark one answer or a whole file of them, and name every broken rule and changed given
#[derive(clap::Args)]
#[command(mut_arg("format", listing_formats(|format| !format.is_picture())))]
#[command(mut_arg("timeout", |arg| arg.help("Give up after this long when solving is needed: for unknowns, or a puzzle that was only partly read")), after_help = "\
Any valid solution is correct. In a longer reply, the last whole grid is the answer. One with no
grid is `invalid`, and costs only its own row.

Examples:
  sudoku-sat verify puzzle.csv attempt.csv
  other-solver puzzles.txt | sudoku-sat verify puzzles.txt -
  sudoku-sat verify data-set.csv
  sudoku-sat verify replies.jsonl --solution-column reply --format table")]
pub(super) struct Args {
    /// One puzzle or many: a file, `-`, or the text itself
    #[arg(value_hint = clap::ValueHint::FilePath)]
    puzzles: OsString,
    /// A filled grid for each puzzle, in the same order [default: the answers that stand with the puzzles]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    answers: Option<OsString>,
    /// The column or JSON key that has the answers; it may be a path, such as result.grid
    /// [default: solution, answer, reply or the like, if there is only one]
    #[arg(long, value_name = "NAME", conflicts_with = "answers")]
    solution_column: Option<String>,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let names: Vec<_> = [&args.puzzles].into_iter().chain(&args.answers).cloned().collect();
    ensure!(names != ["-", "-"], "only one of the two can be standard input");
    let options =
        ReadOptions { answer_field: args.solution_column.clone(), ..args.reading.options() };
    let batch = Batch::new(&args.output.with_csv_as_table(), &names, VerificationRecord::COLUMNS)?;
    ensure!(!batch.format().is_picture(), "`verify` has no SVG form, and no HTML");
    let marking = args.reading.within(args.limit.timeout);
    let work = |entry: &Entry, job: &mut Job<'_>, is_alone| match job
        .attempt
        .take()
        .map_or_else(|| args.answer_with(entry), Ok)
    {
        Ok(attempt) => mark(job, entry, &attempt, is_alone, &marking),
        Err(error) => job.fail_to_mark(error),
    };
    let Some(answers) = &args.answers else {
        return batch.run(Inputs::new(&names, options), |entry, job| work(entry, job, false));
    };

    // Both files are counted first, since no mark is worth anything if they differ.
    let (puzzles, answers) =
        (Rereadable::new(&args.puzzles, &options)?, Rereadable::new(answers, &options)?);
    let (mut count, mut first) = (0, None);
    for entry in Reader::new(puzzles.start_again()?, &options) {
        count += 1;
        if first.is_none() || entry.is_ok() && matches!(first, Some(Err(_))) {
            first = Some(entry);
        }
    }
    let first = match first {
        Some(Ok(entry)) => entry.puzzle,
        Some(Err(error)) => bail!("{}", locate(&puzzles.origin, &error)),
        None => bail!("{}: no puzzle found", puzzles.origin),
    };
    let mut attempts = Attempts::new(|| answers.start_again(), &first, count)
        .map_err(|error| anyhow!(locate(&answers.origin, &error)))?;
    let items = Reader::new(puzzles.start_again()?, &options).map(|entry| Item {
        origin: Some(puzzles.origin.clone()),
        entry,
        attempt: attempts.next(),
    });
    batch.run(Ready(items), |entry, job| work(entry, job, count == 1))
}

impl Args {
    /// The answer in the puzzle's own record.
    fn answer_with(&self, entry: &Entry) -> Result<Attempt> {
        let columns = entry.columns.as_deref();
        let names = |is_wanted: fn(&str) -> bool| {
            Vec::from_iter(entry.fields().map(|(name, _)| name).filter(|name| is_wanted(name)))
        };
        let list =
            |names: &[Cow<'_, str>]| join_words(names.iter().map(|name| quote(name)).collect());
        let answers = || names(|name| FieldRole::of(name).is_answer());
        let text_of = |name: &str| columns.and_then(|columns| columns.get(name));
        if let Some(path) = &self.solution_column {
            let missing = || {
                anyhow!(
                    "it has no column or key {}; it has {}",
                    quote(path),
                    list(&names(|_| true))
                )
            };
            return Ok(Attempt::from(&*text_of(path).ok_or_else(missing)?));
        }
        let text = match &answers()[..] {
            [] => None,
            [name] => Some(text_of(name).unwrap_or_default()),
            all => {
                bail!("{} could each be the answer to mark; --solution-column names one", list(all))
            }
        };
        match (text, &entry.stated_solution) {
            // A reply with words may have several grids, of which the last counts.
            (Some(text), Some(_)) if text.contains(char::is_alphabetic) => {
                Ok(Attempt::from(&*text))
            }
            (_, Some(stated)) => Ok(stated.clone().into()),
            (Some(text), None) => Ok(Attempt::from(&*text)),
            (None, None) => bail!(
                "no answer that can be read comes with it; name a file of answers, or a --solution-column"
            ),
        }
    }
}

fn mark(
    job: &mut Job<'_>,
    entry: &Entry,
    attempt: &Attempt,
    is_alone: bool,
    options: &Options<'_>,
) {
    let is_one_word = !is_alone && job.format() == Format::Line;
    // Only fields show the credit, and only a line of its own says how an unfinished grid stands.
    let is_credit_shown = |grid: &Grid| job.shows_fields() || !grid.is_full() && !is_one_word;
    let result = commands::verify_with(entry, attempt, options, is_credit_shown);
    let Some(report) = job.accept(result) else { return };
    if report.found.is_right_so_far.is_some() {
        job.hint("hint: `sudoku-sat hint PUZZLE --entries GRID` names any wrong digit, or else the next step");
    }
    if is_one_word && !report.found.violations.is_empty() {
        job.say("warning", Faults(&report.found.violations));
    }
    let record = report.record();
    job.answer(&if is_alone { record.alone() } else { record }, report.outcome);
}
