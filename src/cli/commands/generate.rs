//! `generate`: new puzzles, minimal or partly filled.

use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use crate::analyze::partly_filled_and_solution;
use crate::cli::advice::locate;
use crate::cli::args::{OutputArgs, RandomArgs, RuleArgs, TimeoutArgs, blank};
use crate::cli::batch::Batch;
use crate::cli::booklet::BookletArgs;
use crate::cli::feed::{Item, Ready};
use crate::cli::inputs::open_file;
use crate::cli::job::Job;
use crate::cli::remarks::minimized_outcome;
use crate::cli::report::Exit;
use crate::formats::decompress::as_text;
use crate::record::{GeneratedRecord, View};
use crate::{
    Alphabet, Entry, GaveUp, Grade, Grid, Layout, Level, MinimizeError, Minimized, Order, Puzzle,
    Rating, ReadOptions, Reader, Rule, Seed, Shape, Symmetry, Variant, generate_to_order,
};

/// A search for what may not exist must end some time.
const SEARCH_TIME: Duration = Duration::from_secs(60);
/// After this many repeats in a row, there may be no new puzzle left.
const MOST_REPEATS: u64 = 5000;
const NOT_MINIMAL: &str = "the puzzle has one solution, but may not be minimal: it would take too long \
    to decide whether some givens can go; `minimize --timeout` tries for longer";

/// Make new puzzles with one solution, or with --fill partly filled grids
#[derive(clap::Args)]
#[command(after_help = "\
Puzzles are minimal: each given is needed, unless you ask for --clues, a --pattern, a --rating, or an
easy or medium --difficulty. A search for those gives up after 60 s for each puzzle, or --timeout.
Past 16x16 a puzzle is unique but seldom minimal, since proving that can take hours.

Examples:
  sudoku-sat generate --symmetry rotate180
  sudoku-sat generate --count 1000 --seed 7 -o puzzles.txt
  sudoku-sat generate --difficulty hard --count 8 --solutions -o booklet.html
  sudoku-sat generate --clues 20 --rating 7.0..7.5 --format table
  sudoku-sat generate --pattern heart.txt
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
    /// How many givens they have: a number, or a range such as 28..32
    #[arg(long, value_name = "A[..B]", value_parser = clues, conflicts_with = "fill")]
    clues: Option<RangeInclusive<usize>>,
    /// A grid whose filled cells are the places of the givens: a file, or the text itself. Mark them with digits or with x
    #[arg(long, value_name = "GRID", conflicts_with = "fill")]
    pattern: Option<OsString>,
    /// The rating that `grade` gives them: a number, or a range such as 3.0..4.4
    #[arg(long, value_name = "A[..B]", value_parser = ratings, conflicts_with = "fill")]
    rating: Option<RangeInclusive<Rating>>,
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

fn range<T: Ord>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<RangeInclusive<T>> {
    let (low, high) = ["..=", "..", "-"]
        .into_iter()
        .find_map(|mark| text.split_once(mark))
        .unwrap_or((text, text));
    Some(read(low.trim())?..=read(high.trim())?).filter(|range| !range.is_empty())
}

fn clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    range(text, |text| text.parse().ok())
        .ok_or("expected a number, or a range from low to high such as 28..32")
}

fn ratings(text: &str) -> Result<RangeInclusive<Rating>, &'static str> {
    range(text, |text| Rating::new(text.parse().ok()?))
        .ok_or("expected a rating, or a range from low to high such as 3.0..4.4")
}

