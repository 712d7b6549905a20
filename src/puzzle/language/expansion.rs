//! A puzzle's statements, expanded. It grows as rules are added, and the puzzle answers from it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;
use std::mem::take;
use std::sync::Arc;

use super::built_in;
use super::check::check;
use super::constraint::{Constraint, Origin, Variable, VariablePurpose};
use super::expand::{Expanded, Expander, Shown};
use super::program::Program;
use crate::puzzle::Puzzle;
use crate::puzzle::cell::Cell;
use crate::puzzle::cosmetic::Cosmetic;
use crate::puzzle::digit::Digit;
use crate::puzzle::error::{PuzzleError, SyntaxError};
use crate::puzzle::graph::Areas;
use crate::puzzle::grid::Grid;
use crate::puzzle::house::HouseKind;
use crate::puzzle::rule::{Rule, RuleIndex};
use crate::puzzle::syntax::{Action, Condition, Statement};

#[derive(Clone)]
pub(in crate::puzzle) struct Expansion {
    pub(super) done: Expanded,
    /// For each rule, whether constraints stand for it.
    is_expanded: Vec<bool>,
    /// The variables of the unknowns: those that are shown, and those that are hidden.
    declared: [Vec<Cell>; 2],
}

/// It follows from the rules, and would bury them.
impl fmt::Debug for Expansion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expansion").finish_non_exhaustive()
    }
}

fn is_mark(rule: &Rule) -> bool {
    matches!(rule, Rule::Dot(..) | Rule::Maximum(_) | Rule::Minimum(_))
}

impl Expansion {
    fn new(puzzle: &Puzzle) -> Self {
        let (is_expanded, declared) = Default::default();
        Self { done: Expanded::new(puzzle.shape()), is_expanded, declared }
    }

    /// All declarations come first, since `value` also holds for the rules above it.
    fn of_all(puzzle: &Puzzle, steps: usize) -> Result<Self, (RuleIndex, SyntaxError)> {
        let (mut own, rules) = (Self::new(puzzle), 0..puzzle.rules.len());
        own.done.steps = steps;
        rules.clone().try_for_each(|rule| own.declare(puzzle, rule).map_err(|it| (rule, it)))?;
        rules.into_iter().try_for_each(|rule| own.expand(puzzle, rule).map_err(|it| (rule, it)))?;
        Ok(own)
    }

    fn declare(&mut self, puzzle: &Puzzle, rule: RuleIndex) -> Result<(), SyntaxError> {
        Expander::new(puzzle, &mut self.done, rule).declare_all()
    }

    fn expand(&mut self, puzzle: &Puzzle, rule: RuleIndex) -> Result<(), SyntaxError> {
        let is_needed = puzzle.rules[rule].needs_definition(&self.done.program);
        self.is_expanded.resize(rule, false);
        self.is_expanded.push(is_needed);
        if is_needed {
            Expander::new(puzzle, &mut self.done, rule).expand_all()?;
        }
        Ok(())
    }

    /// By their rules, whatever order they were made in: a file lists them so.
    fn list_declared(&mut self) {
        let mut unknowns = Vec::from_iter(&self.done.program.unknowns);
        unknowns.sort_by_key(|unknown| unknown.rule);
        self.declared = [false, true].map(|is_hidden| {
            let own = unknowns.iter().filter(|unknown| unknown.is_hidden == is_hidden);
            own.flat_map(|it| it.numbers.iter().flatten()).map(|&(_, cell)| cell).collect()
        });
    }
}

impl Puzzle {
    fn needs_expansion(&self) -> bool {
        self.rules.iter().any(|rule| rule.needs_definition(&Program::default()))
    }

    /// Takes in the rule that was added last. After an error, all must be expanded anew.
    pub(in crate::puzzle) fn expand_last_rule(&mut self) -> Result<(), PuzzleError> {
        let (last, rule) = (self.rules.len() - 1, &self.rules[self.rules.len() - 1]);
        if self.expansion.is_none() && !rule.needs_definition(&Program::default()) {
            return Ok(());
        }
        let mut own =
            self.expansion.take().map_or_else(|| Expansion::new(self), Arc::unwrap_or_clone);
        let state = |own: &Expansion| {
            let Program { values, missing, unknowns, .. } = &own.done.program;
            (values.len() + missing.len(), own.done.drawn.len(), unknowns.len())
        };
        let ((meanings, drawn, unknowns), had_read_marks) =
            (state(&own), take(&mut own.done.has_read_marks));
        for statement in rule.statements() {
            check(statement.step(), last, &own.done.program, self.shape())?;
        }
        own.declare(self, last)
            .and_then(|()| own.expand(self, last))
            .map_err(|it| self.fault_in(last, it))?;
        // Under `value`, a negative rule is expanded pair by pair, for the pairs that have no mark.
        let has_mark = is_mark(rule) || own.done.drawn[drawn..].iter().any(|(_, it)| is_mark(it));
        let changes_others =
            state(&own).0 > meanings || own.done.has_read_marks || had_read_marks && has_mark;
        own.done.has_read_marks |= had_read_marks;
        if state(&own).2 > unknowns {
            own.list_declared();
        }
        self.expansion = Some(own.into());
        if changes_others { self.expand_anew() } else { Ok(()) }
    }

