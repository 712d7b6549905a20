//! `prove`: a formula and a proof that it has no model.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cli::advice;
use crate::cli::args::{OutputArgs, ReadArgs, TimeoutArgs};
use crate::cli::batch::Batch;

use crate::cli::inputs;
use crate::cli::job::{Job, Subject};
use crate::cli::report::Exit;
use crate::record::{ProofRecord, View};
use crate::render::Format;
use crate::{
    Amo, Encoding, Entry, GaveUp, Grid, ProofFormat, ProveError, ProveOptions, Puzzle, SatSolver,
    SolveError, Verdict, prove,
};

/// Write a checkable proof that there is no solution, or no second one
#[derive(clap::Args)]
#[command(after_help = "\
The formula is never simplified, so a checker need not trust this program's deductions.
It must trust the encoding, which includes sums that the rules imply, such as the rule of 45.

Example:
  sudoku-sat prove puzzle.csv -o proof
  rate proof/formula.cnf proof/proof.drat")]
pub(super) struct Args {
    /// The puzzle: a file, `-`, or the text itself
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    input: OsString,
    /// The directory for formula.cnf, and proof.drat or proof.lrat
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// How to print the solution [default: grid on a terminal, else line]
    #[arg(long, short, value_name = "NAME")]
    format: Option<Format>,
    /// Print only results and errors
    #[arg(long, short)]
    quiet: bool,
    /// The solver that writes the proof: varisat, cadical, kissat, or a command with {} for the
    /// formula and {proof} for the proof
    #[arg(long, value_name = "NAME|COMMAND", default_value = "varisat")]
    solver: SatSolver,
    /// The form of the proof
    #[arg(long, value_name = "NAME", default_value = "drat")]
    proof: ProofFormat,
    /// Which clauses state the rules
    #[arg(long, value_name = "NAME", default_value = "extended")]
    encoding: Encoding,
    /// How "at most one" is written
    #[arg(long, value_name = "NAME", default_value = "pairwise")]
    amo: Amo,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (origin, entry) = inputs::only(&args.input, &args.reading.options())?;
    let output = OutputArgs {
        format: args.format,
        output: None,
        jobs: None,
        stats: false,
        quiet: args.quiet,
    };
    let (batch, entry) =
        (Batch::new(&output, std::slice::from_ref(&args.input), ProofRecord::COLUMNS)?, &entry);
    batch.run_one(Subject::of(&origin, entry), |job| {
        job.pass_on_notes(entry);
        if !job.passes_gate(entry, &args.reading.within(args.limit.timeout)) {
            return;
        }
        let result = write_proof(args, entry, job);
        let written =
            matches!(result, Ok(Verdict::Unique(_) | Verdict::Unsolvable)).then_some(args.proof);
        for format in [ProofFormat::Drat, ProofFormat::Lrat] {
            if written != Some(format) && args.proof_in(format).exists() {
                job.say(
                    "note",
                    format_args!("{} is from an earlier run", args.proof_in(format).display()),
                );
            }
        }
        match result {
            Ok(Verdict::Multiple(first, second)) => show_both(job, entry, [first, second]),
            Ok(verdict) => {
                report(job, &entry.puzzle, &verdict, args);
            }
            Err(ProveError::Solve(error @ SolveError::GaveUp(GaveUp::NoAnswer(_))))
                if args.proof == ProofFormat::Lrat && advice::is_untried("--solver varisat") =>
            {
                job.hint(
                    "hint: older solvers cannot write LRAT; try --proof drat, or --solver varisat",
                );
                job.fail_to_solve(error);
            }
            Err(ProveError::Solve(error)) => job.fail_to_solve(error),
            Err(error) => job.abort(error.into()),
        }
    })
}

impl Args {
    fn paths(&self) -> [PathBuf; 2] {
        [self.output.join("formula.cnf"), self.proof_in(self.proof)]
    }

    fn proof_in(&self, format: ProofFormat) -> PathBuf {
        self.output.join("proof").with_extension(format.name())
    }
}

/// Neither file takes its name until both are complete.
fn write_proof(args: &Args, entry: &Entry, job: &Job<'_>) -> Result<Verdict, ProveError> {
    let options = ProveOptions {
        encoding: args.encoding,
        amo: args.amo,
        solver: args.solver.clone(),
        format: args.proof,
        label: entry.label.clone(),
        timeout: job.time_left(args.limit.timeout),
        cancel: None,
    };
    let [mut formula, mut proof] = args.paths().map(|path| job.files().on_demand(path));
    let verdict = prove(&entry.puzzle, &options, &mut formula, &mut proof)?;
    formula.commit()?;
    proof.commit()?;
    Ok(verdict)
}

fn show_both(job: &mut Job<'_>, entry: &Entry, [first, second]: [Grid; 2]) {
    let verdict = Verdict::Multiple(first.clone(), second.clone());

    job.say(
        "error",
        "there are several solutions, such as these two, so there is no proof to write",
    );
    job.answer(
        &ProofRecord::with_solutions(&entry.puzzle, &verdict, &[first, second]),
        ("multiple", Exit::No),
    );
}

fn report(job: &mut Job<'_>, puzzle: &Puzzle, verdict: &Verdict, args: &Args) {
    let quote = |path: &Path| {
        let path = path.to_string_lossy();
        shlex::try_quote(&path).map_or_else(|_| path.to_string(), Into::into)
    };
    let (checker, with) = match args.proof {
        ProofFormat::Drat => ("rate", "`rate` (cargo install rate) or drat-trim"),
        ProofFormat::Lrat => ("cake_lpr", "cake_lpr, or the lrat-check of drat-trim"),
    };
    let check = format!("{checker} {}", args.paths().map(|path| quote(&path)).join(" "));

    let claim = if verdict.solution().is_some() { "no other solution" } else { "no solution" };
    job.hint(&format!("Proved that there is {claim}. Check it with {with}:"));
    job.hint(&format!("  {check}"));
    job.answer(&ProofRecord::proved(puzzle, verdict, &check), (verdict.status(), Exit::Done));
}
