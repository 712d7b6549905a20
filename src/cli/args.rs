//! The options that several commands share.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Command, ValueEnum};

use super::advice;
use super::report::say;
use crate::commands::Options;
use crate::formats::field::Field;
use crate::formats::text;
use crate::puzzle::RULE_KINDS;
use crate::render::Format;
use crate::{
    Alphabet, Amo, CrossCheck, EncodeOptions, Encoding, Engine, InputFormat, Layout, Puzzle,
    ReadOptions, SatSolver, Seed, Shape, SimplifyLevel, SolveOptions, Symmetry,
};

#[derive(Args)]
pub(super) struct InputArgs {
    /// A file, `-` for standard input, or the puzzle itself [default: standard input]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub(super) struct ReadArgs {
    /// What a line of cells is, where the text could be read in two ways
    #[arg(long, value_name = "NAME", default_value = "auto")]
    input_format: InputFormat,
    /// The column or JSON key that has the puzzles; it may be a path, such as result.grid [default:
    /// puzzle, grid, quiz or the like]
    #[arg(long, value_name = "NAME")]
    puzzle_column: Option<String>,
    /// A box's rows and columns, such as 3x2 [default: from the borders, else wide boxes]
    #[arg(long = "box", value_name = "HxW")]
    boxes: Option<Shape>,
    /// Overlapping 9x9 grids; a Samurai is recognised without this
    #[arg(long, value_name = "NAME", conflicts_with = "boxes")]
    layout: Option<Layout>,
    /// The symbols for the digits, in order, such as 0-F or WORDPLAYS
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Alphabet>,
    #[command(flatten)]
    rules: RuleArgs,
    /// Answer for the puzzle as it was read, even if drawings or rules in prose were left unread
    #[arg(long)]
    as_read: bool,
}

#[derive(Args)]
pub(super) struct RuleArgs {
    /// Add a rule for the whole grid, such as anti-knight or "no-sum 7"; for several, repeat the
    /// option or separate them with commas
    #[arg(long = "rule", value_name = "NAME", value_delimiter = ',', value_parser = RuleParser)]
    pub rules: Vec<String>,
}

/// Takes any rule of puzzle text that names no cells.
#[derive(Clone)]
struct RuleParser;

impl TypedValueParser for RuleParser {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        let rule = |text: &str| {
            let (kind, _) =
                text::split_name(Field::alone(text)).ok_or_else(|| text::unknown(text))?;
            match kind.has_cells() {
                true => Err(format!(
                    "`{}` needs cells; type it below the grid, as in `{}`",
                    kind.name,
                    kind.example()
                )),
                false => Ok(text.to_owned()),
            }
        };
        rule.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let switches = RULE_KINDS.iter().filter(|kind| kind.is_switch());
        Some(Box::new(switches.map(|kind| PossibleValue::new(kind.name))))
    }
}

/// The empty grid that these options describe.
pub(super) fn blank(
    side: Option<usize>,
    boxes: Option<Shape>,
    alphabet: Option<&Alphabet>,
    rules: &RuleArgs,
) -> Result<Puzzle> {
    let (alphabet, typed_rules) = (alphabet.cloned(), rules.rules.clone());
    let options = ReadOptions { boxes, alphabet, typed_rules, ..ReadOptions::default() };
    options.blank(side).map_err(|error| anyhow!(advice::with_flag(&error, error.option)))
}

impl ReadArgs {
    pub fn blank(&self, side: Option<usize>) -> Result<Puzzle> {
        blank(side, self.options().boxes, self.alphabet.as_ref(), &self.rules)
    }

    /// Whether an option says anything about the grid or its rules.
    pub fn describes_grid(&self) -> bool {
        self.options().boxes.is_some() || self.alphabet.is_some() || !self.rules.rules.is_empty()
    }

    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            format: self.input_format,
            boxes: self.boxes.or(self.layout.map(Layout::shape)),
            alphabet: self.alphabet.clone(),
            puzzle_field: self.puzzle_column.clone(),
            typed_rules: self.rules.rules.clone(),
            ..ReadOptions::default()
        }
    }

    /// The options of a command that solves like this.
    pub fn solving(&self, solving: SolveOptions) -> Options<'static> {
        Options { solving, as_read: self.as_read, progress: None }
    }

    pub fn within(&self, timeout: Option<Duration>) -> Options<'static> {
        self.solving(SolveOptions::within(timeout))
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// How to print results [default: by the -o file's extension, else grid on a terminal, else line]
    #[arg(long, short, value_name = "NAME")]
    pub format: Option<Format>,
    /// Write to this file, whole or not at all; or to a file for each puzzle in this directory
    #[arg(long, short, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// How many threads to use [default: all cores]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Report sizes and times: in each JSON record or table row, and summed on standard error
    #[arg(long)]
    pub stats: bool,
    /// Print only results and errors
    #[arg(long, short)]
    pub quiet: bool,
}

