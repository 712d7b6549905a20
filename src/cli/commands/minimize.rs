//! `minimize`: fewer givens, and the same one solution.

use anyhow::Result;

use crate::SolveOptions;
use crate::analyze::{MinimizeError, minimize, minimize_with_rules};
use crate::cli::args::{InputArgs, OutputArgs, RandomArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::booklet::BookletArgs;
use crate::cli::remarks::minimized_outcome;
use crate::cli::report::Exit;
use crate::record::{PuzzleRecord, View};

/// Drop givens for as long as the solution stays unique
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-sat minimize --seed 1 easy.txt
  sudoku-sat solve puzzle.csv | sudoku-sat minimize --symmetry rotate180
  sudoku-sat solve --format text jigsaw.txt | sudoku-sat minimize
  sudoku-sat minimize --drop-rules --format text draft.txt")]
pub(super) struct Args {
    /// Drop needless cages, lines and other rules too, after the givens
    #[arg(long)]
    drop_rules: bool,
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

pub(super) fn run(args: &Args) -> Result<Exit> {
    const ONLY_UNIQUE: &str =
        "only a puzzle with exactly one solution can be minimized; `explain` says what is wrong";
    let (series, symmetry) = (args.random.seed.series(), args.random.symmetry);
    let batch = Batch::new(&args.output, &args.input.inputs, PuzzleRecord::COLUMNS)?;
    let booklet = args.booklet.booklet(&batch, args.limit.timeout)?;
    batch.answer(&args.input, SolveOptions::within(args.limit.timeout), |entry, job| {
        let seed = series.nth(job.index);
        let result = job.analyze(args.limit.timeout, |options| {
            (if args.drop_rules { minimize_with_rules } else { minimize })(
                &entry.puzzle,
                symmetry,
                seed,
                options,
            )
        });
                match result {
            Ok(minimized) => {
                let outcome = minimized_outcome(job, &minimized, "minimal");
booklet.print(job, &minimized.puzzle, &PuzzleRecord::from(&minimized), None, outcome);
}
            Err(MinimizeError::Unsolvable) => {
                job.refuse("unsolvable", ONLY_UNIQUE);
                if entry.puzzle.givens().is_full() && entry.puzzle.has_ordinary_rules() {
                    job.hint("hint: a bare solution has lost its regions and rules; `solve --format text` keeps them");
                }
            }
            Err(error @ (MinimizeError::Asymmetric | MinimizeError::Impossible(_))) => job.fail(Exit::BadInput, error),
            Err(MinimizeError::Multiple) => job.refuse("multiple", ONLY_UNIQUE),
            Err(MinimizeError::Solve(error)) => job.fail_to_solve(error),
        }
    })
}
