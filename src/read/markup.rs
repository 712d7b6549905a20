//! What may stand around a line's content: comments, quoting, LaTeX and text beside a grid.

use std::borrow::Cow;

use crate::formats::error::Place;
use crate::formats::field::Field;
use crate::formats::grid::row::{self, Kind, LONGEST_PACKED_ROW};
use crate::formats::killer_line;
use crate::puzzle::{Layout, Shape};

/// The text of a line that is all comment.
pub(super) fn comment(line: &str) -> Option<&str> {
    const SPREADSHEET_ERRORS: [&str; 6] =
        ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!"];
    let line = Some(line.trim())
        .filter(|line| !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error)))?;
    let unquoted = line.strip_prefix('"').map_or(line, |rest| rest.trim_end_matches('"'));
    ["#", "//", "%"].iter().find_map(|start| unquoted.strip_prefix(start)).map(str::trim)
}

/// The name of a section of a `.sdk` file, such as `[Puzzle]`.
pub(super) fn section(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    (name.len() > 1 && name.chars().all(char::is_alphabetic)).then_some(name)
}

/// Whether a section holds what a player or a solver has added to the puzzle.
pub(super) fn is_progress(section: &str) -> bool {
    ["state", "pencilmarks", "candidates", "colors", "colours", "notes", "history", "solution"]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(section))
}

/// Whether a line starts another section or another file, even if its brackets are damaged.
pub(super) fn ends_section(line: &str) -> bool {
    section(line).is_some() || line.starts_with('#') || line.contains("Puzzle")
}

/// Blanks out markup, so that what is left keeps its columns.
pub(super) fn strip(line: &str) -> Cow<'_, str> {
    let mut line = Cow::Borrowed(line);
    if killer_line::is_pointed(line.trim()) {
        return line;
    }
    // The name before a long string is no part of its first line.
    if let Some(at) = ["= \"\"\"", "= '''"].iter().find_map(|start| line.find(start)) {
        line = format!("{}{}", " ".repeat(line[..=at].chars().count()), &line[at + 1..]).into();
    }
    for tag in ["[code]", "[/code]", "<pre>", "</pre>", "<br>", "\"\"\"", "'''", "```"] {
        if line.contains(tag) && !(tag.starts_with('"') && line.matches('"').count() > 3) {
            line = line.replace(tag, &" ".repeat(tag.len())).into();
        }
    }
    if line.contains("# #") || line.contains("###") || line.contains("#,#") {
        let symbols = || line.chars().filter(|&c| !row::is_bar(c) && !" ,\t".contains(c));
        let is_row = symbols().all(|c| c.is_ascii_digit() || "#.".contains(c))
            && symbols().filter(|&c| c != '#').count() >= Shape::CLASSIC.side();
        // The filler between overlapping grids, and no comment.
        if is_row && Layout::ALL.iter().any(|layout| layout.shape().columns() == symbols().count())
        {
            line = line.replace('#', " ").into();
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
        let is_marked_up = |word: &str| {
            is_bold(word) && (word.len() > LONGEST_PACKED_ROW + "****".len() || line.contains("| "))
        };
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
    // In a condition, `<-2` is "less than minus two".
    let arrow = Some(" <-").filter(|_| !line.text.contains("require "));
    let starts = [" #", "\t#", " //"].into_iter().chain(arrow);
    match starts.filter_map(|start| line.text.find(start)).min() {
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
        && (is_alone
            || fields.len() <= LONGEST_PACKED_ROW && !before.contains('.')
            || before.ends_with('('));
    let is_short = |field: &Field<'_>| {
        field.width() < Shape::MIN_SIDE.pow(2)
            || field.number().is_some() && field.text.contains('e')
    };
    let is_row = !inside.text.contains(':')
        && !inside.text.contains("...,")
        && row::classify(inside) == Kind::Row;
    // In prose, `(2026)` is a year.
    let is_list = fields.len() >= Shape::MIN_SIDE || is_alone || !text.contains(openers);
    (is_wrapped && is_row && is_list && fields.iter().all(is_short)).then_some(inside)
}

/// Splits a row from the text on its line: a legend beside a drawn grid, or the command whose
/// quoted argument the row starts or ends.
pub(super) fn split_aside(line: Field<'_>) -> Option<(Field<'_>, Field<'_>)> {
    let has_word = |text: &str| text.split_whitespace().any(is_word);
    if let [(quote, _)] = line.text.match_indices(['"', '\'']).collect::<Vec<_>>()[..] {
        let (before, after) = (line.part(0, quote), line.after(quote + 1));
        if let Some(found) = [(after, before), (before, after)]
            .into_iter()
            .find(|&(row, text)| is_grid_line(row) && !has_word(row.text) && has_word(text.text))
        {
            return Some(found);
        }
    }
    // Beyond a whole frame, even a number is no cell.
    if let Some((frame, beyond)) = line.text.trim_end().rsplit_once("   ")
        && frame.trim().starts_with(row::is_bar)
        && frame.trim().ends_with(row::is_bar)
        && frame.matches(row::is_bar).count() >= Shape::MIN_SIDE
        && !beyond.contains(|c| row::is_bar(c) || c == ' ')
    {
        return Some((line.part(0, frame.trim_end().len()), line.after(frame.len()).trim()));
    }
    let word = line.text.split_whitespace().find(|word| is_word(word))?;
    let gap = line.text[..line.text.find(word)?].rfind("  ")?;
    let row = line.part(0, line.text[..gap].trim_end().len());
    is_grid_line(row).then(|| (row, line.after(gap).trim()))
}

fn is_word(text: &str) -> bool {
    let text = text.trim_matches(|c: char| c.is_ascii_punctuation());
    let field = Field { text, place: Place::start_of(1) };
    field.width() > 1
        && text.chars().all(char::is_alphabetic)
        && text.contains(char::is_lowercase)
        && !field.is_blank()
        && !text.chars().all(|c| c == 'x')
}

/// Whether it is a row or a border beyond doubt, and no year or underlining.
fn is_grid_line(line: Field<'_>) -> bool {
    match row::classify(line) {
        Kind::Row => {
            line.text.contains(row::is_bar)
                || row::cells_of_line(line).len() >= Shape::CLASSIC.side()
                || row::fields(line).len() >= Shape::MIN_SIDE
        }
        Kind::Border { .. } => line.text.trim().chars().any(|c| !line.text.trim().starts_with(c)),
        Kind::Dashes(_) => line.text.contains(row::is_bar),
        Kind::Empty | Kind::Prose => false,
    }
}
