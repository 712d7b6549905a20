//! Answers whether some of a puzzle's givens, candidates and rules can stand together.

use super::context::{Context, verified};
use super::cross_checker::CrossChecker;
use crate::cnf::Lit;
use crate::encode::Selectors;
use crate::model::{Var, lower};
use crate::presolve::presolve;
use crate::puzzle::{Cell, DigitSet, Grid, Puzzle};
use crate::puzzle::{Premise, only};
use crate::sat::{Decision, Solver};
use crate::solve::SolveError;
use crate::stop::GaveUp;

/// Up to this side, one unsimplified formula answers every question, under assumptions. Beyond
/// it, that formula is large and hides pigeonholes from varisat, so each question is simplified
/// and solved by itself.
const LARGEST_INCREMENTAL: usize = 12;

/// Whether presolve alone shows that there is no solution.
pub(super) fn refutes(puzzle: &Puzzle, context: &Context<'_>) -> Result<bool, GaveUp> {
    Ok(presolve(&lower(puzzle, &context.deadline)?, &context.deadline)?.is_none())
}

pub(super) enum Reply {
    Solution(Grid),
    /// Some of the premises, which already have no solution.
    Refuted(Vec<Premise>),
}

/// What a solution must meet besides the premises.
#[derive(Clone, Copy)]
pub(super) enum Question<'a> {
    Any,
    /// The cell holds none of these digits.
    Avoiding(Cell, DigitSet),
    OtherThan(&'a Grid),
}

struct Incremental<'a> {
    solver: Box<dyn Solver + 'a>,
    formula: Selectors,
}

pub(super) struct Oracle<'a> {
    pub puzzle: &'a Puzzle,
    pub context: &'a Context<'a>,
    pub checker: CrossChecker<'a>,
    incremental: Option<Incremental<'a>>,
}

impl<'a> Oracle<'a> {
    pub fn new(puzzle: &'a Puzzle, context: &'a Context<'a>) -> Self {
        Self { puzzle, context, checker: CrossChecker::new(puzzle, context), incremental: None }
    }

    /// One engine's word, for a step on the way to something that is checked in the end.
    pub fn ask(&mut self, premises: &[Premise]) -> Result<Reply, SolveError> {
        self.context.deadline.check()?;
        let part = only(self.puzzle, premises);
        if self.puzzle.shape().side() <= LARGEST_INCREMENTAL {
            return self.ask_under_assumptions(&part, premises, Question::Any);
        }
        // Deduction is quick, and finds the pigeonholes that would stall the backtracker.
        let solution = if refutes(&part, self.context)? {
            None
        } else {
            self.context.solutions(&part, 1)?.first
        };
        Ok(solution.map_or_else(|| Reply::Refuted(premises.to_vec()), Reply::Solution))
    }

    /// The SAT solver's solution. If it has none, the backtracker checks that.
    pub fn solution(
        &mut self,
        premises: &[Premise],
        question: Question<'_>,
    ) -> Result<Option<Grid>, SolveError> {
        self.context.deadline.check()?;
        let mut part = only(self.puzzle, premises);
        if let Question::Avoiding(cell, digits) = question {
            part.restrict(cell, part.all_digits() - digits);
        }
        let known = if let Question::OtherThan(grid) = question { Some(grid) } else { None };
        let solution = if self.puzzle.shape().side() <= LARGEST_INCREMENTAL {
            match self.ask_under_assumptions(&part, premises, question)? {
                Reply::Solution(grid) => Some(grid),
                Reply::Refuted(_) => None,
            }
        } else {
            self.context.solutions_by_sat(&part, 1 + u64::from(known.is_some()))?.other_than(known)
        };
        if solution.is_none() {
            self.checker.confirm_none(&part, known)?;
        }
        Ok(solution)
    }

    /// `part` is the puzzle with only these premises.
    fn ask_under_assumptions(
        &mut self,
        part: &Puzzle,
        premises: &[Premise],
        question: Question<'_>,
    ) -> Result<Reply, SolveError> {
        let shape = self.puzzle.shape();
        let Incremental { solver, formula } = match &mut self.incremental {
            Some(loaded) => loaded,
            unloaded => {
                let mut solver = self.context.solver.start(&self.context.deadline);
                solver.want_small_cores();
                // To assume a given, assume its own literal.
                let model =
                    lower(&self.puzzle.with_givens(Grid::empty(shape)), &self.context.deadline)?;
                let formula = Selectors::write(
                    &model,
                    self.puzzle.rules().len(),
                    &mut *solver,
                    &self.context.deadline,
                )?;
                unloaded.insert(Incremental { solver, formula })
            }
        };
        let selector = |premise: &Premise| match *premise {
            Premise::Rule(rule) => formula.rule(rule),
            Premise::Candidates(cell) => formula.domain(Var::of(shape, cell)),
            Premise::Given(cell, digit) => formula.map().lit(Var::of(shape, cell), digit),
        };
        let mut assumed: Vec<Lit> = premises.iter().map(selector).collect();
        match question {
            Question::Any => {}
            Question::Avoiding(cell, digits) => assumed.extend(
                digits.into_iter().map(|digit| !formula.map().lit(Var::of(shape, cell), digit)),
            ),
            Question::OtherThan(grid) => {
                // The clause holds only while its own new variable is assumed.
                let active = solver.new_variable();
                solver.add_clause(&[formula.map().excluding(grid), vec![!active]].concat());
                assumed.push(active);
            }
        }
        Ok(match solver.solve(&assumed)? {
            Decision::Satisfiable(values) => {
                Reply::Solution(verified(part, formula.map().decode(shape, &values))?)
            }
            Decision::Unsatisfiable { core } => Reply::Refuted(
                premises.iter().copied().filter(|p| core.contains(&selector(p))).collect(),
            ),
        })
    }
}
