//! Totals whose digits may repeat, such as arrows and little killers: their bounds, and the ways to make them.

use super::cage::Cage;
use super::combinations::{Combinations, sets_making};
use crate::logic::board::{Board, Candidate, Left};
use crate::logic::deduction::Deduction;
use crate::logic::words::Words;
use crate::model::{Equation, Var};
use crate::puzzle::{Digit, DigitSet, RuleIndex, join_words};

/// A person does not go through more ways than this, nor the search through more steps.
const MOST_WAYS: usize = 16;
const MOST_STEPS: usize = 5000;

/// What a total leaves in its open cells, and why.
pub(super) type Finding = (Vec<Left>, Box<dyn Fn(&Words<'_>) -> String>);

/// What the hints make of an equation.
impl Equation {
    /// Its sets of digits, if it is a plain sum of cells that differ.
    pub(super) fn combinations(&self, board: &Board<'_>) -> Option<Combinations> {
        let vars = Some(self.vars()).filter(|vars| self.is_plain() && board.all_differ(vars))?;
        let sets = sets_making(self.total, vars.len(), board.shape)?;
        Some(Combinations { vars, sets, is_sum: true })
    }

    pub(super) fn as_cage(&self, rule: RuleIndex, board: &Board<'_>) -> Option<Cage> {
        self.combinations(board).map(|Combinations { vars, sets, is_sum }| Cage {
            rule,
            vars,
            sets,
            is_sum,
        })
    }

    /// What the open cells must still make.
    pub(super) fn rest(&self, board: &Board<'_>) -> Self {
        let placed = self
            .terms
            .iter()
            .filter_map(|&(weight, var)| Some(weight * board.shape.number(board.digit(var)?)));
        Self::new(
            self.terms.iter().copied().filter(|&(_, var)| board.digit(var).is_none()),
            self.total - placed.sum::<i64>(),
        )
    }

    /// `r1c1 + r1c2 = r2c2 + 4`.
    pub(super) fn in_words(&self, words: &Words<'_>) -> String {
        let side = |sign: i64| {
            let terms =
                self.terms.iter().filter(|term| term.0 * sign > 0).map(
                    |&(weight, var)| match weight.abs() {
                        1 => words.cell(var).to_string(),
                        times => format!("{times} × {}", words.cell(var)),
                    },
                );
            let terms: Vec<String> = terms
                .chain((self.total * sign < 0).then(|| self.total.abs().to_string()))
                .collect();
            if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") }
        };
        format!("{} = {}", side(1), side(-1))
    }

    /// The least and the most that each term can be.
    fn ranges(&self, board: &Board<'_>) -> Vec<[i64; 2]> {
        let range = |&(weight, var): &(i64, Var)| {
            let values =
                board.marks[var].into_iter().map(|digit| weight * board.shape.number(digit));
            values.fold([i64::MAX, i64::MIN], |[least, most], value| {
                [least.min(value), most.max(value)]
            })
        };
        self.terms.iter().map(range).collect()
    }

    /// The least or the most that all terms but one can make, where cells that see each other differ.
    fn reach_without(&self, own: usize, sign: i64, ranges: &[[i64; 2]], board: &Board<'_>) -> i64 {
        let mut parts = Vec::<Vec<usize>>::new();
        for (k, &(weight, var)) in self.terms.iter().enumerate().filter(|&(k, _)| k != own) {
            let differs = |&other: &usize| {
                self.terms[other].0 == weight && board.sees(self.terms[other].1, var)
            };
            match parts.iter_mut().find(|part| part.iter().all(differs)) {
                Some(part) => part.push(k),
                None => parts.push(vec![k]),
            }
        }
        let least = |part: &Vec<usize>| {
            let mut ends: Vec<i64> =
                part.iter().map(|&k| sign * ranges[k][usize::from(sign < 0)]).collect();
            ends.sort_unstable();
            (1..ends.len())
                .for_each(|k| ends[k] = ends[k].max(ends[k - 1] + self.terms[part[0]].0.abs()));
            ends.iter().sum::<i64>()
        };
        sign * parts.iter().map(least).sum::<i64>()
    }

    /// The digits that are too low or too high, whatever the other cells hold. All its cells must be open.
    pub(super) fn bounds(&self, board: &Board<'_>) -> Finding {
        let (ranges, before) = (self.ranges(board), board.left_in(&self.vars()));
        let left = self.terms.iter().enumerate().map(|(k, &(weight, var))| {
            let [low, high] =
                [-1, 1].map(|sign| self.total - self.reach_without(k, sign, &ranges, board));
            (
                var,
                board.marks[var]
                    .filter(|digit| (low..=high).contains(&(weight * board.shape.number(digit)))),
            )
        });
        let left: Vec<Left> = left.collect();
        let narrowed: Vec<Left> =
            left.iter().copied().filter(|&(var, digits)| digits != board.marks[var]).collect();
        let some_differ =
            before.len() > 2 && before.iter().any(|a| before.iter().any(|b| board.sees(a.0, b.0)));
        (
            left,
            Box::new(move |words| {
                let ranges = |cells: &[Left]| {
                    join_words(
                        cells
                            .iter()
                            .map(|&(var, digits)| {
                                format!("{} in {}", words.range(digits), words.cell(var))
                            })
                            .collect(),
                    )
                };
                let differ = if some_differ { ", and no digit twice in a house" } else { "" };
                match before.len() {
                    1 => String::new(),
                    _ => format!(
                        ". With {}{differ}, the least and the most of the other cells only leave {}",
                        ranges(&before),
                        ranges(&narrowed)
                    ),
                }
            }),
        )
    }

    /// The digits of its cells in each way to make it, unless the ways are too many. All its cells must be open.
    fn arrangements(&self, board: &Board<'_>) -> Option<Vec<Vec<Digit>>> {
        let mut search =
            Ways { sum: self, board, ranges: self.ranges(board), found: Vec::new(), steps: 0 };
        search.extend(&mut Vec::new(), self.total).map(|()| search.found)
    }

    /// The digits that are in some way to make it, unless the ways are too many. All its cells must be open.
    pub(super) fn ways(&self, board: &Board<'_>) -> Option<Finding> {
        if let Some(open) = self.combinations(board).map(|all| all.fitting(board)) {
            let (before, misfit) = (board.left_in(&open.vars), open.misfit(board));
            return Some((
                open.left(board),
                Box::new(move |words| {
                    format!(
                        ". These cells all differ, and with the candidates {}, {} is {}{}",
                        words.candidates(&before),
                        open.subject(words),
                        open.list(words),
                        misfit(words)
                    )
                }),
            ));
        }
        let (vars, ways) = (self.vars(), self.arrangements(board)?);
        let left = vars
            .iter()
            .enumerate()
            .map(|(k, &var)| (var, ways.iter().map(|way| way[k]).collect()))
            .collect();
        Some((
            left,
            Box::new(move |words| {
                format!(
                    ". The candidates of {} can only make that as {}",
                    words.cells(&vars),
                    words.ways(&ways)
                )
            }),
        ))
    }
}

struct Ways<'a> {
    sum: &'a Equation,
    board: &'a Board<'a>,
    ranges: Vec<[i64; 2]>,
    found: Vec<Vec<Digit>>,
    steps: usize,
}

impl Ways<'_> {
    /// `None` if there are too many.
    fn extend(&mut self, chosen: &mut Vec<Digit>, rest: i64) -> Option<()> {
        self.steps += 1;
        let [least, most] = [0, 1]
            .map(|end| self.ranges[chosen.len()..].iter().map(|range| range[end]).sum::<i64>());
        match self.sum.terms.get(chosen.len()) {
            _ if !(least..=most).contains(&rest) => {}
            None => self.found.push(chosen.clone()),
            Some(&(weight, var)) => {
                let seen = chosen
                    .iter()
                    .zip(&self.sum.terms)
                    .filter(|(_, term)| self.board.sees(term.1, var));
                for digit in
                    self.board.marks[var] - seen.map(|(&digit, _)| digit).collect::<DigitSet>()
                {
                    chosen.push(digit);
                    self.extend(chosen, rest - weight * self.board.shape.number(digit))?;
                    chosen.pop();
                }
            }
        }
        (self.found.len() <= MOST_WAYS && self.steps <= MOST_STEPS).then_some(())
    }
}

