//! Lines of facts, with whatever stands between them: one puzzle, or several.

use std::collections::HashSet;

use super::fact::{FEWEST, Fact, is_near_miss, on_line, read};
use crate::formats::error::quote;
use crate::formats::field::OwnedField;
use crate::formats::{Entry, ReadError, ReadOptions};
use crate::puzzle::Shape;

/// Facts with nothing between them, and the title above.
#[derive(Default)]
struct Group {
    title: Option<String>,
    facts: Vec<Fact>,
    fault: Option<ReadError>,
}

/// Where a header such as `value,row,col` puts the row, the column and the digit.
fn order(header: &str) -> Option<[usize; 3]> {
    const NAMES: [&[&str]; 3] = [
        &["r", "row", "i", "y"],
        &["c", "col", "column", "j", "x"],
        &["d", "digit", "v", "val", "value", "n", "num", "number", "k"],
    ];
    let header = header.to_ascii_lowercase();
    let names: Vec<&str> =
        header.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty()).collect();
    let [row, column, digit] =
        NAMES.map(|known| names.iter().position(|name| known.contains(name)));
    Some([row?, column?, digit?]).filter(|_| names.len() == NAMES.len())
}

/// The number in `9` or `9 9`, which is a size or a count.
fn size(heading: &str) -> Option<usize> {
    let size = match heading.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        [size] => size,
        [rows, columns] if rows == columns => rows,
        _ => return None,
    };
    size.parse().ok().filter(|&size| size <= Shape::MAX_SIDE)
}

/// Whether a line above facts says how to read them.
pub(crate) fn is_heading(text: &str) -> bool {
    order(text).is_some() || size(text).is_some()
}

/// One result for each puzzle. The first line may be a heading.
pub(crate) fn read_lines(
    lines: &[OwnedField],
    options: &ReadOptions,
) -> Vec<Result<Entry, ReadError>> {
    let (order, size) = (order(&lines[0].text), size(&lines[0].text));
    let lines = &lines[usize::from(is_heading(&lines[0].text))..];
    let read = |Group { title, mut facts, fault }| {
        if let Some(fault) = fault {
            return Err(fault.labelled(title));
        }
        for (fact, order) in facts.iter_mut().zip(order.iter().cycle()) {
            fact.numbers = order.map(|at| fact.numbers[at]);
        }
        let holds_all = |&side: &usize| {
            side != facts.len() && facts.iter().flat_map(|fact| fact.numbers).all(|n| n <= side)
        };
        let stated = size
            .filter(holds_all)
            .and_then(|side| Shape::with_side(side).ok())
            .filter(|shape| shape.has_boxes());
        let options = ReadOptions { boxes: options.boxes.or(stated), ..options.clone() };
        read(&facts, &options).map(|entry| Entry { label: title, ..entry })
    };
    puzzles(groups(lines), order.unwrap_or([0, 1, 2])).into_iter().map(read).collect()
}

fn groups(lines: &[OwnedField]) -> Vec<Group> {
    let first = lines.iter().find_map(|line| on_line(line.field())?.pop());
    let predicate = first.map(|fact| fact.name).unwrap_or_default();
    let mut groups = vec![Group::default()];
    for line in lines.iter().map(OwnedField::field) {
        let group = groups.last_mut().expect("there is a first group");
        match on_line(line) {
            Some(facts) => group.facts.extend(facts),
            None if is_near_miss(line.text, &predicate) => {
                let cause = format!(
                    "{} is no given: expected a row, a column and a digit",
                    quote(line.text)
                );
                group.fault.get_or_insert(line.place.error(cause));
            }
            None if !line.is_empty() => {
                groups.push(Group { title: Some(line.text.trim().to_owned()), ..Group::default() })
            }
            None if !group.facts.is_empty() => groups.push(Group::default()),
            None => {}
        }
    }
    groups.retain(|group| !group.facts.is_empty() || group.fault.is_some());
    groups
}

/// Empty lines and titles may also part rows. So a group starts a new puzzle only if it gives a
/// cell again, or has a title and is spread over many rows and columns.
fn puzzles(groups: Vec<Group>, [row, column, _]: [usize; 3]) -> Vec<Group> {
    let (mut puzzles, mut given) = (Vec::<Group>::new(), HashSet::new());
    for group in groups {
        let cells = || group.facts.iter().map(|fact| (fact.numbers[row], fact.numbers[column]));
        let spread = |at: usize| {
            group.facts.iter().map(|fact| fact.numbers[at]).collect::<HashSet<_>>().len()
        };
        let is_whole = group.title.is_some() && spread(row).min(spread(column)) >= FEWEST;
        let is_new = is_whole || cells().any(|cell| given.contains(&cell));
        if is_new {
            given.clear();
        }
        given.extend(cells());
        match puzzles.last_mut().filter(|_| !is_new) {
            Some(puzzle) => {
                puzzle.facts.extend(group.facts);
                puzzle.fault = puzzle.fault.take().or(group.fault);
            }
            None => puzzles.push(group),
        }
    }
    puzzles
}
