//! The constraint text of Interactive Sudoku Solver (ISS), such as `.Cage~17~R1C1~R1C2`. It has no
//! specification; the meanings here follow that program's own.

mod arguments;
mod items;
mod layout;
mod packed;
mod rules;

use layout::Layout;
use rules::Context;

use super::field::Field;
use super::{Entry, InLine, Override, ReadError};
use crate::puzzle::{Grid, Puzzle, Rule};

/// Whether the text starts as constraints do, and not as a row with a blank first.
pub(crate) fn is_start(text: &str) -> bool {
    let Some(rest) = text.trim().strip_prefix('.') else { return false };
    let rest = rest.replace(char::is_whitespace, "");
    let first = rest.split(['~', '.']).next().unwrap_or_default();
    let is_type = |name: &str| {
        matches!(name.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..])
            && name.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    if rest.contains('~') {
        first.bytes().all(|byte| byte.is_ascii_alphabetic()) && rest.contains(char::is_alphanumeric)
    } else {
        rest.split('.').all(is_type)
    }
}

/// Whether the line holds constraints and nothing else. A tab before other text starts a column.
pub(crate) fn is_whole_line(line: &str) -> bool {
    let is_more = |column: &str| column.starts_with('~') || is_start(column);
    is_start(line) && line.trim().split('\t').all(|column| column.is_empty() || is_more(column))
}

/// Whether a line goes on with the constraints on the line right above it. ISS ignores line breaks,
/// so it may start anywhere.
pub(crate) fn goes_on(above: &str, line: &str) -> bool {
    (line.contains('~') || above.trim_end().ends_with('~'))
        && !line.trim().contains('\t')
        && !line.contains("://")
}

/// Constraints in one of a line's columns, between tabs.
pub(crate) fn read_column(line: Field<'_>) -> Option<InLine> {
    let mut columns = line.text.contains('~').then(|| line.split(|c| c == '\t'))?;
    let column = columns.find(|column| is_start(column.text))?;
    Some((line.range_of(column.text), read(&[column])))
}

/// All the lines are one puzzle, as they are to ISS.
pub(crate) fn read(lines: &[Field<'_>]) -> Result<Entry, ReadError> {
    let items = items::parse(lines)?;
    let Layout { puzzle, rules, regions } = layout::read(&items)?;
    let mut entry = Entry::new(puzzle, lines[0].place.line);
    if lines.len() > 1 {
        entry.assume("took these lines of constraints for one puzzle".to_owned(), Override::Lines);
    }
    let mut context = Context::new(&entry.puzzle, regions, &items);
    let stated = context.level(items.iter().filter(|item| !layout::is_part(item)), (0, 0))?;
    entry.notes.extend(context.notes);
    for (item, rule) in rules.into_iter().chain(stated) {
        match rule {
            // Two types, such as `StrictKropki` and `AntiConsecutive`, may ask the same.
            rule if rule.cells().is_empty() && entry.puzzle.rules().contains(&rule) => {}
            Rule::Among(cell, digits) => entry.puzzle.restrict(cell, digits),
            rule => entry.puzzle.add_rule(rule).map_err(|error| item.error(error))?,
        }
    }
    entry.puzzle = with_lone_candidates_given(&entry.puzzle);
    Ok(entry)
}

/// To ISS, a given is a cell with one candidate.
fn with_lone_candidates_given(puzzle: &Puzzle) -> Puzzle {
    let givens = Grid::from_fn(puzzle.shape(), |cell| puzzle.candidates(cell).single());
    puzzle.with_cells(givens, |cell| puzzle.candidates(cell))
}
