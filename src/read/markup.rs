//! What may stand around a line's content: comments, quoting and LaTeX.

use std::borrow::Cow;

use crate::formats::field::Field;
use crate::formats::grid::row::{self, Kind};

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
    // The name before a long string is no part of its first line.
    if let Some(at) = ["= \"\"\"", "= '''"].iter().find_map(|start| line.find(start)) {
        line = format!("{}{}", " ".repeat(line[..=at].chars().count()), &line[at + 1..]).into();
    }
    for tag in ["[code]", "[/code]", "<pre>", "</pre>", "<br>", "\"\"\"", "'''", "```"] {
        if line.contains(tag) && !(tag.starts_with('"') && line.matches('"').count() > 3) {
            line = line.replace(tag, &" ".repeat(tag.len())).into();
        }
    }
    // Markdown's bold.
    if line.contains("**") {
        let is_bold = |word: &str| {
            word.len() > 4
                && word.starts_with("**")
                && word.ends_with("**")
                && word.matches('*').count() == 4
        };
        let is_marked_up = |word: &str| is_bold(word) && (word.len() > 40 || line.contains("| "));
        line = line
            .split(' ')
            .map(|word| if is_marked_up(word) { word.replace('*', " ") } else { word.to_owned() })
            .collect::<Vec<_>>()
            .join(" ")
            .into();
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
    match [" #", "\t#", " //", " <-"].iter().filter_map(|start| line.text.find(start)).min() {
        Some(at) => (line.part(0, at), comment(&line.text[at..])),
        None => (line, None),
    }
}

/// The cells on a line of code or output that holds one row: `[5, 3, 0, 0]`, `row0 = (5, 3, 0, 0)`
/// or `"53.." +`.
pub(super) fn row_in_code(line: Field<'_>) -> Option<Field<'_>> {
    let (openers, closers) = (['[', '(', '{'], [']', ')', '}']);
    let text = line.text;
    let (start, end) = match text.rfind(openers) {
        Some(open) => (open + 1, open + text[open..].find(closers)?),
        None if text.matches('"').count() == 2 && text.contains(['=', '+']) => {
            (text.find('"')? + 1, text.rfind('"')?)
        }
        None => return None,
    };
    let (before, inside, after) = (&text[..start - 1], line.part(start, end), &text[end + 1..]);
    let fields = row::fields(inside);
    let is_alone = before.trim().is_empty();
    let is_wrapped = text.matches(openers).count() == text.matches(closers).count()
        && !before.contains([',', '"'])
        && after.chars().all(|c| closers.contains(&c) || " \t,;+".contains(c))
        && (is_alone || fields.len() < 36 && !before.contains('.') || before.ends_with('('));
    let is_short = |field: &Field<'_>| {
        field.width() < 16 || field.number().is_some() && field.text.contains('e')
    };
    let is_row = !inside.text.contains(':')
        && !inside.text.contains("...,")
        && row::classify(inside) == Kind::Row;
    // In prose, `(2026)` is a year.
    let is_list = fields.len() >= 4 || is_alone || !text.contains(openers);
    (is_wrapped && is_row && is_list && fields.iter().all(is_short)).then_some(inside)
}

/// Counts successive lines of prose that differ only in their digits, as the rows of a grid in
/// some unknown form would.
#[derive(Default)]
pub(super) struct Lookalikes {
    skeleton: String,
    last_line: u64,
    count: usize,
}

impl Lookalikes {
    /// Whether this line brings them to nine. It says so once for each run.
    pub fn make_a_grid(&mut self, line: Field<'_>) -> bool {
        let skeleton = line.text.replace(|c: char| c.is_ascii_digit() || ". o#".contains(c), "");
        let goes_on = skeleton == self.skeleton && line.place.line == self.last_line + 1;
        *self = Self {
            skeleton,
            last_line: line.place.line,
            count: if goes_on { self.count + 1 } else { 1 },
        };
        self.count == 9
    }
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
