//! XY-wings and XYZ-wings: whatever a pivot is, one of its two pincers, or itself, has some digit.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::model::Var;

/// The pivot has this many marks.
pub(in crate::logic) fn find(board: &Board<'_>, marks: usize) -> Option<Deduction> {
    let name = [("XY-wing", 42), ("XYZ-wing", 44)][marks - 2];
    let bivalue: Vec<_> = board.with_marks(2).collect();
    board.with_marks(marks).find_map(|pivot| {
        let own = board.marks[pivot];
        let fits =
            |&var: &Var| (board.marks[var] & own).len() == marks - 1 && board.sees(pivot, var);
        let pincers: Vec<_> = bivalue.iter().copied().filter(fits).collect();
        let mut pairs = (0..pincers.len())
            .flat_map(|b| (0..b).map(move |a| (a, b)))
            .map(|(a, b)| [pincers[a], pincers[b]]);
        pairs.find_map(|[a, b]| {
            let digit = (board.marks[a] & board.marks[b])
                .single()
                .filter(|_| board.union([pivot, a, b]).len() == 3)?;
            if own.contains(digit) != (marks == 3) {
                return None;
            }
            let holders = [a, b, pivot][..marks].to_vec();
            Deduction::removing(
                name,
                board.seen_by_all(&holders, digit),
                &[pivot, a, b],
                move |words| {
                    format!(
                        "Whichever of {} goes in {}, the {} is in {}",
                        words.digits(own),
                        words.cell(pivot),
                        words.digit(digit),
                        words.one_of(&holders)
                    )
                },
            )
        })
    })
}