/// Uses the bounds of each rule's total or, with `by_ways`, the ways to make it.
pub(in crate::logic) fn find(
    board: &Board<'_>,
    totals: &[(RuleIndex, Equation)],
    by_ways: bool,
) -> Option<Deduction> {
    let step = |(rule, whole): &(RuleIndex, Equation)| {
        let rest = whole.rest(board);
        let (name, (left, reason)) = match (by_ways, rest.terms.len()) {
            (_, 0) => return None,
            (false, 1) => (("last cell of a sum", 23), rest.bounds(board)),
            (false, _) => (("bounds of a sum", 24), rest.bounds(board)),
            (true, _) => (("ways to make a sum", 26), rest.ways(board)?),
        };
        let placed: Vec<_> =
            whole.vars().into_iter().filter_map(|var| Some((var, board.digit(var)?))).collect();
        let (rule, own) = (*rule, whole.clone());
        Deduction::narrowing(name, board, &left, &whole.vars(), move |words| {
            let known = join_words(placed.iter().map(|&mark| words.claim(mark, true)).collect());
            let rest = if placed.is_empty() {
                String::new()
            } else {
                format!(", and as {known}, that leaves {}", rest.in_words(words))
            };
            format!(
                "{}. Here {}{rest}{}",
                words.rule_and_meaning(rule),
                own.in_words(words),
                reason(words)
            )
        })
    };
    totals.iter().filter_map(step).min_by_key(|step| (step.rating, step.cells.len()))
}

/// The marks of other cells that would see their own digit in each of these ways to fill some cells.
pub(super) fn seen_by_all(board: &Board<'_>, vars: &[Var], ways: &[Vec<Digit>]) -> Vec<Candidate> {
    let lost = |other: Var| {
        let seen = |way: &Vec<Digit>| -> DigitSet {
            vars.iter()
                .zip(way)
                .filter(|(var, _)| board.sees(**var, other))
                .map(|(_, &digit)| digit)
                .collect()
        };
        let always = ways.iter().map(seen).reduce(|a, b| a & b).unwrap_or_default();
        board.marks_among([other], always)
    };
    board.open().filter(|other| !vars.contains(other)).flat_map(lost).collect()
}

/// A digit that every way to make an arrow or a region sum has is gone from the cells that see it there.
pub(in crate::logic) fn locked(
    board: &Board<'_>,
    totals: &[(RuleIndex, Equation)],
) -> Option<Deduction> {
    totals.iter().find_map(|(rule, whole)| {
        let (rule, rest) = (*rule, whole.rest(board));
        let (vars, ways) =
            (rest.vars(), rest.arrangements(board).filter(|_| rest.terms.len() > 1)?);
        Deduction::removing(
            ("digit locked in a sum", 29),
            seen_by_all(board, &vars, &ways),
            &whole.vars(),
            move |words| {
                let (meaning, sum, cells) =
                    (words.rule_and_meaning(rule), rest.in_words(words), words.cells(&vars));
                format!(
                    "{meaning}. Here {sum}, and the candidates of {cells} can only make that as {}",
                    words.ways(&ways)
                )
            },
        )
    })
}
