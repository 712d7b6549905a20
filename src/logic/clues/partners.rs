//! The usual steps on whispers, which hold for any rule that ties cells in pairs.

use itertools::Itertools;

use super::pairs::{Pairs, Partners};
use super::total::seen_by_all;
use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::puzzle::{Digit, DigitSet};

/// A person does not keep more ways in mind than this.
const MOST_WAYS: usize = 8;

impl Partners {
    /// The digits of the other cell that go with this one of the cell at a place.
    fn beside(&self, place: usize, digit: Digit) -> DigitSet {
        self.ways.iter().filter(|way| way[place] == digit).map(|way| way[1 - place]).collect()
    }
}

/// A digit that goes with only one other cannot stand between two cells that see each other.
pub(in crate::logic) fn different(board: &Board<'_>, pairs: &[Pairs]) -> Option<Deduction> {
    let all = Vec::from_iter(pairs.iter().flat_map(|pairs| pairs.combinations(board)));
    let ends = all.iter().flat_map(|pair| [0, 1].map(|place| (pair.cells[place], (pair, place))));
    let mut by_cell = ends.into_group_map().into_iter().sorted_by_key(|(var, _)| *var);
    by_cell.find_map(|(var, own)| {
        own.into_iter().tuple_combinations().find_map(|((first, i), (second, j))| {
            let others = [first.cells[1 - i], second.cells[1 - j]];
            (others[0] != others[1] && board.sees(others[0], others[1])).then_some(())?;
            let only =
                |digit| Some((digit, (first.beside(i, digit) | second.beside(j, digit)).single()?));
            let stuck = Vec::from_iter(board.marks[var].into_iter().filter_map(only));
            let (remove, rules) =
                (stuck.iter().map(|it| (var, it.0)).collect(), [first.rule, second.rule]);
            Deduction::removing(
                ("two different neighbours", 24),
                remove,
                &[var, others[0], others[1]],
                move |words| {
                    let rules =
                        rules.iter().dedup().map(|&rule| words.rule_and_meaning(rule)).join(". ");
                    let case = |&(own, other): &(Digit, Digit)| {
                        format!(
                            "With {} in {}, both would be {}",
                            words.digit(own),
                            words.cell(var),
                            words.digit(other)
                        )
                    };
                    format!(
                        "{rules}. {} see each other. {}",
                        words.cells(&others),
                        stuck.iter().map(case).join(". ")
                    )
                },
            )
        })
    })
}

/// A digit that every way to fill a pair has is gone from the cells that see both.
pub(in crate::logic) fn locked(board: &Board<'_>, pairs: &[Pairs]) -> Option<Deduction> {
    pairs.iter().flat_map(|pairs| pairs.combinations(board)).find_map(
        |Partners { rule, cells, ways }| {
            let ways = Vec::from_iter(ways.into_iter().map(Vec::from));
            let remove = (ways.len() <= MOST_WAYS).then(|| seen_by_all(board, &cells, &ways))?;
            Deduction::removing(("digit locked in a pair", 28), remove, &cells, move |words| {
                let ways = words.ways(&ways);
                format!(
                    "{}. {} can only be {ways}",
                    words.rule_and_meaning(rule),
                    words.cells(&cells)
                )
            })
        },
    )
}
