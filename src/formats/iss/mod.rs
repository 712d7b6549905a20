//! The constraint text of Interactive Sudoku Solver (ISS), such as `.Cage~17~R1C1~R1C2`. It has no
//! specification; the meanings here follow that program's own.

mod arguments;
mod items;
mod layout;
mod packed;
mod rules;

use items::Item;
use rules::Context;

use super::field::Field;
use super::line::record::join_label;
use super::{Entry, Overrule, ReadError, Whole};
use crate::puzzle::{Grid, Puzzle, Rule, has_cell_name};

/// Whether the text starts as constraints do, and not as a row with a blank first.
pub(crate) fn is_start(text: &str) -> bool {
    let Some(rest) = text.trim().strip_prefix('.') else { return false };
    let first = rest.split(['~', '.']).next().unwrap_or_default();
    if text.contains('~') {
        first.bytes().all(|byte| byte.is_ascii_alphabetic()) && text.contains(char::is_alphanumeric)
    } else {
        rest.split('.').all(|name| rules::BARE.contains(&name))
    }
}

/// Whether a line belongs to the constraints above it. Right below them, it may start anywhere.
pub(crate) fn goes_on(line: &str, is_next: bool) -> bool {
    !line.trim().contains('\t')
        && (is_start(line) || is_next && line.contains('~') && !line.contains("://"))
}

/// Constraints in one column of a line, with their name in the one before.
pub(crate) fn read_labelled(line: Field<'_>) -> Option<Whole<'_>> {
    let columns: Vec<_> = line.text.contains('~').then(|| line.split(|c| c == '\t').collect())?;
    let at = columns.iter().position(|column| is_start(column.text))?;
    let label = join_label(columns[..at].iter().map(|column| column.text));
    let result = match read(&columns[at..=at]) {
        Ok(entry) => Ok(Entry { label, ..entry }),
        Err(error) => Err(error.labelled(label)),
    };
    Some(Whole::at(columns[at].text, line, result))
}

/// All the lines are one puzzle, as they are to ISS.
pub(crate) fn read(lines: &[Field<'_>]) -> Result<Entry, ReadError> {
    let items = items::parse(lines)?;
    let (puzzle, rules) = layout::read(&items)?;
    let mut entry = Entry::new(puzzle, lines[0].place.line);
    if lines.len() > 1 {
        entry.assume("took these lines of constraints for one puzzle".to_owned(), Overrule::Lines);
    }
    let mut placed: Vec<(&Item, Rule)> = rules;
    let mut context = Context::new(&entry.puzzle, &items);
    for item in items.iter().filter(|item| !layout::is_part(item)) {
        let rules = context.rules(item)?;
        if rules.is_empty() && item.arguments.iter().any(|text| has_cell_name(text)) {
            entry.notes.push(format!("a `{}` asks nothing of its cells, as in ISS", item.name));
        }
        for rule in rules {
            if let Some(at) = has_own_place(&rule)
                .then(|| placed.iter().position(|(_, other)| is_at_same_place(&rule, other)))
                .flatten()
                && placed.remove(at).1 != rule
            {
                entry.notes.push(format!(
                    "dropped a `{}` for a later one at the same place, as ISS does",
                    item.name
                ));
            }
            placed.push((item, rule));
        }
    }
    for (item, rule) in placed {
        match rule {
            Rule::Among(cell, digits) => entry.puzzle.restrict(cell, digits),
            rule => entry.puzzle.add_rule(rule).map_err(|error| item.error(error))?,
        }
    }
    entry.puzzle = with_lone_candidates_given(&entry.puzzle);
    Ok(entry)
}

fn has_own_place(rule: &Rule) -> bool {
    matches!(rule, Rule::Quadruple { .. } | Rule::Outside { .. }) || rule.cells().is_empty()
}

fn is_at_same_place(rule: &Rule, other: &Rule) -> bool {
    match (rule, other) {
        (Rule::Quadruple { cells, .. }, Rule::Quadruple { cells: others, .. }) => cells == others,
        (
            Rule::Outside { clue, first, direction, .. },
            Rule::Outside { clue: kind, first: start, direction: way, .. },
        ) => (clue, first, direction) == (kind, start, way),
        _ => rule == other,
    }
}

/// To ISS, a given is a cell with one candidate.
fn with_lone_candidates_given(puzzle: &Puzzle) -> Puzzle {
    let givens = Grid::from_fn(puzzle.shape(), |cell| puzzle.candidates(cell).single());
    puzzle.with_cells(givens, |cell| puzzle.candidates(cell))
}
