//! `encode`: DIMACS files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;
use std::{fs, io};

use anyhow::{Result, bail, ensure};

use crate::cli::advice::{self, locate};
use crate::cli::args::{EncodingArgs, InputArgs, OutputArgs, TimeoutArgs, listing_formats};
use crate::cli::batch::Batch;
use crate::cli::feed::{Item, Ready};
use crate::cli::inputs::Inputs;
use crate::cli::job::Job;
use crate::cli::report::{Exit, say};
use crate::cli::{file_name, files};
use crate::commands::{self, Failure, FormulaPart, FormulaRequest};
use crate::export::{Dialect, EncodeError, Numbering, Presentation, write_dimacs, write_grouped};
use crate::record::{SizeRecord, View};
use crate::render::Format;
use crate::{Entry, SolveError, Stats};

/// Write a puzzle's formula as DIMACS CNF
#[derive(clap::Args)]
#[command(mut_arg("format", listing_formats(Format::has_words)))]
#[command(
    mut_arg("stats", |arg| arg.help("Count the clauses by family; without -o, write no formula")),
    mut_arg("format", |arg| arg.help("The format of the --stats report")),
    mut_arg("encoding", |arg| arg.help("Which clauses state the rules [default: extended]")),
    mut_arg("amo", |arg| arg.help("How \"at most one\" is written [default: pairwise]")),
    mut_arg("timeout", |arg| arg.help("Give up looking for the solution to exclude after this long")),
    after_help = "\
Several puzzles go to a directory, as 000001.cnf, 000002.cnf and so on. A name that ends in .gz
or .xz is compressed.

Examples:
  sudoku-sat encode puzzle.csv -o puzzle.cnf
  sudoku-sat encode --simplify --encoding triad --amo ladder puzzle.csv | cadical
  sudoku-sat encode collection.txt -o formulas/
  sudoku-sat encode --stats --encoding minimal puzzle.csv
  sudoku-sat encode mistyped.txt -o puzzle.wcnf
  sudoku-sat encode --size 4 --annotate
  sudoku-sat encode --size 9 --part rules --numbering rcd -o rules.cnf"
)]
pub(super) struct Args {
    /// With no input, encode the empty grid of this size, such as 9
    #[arg(long, value_name = "N", conflicts_with = "inputs")]
    size: Option<usize>,
    /// The kind of file [default: by the -o file's extension, else cnf]
    #[arg(long, value_name = "NAME")]
    dialect: Option<Dialect>,
    /// Which clauses to write
    #[arg(long, value_name = "NAME", default_value = "all")]
    part: FormulaPart,
    /// How the cells' variables are numbered: textbook (1 to 729), rcd (111 to 999), or a formula such as '81*(d-1)+9*(r-1)+c' [default: textbook, or from 1 up if simplified]
    #[arg(long, value_name = "NAME|FORMULA")]
    numbering: Option<Numbering>,
    /// Say in a comment what each clause and each auxiliary variable means
    #[arg(long)]
    annotate: bool,
    /// End with a blocking clause for one solution: unsatisfiable exactly if that is the only one
    #[arg(long)]
    exclude_solution: bool,
    /// Rename the variables and reorder the clauses at random, by this seed
    #[arg(long, value_name = "SEED", conflicts_with = "numbering")]
    shuffle: Option<u64>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let simplify = args.encoding.options().is_some_and(|options| options.simplify.is_some());
    ensure!(
        args.part == FormulaPart::All
            || !(simplify || args.exclude_solution || args.shuffle.is_some()),
        "--part goes with none of --simplify, --exclude-solution and --shuffle, since the parts would no longer fit together"
    );
    let mut items: Box<dyn Iterator<Item = Item> + Send> = match args.size {
        Some(side) => {
            let entry = Ok(Entry::new(args.input.reading.blank(Some(side))?, 0));
            Box::new(std::iter::once(Item::new(None, entry)))
        }
        None => Box::new(Inputs::new(&args.input.inputs, args.input.reading.options())),
    };
    let options = args.input.reading.within(args.limit.timeout);
    let request = FormulaRequest {
        encoding: args.encoding.options().unwrap_or_default(),
        part: args.part,
        numbering: args.numbering,
        exclude_solution: args.exclude_solution,
        is_only_measured: args.output.stats && args.output.output.is_none(),
    };
    if request.is_only_measured {
        let output = OutputArgs { stats: false, ..args.output.clone() };
        let batch = Batch::new(&output, &args.input.inputs, SizeRecord::COLUMNS)?;
        return batch.run(Ready(items), |entry, job| {
            let Some(report) = job.accept(commands::formula(entry, request, &options)) else {
                return;
            };
            let (size, families) = report.found.families();
            show_families(job, &families);
            job.answer(&SizeRecord::new(size, &families), ("measured", Exit::Done));
        });
    }

