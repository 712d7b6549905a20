//! `generate`: new minimal puzzles.

use anyhow::{Result, ensure};

use crate::analyze::{MinimizeError, generate};
use crate::cli::args::{ChanceArgs, OutputArgs, RuleArgs, TimeoutArgs};
use crate::cli::batch::Batch;
use crate::cli::report::Exit;
use crate::cli::source::{Item, Ready};
use crate::{Alphabet, Entry, Grid, Puzzle, Shape};

/// Make new puzzles, each with one solution and no needless given
#[derive(clap::Args)]
#[command(after_help = "\
Past 16x16, proving a puzzle minimal can take hours; with --timeout you get one that is unique.

Examples:
  sudoku-sat generate --symmetry rotate180
  sudoku-sat generate --count 1000 --seed 7 -o puzzles.txt
  sudoku-sat generate --box 3x2 --format svg -o small.svg
  sudoku-sat generate --rule anti-knight")]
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
    #[command(flatten)]
    chance: ChanceArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limit: TimeoutArgs,
}

impl Args {
    fn blank(&self) -> Result<Puzzle> {
        let alphabet = self.alphabet.clone().unwrap_or_default();
        let symbols = alphabet.symbols().map(<[char]>::len);
        let side = self.size.or(self.boxes.map(Shape::side)).or(symbols).unwrap_or(9);
        let shape = self.boxes.map_or_else(|| Shape::with_side(side), Ok)?;
        ensure!(shape.side() == side, "boxes of {shape} do not fit a {side}x{side} grid");
        ensure!(
            shape.has_boxes() || self.boxes.is_some(),
            "no boxes fit a {side}x{side} grid; for a Latin square, say --box 1x{side}"
        );
        let mut blank = Puzzle::new(Grid::empty(shape));
        blank.set_alphabet(alphabet)?;
        self.rules.rules.iter().try_for_each(|&rule| blank.add_named_rule(rule))?;
        Ok(blank)
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (blank, series) = (args.blank()?, args.chance.series());
    let items =
        (0..args.count).map(|_| Item { origin: None, entry: Ok(Entry::new(blank.clone(), 0)) });
    Batch::new(&args.output, &[])?.run(Ready(items), |entry, job| {
        let seed = series.nth(job.index);
        match job.analyze(args.limit.timeout, |options| {
            generate(&entry.puzzle, args.chance.symmetry, seed, options)
        }) {
            Ok(minimized) => {
                job.page().minimized(&minimized);
                job.outcome_unless_cut_short(minimized.complete, "minimal", Exit::Done);
            }
            Err(MinimizeError::Solve(error)) => job.fail_to_solve(error),
            Err(_) => job.refuse("unsolvable", "no grid of this size keeps these rules"),
        }
    })
}
