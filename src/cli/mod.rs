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
mod report;
mod signals;
mod spinner;
mod stdin;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches};

use self::commands::Cli;
use crate::cleanup;

/// Runs the `sudoku-sat` program on these arguments, the first of which is its name. Returns the exit code.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let mut program = Cli::command();
    // The list of commands needs the description of each, and so all of them set up.
    if arguments.get(1).and_then(|name| program.find_subcommand(name)).is_none() {
        program.build();
    }
    let matches = program.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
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
    result.unwrap_or_else(|error| printer::report_fatal(&error)) as u8
}
