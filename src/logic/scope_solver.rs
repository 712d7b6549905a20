//! Asks varisat which marks some rules and houses rule out, and which of them it takes.

use std::collections::HashMap;

use super::board::{Board, Candidate, Left};
use super::deduction::Deduction;
use super::rating::Rating;
use super::words::Words;
use crate::analyze::Context;
use crate::cnf::Lit;
use crate::encode::{ModelPart, Selectors};
use crate::model::{GroupIndex, Model, Var};
use crate::puzzle::{Digit, DigitSet, RuleIndex, join_words};
use crate::sat::{Decision, Solver};
use crate::solve::SolveError;

/// The rating of a step that takes three rules or houses. Each further one adds a tenth.
pub(super) const SEVERAL_RULES: Rating = Rating(90);
/// In a rule with more cells, one look is at one cell.
const MOST_IN_ONE_LOOK: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Reason {
    Rule(RuleIndex),
    House(GroupIndex),
}

impl Reason {
    pub fn name(self, words: &Words<'_>) -> String {
        match self {
            Self::Rule(rule) => words.rule(rule),
            Self::House(house) => words.group(house),
        }
    }
}

/// The name and the rating of a step that takes these.
pub(super) fn technique(reasons: &[Reason]) -> (&'static str, usize) {
    let has_rule = reasons.iter().any(|reason| matches!(reason, Reason::Rule(_)));
    match reasons.len() {
        0 | 1 => ("one rule", 30),
        2 => ("two rules", 55),
        count if has_rule => {
            ("several rules", (SEVERAL_RULES.0 + count - 3).min(Rating::HIGHEST.0))
        }
        _ => ("several houses", Rating::NESTED.0),
    }
}

/// How such a step begins.
pub(super) fn introduce(reasons: &[Reason], words: &Words<'_>) -> String {
    match reasons {
        &[Reason::Rule(rule)] => words.rule_and_meaning(rule),
        _ => format!(
            "Take {} together",
            join_words(reasons.iter().map(|it| it.name(words)).collect())
        ),
    }
}

#[derive(Clone)]
pub(super) struct Scope {
    pub reasons: Vec<Reason>,
    pub vars: Vec<Var>,
}

/// A solver that holds the clauses of one scope and no more, so that each answer is quick.
pub(super) struct ScopeSolver<'a> {
    solver: Box<dyn Solver + 'a>,
    formula: Selectors,
    context: &'a Context<'a>,
    /// The marks that the scope had when it last ruled nothing out.
    exhausted_at: Vec<DigitSet>,
    /// For a cell and some digits, the literal that holds it to them.
    limits: HashMap<(Var, DigitSet), Lit>,
}

impl<'a> ScopeSolver<'a> {
    /// The model has this many rules.
    pub fn new(
        model: &Model,
        rules: usize,
        scope: &Scope,
        context: &'a Context<'a>,
    ) -> Result<Self, SolveError> {
        let mut part = ModelPart { rules: Vec::new(), houses: Vec::new(), vars: &scope.vars };
        for &reason in &scope.reasons {
            match reason {
                Reason::Rule(rule) => part.rules.push(rule),
                Reason::House(house) => part.houses.push(house),
            }
        }
        let mut solver = context.solver.start(&context.deadline);
        solver.want_small_cores();
        let formula = Selectors::write_part(model, rules, &part, &mut *solver, &context.deadline)?;
        Ok(Self { solver, formula, context, exhausted_at: Vec::new(), limits: HashMap::new() })
    }

    fn selector(&self, reason: Reason) -> Lit {
        match reason {
            Reason::Rule(rule) => self.formula.rule(rule),
            Reason::House(house) => self.formula.house(house),
        }
    }

    fn limit(&mut self, board: &Board<'_>, var: Var) -> Lit {
        let digits = board.possible(var);
        *self.limits.entry((var, digits)).or_insert_with(|| {
            let limit = self.solver.new_variable();
            for digit in board.all_digits() - digits {
                self.solver.add_clause(&[!limit, !self.formula.map().lit(var, digit)]);
            }
            limit
        })
    }

    /// The reasons, and what is known of these cells.
    fn assumptions(&mut self, board: &Board<'_>, scope: &Scope) -> Vec<Lit> {
        let narrowed = scope.vars.iter().filter(|&&var| board.possible(var) != board.all_digits());
        let mut lits: Vec<Lit> = narrowed.map(|&var| self.limit(board, var)).collect();
        lits.extend(
            scope
                .reasons
                .iter()
                .map(|&reason| self.selector(reason))
                .filter(|&lit| lit != Lit::TRUE),
        );
        lits
    }

    fn try_out(
        &mut self,
        (var, digit): Candidate,
        assumed: &[Lit],
    ) -> Result<Decision, SolveError> {
        self.context.deadline.check()?;
        Ok(self.solver.solve(&[assumed, &[self.formula.map().lit(var, digit)]].concat())?)
    }

    /// The part of the scope that refuting the mark needed, if it is refuted.
    pub fn core(
        &mut self,
        board: &Board<'_>,
        mark: Candidate,
        scope: &Scope,
    ) -> Result<Option<Scope>, SolveError> {
        let assumed = self.assumptions(board, scope);
        let Decision::Unsatisfiable { core } = self.try_out(mark, &assumed)? else {
            return Ok(None);
        };
        let is_used = |&var: &Var| {
            self.limits.get(&(var, board.possible(var))).is_some_and(|limit| core.contains(limit))
        };
        let reasons =
            scope.reasons.iter().copied().filter(|&reason| core.contains(&self.selector(reason)));
        Ok(Some(Scope {
            reasons: reasons.collect(),
            vars: scope.vars.iter().copied().filter(is_used).collect(),
        }))
    }

