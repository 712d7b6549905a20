//! `compare`: every combination of solvers and encodings on the same puzzles, or solvers on CNF files.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::args::{InputArgs, OutputArgs, TimeoutArgs, listing_formats};
use crate::cli::destination::Destination;
use crate::cli::feed::Item;
use crate::cli::inputs::{Inputs, is_formula, name_of, open_file};
use crate::cli::new_file::NewFile;
use crate::cli::report::{Exit, say};
use crate::cli::{advice, file_name, signals};
use crate::export::{ForeignCnf, open};
use crate::record::RunRecord;
use crate::stop::Deadline;
use crate::{
    Amo, Cancel, Combination, ConfirmError, EncodeOptions, Encoding, Entry, Format, GaveUp, Grid,
    Puzzle, Run, SatSolver, Shape, SimplifyLevel, SolveError, SolveOptions, Writer,
    write_comparison,
};

/// PAR-2 needs a limit.
const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// Time SAT solvers and encodings on a set of puzzles or CNF files, and draw a cactus plot
#[derive(clap::Args)]
#[command(mut_arg("format", listing_formats(|format| !matches!(format, Format::Html | Format::Link))))]
#[command(
    mut_arg("timeout", |arg| arg.help("Give up on a run after this long [default: 60]")),
    mut_arg("jobs", |arg| arg.help("How many runs at a time; more than one disturbs the times [default: 1]")),
    mut_arg("format", |arg| arg.help("json, table for CSV, or svg for the plot [default: by the -o file's extension, else aligned text]")),
    mut_arg("output", |arg| arg.help("Write the summary to this file too; a name that ends in .svg gets the plot")),
    mut_arg("stats", |arg| arg.help("Have external solvers count their conflicts and decisions, for --runs")),
    after_help = "\
PAR-2 is the mean time, where a puzzle with no verdict counts as twice the time limit. After Ctrl-C,
the puzzles that all combinations have tried are summed up. If two verdicts differ, the exit code is 4.
CNF files are run as they are, to one model, and get rows of their own with the encoding `file`.

