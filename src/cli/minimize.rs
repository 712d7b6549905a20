//! `minimize`: fewer givens, and the same one solution.

use anyhow::Result;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::args::{InputArgs, OutputArgs, TimeoutArgs};
use super::batch;
use super::job::Job;
use super::report::{Exit, say};
use crate::analyze::{Minimized, Symmetry, minimize};
use crate::formats::Figure;
use crate::{SolveOptions, Verdict, solve};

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
    /// Gives each puzzle a stream of its own, so that the threads' timing has no say.
    pub fn streams(&self) -> impl Fn(u64) -> ChaCha8Rng + use<> {
        let seed = self.seed.unwrap_or_else(|| {
            let seed = u64::from(rand::random::<u32>());
            say(&format!("seed: {seed}"));
            seed
        });
        move |index| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(index);
            rng
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let rng = args.chance.streams();
    batch::run(&args.input, &args.output, |entry, job| {
        let mut rng = rng(job.index);
        let result = job.watch(args.limit.timeout, |watch| {
            let options = SolveOptions::within(args.limit.timeout);
            match solve(&entry.puzzle, &options)?.verdict {
                Verdict::Unique(_) => {
                    minimize(&entry.puzzle, args.chance.symmetry, &mut rng, watch).map(Ok)
                }
                verdict => Ok(Err(verdict)),
            }
        });
        match result {
            Ok(Ok(minimized)) => print(job, &minimized),
            Ok(Err(Verdict::Unknown(why, _))) => job.give_up(&why),
            Ok(Err(verdict)) => job.refuse(verdict.status(), "only a puzzle with exactly one solution can be minimized; `explain` says what is wrong"),
            Err(error) => job.fail_to_solve(error),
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
