//! `generate`: new puzzles, minimal or partly filled.

use anyhow::Result;

use crate::analyze::{MinimizeError, generate, partly_filled};
use crate::cli::args::{ChanceArgs, OutputArgs, RuleArgs, TimeoutArgs, blank};
use crate::cli::batch::Batch;
use crate::cli::report::Exit;
use crate::cli::source::{Item, Ready};
use crate::formats::Figure;
use crate::render::PUZZLE_FIELDS;
use crate::{Alphabet, Entry, Shape};

/// Make new puzzles with one solution and no needless given, or with --fill partly filled grids
#[derive(clap::Args)]
#[command(after_help = "\
Past 16x16, proving a puzzle minimal can take hours; with --timeout you get one that is unique.

Examples:
  sudoku-sat generate --symmetry rotate180
  sudoku-sat generate --count 1000 --seed 7 -o puzzles.txt
  sudoku-sat generate --box 3x2 --format svg -o small.svg
  sudoku-sat generate --rule anti-knight
  sudoku-sat generate --size 25 --fill 45 --count 20 --seed 1")]
pub(super) struct Args {
    /// The side of the grid [default: 9, or what --box makes]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// A box's rows and columns, such as 3x2
    #[arg(long = "box", value_name = "HxW")]
    boxes: Option<Shape>,
    /// The symbols for the digits, in order, such as 0-F
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Alphabet>,
    /// How many puzzles to make
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// Keep this share of a random full grid's cells instead: solvable, but not always unique
    #[arg(long, value_name = "PERCENT", value_parser = percent, conflicts_with = "symmetry")]
    fill: Option<f64>,
    #[command(flatten)]
    chance: ChanceArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("expected a number from 0 to 100")
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (blank, series) =
        (blank(args.size, args.boxes, args.alphabet.as_ref(), &args.rules)?, args.chance.series());
    let items =
        (0..args.count).map(|_| Item { origin: None, entry: Ok(Entry::new(blank.clone(), 0)) });
    Batch::new(&args.output, &[], PUZZLE_FIELDS)?.run(Ready(items), |entry, job| {
        let seed = series.nth(job.index);
        let (blank, timeout) = (&entry.puzzle, args.limit.timeout);
        let made = match args.fill {
            Some(percent) => job
                .analyze(timeout, |options| partly_filled(blank, percent, seed, options))
                .map(|puzzle| {
                    job.page().figure(Figure::puzzle(&puzzle));
                    job.outcome("solvable", Exit::Done);
                }),
            None => job
                .analyze(timeout, |options| generate(blank, args.chance.symmetry, seed, options))
                .map(|minimized| {
                    job.page().minimized(&minimized);
                    job.outcome_unless_cut_short(minimized.complete, "minimal", Exit::Done);
                }),
        };
        match made {
            Ok(()) => {}
            Err(MinimizeError::Solve(error)) => job.fail_to_solve(error),
            Err(_) => job.refuse("unsolvable", "no grid of this size keeps these rules"),
        }
    })
}
