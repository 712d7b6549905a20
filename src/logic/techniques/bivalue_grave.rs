//! The bivalue universal grave (BUG). With two marks in each cell and two places for each digit in
//! each house, solutions come in pairs; the puzzle has one, so one of the other marks is true.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::words::Words;
use crate::model::Var;
use crate::puzzle::DigitSet;

const NAME: &str = "bivalue universal grave";

pub(in crate::logic) fn find(board: &Board<'_>) -> Option<Deduction> {
    let guards: Vec<Var> = board.open().filter(|&var| board.marks[var].len() != 2).collect();
    let &first = guards.first().filter(|_| board.may_use_uniqueness)?;
    let is_grave_without = |&extra: &_| {
        let left = |var: Var| {
            if guards.contains(&var) {
                board.marks[var] - DigitSet::only(extra)
            } else {
                board.marks[var]
            }
        };
        let is_paired = |group| {
            board.all_digits().into_iter().all(|digit| {
                matches!(
                    board.open_in(group).filter(|&var| left(var).contains(digit)).count(),
                    0 | 2
                )
            })
        };
        guards.iter().all(|&var| left(var).len() == 2)
            && board.all_groups().all(|group| board.groups.is_full(group) && is_paired(group))
    };
    let extra = board.marks[first].into_iter().find(is_grave_without)?;
    let named = guards.clone();
    let because = move |words: &Words<'_>| {
        format!(
            "Without the {} in {}, each cell would have two digits, and each digit two places in a house. Such a grid never has exactly one solution",
            words.digit(extra),
            words.one_of(&named)
        )
    };
    match guards[..] {
        [only] => Some(Deduction::placing((NAME, 56), (only, extra), guards, because)),
        _ => Deduction::removing((NAME, 57), board.seen_by_all(&guards, extra), &guards, because),
    }
}