Examples:
  sudoku-sat compare my-encoding/*.cnf puzzles.txt --first --solver varisat,cadical
  sudoku-sat compare puzzles.txt --encoding minimal,extended
  sudoku-sat compare puzzles.txt --solver varisat,cadical --simplify none,units -o cactus.svg
  sudoku-sat compare puzzles.txt --solver cadical --solver 'cadical --plain' --runs runs.csv"
)]
pub(super) struct Args {
    /// Names with commas between them, such as varisat,cadical, or one command; repeat it for more
    #[arg(long, value_name = "NAMES|COMMAND", default_value = "varisat")]
    solver: Vec<String>,
    /// Which clauses state the rules, with commas between them
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "extended")]
    encoding: Vec<Encoding>,
    /// How "at most one" is written, with commas between them
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "pairwise")]
    amo: Vec<Amo>,
    /// How much to deduce from the givens first, with commas between them
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', default_value = "none", num_args = 0..=1, default_missing_value = "full", value_parser = levels())]
    simplify: Vec<Level>,
    /// Stop at one solution, without asking whether there is another
    #[arg(long)]
    first: bool,
    /// Keep every run in this file, as a row of CSV, or as JSON if the name says so
    #[arg(long, value_name = "FILE")]
    runs: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

type Level = Option<SimplifyLevel>;

fn levels() -> impl TypedValueParser<Value = Level> {
    let names = ["none"]
        .into_iter()
        .chain(SimplifyLevel::value_variants().iter().map(|level| level.name()));
    PossibleValuesParser::new(names).map(|name| SimplifyLevel::from_str(&name, false).ok())
}

/// A puzzle or a CNF file, its place in the input, and a run for each combination.
struct Row {
    entry: Entry,
    file: Option<OsString>,
    place: String,
    runs: Vec<OnceLock<Result<Run, SolveError>>>,
}

fn read_file(name: &OsStr) -> Result<ForeignCnf> {
    Ok(ForeignCnf::read(open(open_file(name, "a CNF file")?)?, Deadline::NEVER)?)
}

impl Row {
    fn run(&self, combination: &Combination, limits: &SolveOptions) -> Result<Run, SolveError> {
        // Files are read anew for each run, since all of them together may not fit in memory.
        match self.file.as_deref().map(read_file) {
            None => combination.run(&self.entry.puzzle, limits),
            Some(Ok(file)) => combination.run_file(&file, limits),
            Some(Err(error)) => Ok(Run::failed(&error, Duration::ZERO)),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (destination, file) = Destination::new(&args.output, &args.input.inputs, &[])?;
    ensure!(
        destination.directory.is_none()
            && !matches!(destination.format, Format::Html | Format::Link),
        "compare writes one file of text, CSV, JSON or SVG"
    );
    let mut log = args
        .runs
        .as_deref()
        .map(|path| {
            let format = file_name::named_format(path)
                .filter(|&format| format == Format::Json)
                .unwrap_or(Format::Table);
            file_name::results_format(path, Some(format))?;
            ensure!(
                args.output.output.as_deref() != Some(path),
                "--runs and -o name the same file"
            );
            anyhow::Ok(Writer::new(destination.protected.create(path)?, format))
        })
        .transpose()?;
    let (limit, cancel) = (args.limit.timeout.unwrap_or(USUAL_TIMEOUT), Cancel::new());
    let (files, puzzles): (Vec<_>, Vec<_>) =
        args.input.inputs.iter().cloned().partition(|name| is_formula(name));
    let (mut exit, mut sets) = (Exit::Done, Vec::new());
    if files.is_empty() || !puzzles.is_empty() {
        sets.push((args.combinations()?, args.read(&puzzles, limit)));
    }
    let for_files = args.solvers()?.into_iter().map(Combination::for_files).collect();
    sets.push((for_files, files.into_iter().map(file_row).collect()));
    let sets = sets.into_iter().map(|(combinations, rows)| {
        let runs = vec![OnceLock::new(); combinations.len()];
        let sound = rows.into_iter().filter_map(|row| {
            row.inspect_err(|message| {
                say(&format!("error: {message}"));
                exit = Exit::BadInput;
            })
            .ok()
        });
        (Vec::from_iter(sound.map(|row| Row { runs: runs.clone(), ..row })), combinations)
    });
    let sets: Vec<_> = sets.filter(|(rows, _)| !rows.is_empty()).collect();
    ensure!(!sets.is_empty(), "there is no puzzle or CNF file to compare them on");
    signals::cancel_first(&cancel);
    let limits = SolveOptions {
        first: args.first,
        timeout: Some(limit),
        cancel: Some(cancel),
        ..SolveOptions::default()
    };

    let mut summaries = Vec::new();
    for (rows, combinations) in &sets {
        args.run_all(rows, combinations, &limits);
        let mut finished = Vec::new();
        for row in rows {
            let Some(runs) = judged(row, combinations, &mut exit)? else { continue };
            if let Some(log) = &mut log {
                for (combination, run) in combinations.iter().zip(&runs) {
                    let record = RunRecord::new(combination, run);
                    log.write_with_stats(&row.entry, &record, run.took, run.stats)?;
                }
            }
            finished.push(runs);
        }
        if finished.len() < rows.len() {
            let (done, count) = (finished.len(), rows.len());
            say(&format!(
                "note: interrupted; all combinations had tried {done} of the {count} inputs"
            ));
            exit = Exit::Interrupted;
        }
        let summary = |(k, it): (usize, &Combination)| {
            it.summary(finished.iter().map(|runs| &runs[k]), limit)
        };
        summaries
            .extend(combinations.iter().enumerate().map(summary).filter(|_| !finished.is_empty()));
    }
    if summaries.is_empty() {
        return Ok(exit);
    }
    log.map(|log| log.finish()?.commit()).transpose()?;
    let shown = if file.is_some() { Format::Grid } else { destination.format };
    file.map(|mut file: NewFile| {
        write_comparison(&summaries, destination.format, &mut file)?;
        file.commit()
    })
    .transpose()?;
    write_comparison(&summaries, shown, io::stdout())?;
    io::stdout().flush()?;
    Ok(exit)
}

fn file_row(name: OsString) -> Result<Row, String> {
    let place = name_of(&name).to_string();
    read_file(&name).map_err(|error| format!("{place}: {error}"))?;
    // Only its label is ever shown.
    let entry =
        Entry { label: Some(place.clone()), ..Puzzle::new(Grid::empty(Shape::CLASSIC)).into() };
    Ok(Row { entry, file: Some(name), place, runs: Vec::new() })
}

/// A puzzle's runs, unless one was interrupted. Says what went wrong in them.
fn judged(row: &Row, combinations: &[Combination], exit: &mut Exit) -> Result<Option<Vec<Run>>> {
    let (mut runs, place) = (Vec::new(), &row.place);
    for (combination, result) in combinations.iter().zip(&row.runs) {
        let run = match result.get() {
            Some(Err(error @ SolveError::CannotRun(_))) => return Err(error.clone().into()),
            None => continue,
            Some(Ok(run)) if run.gave_up() == Some(&GaveUp::Cancelled) => continue,
            Some(Ok(run)) => run.clone(),
            Some(Err(error)) => {
                *exit = Exit::Untrustworthy;
                Run::failed(error, Duration::ZERO)
            }
        };
        if let Some(GaveUp::NoAnswer(why)) = run.gave_up() {
            say(&format!("error: {place}: {combination}: {why}"));
        }
        runs.push(run);
    }
    if runs.len() < combinations.len() {
        return Ok(None);
    }
    let all = || combinations.iter().zip(&runs);
    if let Some(((a, first), (b, second))) =
        all().find_map(|claim| Some((claim, all().find(|(_, other)| claim.1.contradicts(other))?)))
    {
        let found = second.verdict.solution().map(|grid| format!(", with the solution {grid}"));
        say(&format!(
            "error: {place}: the verdicts differ: {} by {a}; but {} by {b}{}",
            first.status(),
            second.status(),
            found.unwrap_or_default()
        ));
        *exit = Exit::Untrustworthy;
    }
    Ok(Some(runs))
}

impl Args {
    fn solvers(&self) -> Result<Vec<SatSolver>> {
        // A command may have commas of its own.
        let names = self.solver.iter().flat_map(|text| {
            if text.contains("{}") || text.contains(" -") {
                vec![text.as_str()]
            } else {
                text.split(',').collect()
            }
        });
        let counting =
            |solver: SatSolver| if self.output.stats { solver.with_statistics() } else { solver };
        names.map(|name| Ok(counting(name.parse()?))).collect()
    }

    fn combinations(&self) -> Result<Vec<Combination>> {
        let mut all = Vec::new();
        for solver in self.solvers()? {
            for &encoding in &self.encoding {
                for &amo in &self.amo {
                    all.extend(self.simplify.iter().map(|&simplify| {
                        Combination::new(solver.clone(), EncodeOptions { encoding, amo, simplify })
                    }));
                }
            }
        }
        Ok(all)
    }

    /// An error for each puzzle that cannot be read, or does not pass the gate.
    fn read(&self, inputs: &[OsString], limit: Duration) -> Vec<Result<Row, String>> {
        let options = self.input.reading.within(Some(limit));
        let row = |Item { origin, entry, .. }| {
            let origin = origin.unwrap_or_default();
            let entry = entry.map_err(|error| advice::locate(&origin, &error))?;
            let place = format!("{origin}:{}", entry.line);
            advice::say_notes(&origin, &entry, self.output.quiet);
            match options.confirm_rules(&entry) {
                Err(ConfirmError::Incomplete(why)) => {
                    Err(format!("{place}: {}", advice::incomplete(&why)))
                }
                Err(error) => Err(format!("{place}: {error}")),
                _ => Ok(Row { entry, file: None, place, runs: Vec::new() }),
            }
        };
        Inputs::new(inputs, self.input.reading.options()).map(row).collect()
    }

    /// Goes puzzle by puzzle, so that the combinations share any drift in the machine's speed.
    fn run_all(&self, rows: &[Row], combinations: &[Combination], limits: &SolveOptions) {
        let (total, next) = (rows.len() * combinations.len(), AtomicUsize::new(0));
        let progress =
            if self.output.quiet { ProgressBar::hidden() } else { ProgressBar::new(total as u64) };
        if let Ok(style) =
            ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {elapsed}, about {eta} left")
        {
            progress.set_style(style);
        }
        progress.enable_steady_tick(Duration::from_millis(500));
        let work = || {
            while let job = next.fetch_add(1, Ordering::Relaxed)
                && job < total
            {
                let (row, k) = (&rows[job / combinations.len()], job % combinations.len());
                let result = row.runs[k].get_or_init(|| row.run(&combinations[k], limits));
                if matches!(result, Err(SolveError::CannotRun(_)))
                    || limits.cancel.as_ref().is_some_and(Cancel::is_cancelled)
                {
                    next.store(total, Ordering::Relaxed);
                }
                progress.inc(1);
            }
        };
        std::thread::scope(|scope| {
            // Where the system allows fewer threads, those that did start share the work.
            (1..self.output.jobs.map_or(1, |jobs| jobs.get()).min(total))
                .for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        progress.finish_and_clear();
    }
}
