//! `encode`: DIMACS files.

use std::io;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail};

use crate::cli::advice::{self, locate};
use crate::cli::args::{EncodingArgs, InputArgs, OutputArgs};
use crate::cli::batch::Batch;
use crate::cli::inputs::Inputs;
use crate::cli::job::Job;
use crate::cli::report::Exit;
use crate::cli::source::Ready;
use crate::cli::{file_name, files};
use crate::export::{Cnf, measure};
use crate::render::Format;
use crate::{EncodeOptions, Entry, Stats};

/// Write a puzzle's formula as DIMACS CNF
#[derive(clap::Args)]
#[command(
    mut_arg("stats", |arg| arg.help("Report the formula's size; without -o, write no formula")),
    mut_arg("format", |arg| arg.help("The format of the --stats report")),
    after_help = "\
Several puzzles go to a directory, as 000001.cnf, 000002.cnf and so on.

Examples:
  sudoku-sat encode puzzle.csv -o puzzle.cnf
  sudoku-sat encode --simplify --encoding triad --amo ladder puzzle.csv | cadical
  sudoku-sat encode collection.txt -o formulas/
  sudoku-sat encode --stats --encoding minimal puzzle.csv"
)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    encoding: EncodingArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let options = args.encoding.options().unwrap_or_default();
    let mut items = Inputs::new(&args.input.inputs, args.input.reading.options());
    if args.output.stats && args.output.output.is_none() {
        let batch =
            Batch::new(&OutputArgs { stats: false, ..args.output.clone() }, &args.input.inputs)?;
        return batch.run(items, |entry, job| report_size(entry, job, options));
    }

    let path = args.output.output.as_deref().filter(|path| path.as_os_str() != "-");
    path.filter(|path| !files::is_directory(path)).map(file_name::check_for_formula).transpose()?;
    let head: Vec<_> = items.by_ref().take(2).collect();
    let is_several = head.len() > 1;
    let directory = path.filter(|path| is_several || files::is_directory(path));
    if let Some((origin, error)) =
        head.iter().find_map(|item| item.origin.as_ref().zip(item.entry.as_ref().err()))
        && directory.is_none_or(|_| !is_several)
    {
        bail!("{}", locate(origin, error));
    }
    let is_file_name = |path: &Path| {
        path.is_file() || !files::is_directory(path) && file_name::is_for_formula(path)
    };
    if is_several && path.is_none_or(is_file_name) {
        bail!(
            "there are several puzzles, and a DIMACS file holds one; name a directory with `-o DIR`"
        );
    }
    directory.map(files::create_directory).transpose()?;

    let output = OutputArgs { output: None, format: Some(Format::Line), ..args.output.clone() };
    let batch = Batch::new(&output, &args.input.inputs)?;
    batch.run(Ready(head.into_iter().chain(items)), |entry, job| {
        let numbered = directory.map(|directory| files::numbered(directory, job.index, "cnf"));
        let start = Instant::now();
        let cnf = match Cnf::new(&entry.puzzle, &options) {
            Ok(cnf) => cnf.labelled(entry.label.clone()),
            Err(error) if is_several => return job.fail_to_solve(error.into()),
            Err(error) => return job.abort(anyhow::Error::msg(advice::too_large(&error))),
        };
        let written = match numbered.as_deref().or(path) {
            Some(path) => job.files().write(path, |file| cnf.write_dimacs(file)),
            None => cnf.write_dimacs(&mut io::stdout().lock()).map_err(Into::into),
        };
        match written {
            Ok(formula) => {
                numbered.iter().for_each(|path| job.page().line(path.display()));
                job.add_stats(Stats { formula, encode_time: start.elapsed(), ..Stats::default() });
                job.outcome("written", Exit::Done);
            }
            Err(error) => job.abort(error),
        }
    })
}

fn report_size(entry: &Entry, job: &mut Job<'_>, options: EncodeOptions) {
    let size = match measure(&entry.puzzle, options) {
        Ok(size) => size,
        Err(error) => return job.fail_to_solve(error.into()),
    };
    job.page().size(size);
    job.outcome("measured", Exit::Done);
}
