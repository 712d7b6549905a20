//! Unique rectangles and loops. If the cells of a loop held only two digits, those could change
//! places; the puzzle has one solution, so some cell of it holds another.

use super::subset::choose;
use crate::logic::board::{Board, Candidate};
use crate::logic::deduction::{Deduction, keep_easiest};
use crate::logic::words::Words;
use crate::model::Var;
use crate::puzzle::DigitSet;

const LONGEST: usize = 10;

struct LoopSearch<'a> {
    board: &'a Board<'a>,
    pair: DigitSet,
    cells: Vec<Var>,
    best: Option<Deduction>,
}

pub(in crate::logic) fn find(board: &Board<'_>) -> Option<Deduction> {
    let mut best = None;
    for start in board.with_marks(2).filter(|_| board.may_use_uniqueness) {
        let mut search = LoopSearch { board, pair: board.marks[start], cells: vec![start], best };
        search.extend();
        best = search.best;
    }
    best
}

impl LoopSearch<'_> {
    /// Each group must have none of the loop's cells or two: a group with one gets another.
    fn extend(&mut self) {
        let board = self.board;
        let count =
            |cells: &[Var], group| cells.iter().filter(|&&var| board.is_in(var, group)).count();
        let met = self.cells.iter().rev().flat_map(|&var| board.groups.of(var));
        let Some(lacking) = met.copied().find(|&group| count(&self.cells, group) == 1) else {
            let found = self.deduce();
            return keep_easiest(&mut self.best, found);
        };
        for &var in board.cells(lacking) {
            let fits = self.cells.len() < LONGEST
                && board.marks[var] & self.pair == self.pair
                && !self.cells.contains(&var)
                && board.groups.of(var).iter().all(|&group| count(&self.cells, group) < 2);
            if fits {
                self.cells.push(var);
                if self.guards().count() <= 2 || self.extras().len() == 1 {
                    self.extend();
                }
                self.cells.pop();
            }
        }
    }

    /// The cells that have further marks.
    fn guards(&self) -> impl Iterator<Item = Var> + '_ {
        self.cells.iter().copied().filter(|&var| self.board.marks[var] != self.pair)
    }

    fn extras(&self) -> DigitSet {
        self.board.union(self.cells.iter().copied()) - self.pair
    }

    fn deduce(&self) -> Option<Deduction> {
        let (board, pair, extras) = (self.board, self.pair, self.extras());
        let guards: Vec<Var> = self.guards().collect();
        let conclude = |remove: Vec<Candidate>,
                        harder: usize,
                        then: Box<dyn Fn(&Words<'_>) -> String>| {
            let (cells, guards) = (self.cells.clone(), guards.clone());
            let (name, tenths) = match cells.len() {
                4 => ("unique rectangle", 45),
                length @ (6 | 8) => ("unique loop", 43 + length / 2),
                _ => ("unique loop", 50),
            };
            Deduction::removing((name, tenths + harder), remove, &self.cells, move |words| {
                let (cells, pair) = (words.cells(&cells), words.digits(pair));
                format!(
                    "If {cells} held only {pair}, those could change places, but there is one solution. Another digit is in {}{}",
                    words.one_of(&guards),
                    then(words)
                )
            })
        };
        let [a, b] = match (&guards[..], extras.single()) {
            ([], _) => return None,
            (&[only], _) => {
                return conclude(board.marks_among([only], pair), 0, Box::new(|_| String::new()));
            }
            (_, Some(digit)) => {
                let then = Box::new(move |words: &Words<'_>| {
                    format!(", and it can only be {}", words.digit(digit))
                });
                return conclude(board.seen_by_all(&guards, digit), 0, then);
            }
            _ => [guards[0], guards[1]],
        };
        let mut best = None;
        for &group in board.groups.of(a).iter().filter(|&&group| board.is_in(b, group)) {
            let others = || board.open_in(group).filter(|&var| var != a && var != b);
            if let Some(digit) =
                (pair - board.union(others())).single().filter(|_| board.groups.is_full(group))
            {
                let then = Box::new(move |words: &Words<'_>| {
                    format!(
                        ", and the other of the two is the {} of {}",
                        words.digit(digit),
                        words.group(group)
                    )
                });
                keep_easiest(
                    &mut best,
                    conclude(board.marks_among([a, b], pair - DigitSet::only(digit)), 0, then),
                );
            }
            // The two act as one cell with the extra digits, which can be part of a naked subset.
            for size in 2..=4 {
                let found = choose(
                    others().map(|var| (var, board.marks[var] | extras)),
                    [size - 1, size],
                    |set, digits| {
                        let (remove, set) = (
                            board.marks_among(others().filter(|var| !set.contains(var)), digits),
                            set.to_vec(),
                        );
                        let then = Box::new(move |words: &Words<'_>| {
                            format!(
                                ", and with {} it uses up {} in {}",
                                words.cells(&set),
                                words.digits(digits),
                                words.group(group)
                            )
                        });
                        conclude(remove, size - 2, then)
                    },
                );
                keep_easiest(&mut best, found);
            }
        }
        best
    }
}
