//! A file for each command.

mod candidates;
mod canonicalize;
mod check_cnf;
mod compare;
mod count;
mod decode;
mod encode;
mod explain;
mod generate;
mod grade;
mod hint;
mod manual;
mod minimize;
mod prove;
mod show;
mod shuffle;
mod solve;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use super::report::Exit;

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
  sudoku-sat hint puzzle.csv                  the next step, and why
  sudoku-sat explain puzzle.csv               what is wrong with it
  sudoku-sat encode puzzle.csv -o puzzle.cnf  DIMACS for any solver
  cadical puzzle.cnf | sudoku-sat decode puzzle.cnf

Exit codes (in a batch the highest wins):
  0  done
  1  no solution, a wrong grid, or not unique where that was required
  2  bad usage, or input that cannot be read or was only partly read
  3  gave up: time limit, no answer from an external solver, or the backtracker's size limit
  4  the engines disagree, or a model breaks the rules"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the options of the command that is run are set up, which saves a third of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Verify(verify::Args),
    Encode(encode::Args),
    Decode(decode::Args),
    Prove(prove::Args),
    CheckCnf(check_cnf::Args),
    Compare(compare::Args),
    Explain(explain::Args),
    Candidates(candidates::Args),
    Hint(hint::Args),
    Grade(grade::Args),
    Minimize(minimize::Args),
    Generate(generate::Args),
    Canonicalize(canonicalize::Args),
    Shuffle(shuffle::Args),
    Show(show::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Cli {
    pub fn run(&self) -> Result<Exit> {
        match &self.command {
            Command::Solve(args) => solve::run(args),
            Command::Count(args) => count::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Encode(args) => encode::run(args),
            Command::Decode(args) => decode::run(args),
            Command::Prove(args) => prove::run(args),
            Command::CheckCnf(args) => check_cnf::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Explain(args) => explain::run(args),
            Command::Candidates(args) => candidates::run(args),
            Command::Hint(args) => hint::run(args),
            Command::Grade(args) => grade::run(args),
            Command::Minimize(args) => minimize::run(args),
            Command::Generate(args) => generate::run(args),
            Command::Canonicalize(args) => canonicalize::run(args),
            Command::Shuffle(args) => shuffle::run(args),
            Command::Show(args) => show::run(args),
            Command::Completions(args) => manual::completions(args, Self::command()),
            Command::Man(args) => manual::man(args, Self::command()),
        }
    }
}
