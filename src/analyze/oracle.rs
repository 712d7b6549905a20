//! Answers whether some of a puzzle's givens, candidates and rules can stand together.

use super::{Placement, Watch, solutions, verified};
use crate::cnf::Lit;
use crate::encode::Selectors;
use crate::model::{Var, lower};
use crate::presolve::presolve;
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::sat::{Decision, Solver};
use crate::solve::SolveError;
use crate::stop::GaveUp;

/// Up to this side, one unsimplified formula answers every question, under assumptions. Beyond
/// it, that formula is large and hides pigeonholes from varisat, so each question is simplified
/// and solved by itself.
const LARGEST_INCREMENTAL: usize = 12;

/// One thing that a puzzle states, beyond its rows, columns and regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Premise {
    /// By its position in the puzzle's list.
    Rule(usize),
    Candidates(Cell),
    Given(Cell, Digit),
}

impl Premise {
    /// Rules come first, so that deleting in order blames them only if it must.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let rules = (0..puzzle.rules().len()).map(Self::Rule);
        let marks = puzzle.marked_cells().map(|(cell, _)| Self::Candidates(cell));
        rules
            .chain(marks)
            .chain(puzzle.givens().filled().map(|(cell, digit)| Self::Given(cell, digit)))
            .collect()
    }

    pub fn given(self) -> Option<Placement> {
        if let Self::Given(cell, digit) = self { Some((cell, digit)) } else { None }
    }
}

pub(super) fn without(premises: &[Premise], dropped: &[Premise]) -> Vec<Premise> {
    premises.iter().copied().filter(|premise| !dropped.contains(premise)).collect()
}

/// The puzzle with only these premises.
pub(super) fn only(puzzle: &Puzzle, premises: &[Premise]) -> Puzzle {
    let mut givens = Grid::empty(puzzle.shape());
    premises
        .iter()
        .filter_map(|premise| premise.given())
        .for_each(|(cell, digit)| givens.set(cell, Some(digit)));
    let mut part = puzzle.stripped(givens, |rule| premises.contains(&Premise::Rule(rule)));
    for &premise in premises {
        if let Premise::Candidates(cell) = premise {
            part.restrict(cell, puzzle.pencil_marks(cell));
        }
    }
    part
}

/// Whether presolve alone shows that there is no solution.
pub(super) fn refutes(puzzle: &Puzzle, watch: Watch<'_>) -> Result<bool, GaveUp> {
    Ok(presolve(&lower(puzzle, watch.deadline)?, watch.deadline)?.is_none())
}

pub(super) enum Reply {
    Solution(Grid),
    /// Some of the premises, which already have no solution that meets the question.
    Refuted(Vec<Premise>),
}

impl Reply {
    pub fn solution(self) -> Option<Grid> {
        if let Self::Solution(grid) = self { Some(grid) } else { None }
    }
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
    watch: Watch<'a>,
    incremental: Option<Incremental<'a>>,
}

impl<'a> Oracle<'a> {
    pub fn new(puzzle: &'a Puzzle, watch: Watch<'a>) -> Self {
        Self { puzzle, watch, incremental: None }
    }

    pub fn ask(
        &mut self,
        premises: &[Premise],
        question: Question<'_>,
    ) -> Result<Reply, SolveError> {
        let mut part = only(self.puzzle, premises);
        if let Question::Avoiding(cell, digits) = question {
            part.restrict(cell, part.all_digits() - digits);
        }
        if self.puzzle.shape().side() <= LARGEST_INCREMENTAL {
            return match self.ask_under_assumptions(premises, question)? {
                Reply::Solution(grid) => verified(&part, grid).map(Reply::Solution),
                refuted => Ok(refuted),
            };
        }
        // Deduction is quick, and finds the pigeonholes that would stall the backtracker.
        if refutes(&part, self.watch)? {
            return Ok(Reply::Refuted(premises.to_vec()));
        }
        let known = if let Question::OtherThan(grid) = question { Some(grid) } else { None };
        let tally = solutions(&part, 1 + u64::from(known.is_some()), self.watch)?;
        let new =
            [tally.first, tally.second].into_iter().flatten().find(|grid| Some(grid) != known);
        Ok(new.map_or_else(|| Reply::Refuted(premises.to_vec()), Reply::Solution))
    }

    fn ask_under_assumptions(
        &mut self,
        premises: &[Premise],
        question: Question<'_>,
    ) -> Result<Reply, SolveError> {
        let shape = self.puzzle.shape();
        let Incremental { solver, formula } = match &mut self.incremental {
            Some(loaded) => loaded,
            unloaded => {
                let mut solver = self.watch.solver.start(self.watch.deadline);
                solver.want_small_cores();
                // To assume a given, assume its own literal.
                let model =
                    lower(&self.puzzle.with_givens(Grid::empty(shape)), self.watch.deadline)?;
                let formula = Selectors::write(&model, self.puzzle.rules().len(), &mut *solver)?;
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
        Ok(match solver.solve(&assumed)?? {
            Decision::Satisfiable(values) => Reply::Solution(formula.map().decode(shape, &values)),
            Decision::Unsatisfiable { core } => Reply::Refuted(
                premises.iter().copied().filter(|p| core.contains(&selector(p))).collect(),
            ),
        })
    }
}
