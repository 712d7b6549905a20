//! The constraint text of Interactive Sudoku Solver (ISS), such as `.Cage~17~R1C1~R1C2`. It has no
//! specification; the meanings here follow that program's own.

mod arguments;
mod groups;
mod items;
mod layout;
mod packed;
mod rules;
mod unknowns;

use groups::Groups;
use items::Item;
use layout::{Layout, Stated};
use rules::Context;

use super::field::Field;
use super::{Entry, InLine, Override, ReadError};
use crate::puzzle::{Digit, DigitSet, Grid, Line, Puzzle, Rule, Shape};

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
    let (shape, groups) = (entry.puzzle.shape(), &Groups::read(&items, entry.puzzle.shape())?);
    let mut context = Context::new(&entry.puzzle, regions, groups, &items);
    let mut stated = context.level(items.iter().filter(|item| !layout::is_part(item)), (0, 0))?;
    entry.notes.extend(context.notes);
    let declared = declare(&items, groups, &mut stated, shape)?;
    let all = Vec::from_iter(rules.into_iter().chain(declared).chain(stated));
    let can_narrow =
        groups.all.len() > 1 && all.iter().all(|(_, rule)| ignores_highest_digit(rule));
    // A pattern can be long, so its lines share one statement.
    let are_alike = |a: &Rule, b: &Rule| {
        matches!((a, b), (Rule::Match(a, _), Rule::Match(b, _)) if a == b)
            && [a, b].into_iter().all(unknowns::needs_statement)
    };
    for run in all.chunk_by(|(_, a), (_, b)| are_alike(a, b)) {
        let (item, rule) = &run[0];
        let rule = match rule {
            Rule::Statement(_) => rule.clone(),
            _ if unknowns::needs_statement(rule) => {
                let text = unknowns::text_of(
                    &Vec::from_iter(run.iter().map(|(_, rule)| rule)),
                    groups,
                    shape,
                );
                text.and_then(|text| unknowns::statement(&text))
                    .map_err(|cause| item.error(cause))?
            }
            // Two types, such as `StrictKropki` and `AntiConsecutive`, may ask the same.
            _ if rule.cells().is_empty() && entry.puzzle.rules().contains(rule) => continue,
            &Rule::Among(cell, digits) => {
                entry.puzzle.restrict(cell, digits);
                continue;
            }
            _ => rule.clone(),
        };
        entry.puzzle.add_rule(rule).map_err(|error| item.error(error))?;
    }
    let narrowed = can_narrow.then(|| without_spare_digits(&entry.puzzle)).flatten();
    entry.puzzle = with_lone_candidates_given(&narrowed.unwrap_or(entry.puzzle));
    Ok(entry)
}

/// Whether it means the same however many digits the grid has.
fn ignores_highest_digit(rule: &Rule) -> bool {
    use Line::{Between, DoubleArrow, Palindrome, Renban, Thermometer, Whisper, Zipper};
    match rule {
        Rule::Either(branches) => branches.iter().flatten().all(ignores_highest_digit),
        Rule::Statement(own) => own.to_string() != "doppelganger",
        Rule::Arrow { bulb, .. } => bulb.len() == 1,
        Rule::Line(line, _) => matches!(
            line,
            Between | DoubleArrow | Palindrome | Renban | Thermometer | Whisper(_) | Zipper
        ),
        Rule::Among(..) | Rule::ExtraRegion(_) | Rule::Cage { .. } | Rule::Dot(..) => true,
        Rule::Sum { .. } | Rule::EqualSums(_) | Rule::AntiKnight | Rule::AntiKing => true,
        _ => false,
    }
}

/// A `Var` cell has the grid's digits, so for larger numbers setters give the grid more, and then rule them out
/// of each cell. Here an unknown has its own range, and the houses can have every digit again.
fn without_spare_digits(wide: &Puzzle) -> Option<Puzzle> {
    let (shape, lowest) = (wide.shape(), wide.shape().lowest());
    let count = shape.rows().max(shape.columns());
    let is_spare = |digit: Digit| digit.index() >= count;
    if count == shape.side() || shape.cells().flat_map(|cell| wide.candidates(cell)).any(is_spare) {
        return None;
    }
    let narrow = shape.with_digits(lowest as usize..=lowest as usize + count - 1).ok()?;
    let mut puzzle = Puzzle::new(Grid::empty(narrow));
    if wide.has_irregular_regions() {
        puzzle.set_regions(wide.regions()).ok()?;
    }
    shape.cells().for_each(|cell| puzzle.restrict(cell, wide.candidates(cell)));
    wide.rules().iter().try_for_each(|rule| puzzle.add_rule(rule.clone())).ok()?;
    Some(puzzle)
}

/// The unknowns for the `Var` cells. Their givens become their ranges, and are taken out of `stated`.
fn declare<'a>(
    items: &'a [Item],
    groups: &Groups,
    stated: &mut Vec<Stated<'a>>,
    shape: Shape,
) -> Result<Vec<Stated<'a>>, ReadError> {
    let (mut domains, mut declared) =
        (vec![DigitSet::up_to(shape.side()); groups.count()], Vec::new());
    stated.retain(|(_, rule)| match *rule {
        Rule::Among(cell, digits) if groups.find(cell).0.prefix.starts_with('V') => {
            let domain = &mut domains[shape.index(cell)];
            let is_empty = (*domain & digits).is_empty();
            *domain &= if is_empty { *domain } else { digits };
            is_empty
        }
        _ => true,
    });
    for group in &groups.all {
        let is_own = |item: &&Item| {
            item.name == "Var" && group.prefix.strip_prefix('V') == Some(&item.arguments[0])
        };
        let Some(item) = items.iter().find(is_own) else { continue };
        for text in unknowns::declarations(group, groups, &domains, shape) {
            declared.push((item, unknowns::statement(&text).map_err(|cause| item.error(cause))?));
        }
    }
    Ok(declared)
}

/// To ISS, a given is a cell with one candidate.
fn with_lone_candidates_given(puzzle: &Puzzle) -> Puzzle {
    let givens = Grid::from_fn(puzzle.shape(), |cell| puzzle.candidates(cell).single());
    puzzle.with_cells(givens, |cell| puzzle.candidates(cell))
}
