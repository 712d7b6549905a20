//! The command line: a file for each command, and the batch runner that they share.

mod advice;
mod args;
mod batch;
mod candidates;
mod count;
mod decode;
mod encode;
mod explain;
mod files;
mod generate;
mod inputs;
mod job;
mod manual;
mod minimize;
mod printer;
mod prove;
mod report;
mod show;
mod solve;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::cleanup;

/// Solve Sudoku through SAT, cross-check the answer, and export DIMACS and proofs
#[derive(Parser)]
#[command(
    name = "sudoku-sat",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  sudoku-sat solve puzzle.csv                 one puzzle, or a file of millions
  sudoku-sat solve                            paste it
  sudoku-sat explain puzzle.csv               what is wrong with it
  sudoku-sat encode puzzle.csv -o puzzle.cnf  DIMACS for any solver
  cadical puzzle.cnf | sudoku-sat decode puzzle.cnf

Exit codes (in a batch the highest wins):
  0  done
  1  no solution, a wrong grid, or not unique where that was required
  2  bad usage, or input that cannot be read
  3  gave up: time limit, or an external solver gave no answer
  4  the engines disagree, or a model breaks the rules"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Verify(verify::Args),
    Encode(encode::Args),
    Decode(decode::Args),
    Prove(prove::Args),
    Explain(explain::Args),
    Candidates(candidates::Args),
    Minimize(minimize::Args),
    Generate(generate::Args),
    Show(show::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Runs the `sudoku-sat` program on this process's arguments.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    // If no handler can be set, an interruption still ends the run, only less tidily.
    cleanup::before_first_leftover(|| drop(ctrlc::set_handler(|| cleanup::exit(130))));
    // The other workers would wait for ever for a report that a panic has lost.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        cleanup::exit(101);
    }));
    let result = match &command {
        Command::Solve(args) => solve::run(args),
        Command::Count(args) => count::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Encode(args) => encode::run(args),
        Command::Decode(args) => decode::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Candidates(args) => candidates::run(args),
        Command::Minimize(args) => minimize::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Show(args) => show::run(args),
        Command::Completions(args) => manual::completions(args),
        Command::Man(args) => manual::man(args),
    };
    ExitCode::from(result.unwrap_or_else(|error| printer::complain(&error)) as u8)
}
