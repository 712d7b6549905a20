//! Asks varisat which marks some rules and houses rule out, and which of them it takes.

use std::collections::HashMap;

use super::board::Board;
use super::deduction::{Candidate, Deduction};
use super::words::{Words, capitalized};
use crate::analyze::Context;
use crate::cnf::Lit;
use crate::encode::{ModelPart, Selectors};
use crate::model::{GroupIndex, Model, Var};
use crate::puzzle::{DigitSet, RuleIndex, join_words};
use crate::sat::{Decision, Solver};
use crate::solve::SolveError;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Reason {
    Rule(RuleIndex),
    House(GroupIndex),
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
        lits.extend(scope.reasons.iter().map(|&reason| self.selector(reason)));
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

    /// The first mark of the scope that it rules out.
    pub fn refuted_in(
        &mut self,
        board: &Board<'_>,
        scope: &Scope,
    ) -> Result<Option<Candidate>, SolveError> {
        let marks: Vec<DigitSet> = scope.vars.iter().map(|&var| board.possible(var)).collect();
        if self.exhausted_at == marks {
            return Ok(None);
        }
        let (assumed, mut open) = (
            self.assumptions(board, scope),
            board.marks_among(scope.vars.iter().copied(), board.all_digits()),
        );
        while let Some(&mark) = open.first() {
            let Decision::Satisfiable(values) = self.try_out(mark, &assumed)? else {
                return Ok(Some(mark));
            };
            open.retain(|&(var, digit)| !values.satisfies(self.formula.map().lit(var, digit)));
        }
        self.exhausted_at = marks;
        Ok(None)
    }

    /// With the mark go the cell's others that the same core rules out.
    pub fn deduce(
        &mut self,
        board: &Board<'_>,
        mark @ (var, _): Candidate,
        scope: Scope,
    ) -> Result<Deduction, SolveError> {
        let core = self.shrink(board, mark, scope, true)?;
        let mut remove = vec![mark];
        for other in
            board.marks_among([var], board.all_digits()).into_iter().filter(|&other| other != mark)
        {
            remove.extend(self.core(board, other, &core)?.map(|_| other));
        }
        let Scope { mut reasons, mut vars } = core;
        reasons.sort_unstable();
        vars.retain(|&other| other != var);
        let has_rule = reasons.iter().any(|reason| matches!(reason, Reason::Rule(_)));
        let name = match reasons.len() {
            0 | 1 => ("one rule", 20),
            2 => ("two rules", 30),
            count => (
                if has_rule { "several rules" } else { "several houses" },
                (35 + 5 * count).min(100),
            ),
        };
        let cells = [&[var], &vars[..]].concat();
        let gone: DigitSet = remove.iter().map(|&(_, digit)| digit).collect();
        let kept = board.marks[var] - gone;
        let because = move |words: &Words<'_>| {
            let name = |&reason: &Reason| match reason {
                Reason::Rule(rule) => words.rule(rule),
                Reason::House(house) => words.group(house),
            };
            let given = if vars.is_empty() {
                String::new()
            } else {
                format!(", given what can be in {}", words.cells(&vars))
            };
            let (subject, verb) = (
                join_words(reasons.iter().map(name).collect()),
                if reasons.len() == 1 { "leaves" } else { "leave" },
            );
            let left = if kept.len() <= gone.len() {
                format!("only {}", words.any_digit(kept))
            } else {
                format!("no {}", words.any_digit(gone))
            };
            format!("{} {verb} {left} for {}{given}", capitalized(&subject), words.cell(var))
        };
        Ok(match kept.single() {
            Some(digit) => Deduction::placing(name, (var, digit), cells, because),
            None => Deduction::removing(name, remove, &cells, because)
                .expect("it has the mark to remove"),
        })
    }
}
