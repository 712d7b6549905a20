//! `minimize`: fewer givens, and the same one solution.

use anyhow::Result;

use super::args::{InputArgs, OutputArgs, TimeoutArgs};
use super::batch;
use super::job::Job;
use super::report::{Exit, say};
use crate::analyze::{MinimizeError, Minimized, Seed, Symmetry, minimize};
use crate::formats::Figure;

/// Drop givens for as long as the solution stays unique
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-sat minimize --seed 1 easy.txt
  sudoku-sat solve puzzle.csv | sudoku-sat minimize --symmetry rotate180")]
pub(super) struct Args {
    #[command(flatten)]
    chance: ChanceArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

#[derive(clap::Args)]
pub(super) struct ChanceArgs {
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep or drop givens in symmetric groups
    #[arg(long, value_name = "NAME", default_value = "none")]
    pub symmetry: Symmetry,
}

impl ChanceArgs {
    /// Each puzzle takes the seed of its own place in the series, so the threads have no say.
    pub fn series(&self) -> Seed {
        Seed::new(self.seed.unwrap_or_else(|| {
            let seed = u64::from(rand::random::<u32>());
            say(&format!("seed: {seed}"));
            seed
        }))
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    const ONLY_UNIQUE: &str =
        "only a puzzle with exactly one solution can be minimized; `explain` says what is wrong";
    let (series, symmetry) = (args.chance.series(), args.chance.symmetry);
    batch::run(&args.input, &args.output, |entry, job| {
        let seed = series.nth(job.index);
        match job
            .analyze(args.limit.timeout, |options| minimize(&entry.puzzle, symmetry, seed, options))
        {
            Ok(minimized) => print(job, &minimized),
            Err(MinimizeError::Unsolvable) => job.refuse("unsolvable", ONLY_UNIQUE),
            Err(MinimizeError::Multiple) => job.refuse("multiple", ONLY_UNIQUE),
            Err(MinimizeError::Solve(error)) => job.fail_to_solve(error),
        }
    })
}

pub(super) fn print(job: &mut Job<'_>, Minimized { puzzle, complete }: &Minimized) {
    let mut page = job.page();
    if page.is_json() {
        page.json().puzzle(puzzle).value("complete", *complete);
    } else {
        page.figure(Figure::puzzle(puzzle));
    }
    job.outcome_unless_cut_short(*complete, "minimal", Exit::Done);
}
