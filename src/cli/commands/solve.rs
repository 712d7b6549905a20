//! `solve`: the solution, and whether it is the only one.

use anyhow::Result;

use crate::cli::args::{EngineArgs, InputArgs, OutputArgs};
use crate::cli::batch::Batch;
use crate::cli::job::Job;
use crate::cli::report::Exit;
use crate::record::{AnswerRecord, View};
use crate::{Format, SolveOptions, Verdict, commands};

/// Solve puzzles, and say whether each solution is the only one
#[derive(clap::Args)]
#[command(after_help = "\
By default the formula is whatever is fastest, and presolve often leaves the SAT solver nothing
to do; --stats says so. With --encoding, --amo or --simplify, it is the formula that `encode`
writes for the same options.

Examples:
  sudoku-sat solve puzzle.csv
  sudoku-sat solve .....1..1.43.31.
  sudoku-sat solve --format json --require-unique collection.txt.gz
  sudoku-sat solve --solver cadical --encoding minimal --stats puzzle.csv")]
pub(super) struct Args {
    /// Stop at one solution
    #[arg(long, conflicts_with = "require_unique")]
    first: bool,
    /// Fail if there are several solutions
    #[arg(long)]
    require_unique: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let batch = Batch::new(&args.output, &args.input.inputs, AnswerRecord::COLUMNS)?;
    let options = args.input.reading.solving(SolveOptions {
        first: args.first,
        spare_cores: batch.spare_cores(),
        ..args.engine.options(&args.output)
    });
    batch.answer(&args.input, |entry, job| {
        let Some(report) = job.accept(commands::solve(entry, &options)) else { return };
        let (answer, (status, exit)) = (&report.found.answer, report.outcome);
        advise(job, &answer.verdict);
        let is_refused = args.require_unique && matches!(answer.verdict, Verdict::Multiple(..));
        job.add_stats(answer.stats);
        job.answer(&report.record(), (status, if is_refused { Exit::No } else { exit }));
        if exit != Exit::GaveUp {
            job.evidence(answer.evidence, answer.cross_check);
            job.decided_by(answer.decided_by);
        }
    })
}

fn advise(job: &mut Job<'_>, verdict: &Verdict) {
    match verdict {
        Verdict::Unique(_) if job.format() == Format::Grid => {
            job.hint("This is the only solution.")
        }
        Verdict::Unique(_) | Verdict::Solved(_) => {}
        Verdict::Multiple(..) => job.hint(
            "hint: `sudoku-sat explain` shows where they differ, and which givens would leave one",
        ),
        Verdict::Unsolvable => {
            job.hint("hint: `sudoku-sat explain` shows what is at fault, and how to mend it");
        }
        Verdict::Unknown(why, None) => {
            job.suggest_after(why, &["--engine race", "--solver cadical"])
        }
        Verdict::Unknown(why, Some(_)) => job.suggest_after(
            why,
            &["--first", "`encode --exclude-solution` to ask another SAT solver"],
        ),
    }
}
