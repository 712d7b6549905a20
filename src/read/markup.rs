//! What may stand around a line's content: comments, quoting, LaTeX, and this program's settings.

use std::borrow::Cow;

use super::ReadOptions;
use super::error::quote;
use super::field::Field;
use super::row::{self, Kind};

/// Starts the comment in which `show` states what the cells alone do not tell.
pub(super) const SETTINGS: &str = "# sudoku-sat:";

/// Applies settings such as `box=3x2 alphabet=0-9A-F`, where `options` leaves them open.
pub(super) fn apply_settings(text: &str, options: &mut ReadOptions) -> Result<(), String> {
    // The JSON may have spaces, so it comes last and takes the rest of the line.
    let (text, json) =
        text.split_once("fpuzzles=").map_or((text, None), |(text, json)| (text, Some(json)));
    if let Some(json) = json {
        let omitted = |_| {
            "the puzzle's rules are missing here; redirect the output to a file to have them"
                .to_owned()
        };
        let variant =
            super::from_fpuzzles(&serde_json::from_str(json).map_err(omitted)?, &mut Vec::new())?;
        (options.boxes, options.variant) = (Some(variant.shape()), Some(variant));
    }
    for setting in text.split_whitespace() {
        let fault = |error: &dyn std::fmt::Display| format!("{}: {error}", quote(setting));
        match setting.split_once('=') {
            Some(("box", shape)) => {
                _ = options.boxes.get_or_insert(shape.parse().map_err(|e| fault(&e))?)
            }
            Some(("alphabet", symbols)) => {
                _ = options.alphabet.get_or_insert(symbols.parse().map_err(|e| fault(&e))?)
            }
            Some(("rule", name)) => options
                .rules
                .push(clap::ValueEnum::from_str(name, true).map_err(|_| fault(&"no such rule"))?),
            _ => return Err(fault(&"expected box=, alphabet=, rule= or fpuzzles=")),
        }
    }
    Ok(())
}

/// The text of a line that is all comment.
pub(super) fn comment(line: &str) -> Option<&str> {
    let line = line.trim();
    let unquoted = line.strip_prefix('"').map_or(line, |rest| rest.trim_end_matches('"'));
    ["#", "//", "%"].iter().find_map(|start| unquoted.strip_prefix(start)).map(str::trim)
}

/// The name of a section of a `.sdk` file, such as `[Puzzle]`.
pub(super) fn section(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    (name.len() > 1 && name.chars().all(char::is_alphabetic)).then_some(name)
}

/// Blanks out markup, so that what is left keeps its columns.
pub(super) fn strip(line: &str) -> Cow<'_, str> {
    let mut line = Cow::Borrowed(line);
    for tag in ["[code]", "[/code]", "<pre>", "</pre>", "<br>", "\"\"\"", "'''", "```"] {
        if line.contains(tag) && !(tag.starts_with('"') && line.matches('"').count() > 3) {
            line = line.replace(tag, &" ".repeat(tag.len())).into();
        }
    }
    let content = line.trim_start_matches(['>', ' ']).len();
    if line[..line.len() - content].contains('>') {
        line =
            format!("{}{}", " ".repeat(line.len() - content), &line[line.len() - content..]).into();
    }
    // LaTeX ends a row with `|.` in a sudoku block, and with `\\` in a table.
    let trimmed = line.trim();
    if trimmed.starts_with('|') && trimmed.ends_with("|.") {
        return line.trim_end().trim_end_matches('.').to_owned().into();
    }
    match line.find("\\\\").filter(|_| line.contains('&')) {
        Some(end) => line[..end].to_owned().into(),
        None if trimmed == "\\hline" => "+---+".into(),
        None => line,
    }
}

/// Splits a remark such as `# row 1` off the end of a line.
pub(super) fn split_remark(line: Field<'_>) -> (Field<'_>, Option<&str>) {
    match [" #", "\t#", " //"].iter().filter_map(|start| line.text.find(start)).min() {
        Some(at) => (line.part(0, at), comment(&line.text[at..])),
        None => (line, None),
    }
}

/// The inside of a line that is one flat list of cells, as a program prints a row.
pub(super) fn inside_brackets(line: Field<'_>) -> Option<Field<'_>> {
    let list = line.trim_by(|c| matches!(c, ' ' | '\t' | ','));
    let is_closed = [('[', ']'), ('(', ')'), ('{', '}')]
        .iter()
        .any(|&(open, close)| list.text.starts_with(open) && list.text.ends_with(close));
    let inside = is_closed.then(|| list.part(1, list.text.len() - 1))?;
    let is_flat = !inside.text.contains(['[', '(', '{', ':']) && !inside.text.contains("...,");
    let is_short = |field: &Field<'_>| {
        field.width() < 16 || field.number().is_some_and(|n| n < 1000) && field.text.contains('e')
    };
    (is_flat && row::classify(inside) == Kind::Row && row::fields(inside).iter().all(is_short))
        .then_some(inside)
}

/// Formats that mix the givens with a player's entries, which no reading of the cells can undo.
pub(super) fn refused_format(line: &str) -> Option<&'static str> {
    let is_entry = |word: &str| matches!(word.as_bytes(), [b'u', b'1'..=b'9']);
    let is_digits = |word: &str| word.bytes().all(|b| b.is_ascii_digit());
    let parts: Vec<&str> = line.trim().splitn(6, ':').collect();
    if matches!(parts[..], ["", technique, _, cells, _, ..] if technique.len() >= 4 && cells.len() >= 81)
    {
        return Some("a HoDoKu library line");
    }
    let words = || line.split_whitespace();
    (words().count() >= 9 && words().any(is_entry) && words().all(|w| is_entry(w) || is_digits(w)))
        .then_some("a SudoCue .sdx row")
}
