//! `verify`: whether filled grids solve their puzzles.

use std::ffi::OsString;

use anyhow::{Result, anyhow, bail, ensure};

use crate::cli::advice::locate;
use crate::cli::args::{OutputArgs, ReadArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::feed::{Item, Ready};
use crate::cli::inputs::{Inputs, Rereadable};
use crate::cli::job::Job;
use crate::cli::report::Exit;
use crate::formats::error::quote;
use crate::formats::line::dataset::Role;
use crate::record::{FailureRecord, VerificationRecord, View};
use crate::solve::Faults;
use crate::{Attempt, Attempts, Entry, Format, Grid, ReadOptions, Reader, SolveOptions, verify};

/// Mark one answer or a whole file of them, and name every broken rule and changed given
#[derive(clap::Args)]
#[command(mut_arg("timeout", |arg| arg.help("Give up confirming a puzzle that was only partly read after this long")), after_help = "\
Any valid solution is correct. An answer that is no grid is `invalid`, and costs only its own row.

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
    /// The column or JSON key that has the answers [default: solution, or answer]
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
    let gate = args.reading.gate(SolveOptions::within(args.limit.timeout));
    let work = |entry: &Entry, job: &mut Job<'_>, is_alone| {
        if job.passes_gate(entry, gate.as_ref()) {
            let answer = args.answer_to(entry, job.attempt.take());
            mark(job, entry, answer, is_alone);
        }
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
    fn answer_to(&self, entry: &Entry, attempt: Option<Attempt>) -> Result<Grid> {
        let is_meant = |name: &str| {
            self.solution_column.as_ref().map_or_else(
                || Role::of(name) == Role::Solution,
                |column| column.eq_ignore_ascii_case(name),
            )
        };
        let field = || {
            entry.fields().find(|(name, _)| is_meant(name)).map(|(_, text)| Attempt::from(&*text))
        };
        if let Some(stated) = entry
            .stated_solution
            .as_ref()
            .filter(|_| attempt.is_none() && self.solution_column.is_none())
        {
            return Ok(stated.clone());
        }
        let names = || entry.fields().map(|(name, _)| quote(&name)).collect::<Vec<_>>().join(", ");
        match (attempt.or_else(field), &self.solution_column) {
            (Some(attempt), _) => attempt
                .grid(&entry.puzzle)
                .map_err(|error| anyhow!("the answer cannot be read: {error}")),
            (None, Some(column)) if !names().is_empty() => {
                bail!("it has no column or key {}, only {}", quote(column), names())
            }
            (None, _) => bail!(
                "no answer that can be read comes with it; name a file of answers, or a --solution-column"
            ),
        }
    }
}

fn mark(job: &mut Job<'_>, Entry { puzzle, .. }: &Entry, answer: Result<Grid>, is_alone: bool) {
    let grid = match answer {
        Ok(grid) => grid,
        Err(error) => {
            job.say("error", &error);
            return job.answer(
                &FailureRecord::new("invalid", &error.to_string()),
                ("unreadable", Exit::BadInput),
            );
        }
    };
    if grid.shape().is_like(puzzle.shape()) && !grid.is_full() {
        job.hint("hint: the grid is not finished; `sudoku-sat hint PUZZLE --entries GRID` says whether it is right so far");
    }
    let faults = verify(puzzle, &grid).err().unwrap_or_default();
    if !faults.is_empty() && !is_alone && job.format() == Format::Line {
        job.say("warning", Faults(&faults));
    }
    let record = VerificationRecord::new(&faults);
    let outcome = (record.status(), if faults.is_empty() { Exit::Done } else { Exit::No });
    job.answer(&if is_alone { record.alone() } else { record }, outcome);
}
