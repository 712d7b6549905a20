//! The step for which no technique has a name: the deduction that rests on the fewest rules and
//! houses, as in Espasa, Gent, Hoffmann, Jefferson and Lynch, "Using Small MUSes to Explain How to
//! Solve Pen and Paper Puzzles".

use std::collections::{BTreeSet, HashMap};

use super::board::Board;
use super::deduction::{Candidate, Deduction};
use super::words::{Words, capitalized};
use crate::analyze::Watch;
use crate::cnf::Lit;
use crate::encode::Selectors;
use crate::model::{GroupIndex, Model, Var};
use crate::puzzle::{Digit, DigitSet, Puzzle, RuleIndex, join_words};
use crate::sat::{Decision, Solver};
use crate::solve::SolveError;
use crate::stop::GaveUp;

/// The formula is not simplified, and beyond this it takes gigabytes.
const LARGEST_SIDE: usize = 36;
/// So many false marks are refuted with all rules in force, and the few best cores made minimal.
const TRIED: usize = 48;
const SHRUNK: usize = 4;
/// A rule of more cells than this is not tried in pairs, which would be too many.
const LARGEST_IN_PAIRS: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Reason {
    Rule(RuleIndex),
    House(GroupIndex),
}

#[derive(Clone)]
struct Scope {
    reasons: Vec<Reason>,
    vars: Vec<Var>,
}

pub(super) struct Cores<'a> {
    solver: Box<dyn Solver + 'a>,
    formula: Selectors,
    watch: &'a Watch<'a>,
    /// Each rule, and then each house.
    singles: Vec<Scope>,
    /// Each rule with each other rule or house that shares a cell with it.
    pairs: Vec<Scope>,
    /// The marks that each scope had when it last ruled nothing out.
    barren: HashMap<Vec<Reason>, Vec<DigitSet>>,
    /// For a cell and some digits, the literal that holds it to them.
    limits: HashMap<(Var, DigitSet), Lit>,
}

impl<'a> Cores<'a> {
    pub fn new(puzzle: &Puzzle, model: &Model, watch: &'a Watch<'a>) -> Result<Self, SolveError> {
        if puzzle.shape().side() > LARGEST_SIDE {
            let why = format!(
                "no named technique applies, and other steps are sought only up to {LARGEST_SIDE}x{LARGEST_SIDE}"
            );
            return Err(GaveUp::NoAnswer(why).into());
        }
        let mut solver = watch.solver.start(&watch.deadline);
        solver.want_small_cores();
        let formula = Selectors::write_with_houses(model, puzzle.rules().len(), &mut *solver)?;
        let (mut of_rule, mut houses) = (vec![BTreeSet::new(); puzzle.rules().len()], Vec::new());
        for (index, group) in model.groups().all().iter().enumerate() {
            group.rules.iter().for_each(|&rule| of_rule[rule].extend(&group.vars));
            houses.extend(
                group.rules.is_empty().then(|| Scope {
                    reasons: vec![Reason::House(index)],
                    vars: group.vars.clone(),
                }),
            );
        }
        for constraint in model.constraints() {
            constraint
                .rules
                .iter()
                .for_each(|&rule| of_rule[rule].extend(constraint.primitive.vars()));
        }
        let rule = |(rule, vars): (_, BTreeSet<Var>)| Scope {
            reasons: vec![Reason::Rule(rule)],
            vars: vars.into_iter().collect(),
        };
        let mut singles: Vec<Scope> = of_rule.into_iter().enumerate().map(rule).collect();
        singles.sort_by_key(|scope| scope.vars.len());
        singles.extend(houses);
        let mut pairs = Vec::new();
        for (k, first) in singles[..puzzle.rules().len()].iter().enumerate() {
            let meets = |other: &&Scope| {
                other.vars.len().max(first.vars.len()) <= LARGEST_IN_PAIRS
                    && other.vars.iter().any(|var| first.vars.contains(var))
            };
            pairs.extend(singles[k + 1..].iter().filter(meets).map(|second| {
                Scope {
                    reasons: vec![first.reasons[0], second.reasons[0]],
                    vars: first
                        .vars
                        .iter()
                        .chain(second.vars.iter().filter(|var| !first.vars.contains(var)))
                        .copied()
                        .collect(),
                }
            }));
        }
        pairs.sort_by_key(|scope| scope.vars.len());
        Ok(Self {
            solver,
            formula,
            watch,
            singles,
            pairs,
            barren: HashMap::new(),
            limits: HashMap::new(),
        })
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
        self.watch.deadline.check()?;
        Ok(self.solver.solve(&[assumed, &[self.formula.map().lit(var, digit)]].concat())??)
    }

