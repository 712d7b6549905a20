//! `generate`: new puzzles, minimal or partly filled.

use anyhow::{Result, ensure};

use crate::analyze::{MinimizeError, Variant, generate, generate_variant, partly_filled};
use crate::cli::args::{OutputArgs, RandomArgs, RuleArgs, TimeoutArgs, blank};
use crate::cli::batch::Batch;
use crate::cli::booklet::{Booklet, BookletArgs};
use crate::cli::feed::{Item, Ready};
use crate::cli::job::Job;
use crate::cli::remarks::minimized_outcome;
use crate::cli::report::Exit;
use crate::record::{PuzzleRecord, View};

use crate::logic::{Level, generate_at};

use crate::{
    Alphabet, AnalysisOptions, Entry, Layout, Minimized, Puzzle, Rule, Seed, Shape, Symmetry,
};

/// Make new puzzles with one solution, or with --fill partly filled grids
#[derive(clap::Args)]
#[command(after_help = "\
Puzzles are minimal: each given is needed, unless --difficulty asks for an easy or medium one.
Past 16x16, proving a puzzle minimal can take hours; with --timeout you get one that is unique.

Examples:
  sudoku-sat generate --symmetry rotate180
  sudoku-sat generate --count 1000 --seed 7 -o puzzles.txt
  sudoku-sat generate --difficulty hard --count 8 --solutions -o booklet.html
  sudoku-sat generate --box 3x2 --format svg -o small.svg
  sudoku-sat generate --rule anti-knight
  sudoku-sat generate --variant killer --format text
  sudoku-sat generate --size 25 --fill 45 --count 20 --seed 1")]
pub(super) struct Args {
    /// The size of the grid, such as 16 for 16x16 [default: 9, or what --box makes]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// A box's rows and columns, such as 3x2
    #[arg(long = "box", value_name = "HxW")]
    boxes: Option<Shape>,
    /// Overlapping 9x9 grids
    #[arg(long, value_name = "NAME", conflicts_with_all = ["size", "boxes"])]
    layout: Option<Layout>,
    /// Draw cages or regions too
    #[arg(long, value_name = "NAME", conflicts_with = "fill")]
    variant: Option<Variant>,
    /// The level that `grade` gives them; easy and medium ones get extra givens, even killers
    #[arg(long, value_name = "LEVEL", conflicts_with = "fill")]
    difficulty: Option<Level>,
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
    random: RandomArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    booklet: BookletArgs,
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
    let is_jigsaw = args.variant == Some(Variant::Jigsaw);
    let shape = args.boxes.or(args.layout.map(Layout::shape));
    // A jigsaw of any side starts from some regions, if only its rows.
    let shape =
        shape.or(args.size.filter(|_| is_jigsaw).and_then(|side| Shape::with_side(side).ok()));
    let blank = blank(args.size, shape, args.alphabet.as_ref(), &args.rules)?;
    ensure!(
        !is_jigsaw || args.layout.is_none(),
        "a jigsaw is one grid, so it cannot have a --layout"
    );
    ensure!(
        !is_jigsaw || !blank.rules().contains(&Rule::DisjointGroups),
        "a jigsaw cannot be made with disjoint groups, which change with its regions"
    );
    ensure!(
        args.variant != Some(Variant::Killer) || args.random.symmetry == Symmetry::None,
        "--symmetry is for givens, and a killer has none"
    );
    ensure!(
        args.variant != Some(Variant::Killer) || args.difficulty != Some(Level::Easy),
        "an easy killer would not need its cages, since a step from a cage counts as medium"
    );
    let series = args.random.series();
    let items =
        (0..args.count).map(|_| Item { origin: None, entry: Ok(Entry::new(blank.clone(), 0)) });
    let batch = Batch::new(&args.output, &[], PuzzleRecord::COLUMNS)?;
    let booklet = args.booklet.booklet(&batch, args.limit.timeout)?;
    batch.run(Ready(items), |entry, job| {
        let made = make_one(args, &booklet, &entry.puzzle, series.nth(job.index), job);
        match made {
            Ok(()) => {}
            Err(MinimizeError::Solve(error)) => job.fail_to_solve(error),
            Err(error @ MinimizeError::Asymmetric) => job.fail(Exit::BadInput, error),
            Err(_) => job.refuse("unsolvable", "no grid of this size keeps these rules"),
        }
    })
}

fn make_one(
    args: &Args,
    booklet: &Booklet,
    blank: &Puzzle,
    seed: Seed,
    job: &mut Job<'_>,
) -> Result<(), MinimizeError> {
    let (symmetry, timeout) = (args.random.symmetry, args.limit.timeout);
    if let Some(percent) = args.fill {
        let puzzle =
            job.analyze(timeout, |options| partly_filled(blank, percent, seed, options))?;
        booklet.print(job, &puzzle, PuzzleRecord::from(&puzzle), None, ("solvable", Exit::Done));
        return Ok(());
    }
    let make = |seed, options: &AnalysisOptions<'_>| match args.variant {
        Some(variant) => generate_variant(blank, variant, symmetry, seed, options),
        None => generate(blank, symmetry, seed, options),
    };
    let (made, grade) = match args.difficulty {
        None => (job.analyze(timeout, |options| make(seed, options))?, None),
        Some(level) => {
            let (puzzle, grade) =
                job.analyze(timeout, |options| generate_at(level, symmetry, seed, options, make))?;
            (Minimized { puzzle, complete: true }, Some(grade))
        }
    };
    let is_minimal = args.variant != Some(Variant::Killer) && args.difficulty.is_none();
    let outcome = minimized_outcome(job, &made, if is_minimal { "minimal" } else { "unique" });
    booklet.print(job, &made.puzzle, PuzzleRecord::from(&made), grade, outcome);
    Ok(())
}
