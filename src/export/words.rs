//! A formula's clauses and auxiliary variables in words, and the families that clauses belong to.

use std::collections::HashMap;

use crate::cnf::Lit;
use crate::encode::{Formula, Role, Topic};
use crate::model::{GroupIndex, Model, Primitive, Var};
use crate::puzzle::{Cell, Digit, House, Puzzle, RuleIndex, shorten};

pub(super) struct Words<'a> {
    puzzle: &'a Puzzle,
    model: &'a Model,
    houses: Vec<House>,
    /// Those of the variables that are no cells.
    names: Vec<String>,
}

impl<'a> Words<'a> {
    pub fn new(puzzle: &'a Puzzle, model: &'a Model) -> Self {
        Self { puzzle, model, houses: puzzle.houses(), names: puzzle.variable_names() }
    }

    fn cell(&self, var: Var) -> String {
        let cell = var.cell(self.puzzle.shape());
        cell.extra_index().map_or_else(|| cell.to_string(), |k| self.names[k].clone())
    }

    /// What the variable's first digit stands for.
    fn offset(&self, var: Var) -> i64 {
        let shape = self.puzzle.shape();
        var.cell(shape).extra_index().map_or(shape.lowest(), |k| self.puzzle.variables()[k].offset)
    }

    fn value(&self, var: Var, digit: Digit) -> String {
        if self.model.is_cell(var) {
            self.digit(digit)
        } else {
            (self.offset(var) + digit.index() as i64).to_string()
        }
    }

    fn digit(&self, digit: Digit) -> String {
        self.puzzle.alphabet().spell(digit)
    }

    fn rule(&self, rule: RuleIndex) -> String {
        // A long line would repeat all its cells for each of its clauses.
        shorten(self.puzzle.describe(&self.puzzle.rules()[rule]).to_string(), 120)
    }

    fn rule_of_group(&self, group: GroupIndex) -> Option<RuleIndex> {
        self.model.groups().all()[group].rules.first().copied()
    }

    fn group(&self, group: GroupIndex) -> String {
        self.rule_of_group(group).map_or_else(
            || self.houses[group].to_string(),
            |rule| format!("the {}", self.rule(rule)),
        )
    }

    /// The rule that a constraint states. Implied ones state none.
    fn rule_of_constraint(&self, index: usize) -> Option<RuleIndex> {
        let constraint = &self.model.constraints()[index];
        constraint.rules.first().copied().filter(|_| !constraint.is_implied)
    }

    /// The name that a topic's clauses are counted under.
    pub fn family(&self, topic: Topic) -> String {
        let of_rule = |rule: RuleIndex| self.puzzle.rules()[rule].kind().to_owned();
        let of_group = |group, what: &str| {
            self.rule_of_group(group)
                .map_or_else(|| format!("{what} each {}", self.houses[group].kind), of_rule)
        };
        match topic {
            Topic::Refuted => "contradiction".to_owned(),
            Topic::Given => "givens".to_owned(),
            Topic::Candidates => "candidates".to_owned(),
            Topic::SomeDigit(var) | Topic::AtMostOneDigit(var) if !self.model.is_cell(var) => {
                "one value for each unknown".to_owned()
            }
            Topic::Constraint(index) if self.model.constraints()[index].defines.is_some() => {
                "parts of expressions".to_owned()
            }
            Topic::SomeDigit(_) => "a digit in each cell".to_owned(),
            Topic::AtMostOneDigit(_) => "at most one digit in each cell".to_owned(),
            Topic::SomePlace(group, _) => of_group(group, "every digit in"),
            Topic::AtMostOnePlace(group, _) | Topic::TooFewDigits(group) => {
                of_group(group, "no repeat in")
            }
            Topic::Triad(_) => "definitions of triads".to_owned(),
            Topic::OneTriad(group, _) => of_group(group, "one triad for a digit in"),
            Topic::Constraint(index) => self
                .rule_of_constraint(index)
                .map_or_else(|| "implied by the rules".to_owned(), of_rule),
            Topic::LockedInCage(_) => "locked candidates of cages".to_owned(),
            Topic::Excluded => "excluded solution".to_owned(),
        }
    }

    pub fn topic(&self, topic: Topic) -> String {
        match topic {
            Topic::Refuted => "simplifying met a contradiction".to_owned(),
            Topic::Given => "given".to_owned(),
            Topic::Candidates => "not among the cell's candidates".to_owned(),
            Topic::SomeDigit(var) | Topic::AtMostOneDigit(var) if !self.model.is_cell(var) => {
                format!("{} has one value", self.cell(var))
            }
            Topic::SomeDigit(var) => format!("{} has a digit", self.cell(var)),
            Topic::AtMostOneDigit(var) => format!("{} has at most one digit", self.cell(var)),
            Topic::SomePlace(group, digit) => {
                format!("{} has a {}", self.group(group), self.digit(digit))
            }
            Topic::AtMostOnePlace(group, digit) if self.rule_of_group(group).is_some() => {
                format!("{} allows at most one {} here", self.group(group), self.digit(digit))
            }
            Topic::AtMostOnePlace(group, digit) => {
                format!("{} has at most one {}", self.group(group), self.digit(digit))
            }
            Topic::TooFewDigits(group) => {
                format!("{} has more cells than there are digits", self.group(group))
            }
            Topic::Triad(digit) => {
                format!("a triad has a {} exactly when one of its cells does", self.digit(digit))
            }
            Topic::OneTriad(group, digit) => {
                format!("{} has its {} in exactly one triad", self.group(group), self.digit(digit))
            }
            Topic::Constraint(index) => {
                let constraint = &self.model.constraints()[index];
                if let Some(var) = constraint.defines {
                    return format!("what {} stands for", self.cell(var));
                }
                match (self.rule_of_constraint(index), &constraint.primitive) {
                    (Some(rule), _) => format!("the {}", self.rule(rule)),
                    (None, Primitive::Cover(_)) => {
                        "each digit of a house is in a cage that meets it".to_owned()
                    }
                    (None, sum) => {
                        let cells: Vec<_> =
                            sum.vars().into_iter().map(|var| self.cell(var)).collect();
                        format!("a sum that the rules imply ({})", cells.join(" "))
                    }
                }
            }
            Topic::LockedInCage(digit) => {
                format!("a cage has its {0} out of sight of any other {0}", self.digit(digit))
            }
            Topic::Excluded => "the solution is not the known one".to_owned(),
        }
    }
}

