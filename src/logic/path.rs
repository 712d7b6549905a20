//! Takes the easiest step there is, again and again, and checks each against the solution.

use super::board::Board;
use super::deduction::Deduction;
use super::smallest_core::Cores;
use super::techniques::{self, Technique};
use crate::analyze::Context;
use crate::model::Model;
use crate::puzzle::{Digit, Grid, Puzzle};
use crate::solve::{SolveError, Verdict};

/// Why there is no hint or grade.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LogicError {
    /// The puzzle has no solution.
    #[error("it has no solution")]
    Unsolvable,
    /// The puzzle has more than one solution.
    #[error("it has several solutions")]
    Multiple,
    /// Solving failed, or was stopped.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

pub(super) fn only_solution(puzzle: &Puzzle, context: &Context<'_>) -> Result<Grid, LogicError> {
    match context.solve(puzzle)?.verdict {
        Verdict::Unique(solution) => Ok(solution),
        Verdict::Unsolvable => Err(LogicError::Unsolvable),
        Verdict::Multiple(..) | Verdict::Solved(_) => Err(LogicError::Multiple),
        Verdict::Unknown(why, _) => Err(SolveError::from(why).into()),
    }
}

pub(super) struct SolvingPath<'a> {
    pub board: Board<'a>,
    pub solution: Vec<Digit>,
    puzzle: &'a Puzzle,
    model: &'a Model,
    context: &'a Context<'a>,
    /// Loaded when it is first needed.
    cores: Option<Cores<'a>>,
}

impl<'a> SolvingPath<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        model: &'a Model,
        solution: &Grid,
        context: &'a Context<'a>,
    ) -> Self {
        let (board, solution) = (Board::new(puzzle, model), solution.digits().flatten().collect());
        Self { board, solution, puzzle, model, context, cores: None }
    }

    pub fn is_finished(&self) -> bool {
        self.board.open().next().is_none()
    }

    /// The next step, unless it takes the smallest core of several rules and houses.
    pub fn simple_step(&mut self) -> Result<Option<Deduction>, SolveError> {
        self.context.deadline.check()?;
        let (easy, hard) = techniques::ALL.split_at(techniques::WITHOUT_MARKS);
        let mut found = self.first_of(easy);
        // What one rule says by itself comes before any pattern.
        if found.is_none() && !self.board.has_only_groups {
            let (cores, board, _) = self.cores()?;
            found = cores.of_one_rule(board)?;
        }
        found.or_else(|| self.first_of(hard)).map(|found| self.take(found)).transpose()
    }

    /// The next step where there is no simple one. The grid must not be finished.
    pub fn core_step(&mut self) -> Result<Deduction, SolveError> {
        self.context.step("finding a step", self.board.open().count())?;
        let (cores, board, solution) = self.cores()?;
        let found = cores.smallest(board, solution)?;
        self.take(found)
    }

    pub fn step(&mut self) -> Result<Deduction, SolveError> {
        self.simple_step()?.map_or_else(|| self.core_step(), Ok)
    }

    fn first_of(&self, techniques: &[Technique]) -> Option<Deduction> {
        techniques.iter().find_map(|technique| technique(&self.board))
    }

    fn cores(&mut self) -> Result<(&mut Cores<'a>, &Board<'a>, &[Digit]), SolveError> {
        let cores = match &mut self.cores {
            Some(cores) => cores,
            unloaded => unloaded.insert(Cores::new(self.puzzle, self.model, self.context)?),
        };
        Ok((cores, &self.board, &self.solution))
    }

    fn take(&mut self, found: Deduction) -> Result<Deduction, SolveError> {
        let is_true = found.place.is_none_or(|(var, digit)| self.solution[var] == digit)
            && found.remove.iter().all(|&(var, digit)| self.solution[var] != digit);
        if !is_true {
            return Err(SolveError::Disagreement(format!(
                "a step by {} goes against the solution",
                found.technique
            )));
        }
        self.board.apply(&found);
        Ok(found)
    }
}
