//! Lines of facts, with whatever stands between them: one puzzle, or several.

use std::collections::HashSet;

use itertools::Itertools;

use super::fact::{FEWEST, Fact, is_near_miss, on_line, read};
use crate::formats::{Entry, OwnedField, ReadError, ReadOptions, ReadResult};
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
    let names = header.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty());
    let [row, column, digit] = NAMES.map(|known| names.clone().position(|it| known.contains(&it)));
    Some([row?, column?, digit?]).filter(|_| names.count() == NAMES.len())
}

/// The number in `9` or `9 9`, which is a size or a count.
fn size(heading: &str) -> Option<usize> {
    let size = heading.split_whitespace().all_equal_value().ok()?.parse().ok()?;
    (size <= Shape::MAX_SIDE).then_some(size)
}

/// Whether a line above facts says how to read them.
pub(crate) fn is_heading(text: &str) -> bool {
    order(text).is_some() || size(text).is_some() && text.split_whitespace().count() <= 2
}

/// One result for each puzzle. The first line may be a heading.
pub(crate) fn read_lines(lines: &[OwnedField], options: &ReadOptions) -> Vec<ReadResult> {
    let heading = Some(&*lines[0].text).filter(|text| is_heading(text));
    let order = heading.and_then(order).unwrap_or([0, 1, 2]);
    let read = |Group { title, facts, fault }| {
        if let Some(fault) = fault {
            return Err(fault.labelled(title));
        }
        let largest = facts.iter().flat_map(|fact| fact.numbers).max();
        let side = heading.and_then(size).filter(|&it| it != facts.len() && Some(it) >= largest);
        let stated = side.and_then(|side| Shape::with_side(side).ok()).filter(|it| it.has_boxes());
        let options = ReadOptions { boxes: options.boxes.or(stated), ..options.clone() };
        read(&facts, &options).map(|entry| Entry { label: title, ..entry })
    };
    puzzles(groups(&lines[usize::from(heading.is_some())..], order)).into_iter().map(read).collect()
}

fn groups(lines: &[OwnedField], order: [usize; 3]) -> Vec<Group> {
    let first = lines.iter().find_map(|line| on_line(line.field())?.pop());
    let predicate = first.map(|fact| fact.name).unwrap_or_default();
    let in_order = |fact: Fact| Fact { numbers: order.map(|at| fact.numbers[at]), ..fact };
    let mut groups = vec![Group::default()];
    for line in lines.iter().map(OwnedField::field) {
        let group = groups.last_mut().expect("there is a first group");
        if let Some(facts) = on_line(line) {
            group.facts.extend(facts.into_iter().map(in_order));
        } else if is_near_miss(line.text, &predicate) {
            group
                .fault
                .get_or_insert(line.error("is no given: expected a row, a column and a digit"));
        } else if !line.is_empty() || !group.facts.is_empty() {
            let title = Some(line.text.trim().to_owned()).filter(|title| !title.is_empty());
            groups.push(Group { title, ..Group::default() });
        }
    }
    groups.retain(|group| !group.facts.is_empty() || group.fault.is_some());
    groups
}

/// Empty lines and titles may also part rows. So a group starts a new puzzle only if it gives a
/// cell again, or has a title and is spread over many rows and columns.
fn puzzles(groups: Vec<Group>) -> Vec<Group> {
    let (mut puzzles, mut given) = (Vec::<Group>::new(), HashSet::new());
    for group in groups {
        let cells: HashSet<_> =
            group.facts.iter().map(|it| [it.numbers[0], it.numbers[1]]).collect();
        let is_spread = |axis: usize| cells.iter().unique_by(|cell| cell[axis]).count() >= FEWEST;
        let is_whole = group.title.is_some() && is_spread(0) && is_spread(1);
        if let Some(puzzle) = puzzles.last_mut().filter(|_| !is_whole && cells.is_disjoint(&given))
        {
            puzzle.facts.extend(group.facts);
            puzzle.fault = puzzle.fault.take().or(group.fault);
            given.extend(cells);
        } else {
            puzzles.push(group);
            given = cells;
        }
    }
    puzzles
}
