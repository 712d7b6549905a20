//! `prove`: a formula and a DRAT proof that it has no model.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::args::{OutputArgs, ReadArgs, TimeoutArgs};
use super::batch::Batch;
use super::job::Job;
use super::report::Exit;
use super::{files, inputs};
use crate::deadline::Deadline;
use crate::export::Export;
use crate::render::{Figure, Format};
use crate::{Amo, EncodeOptions, Encoding, Entry, GaveUp, Puzzle, SolveOptions, Verdict, solve};

/// Write a checkable proof that there is no solution, or no second one
#[derive(clap::Args)]
#[command(after_help = "\
The formula is never simplified, so a checker need not trust this program's deductions.

Example:
  sudoku-sat prove puzzle.csv -o proof
  rate proof/formula.cnf proof/proof.drat")]
pub(super) struct Args {
    /// The puzzle: a file, `-`, or the text itself
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    input: OsString,
    /// The directory for formula.cnf and proof.drat
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// How to print the solution [default: grid on a terminal, else line]
    #[arg(long, short, value_name = "NAME")]
    format: Option<Format>,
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
    let (origin, entry) = inputs::only(&args.input, &[args.reading.options()])?;
    let output = OutputArgs { format: args.format, output: None, jobs: None, stats: false };
    Batch::new(&output, std::slice::from_ref(&args.input))?.run_one(origin, entry, |entry, job| {
        if let Err(error) = prove(args, entry, job) {
            job.abort(error);
        }
    })
}

fn prove(args: &Args, entry: &Entry, job: &mut Job<'_>) -> Result<()> {
    let (puzzle, deadline) = (&entry.puzzle, Deadline::after(args.limit.timeout));
    let options = EncodeOptions { encoding: args.encoding, amo: args.amo, simplify: false };
    let export = Export::new(puzzle, entry.label.as_deref(), options)
        .map_err(|error| error.with_advice("--amo product makes it smaller"))?;
    let verdict = match solve(
        puzzle,
        &SolveOptions { timeout: args.limit.timeout, ..SolveOptions::default() },
    ) {
        Ok(answer) => answer.verdict,
        Err(error) => return Ok(job.fail_to_solve(error)),
    };
    match &verdict {
        Verdict::Multiple(first, second) => {
            return Ok(show_both(job, puzzle, [first.clone(), second.clone()]));
        }
        Verdict::Unknown(why, _) => {
            return Ok(job.fail(Exit::GaveUp, format_args!("gave up: {why}")));
        }
        _ => {}
    }

    let export = export.excluding(verdict.solution());
    files::create_directory(&args.output)?;
    let paths = ["formula.cnf", "proof.drat"].map(|name| args.output.join(name));
    // Neither file takes its name until both are complete.
    let (mut formula, mut proof) = (job.files().create(&paths[0])?, job.files().create(&paths[1])?);
    match export.refute(&mut proof, deadline) {
        Ok(true) => {}
        Ok(false) => {
            return Ok(job.fail(
                Exit::Untrustworthy,
                "the unsimplified formula has a model that solving did not find",
            ));
        }
        Err(error) if error.kind() == io::ErrorKind::TimedOut => {
            return Ok(job.fail(Exit::GaveUp, format_args!("gave up: {}", GaveUp::TimedOut)));
        }
        Err(error) => return Err(error).with_context(|| files::cannot_write(&paths[1])),
    }
    export.write(&mut formula).with_context(|| files::cannot_write(&paths[0]))?;
    formula.commit()?;
    proof.commit()?;
    report(job, puzzle, &verdict, &paths);
    Ok(())
}

fn show_both(job: &mut Job<'_>, puzzle: &Puzzle, solutions: [crate::Grid; 2]) {
    let mut page = job.page();
    if page.is_json() {
        page.json()
            .value("status", "multiple")
            .grid("solution", solutions.first())
            .grids("solutions", &solutions);
    } else {
        page.figure(Figure::solution(puzzle, &solutions[0]));
        if page.style.format != Format::Svg {
            page.another_figure(Figure::solution(puzzle, &solutions[1]));
        }
    }
    job.say(
        "error",
        "there are several solutions, such as these two, so there is no proof to write",
    );
    job.outcome("multiple", Exit::No);
}

fn report(job: &mut Job<'_>, puzzle: &Puzzle, verdict: &Verdict, paths: &[PathBuf; 2]) {
    let quote = |path: &Path| {
        let path = path.to_string_lossy();
        shlex::try_quote(&path).map_or_else(|_| path.to_string(), Into::into)
    };
    let check = format!("rate {} {}", quote(&paths[0]), quote(&paths[1]));
    let mut page = job.page();
    match verdict.solution() {
        solution if page.is_json() => {
            page.json()
                .value("status", verdict.status())
                .grid("solution", solution)
                .value("check", &*check);
        }
        Some(solution) => page.figure(Figure::solution(puzzle, solution)),
        None => page.status(verdict.status()),
    }
    let claim = if verdict.solution().is_some() { "no other solution" } else { "no solution" };
    job.hint(&format!("Proved that there is {claim}. Check it with `rate` (cargo install rate) or drat-trim:\n  {check}"));
    job.outcome(verdict.status(), Exit::Done);
}