    /// Only an error in the text of the last rule has a place.
    fn fault_in(&self, index: RuleIndex, error: SyntaxError) -> PuzzleError {
        match &self.rules[index] {
            rule if index + 1 < self.rules.len() => {
                PuzzleError::new(format!("in the {}: {error}", self.describe(rule)))
            }
            Rule::Statement(_) | Rule::Require(_) => error.into(),
            _ => PuzzleError::new(error.to_string()),
        }
    }

    pub(in crate::puzzle) fn expand_anew(&mut self) -> Result<(), PuzzleError> {
        if !self.needs_expansion() {
            self.expansion = None;
            return Ok(());
        }
        // Some of the earlier work counts too, so that expanding again and again has its limit.
        let steps = self.expansion.as_ref().map_or(0, |it| it.done.steps / 2);
        let mut own =
            Expansion::of_all(self, steps).map_err(|(rule, error)| self.fault_in(rule, error))?;
        own.list_declared();
        let has_other_marks =
            self.expansion.as_ref().is_none_or(|old| old.done.drawn != own.done.drawn);
        let is_stale = has_other_marks && own.done.has_read_marks;
        self.expansion = Some(own.into());
        if is_stale { self.expand_anew() } else { Ok(()) }
    }

    /// For rules that have all been expanded together before.
    pub(in crate::puzzle) fn expanded_anew(mut self) -> Self {
        self.expansion = None;
        self.expand_anew().expect("these rules were expanded before");
        self
    }

    pub(super) fn program(&self) -> Option<&Program> {
        self.expansion.as_ref().map(|expansion| &expansion.done.program)
    }

    /// Whether a rule's name is one that the puzzle has defined.
    pub(crate) fn defines(&self, name: &str) -> bool {
        self.program().is_some_and(|it| it.definitions.contains_key(&*name.to_lowercase()))
    }

    /// Whether it has given any name a meaning.
    pub(crate) fn has_names(&self) -> bool {
        self.program().is_some_and(|it| !it.globals.is_empty() || !it.definitions.is_empty())
    }

    /// The kinds of house in which digits may repeat. Regions count as boxes.
    pub(crate) fn missing_houses(&self) -> &[HouseKind] {
        self.program().map_or(&[], |program| &program.missing)
    }

    pub(crate) fn has_unknown_regions(&self) -> bool {
        self.program().is_some_and(|program| program.regions.is_some())
    }

    pub(crate) fn is_expanded(&self, rule: RuleIndex) -> bool {
        self.expansion.as_ref().is_some_and(|it| it.is_expanded.get(rule) == Some(&true))
    }

    /// Whether the rules after it would keep their meaning without it.
    pub(crate) fn can_lose(&self, rule: RuleIndex) -> bool {
        let (Rule::Statement(statement), Some(program)) = (&self.rules[rule], self.program())
        else {
            return true;
        };
        let declares = |action: &Action| {
            use Action::{Declare, Define, Let, Value, Without};
            matches!(action, Let(..) | Define(_) | Declare(_) | Value(..) | Without(_))
        };
        let (steps, _) = program.top_level(statement.step(), rule);
        let only_draws = self.shown().cosmetics.iter().any(|&(own, _)| own == rule)
            && !self.constraints().any(|(origin, _)| *origin == Origin::Rule(rule));
        !only_draws && !steps.iter().any(|step| declares(&step.action))
    }

    fn shown(&self) -> &Shown {
        static NOTHING: Shown =
            Shown { cosmetics: Vec::new(), built_in: BTreeSet::new(), formulas: BTreeSet::new() };
        self.expansion.as_ref().map_or(&NOTHING, |expansion| &expansion.done.shown)
    }

    pub(crate) fn cosmetics(&self) -> impl Iterator<Item = &Cosmetic> {
        self.shown().cosmetics.iter().map(|(_, cosmetic)| cosmetic)
    }

