//! `minimize`: fewer givens, and the same one solution.

use anyhow::Result;

use crate::Rating;
use crate::cli::args::{InputArgs, OutputArgs, RandomArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::booklet::BookletArgs;
use crate::cli::report::Exit;
use crate::commands::{self, Failure, MinimizeRequest};
use crate::record::{PuzzleRecord, View};

/// Drop givens for as long as the solution stays unique
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-sat minimize --seed 1 easy.txt
  sudoku-sat solve puzzle.csv | sudoku-sat minimize --symmetry rotate180
  sudoku-sat solve --format text jigsaw.txt | sudoku-sat minimize
  sudoku-sat minimize --max-rating 2.3 solution.txt
  sudoku-sat minimize --drop-rules --format text draft.txt")]
pub(super) struct Args {
    /// Drop needless cages, lines and other rules too, after the givens
    #[arg(long)]
    drop_rules: bool,
    /// Drop nothing that would make `grade` rate the puzzle higher than this, such as 2.3
    #[arg(long, value_name = "RATING", value_parser = rating)]
    max_rating: Option<Rating>,
    #[command(flatten)]
    random: RandomArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    booklet: BookletArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

fn rating(text: &str) -> Result<Rating, &'static str> {
    text.parse()
        .ok()
        .filter(|&number| number >= 1.0)
        .and_then(Rating::new)
        .ok_or("expected a rating from 1.0, such as 2.3")
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    const BARE_SOLUTION: &str =
        "hint: a bare solution has lost its regions and rules; `solve --format text` keeps them";
    let (series, symmetry) = (args.random.seed.series(), args.random.symmetry);
    let request =
        MinimizeRequest { symmetry, drop_rules: args.drop_rules, max_rating: args.max_rating };
    let batch = Batch::new(&args.output, &args.input.inputs, PuzzleRecord::COLUMNS)?;
    let booklet = args.booklet.booklet(&batch, args.limit.timeout)?;
    let options = args.input.reading.within(args.limit.timeout);
    batch.answer(&args.input, |entry, job| {
        let seed = series.nth(job.index);
        let result = job.watch(&options, |it| commands::minimize(entry, request, seed, it));
        let is_bare = entry.puzzle.givens().is_full() && entry.puzzle.has_ordinary_rules();
        if is_bare && matches!(result, Err(Failure::Unsolvable(_))) {
            job.hint(BARE_SOLUTION);
        }
        let Some(report) = job.accept(result) else { return };
        booklet.print(job, &report.found.puzzle, &report.record(), None, report.outcome);
    })
}
