//! `check-cnf`: whether someone else's formula is right.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::cli::advice;
use crate::cli::args::{OutputArgs, ReadArgs, TimeoutArgs, listing_formats};
use crate::cli::batch::Batch;
use crate::cli::feed::{Item, Ready};
use crate::cli::inputs::{self, is_formula, name_of, open_file};
use crate::cli::report::Exit;
use crate::record::{CnfRecord, View};
use crate::{CheckCnfError, CnfStatus, Entry, Format, Intended, Numbering, check_cnf};

/// One hard formula must not hold up the marking of the others.
const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// Decide whether someone else's formula has exactly the right solutions, and show why not
#[derive(clap::Args)]
#[command(mut_arg("format", listing_formats(Format::has_words)))]
#[command(
    override_usage = "sudoku-sat check-cnf [OPTIONS] <CNF>... [PUZZLE]",
    mut_arg("timeout", |arg| arg.help("Give up on a formula after this long [default: 60]")),
    mut_arg("format", |arg| arg.help("grid (the default) shows each fault, and line only the verdict; or json or table")),
    after_help = "\
A formula is too weak if it has a model that is no solution, and too strong if it rules out a
solution. The exit code is 0 if it is correct, 1 if it is not, and 3 if that is not decided.

Examples:
  sudoku-sat check-cnf student.cnf
  sudoku-sat check-cnf handed-in/*.cnf puzzle.txt --format table
  sudoku-sat check-cnf rules.cnf --size 4 --rule diagonals --numbering '16*(d-1)+4*(r-1)+c'"
)]
pub(super) struct Args {
    /// DIMACS files, and then the puzzle that they should state [default: each file's unit clauses are its givens]
    #[arg(value_name = "CNF", required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<OsString>,
    /// How they number the cells' variables: textbook, rcd, or a formula such as '81*(d-1)+9*(r-1)+c' [default: whichever fits each file]
    #[arg(long, value_name = "NAME|FORMULA")]
    numbering: Option<Numbering>,
    /// Judge them against the empty grid of this size, such as 9
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    #[command(flatten)]
    reading: ReadArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    ensure!(
        args.files.iter().filter(|name| *name == "-").count() < 2,
        "only one input can be standard input"
    );
    let (files, entry) = match args.files.split_last() {
        Some((puzzle, files)) if !files.is_empty() && !is_formula(puzzle) => {
            let (origin, entry) = inputs::only(puzzle, &args.reading.options())?;
            advice::say_notes(&origin, &entry, args.output.quiet);
            (files, entry)
        }
        _ => (&args.files[..], Entry::from(args.reading.blank(args.size)?)),
    };
    let intended = match files.len() < args.files.len() || args.size.is_some() {
        true => Intended::Puzzle(&entry.puzzle),
        false if args.reading.describes_grid() => Intended::Rules(&entry.puzzle),
        false => Intended::Any,
    };
    let shape = entry.puzzle.shape();
    ensure!(
        args.size.is_none_or(|side| side == shape.side()),
        "--size does not fit the puzzle, which is {}",
        shape.size()
    );
    let batch = Batch::new(
        &args.output.with_csv_as_table().or_format(Format::Grid),
        &args.files,
        CnfRecord::COLUMNS,
    )?;
    ensure!(batch.format().has_words(), "check-cnf writes text, JSON or a table");
    let item = |file: &OsString| Item {
        attempt: None,
        origin: Some(name_of(file)),
        entry: Ok(Entry {
            label: Some(name_of(file).to_string()),
            line: 0,
            columns: None,
            notes: Vec::new(),
            ..entry.clone()
        }),
    };
    let timeout = args.limit.timeout.or(Some(USUAL_TIMEOUT));
    let options = args.reading.within(timeout);
    batch.run(Ready(files.iter().map(item)), |entry, job| {
        if !job.passes_gate(entry, &options) {
            return;
        }
        if !matches!(intended, Intended::Puzzle(_)) {
            job.forget_puzzle();
        }
        let cnf = match open_file(&files[job.index as usize - 1], "a CNF file") {
            Ok(cnf) => cnf,
            Err(error) => return job.fail(Exit::BadInput, error),
        };
        match job.analyze(job.time_left(timeout), |options| {
            check_cnf(cnf, intended, args.numbering, options)
        }) {
            Ok(report) => {
                let exit = match report.status {
                    CnfStatus::Correct => Exit::Done,
                    CnfStatus::Unknown => Exit::GaveUp,
                    _ => Exit::No,
                };
                job.answer(&CnfRecord::new(&entry.puzzle, &report), (report.status.into(), exit));
            }
            Err(CheckCnfError::BadFormula(error)) => {
                job.fail(Exit::BadInput, advice::about_formula(&error))
            }
            Err(CheckCnfError::Solve(error)) => job.fail_to_solve(error),
        }
    })
}