    /// The built-in rules that it uses, in words.
    pub(in crate::puzzle) fn built_in_sentences(&self) -> impl Iterator<Item = &'static str> {
        self.shown().built_in.iter().map(|name| built_in::sentence(name))
    }

    /// The statements that no picture and no sentence stands for, with those that give them their names.
    pub(crate) fn formulas(&self) -> Vec<&Statement> {
        let (mut needed, mut names) = (Vec::new(), HashSet::new());
        for (index, rule) in self.rules.iter().enumerate().rev() {
            let (Rule::Statement(statement) | Rule::Require(Condition(statement))) = rule else {
                continue;
            };
            let is_used = match &statement.step().action {
                Action::Let(name, _) => names.contains(&**name),
                Action::Define(definition) => names.contains(&*definition.name),
                _ => self.shown().formulas.contains(&index),
            };
            if is_used {
                let text = statement.brief().to_lowercase();
                let words = |joins: &'static str| {
                    text.split(move |c: char| !c.is_alphanumeric() && !joins.contains(c))
                };
                names.extend(words("_").chain(words("_-")).map(str::to_owned));
                needed.push(statement);
            }
        }
        needed.reverse();
        needed
    }

    /// Its own named rules, and those that its statements always ask for, whether in force or not.
    pub(crate) fn marks(&self) -> impl Iterator<Item = &Rule> + Clone {
        let drawn = self.expansion.iter().flat_map(|expansion| &expansion.done.drawn);
        self.rules.iter().chain(drawn.map(|(_, rule)| rule))
    }

    /// What the expanded rules in force come to.
    pub(crate) fn constraints(&self) -> impl Iterator<Item = &(Origin, Constraint)> {
        let all = self.expansion.iter().flat_map(|expansion| &expansion.done.flat.constraints);
        all.filter(|(origin, _)| !matches!(origin, &Origin::Rule(rule) if self.is_waived(rule)))
    }

    /// The rules in force that the engines know, whether they were stated or came of expanding.
    pub(crate) fn plain_rules(&self) -> impl Iterator<Item = (RuleIndex, &Rule)> {
        let expanded = self.constraints().filter_map(|constraint| match constraint {
            (Origin::Rule(index), Constraint::Rule(rule)) => Some((*index, rule)),
            _ => None,
        });
        self.rules_in_force().filter(|&(index, _)| !self.is_expanded(index)).chain(expanded)
    }

    /// For each expanded rule in force, its constraints with the definitions that they rest on.
    pub(crate) fn constraints_by_rule(&self) -> BTreeMap<RuleIndex, Vec<&Constraint>> {
        let (mut of_rule, mut of_variable) =
            (BTreeMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (origin, constraint) in self.constraints() {
            match *origin {
                Origin::Rule(rule) => of_rule.entry(rule).or_default().push(constraint),
                Origin::Defines(cell) => of_variable.entry(cell).or_default().push(constraint),
            }
        }
        for constraints in of_rule.values_mut() {
            let (mut seen, mut next) = (HashSet::new(), 0);
            while let Some(constraint) = constraints.get(next) {
                let new =
                    constraint.cells(self.areas()).into_iter().filter(|&cell| seen.insert(cell));
                constraints.extend(new.filter_map(|cell| of_variable.get(&cell)).flatten());
                next += 1;
            }
        }
        of_rule
    }

    /// The cells of the grid on which an expanded rule depends.
    pub(super) fn cells_under(&self, rule: RuleIndex) -> Vec<Cell> {
        let constraints = self.constraints_by_rule().remove(&rule).unwrap_or_default();
        let cells = constraints.iter().flat_map(|constraint| constraint.cells(self.areas()));
        BTreeSet::from_iter(cells.filter(|cell| !cell.is_extra())).into_iter().collect()
    }

    pub(crate) fn areas(&self) -> &[Areas<Cell>] {
        self.expansion.as_ref().map_or(&[], |expansion| &expansion.done.flat.areas)
    }

    pub(crate) fn variables(&self) -> &[Variable] {
        self.expansion.as_ref().map_or(&[], |expansion| &expansion.done.flat.variables)
    }

    /// The variables whose digits a solution carries: those that are shown, and those that are hidden.
    pub(crate) fn declared_variables(&self) -> [&[Cell]; 2] {
        self.expansion.as_ref().map_or([&[], &[]], |it| [&it.declared[0], &it.declared[1]])
    }

    /// Whether a solution has more to it than its digits, shown or hidden.
    pub(crate) fn has_unknowns(&self) -> bool {
        self.declared_variables().iter().any(|cells| !cells.is_empty())
    }

    /// Whether a cell's or a variable's digit is part of a solution.
    pub(crate) fn shows(&self, cell: Cell) -> bool {
        cell.extra_index().is_none_or(|k| self.variables()[k].purpose == VariablePurpose::Shown)
    }

    /// Whether a grid carries a value for each unknown.
    pub(crate) fn has_all_unknowns(&self, grid: &Grid) -> bool {
        let allows = |(cell, digit): (&Cell, &Option<Digit>)| {
            cell.extra_index()
                .zip(*digit)
                .is_some_and(|(k, digit)| self.variables()[k].digits.contains(digit))
        };
        let mut lists = self.declared_variables().into_iter().zip(grid.unknown_digits());
        !self.has_unknowns()
            || lists.all(|(cells, digits)| {
                cells.len() == digits.len() && cells.iter().zip(digits).all(allows)
            })
    }

    /// The digits of a grid's cells, and then those that it carries for the unknowns that are shown.
    pub(crate) fn placements<'a>(
        &'a self,
        grid: &'a Grid,
    ) -> impl Iterator<Item = (Cell, Digit)> + 'a {
        let ([cells, _], [digits, _]) = (self.declared_variables(), grid.unknown_digits());
        let shown = cells.iter().zip(digits).filter(|_| cells.len() == digits.len());
        grid.filled().chain(shown.filter_map(|(&cell, &digit)| Some((cell, digit?))))
    }
}
