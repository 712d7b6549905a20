//! The command line. It parses arguments, runs the library over a batch of puzzles, and reports.

mod advice;
mod args;
mod batch;
mod booklet;
mod commands;
mod dedupe;
mod destination;
mod entries;
mod feed;
mod file_name;
mod files;
mod inputs;
mod job;
mod new_file;
mod printer;
mod remarks;
mod report;
mod signals;
mod spinner;
mod stdin;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use self::commands::Cli;
use crate::cleanup;

/// Runs the `sudoku-sat` program on this process's arguments.
pub fn main() -> ExitCode {
    let mut program = Cli::command();
    // The list of commands needs the description of each, and so all of them set up.
    if std::env::args_os().nth(1).and_then(|name| program.find_subcommand(name)).is_none() {
        program.build();
    }
    let matches = program.get_matches_mut();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Some((name, matches)) = matches.subcommand() {
        program.find_subcommand(name).inspect(|command| advice::remember_options(command, matches));
    }
    cleanup::before_first_resource(signals::handle);
    // The other workers would wait for ever for a report that a panic has lost.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        cleanup::exit(101);
    }));
    let result = cli.run();
    ExitCode::from(result.unwrap_or_else(|error| printer::report_fatal(&error)) as u8)
}
