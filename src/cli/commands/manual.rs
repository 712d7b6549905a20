//! `completions` and `man`: both generated from the command line's definition.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Command;

use crate::cli::files;
use crate::cli::new_file::cannot_write;
use crate::cli::report::Exit;

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  sudoku-sat completions bash > ~/.local/share/bash-completion/completions/sudoku-sat")]
pub(super) struct CompletionsArgs {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-sat man | man -l -
  sudoku-sat man -o ~/.local/share/man/man1")]
pub(super) struct ManArgs {
    /// Write it, and a page for each command, to this directory
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(super) fn completions(args: &CompletionsArgs, mut program: Command) -> Result<Exit> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "sudoku-sat", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}

pub(super) fn man(args: &ManArgs, program: Command) -> Result<Exit> {
    match &args.output {
        None => clap_mangen::Man::new(program).render(&mut io::stdout())?,
        Some(directory) => {
            files::create_directory(directory)?;
            clap_mangen::generate_to(program, directory)
                .with_context(|| cannot_write(directory))?;
        }
    }
    Ok(Exit::Done)
}
