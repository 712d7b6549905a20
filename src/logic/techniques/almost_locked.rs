//! Wings of four to six cells: a cell with two marks, and an *almost locked set*, which is some
//! cells of a group with one digit more than they need.

use super::subset::choose;
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, keep_easiest};
use crate::model::Var;
use crate::puzzle::{Digit, DigitSet};

/// The set has this many cells.
pub(in crate::logic) fn find(board: &Board<'_>, size: usize) -> Option<Deduction> {
    let (bivalue, mut best): (Vec<Var>, _) = (board.with_marks(2).collect(), None);
    // In larger groups the sets are too many to go through.
    for group in board.all_groups().filter(|&group| board.open_in(group).count() <= 16) {
        choose(
            board.open_in(group).map(|var| (var, board.marks[var])),
            [size, size + 1],
            |set, digits| {
                for &wing in bivalue.iter().filter(|&&wing| {
                    (board.marks[wing] - digits).is_empty() && !set.contains(&wing)
                }) {
                    keep_easiest(&mut best, deduce(board, set, digits, wing));
                }
                None::<()>
            },
        );
    }
    best
}

fn deduce(board: &Board<'_>, set: &[Var], digits: DigitSet, wing: Var) -> Option<Deduction> {
    let holders =
        |digit: Digit| set.iter().copied().filter(move |&var| board.marks[var].contains(digit));
    let linked =
        board.marks[wing] - board.union(set.iter().copied().filter(|&var| !board.sees(wing, var)));
    let link = linked.lowest()?;
    // Linked by both digits, the cells are sure to hold every digit between them.
    let sure = if linked.len() == 2 { digits } else { board.marks[wing] - linked };
    let ruled_out = |digit| {
        let holders: Vec<Var> =
            holders(digit).chain(board.marks[wing].contains(digit).then_some(wing)).collect();
        board.seen_by_all(&holders, digit)
    };
    let most_marks = set.iter().map(|&var| board.marks[var].len()).max()?;
    let name = match set.len() {
        3 => ("WXYZ-wing", 56 - most_marks.abs_diff(3)),
        4 => ("VWXYZ-wing", 64 - most_marks.abs_diff(3)),
        _ => ("UVWXYZ-wing", 66),
    };
    let (remove, named, own) =
        (sure.into_iter().flat_map(ruled_out).collect(), set.to_vec(), board.marks[wing]);
    Deduction::removing(name, remove, &[set, &[wing]].concat(), move |words| {
        let start = format!(
            "{} can only be {}, and so hold all of those but one",
            words.cells(&named),
            words.any_digit(digits)
        );
        let wing = words.cell(wing);
        match sure.single() {
            Some(other) => format!(
                "{start}. If {wing} is {link}, none of them can be {link}, so one of them is {other}. If it is not, {wing} itself is {other}",
                link = words.digit(link),
                other = words.digit(other)
            ),
            None => format!(
                "{start}. Whichever of {} goes in {wing} is the one that they lack, so together with {wing} they hold every one",
                words.digits(own)
            ),
        }
    })
}
