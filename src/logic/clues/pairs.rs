//! Rules that tie cells in pairs, as dots, whispers and thermometers do, or that limit one cell.

use std::collections::BTreeMap;

use crate::logic::board::{Board, Left};
use crate::logic::deduction::Deduction;
use crate::logic::words::Words;
use crate::model::Var;
use crate::puzzle::{Digit, DigitSet, Line, Predicate, Rule, RuleIndex};

/// Beyond this, a rule for the whole grid has too many pairs to go through for each step.
pub(super) const LARGEST_SIDE: usize = 36;

/// The rest of a long line is left for the next step.
const MOST_CLASHES: usize = 8;

/// One rule's tests of one or two cells.
pub(in crate::logic) struct Pairs {
    rule: RuleIndex,
    tests: Vec<(Vec<Var>, Predicate)>,
    is_thermometer: bool,
    is_for_whole_grid: bool,
}

/// Digits of a cell that go with none of another's.
struct Clash {
    var: Var,
    digits: DigitSet,
    /// `None` if the rule forbids them by itself.
    with: Option<Left>,
}

/// Two cells, and the digits that they can hold together.
pub(super) struct Partners {
    pub rule: RuleIndex,
    pub cells: [Var; 2],
    pub ways: Vec<[Digit; 2]>,
}

impl Pairs {
    pub fn new(index: RuleIndex, rule: &Rule) -> Self {
        let is_thermometer =
            matches!(rule, Rule::Line(Line::Thermometer | Line::SlowThermometer, _));
        Self {
            rule: index,
            tests: Vec::new(),
            is_thermometer,
            is_for_whole_grid: rule.cells().is_empty(),
        }
    }

    pub fn add(&mut self, vars: Vec<Var>, test: Predicate) {
        self.tests.push((vars, test));
    }

    /// Its pairs of two cells, with the digits that each pair can hold. A rule for the whole grid has too many.
    pub(super) fn combinations(&self, board: &Board<'_>) -> Vec<Partners> {
        let of = |(vars, test): &(Vec<Var>, Predicate)| {
            let cells @ [a, b] =
                <[Var; 2]>::try_from(&vars[..]).ok().filter(|_| !self.is_for_whole_grid)?;
            let fits = |&[x, y]: &[Digit; 2]| {
                !(x == y && board.sees(a, b))
                    && test(&[x, y].map(|digit| board.shape.number(digit)))
            };
            let all = board
                .possible(a)
                .into_iter()
                .flat_map(|x| board.possible(b).into_iter().map(move |y| [x, y]));
            let is_open = board.digit(a).is_none() || board.digit(b).is_none();
            is_open.then(|| Partners { rule: self.rule, cells, ways: all.filter(fits).collect() })
        };
        self.tests.iter().filter_map(of).collect()
    }

    /// Goes along the pairs and back, so that a bound at one end of a line reaches the other.
    fn clashes(&self, board: &Board<'_>) -> Vec<Clash> {
        let (mut clashes, mut left) = (Vec::<Clash>::new(), BTreeMap::new());
        let forth = self.tests.iter().map(|(vars, test)| (vars, test, vars.len() - 1));
        for (vars, test, own) in
            forth.chain(self.tests.iter().rev().map(|(vars, test)| (vars, test, 0)))
        {
            let (var, other) = (vars[own], vars[vars.len() - 1 - own]);
            let is_elsewhere = self.is_for_whole_grid
                && clashes
                    .first()
                    .is_some_and(|first| first.with.is_some_and(|with| with.0 != other));
            if board.digit(var).is_some() || is_elsewhere {
                continue;
            }
            let [digits, others] =
                [var, other].map(|var| left.get(&var).copied().unwrap_or(board.possible(var)));
            let must_differ = board.sees(var, other);
            let kept = digits.filter(|digit| {
                let partners = if var == other { DigitSet::only(digit) } else { others };
                partners.into_iter().any(|partner| {
                    let mut numbers = [board.shape.number(partner); 2];
                    numbers[own] = board.shape.number(digit);
                    !(must_differ && partner == digit) && test(&numbers[..vars.len()])
                })
            });
            if kept != digits {
                clashes.push(Clash {
                    var,
                    digits: digits - kept,
                    with: (var != other).then_some((other, others)),
                });
                left.insert(var, kept);
            }
        }
        clashes.truncate(if self.is_thermometer { usize::MAX } else { MOST_CLASHES });
        clashes
    }

    fn deduce(&self, board: &Board<'_>) -> Option<Deduction> {
        let (clashes, rule) =
            (Some(self.clashes(board)).filter(|clashes| !clashes.is_empty())?, self.rule);
        let left_of = |var| {
            clashes
                .iter()
                .filter(|clash| clash.var == var)
                .fold(board.possible(var), |left, clash| left - clash.digits)
        };
        let mut cells: Vec<Var> = clashes
            .iter()
            .flat_map(|clash| clash.with.map(|with| with.0).into_iter().chain([clash.var]))
            .collect();
        cells.sort_unstable();
        cells.dedup();
        let left: Vec<Left> = board.open_among(&cells).map(|var| (var, left_of(var))).collect();
        if self.is_thermometer {
            let line: Vec<Var> = self
                .tests
                .iter()
                .map(|(vars, _)| vars[0])
                .chain(self.tests.last().map(|(vars, _)| vars[1]))
                .collect();
            let along: Vec<DigitSet> = line.iter().map(|&var| left_of(var)).collect();
            return Deduction::narrowing(
                ("thermometer bounds", 23),
                board,
                &left,
                &line,
                move |words| {
                    let ends = |end: fn(DigitSet) -> Option<_>| {
                        along
                            .iter()
                            .filter_map(|&digits| end(digits))
                            .map(|digit| words.digit(digit))
                            .collect::<Vec<_>>()
                            .join(", ")
                    };
                    format!(
                        "{}. In that order, the lowest candidates that do so are {}, and the highest are {}",
                        words.rule_and_meaning(rule),
                        ends(DigitSet::lowest),
                        ends(|digits| digits.into_iter().last())
                    )
                },
            );
        }
        let name = if clashes.iter().all(|clash| clash.with.is_none()) {
            "allowed digits"
        } else {
            "allowed pairs"
        };
        Deduction::narrowing((name, 23), board, &left, &cells, move |words| {
            let reasons: Vec<String> =
                clashes.iter().filter_map(|clash| clash.describe(words)).collect();
            [vec![words.rule_and_meaning(rule)], reasons].concat().join(". ")
        })
    }
}

impl Clash {
    fn describe(&self, words: &Words<'_>) -> Option<String> {
        let (other, others) = self.with?;
        let partner = match others.single() {
            Some(digit) => {
                format!("The {} in {} does not go", words.digit(digit), words.cell(other))
            }
            None => format!("No candidate of {} goes", words.candidates(&[(other, others)])),
        };
        Some(format!("{partner} with {} in {}", words.any_digit(self.digits), words.cell(self.var)))
    }
}

pub(in crate::logic) fn find(board: &Board<'_>, pairs: &[Pairs]) -> Option<Deduction> {
    pairs.iter().find_map(|pairs| pairs.deduce(board))
}
