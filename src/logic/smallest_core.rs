//! The step for which no technique has a name: the deduction that rests on the fewest rules and
//! houses, as in Espasa, Gent, Hoffmann, Jefferson and Lynch, "Using Small MUSes to Explain How to
//! Solve Pen and Paper Puzzles".

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use super::board::{Board, Candidate};
use super::cases;
use super::clue_chains::Trials;
use super::deduction::Deduction;
use super::scope_solver::{Reason, Scope, ScopeSolver};
use crate::analyze::Context;
use crate::model::{Model, Var};
use crate::puzzle::Puzzle;
use crate::solve::SolveError;
use crate::stop::GaveUp;

/// The formula is not simplified, and beyond this it takes gigabytes.
const LARGEST_SIDE: usize = 36;
/// So many false marks are refuted with all rules in force, and the few best cores made minimal.
const TRIED: usize = 48;
const SHRUNK: usize = 4;
/// A rule of more cells than this is not tried in pairs, which would be too many.
const LARGEST_IN_PAIRS: usize = 30;

pub(super) struct Cores<'a> {
    model: &'a Model,
    rules: usize,
    context: &'a Context<'a>,
    /// Each rule, and then each house.
    singles: Vec<Scope>,
    /// Each rule with each other rule or house that shares a cell with it.
    pairs: Vec<Scope>,
    solvers: HashMap<Vec<Reason>, ScopeSolver<'a>>,
    pub trials: Trials<'a>,
    /// A grade has no need of them.
    pub writes_cases: bool,
}

impl<'a> Cores<'a> {
    pub fn new(
        puzzle: &Puzzle,
        model: &'a Model,
        context: &'a Context<'a>,
    ) -> Result<Self, SolveError> {
        if puzzle.shape().side() > LARGEST_SIDE {
            let why = format!(
                "no named technique applies, and other steps are sought only up to {LARGEST_SIDE}x{LARGEST_SIDE}"
            );
            return Err(GaveUp::NoAnswer(why).into());
        }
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
            constraint.rules.iter().for_each(|&rule| {
                of_rule[rule].extend(
                    constraint.primitive.vars().into_iter().filter(|&var| model.is_cell(var)),
                )
            });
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
            model,
            rules: puzzle.rules().len(),
            context,
            singles,
            pairs,
            solvers: HashMap::new(),
            trials: Trials::new(model, &context.deadline),
            writes_cases: true,
        })
    }

    fn solver_for(&mut self, scope: &Scope) -> Result<&mut ScopeSolver<'a>, SolveError> {
        Ok(match self.solvers.entry(scope.reasons.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(ScopeSolver::new(self.model, self.rules, scope, self.context)?)
            }
        })
    }

    fn first_of(
        &mut self,
        board: &Board<'_>,
        scopes: Vec<Scope>,
    ) -> Result<Option<Deduction>, SolveError> {
        for scope in scopes {
            let solver = self.solver_for(&scope)?;
            let refuted = solver.refuted_in(board, &scope)?;
            if refuted.is_empty() {
                continue;
            }
            let solver = self.solvers.get_mut(&scope.reasons).expect("it was just used");
            let step = match self.writes_cases {
                true => cases::deduce(solver, &mut self.trials, board, &refuted, &scope)?,
                false => None,
            };
            return step.map_or_else(|| solver.deduce(board, &refuted, scope), Ok).map(Some);
        }
        Ok(None)
    }

    /// Leaves out the rules that are covered by techniques of their own.
    pub fn of_one_rule(
        &mut self,
        board: &Board<'_>,
        is_covered: &[bool],
    ) -> Result<Option<Deduction>, SolveError> {
        let is_asked = |scope: &&Scope| matches!(scope.reasons[0], Reason::Rule(rule) if is_covered.get(rule) != Some(&true));
        self.first_of(board, self.singles.iter().filter(is_asked).cloned().collect())
    }

    /// All cores of one or two are tried.
    pub fn of_two_rules(&mut self, board: &Board<'_>) -> Result<Option<Deduction>, SolveError> {
        self.of_one_rule(board, &[])?
            .map_or_else(|| self.first_of(board, self.pairs.clone()), |found| Ok(Some(found)))
    }

    /// The smallest core that is found for one of these false marks.
    pub fn smallest(
        &mut self,
        board: &Board<'_>,
        mut marks: Vec<Candidate>,
    ) -> Result<Deduction, SolveError> {
        let reasons = self.singles.iter().map(|scope| scope.reasons[0]).collect();
        let all = Scope { reasons, vars: Var::all(board.marks.len()).collect() };
        marks.sort_by_key(|&(var, _)| board.marks[var].len());
        let (solver, mut cores) = (self.solver_for(&all)?, Vec::new());
        let size = |(_, core): &(Candidate, Scope)| (core.reasons.len(), core.vars.len());
        for mark in marks.into_iter().take(TRIED) {
            cores.extend(solver.core(board, mark, &all)?.map(|core| (mark, core)));
        }
        cores.sort_by_key(size);
        cores.truncate(SHRUNK);
        for (mark, core) in &mut cores {
            *core = solver.shrink(board, *mark, core.clone(), false)?;
        }
        let none = || {
            SolveError::Disagreement("the SAT solver allows a digit that no solution has".into())
        };
        let (mark, core) = cores.into_iter().min_by_key(size).ok_or_else(none)?;
        solver.deduce(board, &[mark], core)
    }
}
