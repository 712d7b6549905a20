//! `decode`: a solver's answer back to a grid.

use std::ffi::{OsStr, OsString};
use std::io::BufReader;

use anyhow::{Context, Result, ensure};

use crate::cli::advice;
use crate::cli::args::{OutputArgs, RuleArgs, blank};
use crate::cli::batch::Batch;
use crate::cli::inputs::{name_of, open_file};
use crate::cli::job::{Job, Subject};
use crate::cli::report::Exit;
use crate::export::{Numbering, decode_foreign};
use crate::record::{ProofRecord, View};
use crate::render::EntryInfo;
use crate::{DecodeError, Decoded, Layout, Shape, Verdict};

/// Turn a SAT solver's answer back into a verified grid
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cadical puzzle.cnf | sudoku-sat decode puzzle.cnf
  minisat puzzle.cnf result.txt; sudoku-sat decode puzzle.cnf result.txt
  rc2.py -vv puzzle.wcnf | sudoku-sat decode puzzle.wcnf
  musx.py puzzle.wcnf | sudoku-sat decode puzzle.wcnf
  cadical student.cnf | sudoku-sat decode student.cnf")]
pub(super) struct Args {
    /// A file that `encode` or `prove` wrote, or anyone's CNF of a Sudoku
    #[arg(value_hint = clap::ValueHint::FilePath)]
    cnf: OsString,
    /// What the solver printed
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    answer: OsString,
    /// How the CNF numbers its variables: textbook, rcd, or a formula such as '81*(d-1)+9*(r-1)+c' [default: whichever fits]
    #[arg(long, value_name = "NAME|FORMULA")]
    numbering: Option<Numbering>,
    /// The size of its grid, such as 16 for 16x16 [default: whichever fits]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The rows and columns of its boxes, such as 3x2
    #[arg(long = "box", value_name = "HxW")]
    boxes: Option<Shape>,
    /// Its overlapping 9x9 grids
    #[arg(long, value_name = "NAME", conflicts_with_all = ["size", "boxes"])]
    layout: Option<Layout>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    ensure!(args.cnf != "-" || args.answer != "-", "only one of the two can be standard input");
    let open = |name: &OsStr, what| {
        open_file(name, what).map(BufReader::new).with_context(|| name.display().to_string())
    };
    let (cnf, answer) =
        (open(&args.cnf, "a CNF file")?, open(&args.answer, "the solver's answer")?);
    let boxes = args.boxes.or(args.layout.map(Layout::shape));
    let is_described = args.size.is_some() || boxes.is_some() || !args.rules.rules.is_empty();
    let blank = is_described.then(|| blank(args.size, boxes, None, &args.rules)).transpose()?;
    let decoded = decode_foreign(cnf, answer, blank.as_ref(), args.numbering);

    let is_about_answer = matches!(&decoded, Err(error) if !matches!(error, DecodeError::BadFormula(_) | DecodeError::ChangedFormula(_)));
    let origin = name_of(if is_about_answer { &args.answer } else { &args.cnf });
    let known = decoded.as_ref().ok();
    let info = EntryInfo {
        label: known.and_then(|known| known.label.as_deref()),
        puzzle: known.map(|known| &known.puzzle),
        ..EntryInfo::default()
    };
    let batch =
        Batch::new(&args.output, &[args.cnf.clone(), args.answer.clone()], ProofRecord::COLUMNS)?;
    batch.run_one(Subject { origin: Some(&origin), line: None, info }, |job| report(job, &decoded))
}

fn report(job: &mut Job<'_>, decoded: &Result<Decoded, DecodeError>) {
    match decoded {
        Ok(decoded) => print(job, decoded),
        Err(error @ DecodeError::GaveUp(_)) => job.fail(Exit::GaveUp, error),
        Err(DecodeError::WrongAnswer(text)) => job.fail_at_length(Exit::Untrustworthy, text),
        Err(error @ DecodeError::ChangedFormula(_)) => {
            job.refuse(("changed", Exit::No), &error.to_string())
        }
        Err(error) => job.fail(Exit::BadInput, advice::about_formula(error)),
    }
}

fn print(job: &mut Job<'_>, decoded @ Decoded { verdict, solutions, dropped, .. }: &Decoded) {
    if !decoded.assumed.is_empty() {
        job.say("note", decoded.assumed.join("; "));
    }
    match verdict {
        _ if decoded.mus.is_some() => job.say(
            "note",
            match verdict {
                Verdict::Unique(_) => {
                    "the tool says that these leave only this solution, and that no fewer would"
                }
                _ => "the tool says that these cannot stand together, and that any fewer can",
            },
        ),
        _ if !dropped.is_empty() => job.say(
            "note",
            format_args!(
                "this grid keeps the rules and all the givens but {}; whether fewer would do is \
                 for the solver to say",
                dropped.len()
            ),
        ),
        Verdict::Unsolvable => job.say(
            "note",
            "the solver says that there is no solution; `prove` makes a proof that you can check",
        ),
        Verdict::Multiple(..) => {
            job.say("note", format_args!("the answer shows {} solutions", solutions.len()))
        }
        Verdict::Unique(_) => job.hint(
            "note: the solver says that there is no other solution than the excluded one, which \
             this is",
        ),
        _ => {}
    }
    let exit = if *verdict == Verdict::Unsolvable { Exit::No } else { Exit::Done };
    job.answer(&ProofRecord::decoded(decoded), (verdict.status(), exit));
}
