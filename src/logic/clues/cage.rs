//! Cages: cells that all differ and hold one of a few sets of digits, as a killer cage, a renban or a dot does.

use super::combinations::{Combinations, in_order};
use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::words::{Words, capitalized};
use crate::model::Var;
use crate::puzzle::{DigitSet, RuleIndex, Shape};

/// So many sets are taken in at a glance.
pub(in crate::logic) const FEW_SETS: usize = 4;

pub(in crate::logic) struct Cage {
    pub rule: RuleIndex,
    pub vars: Vec<Var>,
    pub sets: Vec<DigitSet>,
    /// Whether its sets are those that make a total.
    pub is_sum: bool,
}

impl Cage {
    /// `test` gets the numbers of each set, in rising order.
    pub fn of_sets(
        rule: RuleIndex,
        vars: &[Var],
        shape: Shape,
        test: impl Fn(&[i64]) -> bool,
    ) -> Self {
        let masks =
            (0..1u64 << shape.side()).filter(|mask| mask.count_ones() as usize == vars.len());
        let passes = |set: &DigitSet| {
            test(&set.into_iter().map(|digit| shape.number(digit)).collect::<Vec<_>>())
        };
        let sets = in_order(masks.map(DigitSet::from_mask).filter(passes).collect());
        let total = |set: &DigitSet| set.into_iter().map(|digit| shape.number(digit)).sum::<i64>();
        let is_sum = sets.len() > 1 && sets.iter().all(|set| total(set) == total(&sets[0]));
        Self { rule, vars: vars.to_vec(), sets, is_sum }
    }

    fn placed(&self, board: &Board<'_>) -> DigitSet {
        self.vars.iter().filter_map(|&var| board.digit(var)).collect()
    }

    /// What its open cells can hold, as far as its own digits tell.
    pub fn open(&self, board: &Board<'_>) -> Option<Combinations> {
        let (vars, placed): (Vec<Var>, _) =
            (board.open_among(&self.vars).collect(), self.placed(board));
        let sets =
            self.sets.iter().filter(|&&set| (placed - set).is_empty()).map(|&set| set - placed);
        (!vars.is_empty()).then(|| Combinations { vars, sets: sets.collect(), is_sum: self.is_sum })
    }

    /// The start of a step's reason: the rule, and what is placed already.
    fn introduction(&self, board: &Board<'_>) -> impl Fn(&Words<'_>) -> String + use<> {
        let (rule, is_sum, placed, vars) =
            (self.rule, self.is_sum, self.placed(board), self.vars.clone());
        move |words| {
            let is_part = vars.len() < words.puzzle.rules()[rule].cells().len();
            let part =
                if is_part { format!(", for {}", words.cells(&vars)) } else { String::new() };
            let start = if is_sum {
                capitalized(&format!("in {}{part}, ", words.rule(rule)))
            } else {
                format!("{}. Then ", words.rule_and_meaning(rule))
            };
            let placed = if placed.is_empty() {
                String::new()
            } else {
                format!("with {} placed, ", words.digits(placed))
            };
            format!("{start}{placed}")
        }
    }
}

/// Each cage that has open cells, with the sets that fit their marks.
pub(super) fn open_cages<'a>(
    board: &'a Board<'_>,
    cages: &'a [Cage],
) -> impl Iterator<Item = (&'a Cage, Combinations)> {
    cages.iter().filter_map(|cage| Some((cage, cage.open(board)?.fitting(board))))
}

pub(in crate::logic) fn last_cell(board: &Board<'_>, cages: &[Cage]) -> Option<Deduction> {
    let mut nearly_full =
        cages.iter().filter(|cage| cage.is_sum && board.open_among(&cage.vars).count() == 1);
    nearly_full.find_map(|cage| {
        let (open, placed, rule) = (cage.open(board)?, cage.placed(board), cage.rule);
        let digit = open.sets.first()?.single()?;
        Some(Deduction::placing(
            ("last cell of a sum", 12),
            (open.vars[0], digit),
            cage.vars.clone(),
            move |words| {
                let (total, known) =
                    (words.total(placed | DigitSet::only(digit)), words.total(placed));
                let sum = if placed.is_empty() {
                    String::new()
                } else {
                    format!(", and {known} is placed: {total} − {known} = {}", total - known)
                };
                capitalized(&format!("{} has one cell to fill{sum}", words.rule(rule)))
            },
        ))
    })
}

