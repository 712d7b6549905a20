//! Cages: cells that all differ and hold one of a few sets of digits, as a killer cage, a renban or a dot does.

use crate::logic::board::{Board, Left};
use crate::logic::deduction::Deduction;
use crate::logic::words::{Words, capitalized, count_of};
use crate::model::Var;
use crate::presolve::keep_matchable;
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

/// The sets of `count` of these digits that make a total.
pub(super) fn sets_making(
    total: i64,
    count: usize,
    digits: DigitSet,
    shape: Shape,
) -> Vec<DigitSet> {
    let Some(lowest) = digits.lowest().filter(|_| count > 0) else {
        return Vec::from_iter((count == 0 && total == 0).then_some(DigitSet::EMPTY));
    };
    if digits.len() < count || shape.number(lowest) * count as i64 > total {
        return Vec::new();
    }
    let rest = digits - DigitSet::only(lowest);
    let with = sets_making(total - shape.number(lowest), count - 1, rest, shape);
    with.into_iter()
        .map(|set| set | DigitSet::only(lowest))
        .chain(sets_making(total, count, rest, shape))
        .collect()
}

/// The candidates that are used if cells with these marks hold exactly this set.
pub(super) fn arrange(marks: &[DigitSet], set: DigitSet) -> Option<Vec<DigitSet>> {
    let mut marks: Vec<DigitSet> = marks.iter().map(|&marks| marks & set).collect();
    (marks.iter().all(|marks| !marks.is_empty()) && keep_matchable(&mut marks).is_ok())
        .then_some(marks)
}

/// Some open cells, and the sets that they can still hold.
#[derive(Clone)]
pub(in crate::logic) struct Combinations {
    pub vars: Vec<Var>,
    pub sets: Vec<DigitSet>,
    pub is_sum: bool,
}

impl Combinations {
    fn marks(&self, board: &Board<'_>) -> Vec<DigitSet> {
        self.vars.iter().map(|&var| board.marks[var]).collect()
    }

    /// Only those that can be arranged.
    pub fn fitting(mut self, board: &Board<'_>) -> Self {
        let marks = self.marks(board);
        self.sets.retain(|&set| arrange(&marks, set).is_some());
        self
    }

    /// What the arrangements of its sets leave in each cell.
    pub fn left(&self, board: &Board<'_>) -> Vec<Left> {
        let (marks, mut left) = (
            self.marks(board),
            Vec::from_iter(self.vars.iter().map(|&var| (var, DigitSet::EMPTY))),
        );
        for used in self.sets.iter().filter_map(|&set| arrange(&marks, set)) {
            left.iter_mut().zip(used).for_each(|((_, left), used)| *left |= used);
        }
        left
    }

    fn used(&self) -> DigitSet {
        self.sets.iter().fold(DigitSet::EMPTY, |used, &set| used | set)
    }

    /// A sentence on the marks that are in some set, but leave the other cells no way to hold the rest of it.
    pub fn misfit(&self, board: &Board<'_>) -> impl Fn(&Words<'_>) -> String + use<> {
        let gone = self
            .left(board)
            .into_iter()
            .map(|(var, left)| (var, (board.marks[var] & self.used()) - left));
        let (gone, is_pair): (Vec<Left>, _) =
            (gone.filter(|(_, digits)| !digits.is_empty()).collect(), self.vars.len() == 2);
        move |words| {
            let each = words.any_of(&gone);
            let others = if is_pair { "the other cell cannot" } else { "the other cells cannot" };
            if gone.is_empty() {
                String::new()
            } else {
                format!(". With {each}, {others} complete a combination")
            }
        }
    }

    /// The digits that every set has.
    pub fn common(&self) -> DigitSet {
        self.sets.iter().copied().reduce(|a, b| a & b).unwrap_or_default()
    }

    /// `1+4 or 2+3`.
    pub fn list(&self, words: &Words<'_>) -> String {
        words.sets(&self.sets, self.is_sum)
    }

    /// `17 in two cells`, or for what is no sum, the cells.
    pub fn subject(&self, words: &Words<'_>) -> String {
        match self.sets.first().filter(|_| self.is_sum) {
            Some(&set) => format!("{} in {}", words.total(set), count_of(self.vars.len(), "cell")),
            None => words.cells(&self.vars),
        }
    }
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
        let mut sets: Vec<_> = masks.map(DigitSet::from_mask).filter(passes).collect();
        sets.sort_by_key(|set| set.into_iter().collect::<Vec<_>>());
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
