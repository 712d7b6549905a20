//! The library's errors and notes, with this program's flags in them.

use std::sync::OnceLock;

use super::report::say;
use crate::formats::Override;
use crate::{Entry, Incomplete, ReadError, TooLarge};

pub(super) fn incomplete(why: &Incomplete) -> String {
    format!(
        "{why}; either save it with `show -f text`, type the missing rules below it and delete its \
         `unread` lines, or pass --as-read to answer for what was read"
    )
}

/// The long options of the command that is running.
pub(super) static FLAGS: OnceLock<Vec<String>> = OnceLock::new();

pub(super) fn too_large(error: &TooLarge) -> String {
    let is_offered = |way: &&str| {
        FLAGS.get().into_iter().flatten().any(|flag| way[2..].split(' ').next() == Some(flag))
    };
    error.message(
        ["--simplify", "--amo product", "--engine backtrack"]
            .map(|way| Some(way).filter(is_offered)),
    )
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
    format!("{note}{}", flag(option.map(|&(_, option)| option)))
}

/// For an entry that no job is about.
pub(super) fn say_notes(origin: &str, entry: &Entry, is_quiet: bool) {
    for text in entry.notes.iter().filter(|_| !is_quiet) {
        say(&format!("note: {origin}:{}: {}", entry.line, note(entry, text)));
    }
}

fn flag(option: Option<Override>) -> String {
    match option {
        None => String::new(),
        Some(Override::Boxes) => "; --box names the boxes".to_owned(),
        Some(Override::LatinSquare(side)) => {
            format!("; if it is a Latin square, say --box 1x{side}")
        }
        Some(Override::Alphabet) => "; --alphabet names other symbols".to_owned(),
        Some(Override::Layout) => "; --layout or --box says otherwise".to_owned(),
        Some(Override::PuzzleField) => "; --puzzle-column names the puzzle's field".to_owned(),
        Some(Override::Lines) => "; --input-format line reads a puzzle from each".to_owned(),
    }
}
