//! Sandwiches and X-sums: where the sum can lie in its line, and with which digits.

use super::combinations::sets_making;
use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::words::{Words, count_of};
use crate::model::Var;
use crate::presolve::keep_matchable;
use crate::puzzle::{Digit, DigitSet, Outside, Rule, RuleIndex, Shape, or_list};

/// With more places for its sum than this, a step is rated higher.
const FEW_CASES: usize = 6;

pub(in crate::logic) struct OutsideClue {
    rule: RuleIndex,
    is_sandwich: bool,
    /// A full house, from the clue on.
    line: Vec<Var>,
    total: i64,
}

/// The cells of the sum, as positions in the line, and the sets that fit there.
struct Case {
    cells: std::ops::Range<usize>,
    sets: Vec<DigitSet>,
}

impl OutsideClue {
    pub fn new(index: RuleIndex, rule: &Rule, shape: Shape) -> Option<Self> {
        let &Rule::Outside {
            clue: clue @ (Outside::Sandwich | Outside::XSum),
            first,
            direction,
            value,
        } = rule
        else {
            return None;
        };
        let line: Vec<Var> =
            shape.ray(first, direction).into_iter().map(|cell| Var::of(shape, cell)).collect();
        let is_usual = shape.is_one_grid()
            && line.len() == shape.side()
            && (clue == Outside::Sandwich || value > 0);
        is_usual.then_some(Self {
            rule: index,
            is_sandwich: clue == Outside::Sandwich,
            line,
            total: value.into(),
        })
    }

    /// The cases that fit the marks, and the marks that some case uses.
    fn cases(&self, board: &Board<'_>) -> Option<(Vec<Case>, Vec<DigitSet>)> {
        let (shape, side, mut cases) = (board.shape, self.line.len(), Vec::new());
        let mut used = vec![DigitSet::EMPTY; side];
        let crusts: DigitSet = [0, side - 1].map(Digit::from_index).into_iter().collect();
        for count in 0..=side {
            // The sum's first cell, and the digits that fix where it lies.
            let places: Vec<(usize, Vec<(usize, DigitSet)>)> = match self.is_sandwich {
                true => (1..side.saturating_sub(count))
                    .map(|start| (start, vec![(start - 1, crusts), (start + count, crusts)]))
                    .collect(),
                false => shape
                    .digit(count as i64)
                    .filter(|_| count > 0)
                    .map(|digit| (0, vec![(0, DigitSet::only(digit))]))
                    .into_iter()
                    .collect(),
            };
            let mut all = sets_making(self.total, count, shape)?;
            all.retain(|&set| !self.is_sandwich || (set & crusts).is_empty());
            for (start, fixed) in places {
                let mut case = Case { cells: start..start + count, sets: Vec::new() };
                for &set in &all {
                    let mut marks: Vec<DigitSet> =
                        self.line.iter().map(|&var| board.possible(var)).collect();
                    fixed.iter().for_each(|&(k, digits)| marks[k] &= digits);
                    marks[case.cells.clone()].iter_mut().for_each(|marks| *marks &= set);
                    if keep_matchable(&mut marks).is_ok() {
                        used.iter_mut().zip(marks).for_each(|(used, marks)| *used |= marks);
                        case.sets.push(set);
                    }
                }
                cases.extend(Some(case).filter(|case| !case.sets.is_empty()));
            }
        }
        Some((cases, used))
    }

    fn deduce(&self, board: &Board<'_>) -> Option<(usize, Deduction)> {
        board.open_among(&self.line).next()?;
        let (cases, used) = self.cases(board)?;
        let left: Vec<_> = self
            .line
            .iter()
            .copied()
            .zip(used)
            .filter(|&(var, _)| board.digit(var).is_none())
            .collect();
        let (rule, line, is_sandwich, count) =
            (self.rule, self.line.clone(), self.is_sandwich, cases.len());
        let name = (
            if is_sandwich { "sandwich" } else { "X-sum" },
            if count <= FEW_CASES { 26 } else { 29 },
        );
        let step = Deduction::narrowing(name, board, &left, &self.line, move |words| {
            format!(
                "{}. The candidates only allow {}",
                words.rule_and_meaning(rule),
                describe(&cases, &line, is_sandwich, words)
            )
        });
        step.map(|step| (count, step))
    }
}

fn describe(cases: &[Case], line: &[Var], is_sandwich: bool, words: &Words<'_>) -> String {
    let ends = |case: &Case| {
        format!(
            "{} and {}",
            words.cell(line[case.cells.start - 1]),
            words.cell(line[case.cells.end])
        )
    };
    let of_length = |same: &[Case]| {
        let (length, mut sets) = (same[0].cells.len(), Vec::new());
        same.iter()
            .flat_map(|case| &case.sets)
            .for_each(|set| sets.extend((!sets.contains(set)).then_some(*set)));
        let filling = if length == 0 {
            "nothing".to_owned()
        } else {
            format!("{} ({})", count_of(length, "cell"), words.sets(&sets, true))
        };
        match is_sandwich {
            true => format!("{filling} between {}", or_list(same.iter().map(ends).collect())),
            false => filling,
        }
    };
    cases
        .chunk_by(|a, b| a.cells.len() == b.cells.len())
        .map(of_length)
        .collect::<Vec<_>>()
        .join("; or ")
}

pub(in crate::logic) fn find(board: &Board<'_>, outside: &[OutsideClue]) -> Option<Deduction> {
    let steps = outside.iter().filter_map(|clue| clue.deduce(board));
    steps.min_by_key(|(cases, _)| *cases).map(|(_, step)| step)
}
