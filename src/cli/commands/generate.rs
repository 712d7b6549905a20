//! `generate`: new puzzles, minimal or partly filled.

use anyhow::{Result, ensure};

use crate::analyze::{MinimizeError, Variant, generate, generate_variant, partly_filled};
use crate::cli::args::{ChanceArgs, OutputArgs, RuleArgs, TimeoutArgs, blank};
use crate::cli::batch::Batch;
use crate::cli::report::Exit;
use crate::cli::source::{Item, Ready};
use crate::formats::Figure;
use crate::render::PUZZLE_FIELDS;
use crate::{Alphabet, Entry, Layout, NamedRule, Shape, Symmetry};

/// Make new puzzles with one solution and no needless given, or with --fill partly filled grids
#[derive(clap::Args)]
#[command(after_help = "\
Past 16x16, proving a puzzle minimal can take hours; with --timeout you get one that is unique.

Examples:
  sudoku-sat generate --symmetry rotate180
  sudoku-sat generate --count 1000 --seed 7 -o puzzles.txt
  sudoku-sat generate --box 3x2 --format svg -o small.svg
  sudoku-sat generate --rule anti-knight
  sudoku-sat generate --variant killer --format text
  sudoku-sat generate --size 25 --fill 45 --count 20 --seed 1")]
pub(super) struct Args {
    /// The side of the grid [default: 9, or what --box makes]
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
        !is_jigsaw || !args.rules.rules.contains(&NamedRule::DisjointGroups),
        "a jigsaw cannot be made with disjoint groups, which change with its regions"
    );
    ensure!(
        args.variant != Some(Variant::Killer) || args.chance.symmetry == Symmetry::None,
        "--symmetry is for givens, and a killer has none"
    );
    let series = args.chance.series();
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
                .analyze(timeout, |options| match args.variant {
                    Some(variant) => {
                        generate_variant(blank, variant, args.chance.symmetry, seed, options)
                    }
                    None => generate(blank, args.chance.symmetry, seed, options),
                })
                .map(|minimized| {
                    job.page().minimized(&minimized);
                    job.outcome_unless_cut_short(
                        minimized.complete,
                        if args.variant == Some(Variant::Killer) { "unique" } else { "minimal" },
                        Exit::Done,
                    );
                }),
        };
        match made {
            Ok(()) => {}
            Err(MinimizeError::Solve(error)) => job.fail_to_solve(error),
            Err(error @ MinimizeError::Asymmetric) => job.fail(Exit::BadInput, error),
            Err(_) => job.refuse("unsolvable", "no grid of this size keeps these rules"),
        }
    })
}
