//! Subsets: some cells of a group have only as many digits between them, or some digits as many
//! places.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::words::Words;
use crate::model::{GroupIndex, Var};
use crate::puzzle::{Digit, DigitSet};

/// Shows `found` each choice of `size` items whose sets have `most` members in all, with that union,
/// until it returns something. Sets of positions stand as digit sets.
pub(super) fn choose<Item: Copy, T>(
    items: impl Iterator<Item = (Item, DigitSet)>,
    [size, most]: [usize; 2],
    mut found: impl FnMut(&[Item], DigitSet) -> Option<T>,
) -> Option<T> {
    fn extend<Item: Copy, T>(
        items: &[(Item, DigitSet)],
        [size, most]: [usize; 2],
        (chosen, union): (&mut Vec<Item>, DigitSet),
        found: &mut impl FnMut(&[Item], DigitSet) -> Option<T>,
    ) -> Option<T> {
        if size == 0 {
            return (union.len() == most).then(|| found(chosen, union)).flatten();
        }
        (0..(items.len() + 1).saturating_sub(size)).find_map(|k| {
            let union = Some(union | items[k].1).filter(|union| union.len() <= most)?;
            chosen.push(items[k].0);
            let result = extend(&items[k + 1..], [size - 1, most], (chosen, union), found);
            chosen.pop();
            result
        })
    }
    let items: Vec<_> = items.filter(|(_, set)| (2..=most).contains(&set.len())).collect();
    extend(&items, [size, most], (&mut Vec::new(), DigitSet::EMPTY), &mut found)
}

pub(in crate::logic) fn naked(board: &Board<'_>, size: usize) -> Option<Deduction> {
    let name = [("naked pair", 30), ("naked triple", 36), ("naked quad", 50)][size - 2];
    board.all_groups().find_map(|group| {
        choose(
            board.open_in(group).map(|var| (var, board.marks[var])),
            [size; 2],
            |vars, digits| {
                let (remove, named) = (
                    board.marks_among(
                        board.open_in(group).filter(|var| !vars.contains(var)),
                        digits,
                    ),
                    vars.to_vec(),
                );
                Deduction::removing(name, remove, vars, move |words| {
                    format!(
                        "In {}, {} have only the candidates {}, and so use them up",
                        words.group(group),
                        words.cells(&named),
                        words.digits(digits)
                    )
                })
            },
        )
    })
}

#[derive(Clone)]
struct Hidden {
    house: GroupIndex,
    digits: DigitSet,
    vars: Vec<Var>,
}

impl Hidden {
    fn describe(&self, words: &Words<'_>) -> String {
        let (house, digits) = (words.group(self.house), words.digits(self.digits));
        format!(
            "In {house}, {digits} fit only in {}, and so fill those cells",
            words.cells(&self.vars)
        )
    }
}

fn each_hidden(
    board: &Board<'_>,
    size: usize,
    found: impl Fn(Hidden) -> Option<Deduction>,
) -> Option<Deduction> {
    let mut places = vec![DigitSet::EMPTY; board.groups.digits()];
    board.full_groups().filter(|&house| board.open_in(house).count() > size).find_map(|house| {
        let cells = board.cells(house);
        places.fill(DigitSet::EMPTY);
        for (k, &var) in cells.iter().enumerate() {
            board.marks[var]
                .into_iter()
                .for_each(|digit| places[digit.index()].insert(Digit::from_index(k)));
        }
        choose(
            board.all_digits().into_iter().zip(places.iter().copied()),
            [size; 2],
            |digits, places| {
                let vars = places.into_iter().map(|k| cells[k.index()]).collect();
                found(Hidden { house, digits: digits.iter().copied().collect(), vars })
            },
        )
    })
}

pub(in crate::logic) fn hidden(board: &Board<'_>, size: usize) -> Option<Deduction> {
    let name = [("hidden pair", 34), ("hidden triple", 40), ("hidden quad", 54)][size - 2];
    each_hidden(board, size, |set| {
        let remove = board.marks_among(set.vars.iter().copied(), board.all_digits() - set.digits);
        Deduction::removing(name, remove, &set.vars.clone(), move |words| set.describe(words))
    })
}

/// A hidden subset that leaves another digit one place in its house.
pub(in crate::logic) fn direct(board: &Board<'_>, size: usize) -> Option<Deduction> {
    let name = [("direct hidden pair", 20), ("direct hidden triple", 25)][size - 2];
    each_hidden(board, size, |set| {
        let placed @ (var, digit) =
            (board.union(set.vars.iter().copied()) - set.digits).into_iter().find_map(|digit| {
                let mut left = board.places(set.house, digit).filter(|var| !set.vars.contains(var));
                Some((left.next().filter(|_| left.next().is_none())?, digit))
            })?;
        Some(Deduction::placing(name, placed, [&set.vars[..], &[var]].concat(), move |words| {
            format!(
                "{}, which leaves one place for the {}",
                set.describe(words),
                words.digit(digit)
            )
        }))
    })
}