fn pattern(argument: &OsString, boxes: Option<Shape>) -> Result<Grid> {
    let mut text = argument.to_string_lossy().into_owned();
    if argument == "-" || std::path::Path::new(argument).exists() {
        text.clear();
        as_text(open_file(argument, "a pattern")?)?.take(1 << 24).read_to_string(&mut text)?;
    }
    // In a puzzle these are blanks.
    if !text.contains(|c| ('1'..='9').contains(&c)) {
        text = text.replace(['x', 'X', '*'], "1");
    }
    let entry =
        Reader::new(text.as_bytes(), &ReadOptions { boxes, ..ReadOptions::default() }).only();
    entry
        .map(|entry| entry.puzzle.into_givens())
        .map_err(|error| anyhow!(locate("--pattern", &error)))
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let is_jigsaw = args.variant == Some(Variant::Jigsaw);
    let shape = args.boxes.or(args.layout.map(Layout::shape));
    let pattern = args.pattern.as_ref().map(|text| pattern(text, shape)).transpose()?;
    let shape = shape.or(pattern.as_ref().map(Grid::shape).filter(|_| args.size.is_none()));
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
        "an easy killer would not need its cages, since cage combinations count as medium"
    );
    let (clues, rating) = (args.clues.clone(), args.rating.clone());
    let order = Order {
        variant: args.variant,
        symmetry: args.random.symmetry,
        clues,
        pattern,
        level: args.difficulty,
        rating,
    };
    order.check(&blank)?;
    let series = args.random.seed.series();
    // Small grids come twice by chance, and which of the two is made anew must not depend on the threads.
    let can_repeat = blank.shape().side() <= if args.fill.is_some() { 6 } else { 5 };
    let output = OutputArgs {
        jobs: if can_repeat { Some(NonZeroUsize::MIN) } else { args.output.jobs },
        ..args.output.clone()
    };
    let batch = Batch::new(&output, args.pattern.as_slice(), GeneratedRecord::COLUMNS)?;
    let (booklet, seen) = (
        args.booklet.booklet(&batch, args.limit.timeout)?,
        Mutex::new(std::collections::HashSet::new()),
    );
    let is_new = |puzzle: &Puzzle| {
        seen.lock().unwrap_or_else(PoisonError::into_inner).insert(fingerprint(puzzle))
    };
    let items = (0..args.count).map(|_| Item::new(None, Ok(Entry::new(blank.clone(), 0))));
    batch.run(Ready(items), |_, job| {
        let first = series.nth(job.index);
        let seeds =
            [first].into_iter().chain((1..MOST_REPEATS).map(|repeat| first.variant(repeat)));
        let mut results = seeds.map(|seed| args.make(&blank, &order, seed, job));
        match results.find(|result| result.as_ref().map_or(true, |(made, _)| is_new(&made.puzzle)))
        {
            Some(Ok((made, grade))) => {
                let (record, is_minimal) = (
                    GeneratedRecord::new(&made, grade),
                    order.variant != Some(Variant::Killer)
                        && grade.is_none()
                        && !order.needs_search(),
                );
                let (record, outcome) = match args.fill {
                    Some(_) => (record.never_minimized(), ("solvable", Exit::Done)),
                    None if !made.complete
                        && job.time_left(args.limit.timeout) != Some(Duration::ZERO) =>
                    {
                        job.say("note", NOT_MINIMAL);
                        (record, ("unique", Exit::Done))
                    }
                    None => (
                        record,
                        minimized_outcome(
                            job,
                            &made,
                            if is_minimal { "minimal" } else { "unique" },
                        ),
                    ),
                };
                booklet.print(job, &made.puzzle, &record, grade, outcome);
            }
            None => job
                .give_up(&GaveUp::NoAnswer("each further puzzle had been made before".to_owned())),
            Some(Err(MinimizeError::Solve(error))) => job.fail_to_solve(error),
            Some(Err(_)) => job.refuse("unsolvable", "no grid of this size keeps these rules"),
        }
    })
}

/// If two puzzles share one by chance, the second is only made anew.
fn fingerprint(puzzle: &Puzzle) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((
        puzzle.givens(),
        puzzle.rules(),
        puzzle.has_irregular_regions().then(|| puzzle.regions()),
    ))
}

impl Args {
    fn make(
        &self,
        blank: &Puzzle,
        order: &Order,
        seed: Seed,
        job: &Job<'_>,
    ) -> Result<(Minimized, Option<Grade>), MinimizeError> {
        job.analyze(self.limit.timeout.or(order.needs_search().then_some(SEARCH_TIME)), |options| {
            let Some(percent) = self.fill else {
                return generate_to_order(blank, order, seed, options);
            };
            let (puzzle, solution) = partly_filled_and_solution(blank, percent, seed, options)?;
            Ok((Minimized { puzzle, solution, complete: true }, None))
        })
    }
}