pub(crate) fn candidate_in_words(
    puzzle: &Puzzle,
    (cell, digit): (Cell, Digit),
    holds: bool,
) -> String {
    format!("{cell} is {}{}", if holds { "" } else { "not " }, puzzle.alphabet().spell(digit))
}

/// Spells the literals of one formula.
pub(super) struct Literals<'a> {
    words: &'a Words<'a>,
    /// The variable and digit that each stands for.
    choices: HashMap<Lit, (Var, Digit)>,
}

impl<'a> Literals<'a> {
    pub fn new(words: &'a Words<'a>, formula: &Formula) -> Self {
        let of_var = |var| formula.choices(var).map(move |(digit, lit)| (lit, (var, digit)));
        Self { words, choices: formula.model().vars().flat_map(of_var).collect() }
    }

    fn lit(&self, lit: Lit) -> String {
        let meant = [(lit, ""), (!lit, "not ")]
            .into_iter()
            .find_map(|(lit, not)| Some((self.choices.get(&lit)?, not)));
        match (meant, lit.is_positive()) {
            _ if lit.is_constant() => lit.is_positive().to_string(),
            (Some((&(var, digit), not)), _) => {
                format!("{} is {not}{}", self.words.cell(var), self.words.value(var, digit))
            }
            (None, true) => format!("x{}", lit.variable()),
            (None, false) => format!("not x{}", lit.variable()),
        }
    }

    pub fn clause(&self, clause: &[Lit]) -> String {
        let lits: Vec<String> = clause.iter().map(|&lit| self.lit(lit)).collect();
        if lits.is_empty() { "false".to_owned() } else { lits.join(", or ") }
    }

    /// What an auxiliary variable that was made for this topic means.
    pub fn auxiliary(&self, lit: Lit, role: &Role, topic: Topic) -> String {
        let (words, topic) = (self.words, self.words.topic(topic));
        let meaning = match role {
            Role::AnyOf(lits) => format!("true exactly when {}", self.clause(lits)),
            Role::AtMostOne { true_if, false_if } => {
                let cases = [("true", true_if), ("false", false_if)]
                    .into_iter()
                    .filter(|(_, lits)| !lits.is_empty());
                let cases: String = cases
                    .map(|(value, lits)| format!("; it is {value} if {}", self.clause(lits)))
                    .collect();
                format!("it helps to say that {topic}{cases}")
            }
            Role::AtLeast(terms, least) => {
                let term = |&(weight, var): &(i64, _)| match weight {
                    1 => words.cell(var),
                    _ => format!("{weight}*{}", words.cell(var)),
                };
                let offsets: i64 =
                    terms.iter().map(|&(weight, var)| weight * words.offset(var)).sum();
                let terms: Vec<_> = terms.iter().map(term).collect();
                format!("for {topic}, {} is at least {}", terms.join(" + "), least + offsets)
            }
            Role::State(example) => {
                let (cells, digits): (Vec<_>, Vec<_>) = example
                    .iter()
                    .map(|&(var, digit)| (words.cell(var), words.value(var, digit)))
                    .unzip();
                format!(
                    "for {topic}, the digits in {} come to the same as {} would",
                    cells.join(" "),
                    digits.join(" ")
                )
            }
            Role::SameArea(a, b, None) => format!("{a} and {b} are in one area"),
            Role::SameArea(a, b, Some(steps)) => {
                format!("if it is true, {a} is within {steps} steps of {b} inside their area")
            }
            Role::Mates(cell, least) => {
                format!("of some other cells near {cell}, at least {least} are in its area")
            }
            Role::Parent(child, parent) => {
                format!("in a tree that holds connected cells together, {child} hangs on {parent}")
            }
            Role::Ancestor(child, other) => {
                format!(
                    "it is true if {child} hangs on {other} by way of other cells, so that no tree has a circle"
                )
            }
            Role::Branch(number) => {
                format!("if it is true, case {} of a choice in {topic} holds", number + 1)
            }
            Role::Digits(digits) => {
                format!("{topic} holds {}", words.puzzle.alphabet().name_digits(*digits))
            }
        };
        format!("x{} is an auxiliary variable: {meaning}", lit.variable())
    }
}