/// Leaves out of `--help` the formats that a command does not take. To ask for one gets the
/// command's own error, as does a file's extension.
pub(super) fn listing_formats(takes: fn(Format) -> bool) -> impl Fn(clap::Arg) -> clap::Arg {
    move |arg| {
        let value = |&format: &Format| Some(format.to_possible_value()?.hide(!takes(format)));
        let names = PossibleValuesParser::new(Format::value_variants().iter().filter_map(value));
        arg.value_parser(names.try_map(|name| Format::from_str(&name, false)))
    }
}

impl OutputArgs {
    pub fn threads(&self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(1024)
    }

    fn stated_format(&self) -> Option<Format> {
        self.format.or_else(|| super::file_name::named_format(self.output.as_ref()?))
    }

    /// For a command whose results are no grids, so that its CSV is a table.
    pub fn with_csv_as_table(&self) -> Self {
        match self.stated_format() {
            Some(Format::Csv) => Self { format: Some(Format::Table), ..self.clone() },
            _ => self.clone(),
        }
    }

    /// For a command whose result is no single line, even in a pipe.
    pub fn or_format(&self, format: Format) -> Self {
        Self { format: self.stated_format().or(Some(format)), ..self.clone() }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Encoding")]
pub(super) struct EncodingArgs {
    /// Which clauses state the rules; extended if only another of these options is given
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// How "at most one" is written; pairwise if only another of these options is given
    #[arg(long, value_name = "NAME")]
    amo: Option<Amo>,
    /// Deduce from the givens first, and encode only what is left; the bare flag means full
    #[arg(long, value_name = "LEVEL", num_args = 0..=1, require_equals = true, default_missing_value = "full")]
    simplify: Option<SimplifyLevel>,
}

impl EncodingArgs {
    /// `None` if no option was given.
    pub fn options(&self) -> Option<EncodeOptions> {
        (self.encoding.is_some() || self.amo.is_some() || self.simplify.is_some()).then(|| {
            EncodeOptions {
                encoding: self.encoding.unwrap_or_default(),
                amo: self.amo.unwrap_or_default(),
                simplify: self.simplify,
            }
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Solving")]
pub(super) struct TimeoutArgs {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let duration =
        seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    duration.ok_or("expected a number of seconds above 0, such as 2.5")
}

#[derive(Args)]
#[command(next_help_heading = "Solving")]
pub(super) struct EngineArgs {
    /// Which solver decides
    #[arg(long, value_name = "NAME", default_value = "sat")]
    engine: Engine,
    /// varisat, cadical, kissat, minisat, glucose, picosat, cryptominisat5, z3, or a command
    /// with {} for the CNF file
    #[arg(long, value_name = "NAME|COMMAND", default_value = "varisat")]
    solver: SatSolver,
    /// Have the other engine check each verdict
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    cross_check: CrossCheck,
    #[command(flatten)]
    limit: TimeoutArgs,
    #[command(flatten)]
    encoding: EncodingArgs,
}

impl EngineArgs {
    pub fn options(&self, output: &OutputArgs) -> SolveOptions {
        SolveOptions {
            engine: self.engine,
            solver: if output.stats {
                self.solver.clone().with_statistics()
            } else {
                self.solver.clone()
            },
            encoding: self.encoding.options(),
            cross_check: self.cross_check,
            first: false,
            timeout: self.limit.timeout,
            cancel: None,
            spare_cores: crate::SpareCores::default(),
        }
    }
}

#[derive(Args)]
pub(super) struct RandomArgs {
    #[command(flatten)]
    pub seed: SeedArgs,
    /// Keep or drop givens in symmetric groups
    #[arg(long, value_name = "NAME", default_value = "none")]
    pub symmetry: Symmetry,
}

#[derive(Args)]
pub(super) struct SeedArgs {
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedArgs {
    /// Each puzzle takes the seed of its own place in the series, so the threads have no say.
    pub fn series(&self) -> Seed {
        Seed::new(self.seed.unwrap_or_else(|| {
            let seed = u64::from(rand::random::<u32>());
            say(&format!("seed: {seed}"));
            seed
        }))
    }
}
