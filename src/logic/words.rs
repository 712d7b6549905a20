//! Names cells, digits and groups for the sentences of hints.

use std::collections::BTreeSet;

use crate::model::{GroupIndex, Groups, Var};
use crate::puzzle::{Cell, Digit, DigitSet, Puzzle, RuleIndex, join_words, name_cells, shorten};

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
        vars.iter().map(|&var| self.cell(var).to_string()).collect::<Vec<_>>().join(" or ")
    }

    pub fn digit(&self, digit: Digit) -> String {
        self.puzzle.alphabet().spell(digit)
    }

    pub fn digits(&self, digits: DigitSet) -> String {
        join_words(digits.into_iter().map(|digit| self.digit(digit)).collect())
    }

    /// `1, 2 or 3`.
    pub fn any_digit(&self, digits: DigitSet) -> String {
        self.digits(digits).replace(" and ", " or ")
    }

    pub fn rule(&self, rule: RuleIndex) -> String {
        format!(
            "the {}",
            shorten(self.puzzle.describe(&self.puzzle.rules()[rule]).to_string(), 100)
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

    pub fn groups(&self, groups: &[GroupIndex]) -> String {
        join_words(groups.iter().map(|&group| self.group(group)).collect())
    }
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
