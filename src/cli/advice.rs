//! The library's errors and notes, with this program's flags in them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::OnceLock;

use clap::parser::ValueSource;

use super::report::say;
use crate::export::STATE_IT;
use crate::formats::Override;
use crate::{DecodeError, Entry, Incomplete, ReadError, TooLarge};

pub(super) fn incomplete(why: &Incomplete) -> String {
    format!(
        "{why}; either save it with `show -f text`, type the missing rules below it and delete its \
         `unread` lines, or pass --as-read to answer for what was read"
    )
}

/// The long options of the command that is running, each with its values if it was given.
static OPTIONS: OnceLock<HashMap<String, Option<Vec<OsString>>>> = OnceLock::new();

pub(super) fn remember_options(command: &clap::Command, matches: &clap::ArgMatches) {
    let given = |id: &str| {
        let values = matches.get_raw(id).into_iter().flatten().map(OsString::from);
        (matches.value_source(id) == Some(ValueSource::CommandLine)).then(|| values.collect())
    };
    let option = |arg: &clap::Arg| {
        let is_kept = matches.try_contains_id(arg.get_id().as_str()).is_ok();
        Some((arg.get_long().filter(|_| is_kept)?.to_owned(), given(arg.get_id().as_str())))
    };
    OPTIONS.get_or_init(|| command.get_arguments().filter_map(option).collect());
}

/// Whether advice such as `--engine backtrack` is of use: the command has the option, and it was
/// not given like that. Any other text is.
pub(super) fn is_untried(advice: &str) -> bool {
    let Some(option) = advice.strip_prefix("--") else { return true };
    let (name, value) = option.split_once(' ').unzip();
    match OPTIONS.get().and_then(|all| all.get(name.unwrap_or(option))) {
        Some(Some(values)) => value.is_some_and(|value| values.iter().all(|given| given != value)),
        offered => offered.is_some(),
    }
}

pub(super) fn too_large(error: &TooLarge) -> String {
    let ways = ["--simplify", "--amo product", "--engine backtrack"];
    error.message(ways.map(|way| Some(way).filter(|way| is_untried(way))))
}

pub(super) fn about_formula(error: &DecodeError) -> String {
    let text = error.to_string();
    if text.ends_with(STATE_IT) { text + " with --numbering" } else { text }
}

/// Puts an input's name before a message about it: `name:3:7: cause` or `name: cause`.
pub(super) fn locate(origin: &str, error: &ReadError) -> String {
    format!(
        "{origin}:{}{error}{}",
        if error.line().is_some() { "" } else { " " },
        flag(error.option)
    )
}

pub(super) fn note(entry: &Entry, note: &str) -> String {
    let option = entry.overrides.iter().find(|(overridden, _)| overridden == note);
    with_flag(note, option.map(|&(_, option)| option))
}

/// For an entry that no job is about.
pub(super) fn say_notes(origin: &str, entry: &Entry, is_quiet: bool) {
    for text in entry.notes.iter().filter(|_| !is_quiet) {
        say(&format!("note: {origin}:{}: {}", entry.line, note(entry, text)));
    }
}

pub(super) fn with_flag(text: impl std::fmt::Display, option: Option<Override>) -> String {
    format!("{text}{}", flag(option))
}

fn flag(option: Option<Override>) -> String {
    let (flag, effect) = match option {
        None => return String::new(),
        Some(Override::Boxes) => ("--box".to_owned(), "names the boxes"),
        Some(Override::TheseBoxes(shape)) => (format!("--box {shape}"), "chooses those"),
        Some(Override::LatinSquare(side)) => {
            (format!("--box 1x{side}"), "says that it is a Latin square")
        }
        Some(Override::Alphabet) => ("--alphabet".to_owned(), "names other symbols"),
        Some(Override::Layout) => ("--layout".to_owned(), "or --box says otherwise"),
        Some(Override::PuzzleField) => ("--puzzle-column".to_owned(), "names the puzzle's field"),
        Some(Override::Lines) => ("--input-format line".to_owned(), "reads a puzzle from each"),
    };
    if is_untried(&flag) { format!("; {flag} {effect}") } else { String::new() }
}
