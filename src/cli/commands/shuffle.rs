//! `shuffle`: random equivalent puzzles.

use anyhow::Result;

use crate::cli::args::{InputArgs, OutputArgs, SeedArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::feed::{Item, Source};
use crate::cli::inputs::Inputs;
use crate::cli::report::Exit;
use crate::commands;
use crate::record::{CopyRecord, View};

/// Make random puzzles that are equivalent to the given ones
#[derive(clap::Args)]
#[command(mut_arg("timeout", |arg| arg.help("Give up confirming a puzzle that was only partly read after this long")), after_help = "\
A solution that comes with a puzzle is changed in the same way. A variant can be shuffled if its
rules only make cells differ, as diagonals, anti-knight and jigsaw regions do.

Examples:
  sudoku-sat shuffle puzzle.txt --count 10
  sudoku-sat shuffle data-set.csv --count 1000 --seed 1 --format table -o augmented.csv")]
pub(super) struct Args {
    /// How many to make of each puzzle
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

/// Gives each item so many times.
struct Repeated {
    inputs: Inputs,
    times: usize,
    copies: std::iter::RepeatN<Option<Item>>,
}

impl Iterator for Repeated {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.copies.next().unwrap_or_else(|| {
            let item = self.inputs.next()?;
            let mut copy = item.clone();
            copy.entry.iter_mut().for_each(|entry| entry.notes.clear());
            self.copies = std::iter::repeat_n(Some(copy), self.times - 1);
            Some(item)
        })
    }
}

impl Source for Repeated {
    fn is_ready(&self) -> bool {
        self.copies.len() > 0 || self.inputs.is_ready()
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (series, options) = (args.seed.series(), args.input.reading.within(args.limit.timeout));
    let inputs = Inputs::new(&args.input.inputs, args.input.reading.options());
    let items =
        Repeated { inputs, times: args.count as usize, copies: std::iter::repeat_n(None, 0) };
    Batch::new(&args.output, &args.input.inputs, CopyRecord::COLUMNS)?.run(items, |entry, job| {
        let result = commands::shuffle(entry, series.nth(job.index), &options);
        job.accept(result).inspect(|report| job.answer(&report.record(), report.outcome));
    })
}
