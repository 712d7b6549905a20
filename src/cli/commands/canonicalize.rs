//! `canonicalize`: the least equivalent puzzle, and sets without their duplicates.

use std::ffi::OsString;

use anyhow::{Result, ensure};

use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::dedupe::Deduped;
use crate::cli::feed::Source;
use crate::cli::inputs::Inputs;
use crate::cli::job::{Job, Subject};
use crate::cli::report::{Exit, say};
use crate::commands::{self, Options};
use crate::record::{CopyRecord, View};
use crate::{Entry, Format};

/// Print the least equivalent puzzle (its minlex form), or drop the duplicates from a set
#[derive(clap::Args)]
#[command(mut_arg("timeout", |arg| arg.help("Give up confirming a puzzle that was only partly read after this long")), after_help = "\
Two classic puzzles are equivalent if one becomes the other by renaming digits, transposing, and
reordering bands, stacks, and the rows or columns within them.

Examples:
  sudoku-sat canonicalize puzzles.txt
  sudoku-sat canonicalize --dedupe data-set.csv -o distinct.csv
  sudoku-sat canonicalize --dedupe --against train.csv test.csv")]
pub(super) struct Args {
    /// Print the first of all equivalent puzzles, as it came
    #[arg(long)]
    dedupe: bool,
    /// Also drop each puzzle that has an equivalent one in this file; it can be repeated
    #[arg(long, value_name = "FILE", requires = "dedupe", value_hint = clap::ValueHint::FilePath)]
    against: Vec<OsString>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let options = args.input.reading.within(args.limit.timeout);
    if args.dedupe {
        return dedupe(args, &options);
    }
    let batch = Batch::new(&args.output, &args.input.inputs, CopyRecord::COLUMNS)?;
    batch.answer(&args.input, |entry, job| {
        let Some(mut report) = job.accept(commands::canonicalize(entry, &options)) else { return };
        // On a line it stands alone, so that equal lines mean equivalent puzzles.
        report.found.solution.take_if(|_| !job.shows_fields());
        job.answer(&report.record(), report.outcome);
    })
}

fn dedupe(args: &Args, options: &Options<'static>) -> Result<Exit> {
    let own =
        if args.input.inputs.is_empty() { vec!["-".into()] } else { args.input.inputs.clone() };
    let names = [&own[..], &args.against].concat();
    let from_stdin = names.iter().filter(|&name| name == "-").count();
    ensure!(from_stdin < 2 || args.against.is_empty(), "only one input can be standard input");
    let deduped = |names: &[OsString]| {
        let inputs = Inputs::new(names, args.input.reading.options());
        Deduped::new(inputs, options.clone(), args.output.threads())
    };
    let mut items = deduped(&own);
    if !args.against.is_empty() {
        items.excluded = deduped(&args.against).into_classes()?;
    }
    // Unless another format is asked for, a data set comes out as it went in.
    let info = items.peek().map(|item| Subject::of_item(item).info);
    let (is_row, has_fields) =
        info.map_or((false, false), |info| (info.is_row(), info.columns.is_some()));
    let output = match (is_row, has_fields) {
        (true, _) => args.output.with_csv_as_table().or_format(Format::Table),
        (_, true) => args.output.with_csv_as_table().or_format(Format::Json),
        _ => args.output.clone(),
    };
    let batch = Batch::new(&output, &names, if is_row { &[] } else { CopyRecord::COLUMNS })?;
    let exit =
        batch.run_from(&mut items as &mut dyn Source, &|entry: &Entry, job: &mut Job<'_>| {
            let record = CopyRecord::new(&entry.puzzle, entry.stated_solution.as_ref());
            let record = if args.output.format.is_none() { record.with_label() } else { record };
            job.answer(&record, ("kept", Exit::Done));
        })?;
    if !args.output.quiet {
        say(&format!("duplicates dropped: {}", items.dropped));
        if !args.against.is_empty() {
            say(&format!("dropped for a twin in --against: {}", items.twins));
        }
    }
    Ok(exit.max(if items.has_unchecked { Exit::BadInput } else { Exit::Done }))
}