/// The digits that are in no arrangement of a cage's sets. It is the cage with the fewest sets that fit, up to `most`.
pub(in crate::logic) fn combinations(
    board: &Board<'_>,
    cages: &[Cage],
    most: usize,
) -> Option<Deduction> {
    let narrows = |(_, open): &(&Cage, Combinations)| {
        open.sets.len() <= most && open.left(board) != board.left_in(&open.vars)
    };
    let (cage, open) =
        open_cages(board, cages).filter(narrows).min_by_key(|(_, open)| open.sets.len())?;
    let (all, introduction, left) = (cage.open(board)?, cage.introduction(board), open.left(board));
    let name = (
        if cage.is_sum { "cage combinations" } else { "digit combinations" },
        if open.sets.len() <= FEW_SETS { 23 } else { 25 },
    );
    let needs_marks =
        open.vars.iter().zip(&left).any(|(&var, left)| board.marks[var] & all.used() != left.1);
    let (before, misfit) = (board.left_in(&open.vars), open.misfit(board));
    Deduction::narrowing(name, board, &left, &cage.vars, move |words| {
        let start = format!(
            "{}{} {} {}",
            introduction(words),
            all.subject(words),
            if all.is_sum { "is" } else { "must hold" },
            all.list(words)
        );
        match (needs_marks, open.sets.len() < all.sets.len()) {
            (false, _) => start,
            (true, true) => format!(
                "{start}. The candidates {} only allow {}{}",
                words.candidates(&before),
                open.list(words),
                misfit(words)
            ),
            (true, false) => format!(
                "{start}. The candidates are {}{}",
                words.candidates(&before),
                misfit(words)
            ),
        }
    })
}

/// A digit that is in every set of a cage is nowhere that sees all its places there.
pub(in crate::logic) fn must_hold(board: &Board<'_>, cages: &[Cage]) -> Option<Deduction> {
    open_cages(board, cages).find_map(|(cage, open)| {
        let introduction = cage.introduction(board);
        held_digits(
            (
                if cage.is_sum {
                    "digits that a cage must hold"
                } else {
                    "digits that a clue must hold"
                },
                27,
            ),
            board,
            open,
            move |open, words| {
                format!(
                    "{}{} can only be {}",
                    introduction(words),
                    open.subject(words),
                    open.list(words)
                )
            },
        )
    })
}

/// `reason` says why the cells have these sets.
pub(super) fn held_digits(
    name: (&'static str, usize),
    board: &Board<'_>,
    open: Combinations,
    reason: impl Fn(&Combinations, &Words<'_>) -> String + 'static,
) -> Option<Deduction> {
    let (mut remove, mut held) = (Vec::new(), Vec::<(Vec<Var>, DigitSet)>::new());
    for digit in open.common() {
        let places: Vec<Var> =
            open.vars.iter().copied().filter(|&var| board.marks[var].contains(digit)).collect();
        let gone = board.seen_by_all(&places, digit);
        match held.iter_mut().find(|(same, _)| *same == places) {
            _ if gone.is_empty() => {}
            Some((_, digits)) => digits.insert(digit),
            None => held.push((places, DigitSet::only(digit))),
        }
        remove.extend(gone);
    }
    Deduction::removing(name, remove, &open.vars.clone(), move |words| {
        let each = held.iter().map(|(places, digits)| {
            format!(
                "{} {} {}",
                words.digits(*digits),
                if places.len() > 1 { "among" } else { "in" },
                words.cells(places)
            )
        });
        format!("{}. That puts {}", reason(&open, words), each.collect::<Vec<_>>().join(", and "))
    })
}

/// A house that has a digit only within one cage makes the cage hold it.
pub(in crate::logic) fn locked_in(board: &Board<'_>, cages: &[Cage]) -> Option<Deduction> {
    open_cages(board, cages).find_map(|(cage, all)| {
        let mut houses: Vec<_> =
            all.vars.iter().flat_map(|&var| board.groups.of(var)).copied().collect();
        houses.sort_unstable();
        houses.dedup();
        houses.into_iter().filter(|&house| board.groups.is_full(house)).find_map(|house| {
            let elsewhere = board.union(board.open_in(house).filter(|var| !all.vars.contains(var)));
            let (locked, mut open) =
                (board.union(board.open_in(house)) - elsewhere - all.common(), all.clone());
            open.sets.retain(|&set| (locked - set).is_empty());
            let left = Some(&open).filter(|_| !locked.is_empty())?.left(board);
            let introduction = cage.introduction(board);
            Deduction::narrowing(
                (if cage.is_sum { "digit locked in a cage" } else { "digit locked in a clue" }, 28),
                board,
                &left,
                &cage.vars,
                move |words| {
                    format!(
                        "{}as {} has its {} only in these cells, {} can only be {}",
                        introduction(words),
                        words.group(house),
                        words.digits(locked),
                        open.subject(words),
                        open.list(words)
                    )
                },
            )
        })
    })
}