    /// Leaves out one reason after another, and then one cell after another.
    pub fn shrink(
        &mut self,
        board: &Board<'_>,
        mark: Candidate,
        mut scope: Scope,
        cells_too: bool,
    ) -> Result<Scope, SolveError> {
        for reason in scope.reasons.clone().into_iter().rev() {
            let mut fewer = scope.clone();
            fewer.reasons.retain(|&other| other != reason);
            if fewer.reasons.len() < scope.reasons.len()
                && let Some(core) = self.core(board, mark, &fewer)?
            {
                scope.reasons = core.reasons;
            }
        }
        for var in scope.vars.clone().into_iter().filter(|_| cells_too) {
            let mut fewer = scope.clone();
            fewer.vars.retain(|&other| other != var);
            if fewer.vars.len() < scope.vars.len() {
                scope = self.core(board, mark, &fewer)?.unwrap_or(scope);
            }
        }
        Ok(scope)
    }

    /// The marks of the scope that it rules out: all of them for one small rule, and otherwise the first.
    pub fn refuted_in(
        &mut self,
        board: &Board<'_>,
        scope: &Scope,
    ) -> Result<Vec<Candidate>, SolveError> {
        let (marks, mut refuted): (Vec<DigitSet>, _) =
            (scope.vars.iter().map(|&var| board.possible(var)).collect(), Vec::new());
        if self.exhausted_at == marks {
            return Ok(refuted);
        }
        let (assumed, mut open) = (
            self.assumptions(board, scope),
            board.marks_among(scope.vars.iter().copied(), board.all_digits()),
        );
        while let Some(&mark) = open.first() {
            match self.try_out(mark, &assumed)? {
                Decision::Satisfiable(values) => open
                    .retain(|&(var, digit)| !values.satisfies(self.formula.map().lit(var, digit))),
                _ if scope.reasons.len() > 1 || scope.vars.len() > MOST_IN_ONE_LOOK => {
                    return Ok(vec![mark]);
                }
                _ => refuted.push(open.remove(0)),
            }
        }
        self.exhausted_at = if refuted.is_empty() { marks } else { Vec::new() };
        Ok(refuted)
    }

    /// The ways to fill some cells under the scope's reasons, with its cells' candidates and perhaps one digit
    /// supposed. `None` if there are more than `most`.
    pub fn ways(
        &mut self,
        board: &Board<'_>,
        scope: &Scope,
        supposed: Option<Candidate>,
        vars: &[Var],
        most: usize,
    ) -> Result<Option<Vec<Vec<Digit>>>, SolveError> {
        let (is_listing, mut ways) = (self.solver.new_variable(), Vec::new());
        let mut assumed = self.assumptions(board, scope);
        assumed.extend(supposed.map(|(var, digit)| self.formula.map().lit(var, digit)));
        assumed.push(is_listing);
        while ways.len() <= most
            && let Decision::Satisfiable(values) = self.solver.solve(&assumed)?
        {
            let lit = |var, digit| self.formula.map().lit(var, digit);
            let digit = |&var: &Var| {
                board.all_digits().into_iter().find(|&it| values.satisfies(lit(var, it)))
            };
            let way = Vec::from_iter(vars.iter().filter_map(digit));
            let other = vars.iter().zip(&way).map(|(&var, &digit)| !lit(var, digit));
            self.solver.add_clause(&Vec::from_iter(other.chain([!is_listing])));
            ways.push(way);
        }
        self.solver.add_clause(&[!is_listing]);
        ways.sort_unstable();
        Ok(Some(ways).filter(|ways| ways.len() <= most))
    }

    /// With one mark go the cell's others that the same core rules out.
    pub fn deduce(
        &mut self,
        board: &Board<'_>,
        refuted: &[Candidate],
        mut scope: Scope,
    ) -> Result<Deduction, SolveError> {
        let mut remove = refuted.to_vec();
        if let [mark @ (var, _)] = *refuted {
            scope = self.shrink(board, mark, scope, true)?;
            for other in board
                .marks_among([var], board.all_digits())
                .into_iter()
                .filter(|&other| other != mark)
            {
                remove.extend(self.core(board, other, &scope)?.map(|_| other));
            }
            scope.vars.retain(|&other| other != var);
            scope.vars.push(var);
        }
        let Scope { mut reasons, mut vars } = scope;
        reasons.sort_unstable();
        vars.sort_unstable();
        let name = technique(&reasons);
        let left_of =
            |var: Var| (var, board.marks[var].filter(|digit| !remove.contains(&(var, digit))));
        let left: Vec<Left> = board.open_among(&vars).map(left_of).collect();
        let tried: Vec<Left> = vars.iter().map(|&var| (var, board.possible(var))).collect();
        let gone: Vec<Left> = left
            .iter()
            .map(|&(var, left)| (var, board.marks[var] - left))
            .filter(|(_, gone)| !gone.is_empty())
            .collect();
        let step = Deduction::narrowing(name, board, &left, &vars, move |words| {
            let rules = introduce(&reasons, words);
            let gone = words.any_of(&gone);
            format!(
                "{rules}. Go through the ways to fill those cells, with the candidates {}: none has {gone}",
                words.candidates(&tried)
            )
        });
        Ok(step.expect("it has a mark to remove"))
    }
}
