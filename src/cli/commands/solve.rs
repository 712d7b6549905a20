//! `solve`: the solution, and whether it is the only one.

use anyhow::Result;

use crate::cli::args::{EngineArgs, InputArgs, OutputArgs};
use crate::cli::batch::Batch;
use crate::cli::inputs::Inputs;
use crate::cli::job::Job;
use crate::cli::remarks::report_unsolvable;
use crate::cli::report::Exit;
use crate::record::{AnswerRecord, View};
use crate::render::Format;
use crate::solve::Faults;
use crate::{ConfirmError, Entry, Grid, Puzzle, SolveOptions, Verdict, solve, verify};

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
    let options = SolveOptions {
        first: args.first,
        spare_cores: batch.spare_cores(),
        ..args.engine.options(&args.output)
    };
    let inputs = Inputs::new(&args.input.inputs, args.input.reading.options());
    let gate = args.input.reading.gate_for_solutions(options.clone());
    batch.run(inputs, |entry, job| {
        let confirmed_by = match gate.check(entry) {
            Ok(answer) => answer,
            Err(error) => {
                let as_read = match &error {
                    ConfirmError::Incomplete(why) => why.solution_as_read(entry, &options),
                    _ => None,
                };
                return job
                    .fail_to_confirm(error, as_read.as_ref().map(|grid| (&entry.puzzle, grid)));
            }
        };
        match confirmed_by.map_or_else(|| solve(&entry.puzzle, &options), Ok) {
            Err(error) => job.fail_to_solve(error),
            Ok(mut answer) => {
                // The gate may have shown more than was asked for.
                if let (true, Verdict::Unique(grid)) = (args.first, &answer.verdict) {
                    answer.verdict = Verdict::Solved(grid.clone());
                }

                let exit = comment(job, entry, &answer.verdict, &options);
                let is_refused =
                    args.require_unique && matches!(answer.verdict, Verdict::Multiple(..));
                job.add_stats(answer.stats);
                let outcome = (answer.verdict.status(), if is_refused { Exit::No } else { exit });
                let is_correct = entry
                    .stated_solution
                    .as_ref()
                    .map(|stated| is_solution(job, &entry.puzzle, stated));
                job.answer(
                    &AnswerRecord::new(&entry.puzzle, &answer, &options.solver)
                        .with_stated_solution(is_correct),
                    outcome,
                );
                if exit != Exit::GaveUp {
                    job.evidence(answer.evidence, answer.cross_check);
                    job.decided_by(answer.decided_by);
                }
            }
        }
    })
}

/// Says on standard error what the result alone does not show, and picks the exit code.
fn comment(job: &mut Job<'_>, entry: &Entry, verdict: &Verdict, options: &SolveOptions) -> Exit {
    match verdict {
        Verdict::Unique(_) => {
            if job.index == 1 && job.format() == Format::Grid {
                job.hint("This is the only solution.");
            }
            Exit::Done
        }
        Verdict::Solved(_) => Exit::Done,
        Verdict::Multiple(first, second) => {
            let names = crate::puzzle::join_words(entry.puzzle.only_differences(first, second));
            let other = if names.is_empty() {
                names
            } else {
                format!(", and another differs only in {names}")
            };
            job.say(
                "warning",
                format_args!("there are several solutions; this is one of them{other}"),
            );
            job.hint(
                "hint: `sudoku-sat explain` shows where they differ, and which givens would leave \
                 one",
            );
            Exit::Done
        }
        Verdict::Unsolvable => {
            report_unsolvable(job, entry, options);
            job.hint("hint: `sudoku-sat explain` shows what is at fault, and how to mend it");
            Exit::No
        }
        Verdict::Unknown(why, solution) => {
            let open =
                if solution.is_some() { "; this solution may not be the only one" } else { "" };
            job.say("error", format_args!("gave up: {why}{open}"));
            let others: &[&str] = match solution {
                Some(_) => &["--first", "`encode --exclude-solution` to ask another SAT solver"],
                None => &["--engine race", "--solver cadical"],
            };
            job.suggest_after(why, others);
            Exit::GaveUp
        }
    }
}

/// Any solution may be stated for an ambiguous puzzle, so the rules decide and not our grid.
fn is_solution(job: &mut Job<'_>, puzzle: &Puzzle, stated: &Grid) -> bool {
    let warn = |faults: &Vec<_>| {
        job.say(
            "warning",
            format_args!("the solution that comes with it is wrong: {}", Faults(faults)),
        )
    };
    verify(puzzle, stated).inspect_err(warn).is_ok()
}
