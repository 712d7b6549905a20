//! `prove`: a formula and a DRAT proof that it has no model.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::args::{OutputArgs, ReadArgs, TimeoutArgs};
use super::batch::Batch;
use super::files::{self, Protected};
use super::inputs;
use super::job::Job;
use super::report::Exit;
use crate::export::Export;
use crate::formats::Figure;
use crate::render::Format;
use crate::stop::Deadline;
use crate::{
    Amo, EncodeOptions, Encoding, Entry, Puzzle, SolveError, SolveOptions, Verdict, solve,
};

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
        let result = prove(args, entry, job.files());
        if !matches!(result, Ok(Verdict::Unique(_) | Verdict::Unsolvable))
            && args.paths()[1].exists()
        {
            job.say("note", format_args!("{} is from an earlier run", args.paths()[1].display()));
        }
        match result {
            Ok(Verdict::Multiple(first, second)) => show_both(job, entry, [first, second]),
            Ok(Verdict::Unknown(why, _)) => job.give_up(&why),
            Ok(verdict) => report(job, &entry.puzzle, &verdict, &args.paths()),
            Err(error) => match error.downcast() {
                Ok(error) => job.fail_to_solve(error),
                Err(error) => job.abort(error),
            },
        }
    })
}

impl Args {
    fn paths(&self) -> [PathBuf; 2] {
        ["formula.cnf", "proof.drat"].map(|name| self.output.join(name))
    }
}

/// Writes the two files if the verdict that it returns is `Unique` or `Unsolvable`.
fn prove(
    args: &Args,
    Entry { puzzle, label, .. }: &Entry,
    protected: &Protected,
) -> Result<Verdict> {
    let deadline = Deadline::new(args.limit.timeout, None);
    let options = EncodeOptions { encoding: args.encoding, amo: args.amo, simplify: false };
    let export = Export::new(puzzle, label.as_deref(), options).map_err(|mut error| {
        error.can_simplify = false;
        SolveError::from(error)
    })?;
    let verdict = solve(puzzle, &SolveOptions::within(args.limit.timeout))?.verdict;
    if !matches!(verdict, Verdict::Unique(_) | Verdict::Unsolvable) {
        return Ok(verdict);
    }

    let (export, paths) = (export.excluding(verdict.solution()), args.paths());
    files::create_directory(&args.output)?;
    // Neither file takes its name until both are complete.
    let (mut formula, mut proof) = (protected.create(&paths[0])?, protected.create(&paths[1])?);
    let refuted = export.refute(&mut proof, &deadline);
    let refuted = match refuted.with_context(|| files::cannot_write(&paths[1]))? {
        Ok(refuted) => refuted,
        Err(why) => return Ok(Verdict::Unknown(why, None)),
    };
    ensure!(
        refuted,
        SolveError::Disagreement(
            "the unsimplified formula has a model that solving did not find".to_owned()
        )
    );
    export.write(&mut formula).with_context(|| files::cannot_write(&paths[0]))?;
    formula.commit()?;
    proof.commit()?;
    Ok(verdict)
}

fn show_both(job: &mut Job<'_>, entry: &Entry, solutions: [crate::Grid; 2]) {
    let puzzle = &entry.puzzle;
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
    super::solve::mention_ignored(job, entry);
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