    /// The part of the scope that refuting the mark needed, if it is refuted.
    fn core(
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
    fn shrink(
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
    fn refuted_in(
        &mut self,
        board: &Board<'_>,
        scope: &Scope,
    ) -> Result<Option<Candidate>, SolveError> {
        let marks: Vec<DigitSet> = scope.vars.iter().map(|&var| board.possible(var)).collect();
        if self.barren.get(&scope.reasons) == Some(&marks) {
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
        self.barren.insert(scope.reasons.clone(), marks);
        Ok(None)
    }

    fn first_of(
        &mut self,
        board: &Board<'_>,
        scopes: Vec<Scope>,
    ) -> Result<Option<Deduction>, SolveError> {
        for scope in scopes {
            if let Some(mark) = self.refuted_in(board, &scope)? {
                return self.deduce(board, mark, scope).map(Some);
            }
        }
        Ok(None)
    }

    pub fn of_one_rule(&mut self, board: &Board<'_>) -> Result<Option<Deduction>, SolveError> {
        let rules =
            self.singles.iter().take_while(|scope| matches!(scope.reasons[0], Reason::Rule(_)));
        self.first_of(board, rules.cloned().collect())
    }

    /// Cores of two are all tried. Beyond that it is the smallest that was found.
    pub fn smallest(
        &mut self,
        board: &Board<'_>,
        solution: &[Digit],
    ) -> Result<Deduction, SolveError> {
        if let Some(found) = self.first_of(board, self.pairs.clone())? {
            return Ok(found);
        }
        let reasons = self.singles.iter().map(|scope| scope.reasons[0]).collect();
        let all = Scope { reasons, vars: Var::all(solution.len()).collect() };
        let mut marks = board.marks_among(board.open(), board.all_digits());
        marks.retain(|&(var, digit)| solution[var.index()] != digit);
        marks.sort_by_key(|&(var, _)| board.marks[var].len());
        let size = |(_, core): &(Candidate, Scope)| (core.reasons.len(), core.vars.len());
        let mut cores = Vec::new();
        for mark in marks.into_iter().take(TRIED) {
            cores.extend(self.core(board, mark, &all)?.map(|core| (mark, core)));
        }
        cores.sort_by_key(size);
        cores.truncate(SHRUNK);
        for (mark, core) in &mut cores {
            *core = self.shrink(board, *mark, core.clone(), false)?;
        }
        let none = || {
            SolveError::Disagreement(
                "the SAT solver allows a digit that the only solution lacks".into(),
            )
        };
        let (mark, core) = cores.into_iter().min_by_key(size).ok_or_else(none)?;
        self.deduce(board, mark, core)
    }

    /// With the mark go the cell's others that the same core rules out.
    fn deduce(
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
        let name = match reasons.len() {
            0 | 1 => ("one rule", 20),
            2 => ("two rules", 30),
            count => ("several rules", (35 + 5 * count).min(110)),
        };
        let cells = [&[var], &vars[..]].concat();
        let gone: DigitSet = remove.iter().map(|&(_, digit)| digit).collect();
        let last = (board.marks[var] - gone).single();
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
            let left = last.map_or_else(
                || format!("no {}", words.any_digit(gone)),
                |digit| format!("only the {}", words.digit(digit)),
            );
            format!("{} {verb} {left} for {}{given}", capitalized(&subject), words.cell(var))
        };
        Ok(match last {
            Some(digit) => Deduction::placing(name, (var, digit), cells, because),
            None => Deduction::removing(name, remove, &cells, because)
                .expect("it has the mark to remove"),
        })
    }
}
