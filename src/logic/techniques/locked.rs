//! Locked candidates: a house has a digit only where it overlaps another.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::words::Words;
use crate::model::GroupIndex;
use crate::puzzle::Digit;

#[derive(Clone, Copy)]
struct Lock {
    house: GroupIndex,
    other: GroupIndex,
    digit: Digit,
}

impl Lock {
    fn describe(self, words: &Words<'_>) -> String {
        let (house, other) = (words.group(self.house), words.group(self.other));
        format!("In {house}, the {} must be in {other}", words.digit(self.digit))
    }
}

/// Those that rule something out.
fn locks<'a>(board: &'a Board<'_>) -> impl Iterator<Item = Lock> + 'a {
    let outside = |own, not| {
        board.union(board.cells(own).iter().copied().filter(|&var| !board.is_in(var, not)))
    };
    board.full_groups().flat_map(move |house| {
        let digits = board.union(board.cells(house).iter().copied());
        board.overlapping(house).iter().filter(move |_| !digits.is_empty()).flat_map(
            move |&other| {
                let locked =
                    Some(digits - outside(house, other)).filter(|locked| !locked.is_empty());
                let useful = locked.map(|locked| locked & outside(other, house));
                useful.into_iter().flatten().map(move |digit| Lock { house, other, digit })
            },
        )
    })
}

pub(in crate::logic) fn find(board: &Board<'_>) -> Option<Deduction> {
    let lock @ Lock { house, other, digit } = locks(board).next()?;
    let name = if board.is_box(house) { ("pointing", 26) } else { ("claiming", 28) };
    let remove = board.places(other, digit).filter(|&var| !board.is_in(var, house));
    let cells: Vec<_> = board.places(house, digit).collect();
    Deduction::removing(name, remove.map(|var| (var, digit)).collect(), &cells, move |words| {
        lock.describe(words)
    })
}

/// Pointing that leaves the digit one place in another box.
pub(in crate::logic) fn direct(board: &Board<'_>) -> Option<Deduction> {
    locks(board).take_while(|lock| board.is_box(lock.house)).find_map(
        |lock @ Lock { house, other, digit }| {
            let mut boxes = board
                .overlapping(other)
                .iter()
                .filter(|&&next| next != house && board.is_box(next) && board.groups.is_full(next));
            boxes.find_map(|&next| {
                let mut left = board
                    .places(next, digit)
                    .filter(|&var| !board.is_in(var, other) || board.is_in(var, house));
                let var = left.next().filter(|_| left.next().is_none())?;
                let cells = board.places(house, digit).chain(board.places(next, digit)).collect();
                Some(Deduction::placing(
                    ("direct pointing", 17),
                    (var, digit),
                    cells,
                    move |words| {
                        format!(
                            "{}, which leaves it one place in {}",
                            lock.describe(words),
                            words.group(next)
                        )
                    },
                ))
            })
        },
    )
}