    let path = args.output.output.as_deref().filter(|path| path.as_os_str() != "-");
    let file = path.filter(|path| !files::is_directory(path));
    let dialect = file
        .map_or(Ok(args.dialect), |file| file_name::formula_dialect(file, args.dialect))?
        .unwrap_or_default();
    ensure!(
        dialect == Dialect::Cnf
            || args.part == FormulaPart::All
                && !(simplify || args.annotate || args.shuffle.is_some()),
        "--simplify, --part, --annotate and --shuffle are only for plain CNF, and this is {}",
        dialect.name().to_uppercase()
    );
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
    let older = Mutex::new(directory.map(formulas_in).unwrap_or_default());
    let older = || older.lock().unwrap_or_else(PoisonError::into_inner);

    let output = OutputArgs { output: None, format: Some(Format::Line), ..args.output.clone() };
    let presentation = Presentation { is_annotated: args.annotate, shuffle: args.shuffle };
    let batch = Batch::new(&output, &args.input.inputs, &[])?;
    let exit = batch.run(Ready(head.into_iter().chain(items)), |entry, job| {
        let numbered =
            directory.map(|directory| files::numbered(directory, job.index, dialect.name()));
        let start = Instant::now();
        let report = match commands::formula(entry, request, &options) {
            Err(Failure::Invalid(why)) => return job.abort(anyhow::Error::msg(why)),
            Err(Failure::Solve(SolveError::TooLarge(error))) if !is_several => {
                return job.abort(anyhow::Error::msg(advice::too_large(&error)));
            }
            result => job.accept(result),
        };
        let Some(cnf) = report.map(|report| report.found) else {
            // Standard output is for the formula alone.
            if !is_several {
                job.page().out.clear();
            }
            return;
        };
        if args.output.stats {
            show_families(job, &cnf.families().1);
        }
        let write = |out: &mut dyn io::Write| match dialect {
            Dialect::Cnf => write_dimacs(cnf, presentation, out),
            _ => write_grouped(cnf, dialect, out).map_err(|error| match error {
                EncodeError::Io(error) => error,
                other => io::Error::other(other),
            }),
        };
        let written = match numbered.as_deref().or(path) {
            Some(path) => job.files().write(path, write),
            None => write(&mut io::stdout().lock()).map_err(Into::into),
        };
        match written {
            Ok(formula) => {
                if let Some(path) = numbered {
                    job.page().line(path.display());
                    older().remove(&path);
                }
                job.add_stats(Stats { formula, encode_time: start.elapsed(), ..Stats::default() });
                job.outcome(("written", Exit::Done));
            }
            Err(error) => job.abort(error),
        }
    })?;
    let older = older();
    if let Some(first) = older.iter().min().filter(|_| !args.output.quiet) {
        say(&format!(
            "warning: older formulas remain in the directory: {}, from {}",
            older.len(),
            first.display()
        ));
    }
    Ok(exit)
}

/// On standard error, since a report has one line for each puzzle.
fn show_families(job: &mut Job<'_>, families: &[(String, u64)]) {
    if !job.shows_fields() {
        families.iter().for_each(|(name, count)| job.hint(&format!("{count:>10}  {name}")));
    }
}

fn formulas_in(directory: &Path) -> HashSet<PathBuf> {
    let paths = fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| file_name::is_for_formula(path)).collect()
}
