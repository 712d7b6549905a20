//! `canonicalize`: the least equivalent puzzle, and sets without their duplicates.

use anyhow::Result;

use crate::cli::args::{Gate, InputArgs, OutputArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::dedupe::Deduped;
use crate::cli::feed::Source;
use crate::cli::inputs::Inputs;
use crate::cli::job::{Job, Subject};
use crate::cli::report::{Exit, say};
use crate::record::{CopyRecord, View};
use crate::{Entry, Format, SolveOptions, canonicalize};

/// Print the least equivalent puzzle (its minlex form), or drop the duplicates from a set
#[derive(clap::Args)]
#[command(mut_arg("timeout", |arg| arg.help("Give up confirming a puzzle that was only partly read after this long")), after_help = "\
Two classic puzzles are equivalent if one becomes the other by renaming digits, transposing, and
reordering bands, stacks, and the rows or columns within them.

Examples:
  sudoku-sat canonicalize puzzles.txt
  sudoku-sat canonicalize --dedupe data-set.csv -o distinct.csv")]
pub(super) struct Args {
    /// Print the first of all equivalent puzzles, as it came
    #[arg(long)]
    dedupe: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let gate = args.input.reading.gate(SolveOptions::within(args.limit.timeout));
    if args.dedupe {
        return dedupe(args, gate);
    }
    Batch::new(&args.output, &args.input.inputs, CopyRecord::COLUMNS)?.answer(
        &args.input,
        &gate,
        |entry, job| {
            match canonicalize(&entry.puzzle) {
                Ok(change) => {
                    // On a line it stands alone, so that equal lines mean equivalent puzzles.
                    let solution = entry
                        .stated_solution
                        .as_ref()
                        .filter(|_| job.shows_fields())
                        .and_then(|grid| change.apply_to_grid(grid));
                    job.answer(
                        &CopyRecord::new(&change.apply(&entry.puzzle), solution.as_ref()),
                        ("canonical", Exit::Done),
                    );
                }
                Err(error) => job.fail(Exit::BadInput, error),
            }
        },
    )
}

fn dedupe(args: &Args, gate: Gate) -> Result<Exit> {
    let mut items = Deduped::new(
        Inputs::new(&args.input.inputs, args.input.reading.options()),
        gate,
        args.output.threads(),
    );
    // Unless another format is asked for, a data set comes out as it went in.
    let info = items.peek().map(|item| Subject::of_item(item).info);
    let (is_row, has_fields) =
        info.map_or((false, false), |info| (info.is_row(), info.columns.is_some()));
    let output = match (is_row, has_fields) {
        (true, _) => args.output.with_csv_as_table().or_format(Format::Table),
        (_, true) => args.output.with_csv_as_table().or_format(Format::Json),
        _ => args.output.clone(),
    };
    let batch =
        Batch::new(&output, &args.input.inputs, if is_row { &[] } else { CopyRecord::COLUMNS })?;
    let exit =
        batch.run_from(&mut items as &mut dyn Source, &|entry: &Entry, job: &mut Job<'_>| {
            let record = CopyRecord::new(&entry.puzzle, entry.stated_solution.as_ref());
            let record = if args.output.format.is_none() { record.with_label() } else { record };
            job.answer(&record, ("kept", Exit::Done));
        })?;
    if !args.output.quiet {
        say(&format!("duplicates dropped: {}", items.dropped));
    }
    Ok(exit.max(if items.has_unchecked { Exit::BadInput } else { Exit::Done }))
}
