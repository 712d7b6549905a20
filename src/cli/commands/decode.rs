//! `decode`: a solver's answer back to a grid.

use std::ffi::{OsStr, OsString};
use std::io::BufReader;

use anyhow::{Context, Result, ensure};

use crate::cli::args::{OutputArgs, RuleArgs, blank};
use crate::cli::batch::Batch;
use crate::cli::inputs::{name_of, open_file};
use crate::cli::job::{Job, Subject};
use crate::cli::report::Exit;
use crate::export::{NOT_OURS, Numbering, decode_foreign};
use crate::record::{ProofRecord, View};
use crate::render::EntryInfo;
use crate::{DecodeError, Decoded, Layout, Shape, Verdict, decode};

/// Turn a SAT solver's answer back into a verified grid
#[derive(clap::Args)]
#[command(mut_arg("rules", |arg| arg.requires("numbering")), after_help = "\
Examples:
  cadical puzzle.cnf | sudoku-sat decode puzzle.cnf
  minisat puzzle.cnf result.txt; sudoku-sat decode puzzle.cnf result.txt
  rc2.py -vv puzzle.wcnf | sudoku-sat decode puzzle.wcnf
  cadical student.cnf | sudoku-sat decode student.cnf --numbering rcd")]
pub(super) struct Args {
    /// A file that `encode` or `prove` wrote, or with --numbering any CNF
    #[arg(value_hint = clap::ValueHint::FilePath)]
    cnf: OsString,
    /// What the solver printed
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    answer: OsString,
    /// For a CNF that someone else wrote: how it numbers its variables
    #[arg(long, value_name = "NAME")]
    numbering: Option<Numbering>,
    /// The size of its grid, such as 16 for 16x16 [default: 9, or what --box makes]
    #[arg(long, value_name = "N", requires = "numbering")]
    size: Option<usize>,
    /// The rows and columns of its boxes, such as 3x2
    #[arg(long = "box", value_name = "HxW", requires = "numbering")]
    boxes: Option<Shape>,
    /// Its overlapping 9x9 grids
    #[arg(long, value_name = "NAME", requires = "numbering", conflicts_with_all = ["size", "boxes"])]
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
    let blank = blank(args.size, args.boxes.or(args.layout.map(Layout::shape)), None, &args.rules)?;
    let decoded = match args.numbering {
        Some(numbering) => decode_foreign(cnf, answer, &blank, numbering),
        None => decode(cnf, answer),
    };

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
    batch.run_one(Subject { origin: Some(&origin), line: None, info }, |job| {
        if let (Some(numbering), Err(_) | Ok(Decoded { verdict: Verdict::Unsolvable, .. })) =
            (args.numbering, &decoded)
        {
            let (size, name) = (blank.shape().size(), numbering.name());
            job.hint(&format!(
                "note: this took the formula for a {size} with boxes of {}, in the {name} \
                 numbering, with its positive units as the givens; --size, --box and --numbering \
                 say otherwise",
                blank.shape()
            ));
        }
        report(job, &decoded);
    })
}

fn report(job: &mut Job<'_>, decoded: &Result<Decoded, DecodeError>) {
    match decoded {
        Ok(decoded) if job.suits_format(&decoded.puzzle) => print(job, decoded),
        Ok(_) => {}
        Err(error @ DecodeError::GaveUp(_)) => job.fail(Exit::GaveUp, error),
        Err(DecodeError::WrongAnswer(text)) => job.fail_at_length(Exit::Untrustworthy, &text),
        Err(error @ DecodeError::ChangedFormula(_)) => job.refuse("changed", &error.to_string()),
        Err(error) if error.to_string().ends_with(NOT_OURS) => job
            .fail(Exit::BadInput, format_args!("{error}; for any other CNF, give its --numbering")),
        Err(error) => job.fail(Exit::BadInput, error),
    }
}

fn print(job: &mut Job<'_>, decoded @ Decoded { verdict, solutions, dropped, .. }: &Decoded) {
    match verdict {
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
