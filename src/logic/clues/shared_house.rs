//! Cages that share a house, with each other or with cells of few marks, cannot share a digit.

use super::cage::{Cage, open_cages};
use super::combinations::Combinations;
use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::words::{Words, capitalized};
use crate::model::GroupIndex;
use crate::puzzle::{DigitSet, RuleIndex, join_words, or_list};

/// A cage or a cell with more is too much to keep in mind beside others.
const MOST_SETS: usize = 6;

/// A cage with its rule, or one cell.
type CageOrCell = (Option<RuleIndex>, Combinations);

/// So many parts are looked at together.
pub(in crate::logic) fn find(board: &Board<'_>, cages: &[Cage], count: usize) -> Option<Deduction> {
    let cages: Vec<CageOrCell> =
        open_cages(board, cages).map(|(cage, open)| (Some(cage.rule), open)).collect();
    board.all_groups().find_map(|house| {
        let inside = cages
            .iter()
            .filter(|(_, open)| open.vars.iter().all(|&var| board.is_in(var, house)))
            .cloned();
        let cell = |var| {
            (
                None,
                Combinations {
                    vars: vec![var],
                    sets: board.marks[var].into_iter().map(DigitSet::only).collect(),
                    is_sum: false,
                },
            )
        };
        let parts: Vec<CageOrCell> = inside
            .chain(board.open_in(house).map(cell))
            .filter(|(_, open)| open.sets.len() <= MOST_SETS)
            .collect();
        extend(board, house, &parts, &mut Vec::new(), count)
    })
}

fn extend<'a>(
    board: &Board<'_>,
    house: GroupIndex,
    parts: &'a [CageOrCell],
    chosen: &mut Vec<&'a CageOrCell>,
    count: usize,
) -> Option<Deduction> {
    if chosen.len() == count {
        return deduce(board, house, chosen);
    }
    parts.iter().enumerate().find_map(|(k, part)| {
        let overlaps =
            chosen.iter().any(|(_, other)| other.vars.iter().any(|var| part.1.vars.contains(var)));
        // Cells alone make a naked subset.
        if overlaps || chosen.is_empty() && part.0.is_none() {
            return None;
        }
        chosen.push(part);
        let found = extend(board, house, &parts[k + 1..], chosen, count);
        chosen.pop();
        found
    })
}

fn deduce(board: &Board<'_>, house: GroupIndex, parts: &[&CageOrCell]) -> Option<Deduction> {
    // Each way has a set for each part, and all their digits.
    let mut ways = vec![(Vec::new(), DigitSet::EMPTY)];
    for (_, open) in parts {
        let longer = |(sets, used): &(Vec<DigitSet>, DigitSet)| {
            let free = open.sets.iter().filter(|&&set| (set & *used).is_empty());
            free.map(|&set| ([&sets[..], &[set]].concat(), *used | set)).collect::<Vec<_>>()
        };
        ways = ways.iter().flat_map(longer).collect();
    }
    let (held, mut left) = (ways.iter().map(|way| way.1).reduce(|a, b| a & b)?, Vec::new());
    for (k, (_, all)) in parts.iter().enumerate() {
        let mut open = all.clone();
        open.sets.retain(|&set| ways.iter().any(|way| way.0[k] == set));
        left.extend(
            (open.sets.len() < all.sets.len()).then(|| open.left(board)).into_iter().flatten(),
        );
    }
    let cells: Vec<_> = parts.iter().flat_map(|(_, open)| open.vars.clone()).collect();
    left.extend(
        board
            .open_in(house)
            .filter(|var| !cells.contains(var))
            .map(|var| (var, board.marks[var] - held)),
    );
    if left.iter().all(|&(var, digits)| digits == board.marks[var]) {
        return None;
    }
    let (name, parts) = (
        (
            if parts.iter().any(|(_, open)| open.is_sum) {
                "cages that share a house"
            } else {
                "clues that share a house"
            },
            22 + 5 * parts.len(),
        ),
        Vec::from_iter(parts.iter().copied().cloned()),
    );
    Deduction::narrowing(name, board, &left, &cells, move |words| {
        let part = |(rule, open): &CageOrCell| match rule {
            Some(rule) => format!("{} needs {}", words.rule(*rule), open.list(words)),
            None => format!("{} is {}", words.cell(open.vars[0]), open.list(words)),
        };
        let held = if held.is_empty() {
            String::new()
        } else {
            format!(", which always uses {}", words.digits(held))
        };
        capitalized(&format!(
            "in {}, {}. With no digit twice, that leaves {}{held}",
            words.group(house),
            parts.iter().map(part).collect::<Vec<_>>().join("; "),
            or_list(ways.iter().map(|(sets, _)| way(&parts, sets, words)).collect())
        ))
    })
}

fn way(parts: &[CageOrCell], sets: &[DigitSet], words: &Words<'_>) -> String {
    format!(
        "({})",
        join_words(
            parts
                .iter()
                .zip(sets)
                .map(|((_, open), &set)| words.sets(&[set], open.is_sum))
                .collect()
        )
    )
}
