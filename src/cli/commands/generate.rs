//! `generate`: new puzzles, minimal or partly filled.

use std::ffi::OsString;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow};

use crate::cli::advice::locate;
use crate::cli::args::{OutputArgs, RandomArgs, RuleArgs, TimeoutArgs, blank};
use crate::cli::batch::Batch;
use crate::cli::booklet::BookletArgs;
use crate::cli::feed::{Item, Ready};
use crate::cli::inputs::open_file;
use crate::cli::report::Exit;
use crate::commands::{Generator, Options};
use crate::formats::decompress::as_text;
use crate::record::{GeneratedRecord, View};
use crate::{
    Alphabet, Entry, Grid, Layout, Level, Order, Rating, ReadOptions, Reader, Shape, SolveOptions,
    Technique, Variant,
};

/// Make new puzzles with one solution, or with --fill partly filled grids
#[derive(clap::Args)]
#[command(after_help = "\
Puzzles are minimal: each given is needed, unless you ask for --clues, a --pattern, a --rating, a
--technique, or an easy or medium --difficulty. A search for those gives up after 60 s for each
puzzle, or --timeout.
Past 16x16 a puzzle is unique but seldom minimal, since proving that can take hours.

Examples:
  sudoku-sat generate --symmetry rotate180
  sudoku-sat generate --count 1000 --seed 7 -o puzzles.txt
  sudoku-sat generate --difficulty hard --count 8 --solutions -o booklet.html
  sudoku-sat generate --clues 20 --rating 7.0..7.5 --format table
  sudoku-sat generate --technique x-wing --count 10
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
    /// The technique of their hardest step, as `grade` names it, such as x-wing or "hidden pair"
    #[arg(long, value_name = "NAME", conflicts_with = "fill")]
    technique: Option<Technique>,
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
    let order = Order {
        variant: args.variant,
        symmetry: args.random.symmetry,
        clues: args.clues.clone(),
        pattern,
        level: args.difficulty,
        rating: args.rating.clone(),
        technique: args.technique,
    };
    order.check(&blank)?;
    let columns = match args.fill {
        Some(_) => &["puzzle", "solution", "clues"],
        None if order.is_graded() => GeneratedRecord::COLUMNS,
        None => &["puzzle", "complete", "solution", "clues"],
    };
    let generator = Generator::new(blank.clone(), order, args.fill, args.random.seed.series())?;
    let jobs = generator.needs_one_thread().then_some(NonZeroUsize::MIN).or(args.output.jobs);
    let output = OutputArgs { jobs, ..args.output.clone() };
    let batch = Batch::new(&output, args.pattern.as_slice(), columns)?;
    let booklet = args.booklet.booklet(&batch, args.limit.timeout)?;
    let options = Options::from(SolveOptions::within(args.limit.timeout));
    let items = (0..args.count).map(|_| Item::new(None, Ok(Entry::new(blank.clone(), 0))));
    batch.run(Ready(items), |_, job| {
        let result = job.watch(&options, |options| generator.make(job.index, options));
        let Some(report) = job.accept(result) else { return };
        let found = &report.found;
        booklet.print(job, &found.made.puzzle, &report.record(), found.grade, report.outcome);
    })
}
