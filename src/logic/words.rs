//! Names cells, digits and groups for the sentences of hints.

use std::collections::BTreeSet;

use super::board::{Candidate, Left};
use crate::model::{GroupIndex, Groups, Var};
use crate::puzzle::{
    Cell, Digit, DigitSet, HouseKind, Puzzle, RuleIndex, join_words, name_cells, or_list, shorten,
};

pub(super) struct Words<'a> {
    pub puzzle: &'a Puzzle,
    pub groups: &'a Groups,
}

impl Words<'_> {
    pub fn cell(&self, var: Var) -> Cell {
        var.cell(self.puzzle.shape())
    }

    /// `r1c1, r1c2 and r1c3`.
    pub fn cells(&self, vars: &[Var]) -> String {
        name_cells(&vars.iter().map(|&var| self.cell(var)).collect::<Vec<_>>())
    }

    /// `r1c1 or r1c2`.
    pub fn one_of(&self, vars: &[Var]) -> String {
        or_list(vars.iter().map(|&var| self.cell(var).to_string()).collect())
    }

    pub fn digit(&self, digit: Digit) -> String {
        self.puzzle.alphabet().spell(digit)
    }

    pub fn digits(&self, digits: DigitSet) -> String {
        join_words(digits.into_iter().map(|digit| self.digit(digit)).collect())
    }

    /// `1, 2 or 3`.
    pub fn any_digit(&self, digits: DigitSet) -> String {
        or_list(digits.into_iter().map(|digit| self.digit(digit)).collect())
    }

    /// `r1c1 is 5`, or `r1c1 is not 5`.
    pub fn claim(&self, (var, digit): Candidate, holds: bool) -> String {
        format!("{} is {}{}", self.cell(var), if holds { "" } else { "not " }, self.digit(digit))
    }

    /// `2 to 7`, from the lowest to the highest.
    pub fn range(&self, digits: DigitSet) -> String {
        let mut ends: Vec<String> = digits
            .lowest()
            .into_iter()
            .chain(digits.into_iter().last())
            .map(|digit| self.digit(digit))
            .collect();
        ends.dedup();
        ends.join(" to ")
    }

    /// `r1c1 (12) and r1c2 (357)`.
    pub fn candidates(&self, cells: &[Left]) -> String {
        let between =
            if self.puzzle.alphabet().is_packed(self.puzzle.shape().side()) { "" } else { "/" };
        let marks = |digits| {
            if digits == self.puzzle.all_digits() {
                "any".to_owned()
            } else {
                self.spell(digits, between)
            }
        };
        join_words(
            cells
                .iter()
                .map(|&(var, digits)| format!("{} ({})", self.cell(var), marks(digits)))
                .collect(),
        )
    }

    /// `1 or 2 in r1c1 or r1c2; or 3 in r1c3`.
    pub fn any_of(&self, cells: &[Left]) -> String {
        let each = by_digits(cells)
            .into_iter()
            .map(|(digits, vars)| format!("{} in {}", self.any_digit(digits), self.one_of(&vars)));
        each.collect::<Vec<_>>().join("; or ")
    }

    fn spell(&self, digits: DigitSet, between: &str) -> String {
        digits.into_iter().map(|digit| self.digit(digit)).collect::<Vec<_>>().join(between)
    }

    /// `1+4 or 2+3`, or for what is no sum, `{1,4} or {2,3}`.
    pub fn sets(&self, sets: &[DigitSet], is_sum: bool) -> String {
        const MOST: usize = 14;
        let listed = sets.iter().take(MOST).map(|&set| match is_sum || set.len() == 1 {
            true => self.spell(set, "+"),
            false => format!("{{{}}}", self.spell(set, ",")),
        });
        or_list(
            listed
                .chain((sets.len() > MOST).then(|| format!("{} more", sets.len() - MOST)))
                .collect(),
        )
    }

    /// `(1 6) or (2 7)`, each with a digit for each of some cells.
    pub fn ways(&self, ways: &[Vec<Digit>]) -> String {
        let way = |way: &Vec<Digit>| {
            let digits = Vec::from_iter(way.iter().map(|&digit| self.digit(digit))).join(" ");
            if way.len() == 1 { digits } else { format!("({digits})") }
        };
        or_list(ways.iter().map(way).collect())
    }

    pub fn total(&self, digits: DigitSet) -> i64 {
        digits.into_iter().map(|digit| self.puzzle.shape().number(digit)).sum()
    }

    /// `The thermometer (r1c1 r1c2): digits rise from the bulb`.
    pub fn rule_and_meaning(&self, rule: RuleIndex) -> String {
        format!(
            "{}: {}",
            capitalized(&self.rule(rule)),
            shorten(self.puzzle.meaning(&self.puzzle.rules()[rule]), 200)
        )
    }

    pub fn rule(&self, rule: RuleIndex) -> String {
        let name = shorten(self.puzzle.describe(&self.puzzle.rules()[rule]).to_string(), 100);
        format!(
            "the {name}{}",
            if name.matches('(').count() > name.matches(')').count() { ")" } else { "" }
        )
    }

    /// `, given the anti-knight rule`, or nothing for no rule.
    pub fn given(&self, rules: &BTreeSet<RuleIndex>) -> String {
        let names: Vec<String> = rules.iter().map(|&rule| self.rule(rule)).collect();
        if names.is_empty() { String::new() } else { format!(", given {}", join_words(names)) }
    }

    pub fn group(&self, group: GroupIndex) -> String {
        match self.groups.all()[group].rules.first() {
            Some(&rule) => self.rule(rule),
            None => self.puzzle.houses()[group].to_string(),
        }
    }

    /// `rows 1, 2 and 3`, for houses of one kind.
    pub fn block(&self, block: &[GroupIndex]) -> String {
        let houses = self.puzzle.houses();
        let (first, numbers) =
            (&houses[block[0]], block.iter().map(|&house| (houses[house].number + 1).to_string()));
        let plural = match (block.len(), first.kind) {
            (1, _) => "",
            (_, HouseKind::Box) => "es",
            _ => "s",
        };
        format!("{}{plural} {}{}", first.kind, join_words(numbers.collect()), first.of_grid())
    }

    pub fn groups(&self, groups: &[GroupIndex]) -> String {
        join_words(groups.iter().map(|&group| self.group(group)).collect())
    }
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `one cell`, `two cells`.
pub(super) fn count_of(count: usize, noun: &str) -> String {
    const NUMBERS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let number = NUMBERS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned());
    format!("{number} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The cells that have the same digits, together.
pub(super) fn by_digits(cells: &[Left]) -> Vec<(DigitSet, Vec<Var>)> {
    let mut alike = Vec::<(DigitSet, Vec<Var>)>::new();
    for &(var, digits) in cells {
        match alike.iter_mut().find(|(same, _)| *same == digits) {
            Some((_, vars)) => vars.push(var),
            None => alike.push((digits, vec![var])),
        }
    }
    alike
}
