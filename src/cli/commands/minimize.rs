//! `minimize`: fewer givens, and the same one solution.

use anyhow::Result;

use crate::analyze::{MinimizeError, minimize, minimize_with_rules};
use crate::cli::args::{InputArgs, OutputArgs, RandomArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::booklet::BookletArgs;
use crate::cli::job::Job;
use crate::cli::remarks::minimized_outcome;
use crate::cli::report::Exit;
use crate::logic::{Rating, minimize_to_rating};
use crate::record::{PuzzleRecord, View};
use crate::{Puzzle, SolveOptions};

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
    let (series, symmetry) = (args.random.seed.series(), args.random.symmetry);
    let batch = Batch::new(&args.output, &args.input.inputs, PuzzleRecord::COLUMNS)?;
    let booklet = args.booklet.booklet(&batch, args.limit.timeout)?;
    let gate = args.input.reading.gate(SolveOptions::within(args.limit.timeout));
    batch.answer(&args.input, &gate, |entry, job| {
        let (puzzle, seed) = (&entry.puzzle, series.nth(job.index));
        let result = job.analyze(args.limit.timeout, |options| match args.max_rating {
            Some(highest) => {
                minimize_to_rating(puzzle, symmetry, args.drop_rules, highest, seed, options)
            }
            None if args.drop_rules => minimize_with_rules(puzzle, symmetry, seed, options),
            None => minimize(puzzle, symmetry, seed, options),
        });
        match result {
            Ok(fewer) => {
                let outcome = minimized_outcome(job, &fewer, "minimal");
                booklet.print(job, &fewer.puzzle, &PuzzleRecord::from(&fewer), None, outcome);
            }
            Err(error) => report(job, puzzle, error),
        }
    })
}

fn report(job: &mut Job<'_>, puzzle: &Puzzle, error: MinimizeError) {
    const ONLY_UNIQUE: &str =
        "only a puzzle with exactly one solution can be minimized; `explain` says what is wrong";
    const BARE_SOLUTION: &str =
        "hint: a bare solution has lost its regions and rules; `solve --format text` keeps them";
    match error {
        MinimizeError::Unsolvable => {
            job.refuse("unsolvable", ONLY_UNIQUE);
            if puzzle.givens().is_full() && puzzle.has_ordinary_rules() {
                job.hint(BARE_SOLUTION);
            }
        }
        MinimizeError::Asymmetric | MinimizeError::Impossible(_) => job.fail(Exit::BadInput, error),
        MinimizeError::Multiple => job.refuse("multiple", ONLY_UNIQUE),
        MinimizeError::Solve(error) => job.fail_to_solve(error),
    }
}
