//! Forms that hold no puzzle that can be read, but are known well enough to be named.

use super::ReadError;
use super::field::Field;
use crate::puzzle::{Shape, quote};

pub(crate) const DIMACS_HEADER: &str = "p cnf ";

/// The error for a line that shows the whole input to be something else.
pub(crate) fn file(line: Field<'_>) -> Option<ReadError> {
    let text = line.text.trim();
    let cause = if text.contains('\0') || text.starts_with("%PDF-") {
        "this is not UTF-8 text: it may be a spreadsheet, a picture or another binary file, or UTF-16 with no byte-order mark; save it as text or CSV in UTF-8"
    } else if text.starts_with("version https://git-lfs.") {
        "this is a Git LFS pointer, not the file itself; fetch the file with `git lfs pull`"
    } else if text.starts_with("SAVEFILE:") {
        "this is a save file of Solo: expected the game ID, which Solo shows under Game, Specific"
    } else if text.starts_with("c sudoku-sat format ") {
        "this is a CNF that sudoku-sat exported, not a puzzle; `decode` reads it with a solver's answer"
    } else if matches!(text, "s SATISFIABLE" | "s UNSATISFIABLE") {
        "this is a SAT solver's answer, not a puzzle; `decode` reads it with its CNF"
    } else if is_header_of_rules(text) || is_clause(text) {
        "this is a DIMACS CNF of rules, not a puzzle: expected only givens, as units such as `125 0`"
    } else {
        return None;
    };
    Some(line.place.error(cause))
}

/// A DIMACS header, unless it is for the givens of a 9x9 in the numbering 111..999.
fn is_header_of_rules(text: &str) -> bool {
    let Some(counts) = text.strip_prefix(DIMACS_HEADER) else { return false };
    let cells = Shape::CLASSIC.cell_count();
    let counts: Vec<usize> = counts.split_whitespace().map_while(|n| n.parse().ok()).collect();
    !matches!(counts[..], [variables, clauses] if variables > cells * Shape::CLASSIC.side() && clauses <= cells)
}

/// Literals and a 0, with a negation or a count such as `111 112 113` that no row has.
pub(crate) fn is_clause(text: &str) -> bool {
    let literal = |word: &str| word.parse::<i32>().ok().filter(|&literal| literal != 0);
    let Some(literals) = text
        .strip_suffix(" 0")
        .and_then(|rest| rest.split_whitespace().map(literal).collect::<Option<Vec<_>>>())
    else {
        return false;
    };
    // -1 is a blank.
    literals.iter().any(|&literal| literal < -1) || literals.iter().copied().eq(111..=119)
}

/// The error for a line that mixes givens with a player's entries, which nothing can undo.
pub(crate) fn line(line: Field<'_>) -> Option<ReadError> {
    let is_entry = |word: &str| matches!(word.as_bytes(), [b'u', b'1'..=b'9']);
    let is_digits = |word: &str| word.bytes().all(|b| b.is_ascii_digit());
    let words = || line.text.split_whitespace();
    let parts: Vec<&str> = line.text.trim().splitn(6, ':').collect();
    let name = match parts[..] {
        ["", technique, _, cells, _, ..]
            if technique.len() >= "0000".len() && cells.len() >= Shape::CLASSIC.cell_count() =>
        {
            "a HoDoKu library line"
        }
        _ if words().any(is_entry)
            && words().count() >= Shape::CLASSIC.side()
            && words().all(|word| is_entry(word) || is_digits(word)) =>
        {
            "a SudoCue .sdx row"
        }
        _ => return None,
    };
    Some(line.place.error(format!(
        "{} is {name}, which mixes givens with a player's entries; export the puzzle as plain text",
        quote(line.text)
    )))
}
