//! Takes the easiest step there is, again and again, and checks each against the solution.

use super::board::Board;
use super::deduction::Deduction;
use super::smallest_core::Cores;
use super::techniques;
use crate::analyze::Watch;
use crate::model::Model;
use crate::puzzle::{Digit, Grid, Puzzle};
use crate::solve::{SolveError, Verdict};

#[derive(Debug, thiserror::Error)]
pub(crate) enum LogicError {
    #[error("it has no solution")]
    Unsolvable,
    #[error("it has several solutions")]
    Multiple,
    #[error(transparent)]
    Solve(#[from] SolveError),
}

pub(super) fn only_solution(puzzle: &Puzzle, watch: &Watch<'_>) -> Result<Grid, LogicError> {
    solution_in(watch.solve(puzzle)?.verdict)
}

pub(super) fn solution_in(verdict: Verdict) -> Result<Grid, LogicError> {
    match verdict {
        Verdict::Unique(solution) => Ok(solution),
        Verdict::Unsolvable => Err(LogicError::Unsolvable),
        Verdict::Multiple(..) | Verdict::Solved(_) => Err(LogicError::Multiple),
        Verdict::Unknown(why, _) => Err(SolveError::from(why).into()),
    }
}

pub(super) struct Path<'a> {
    pub board: Board<'a>,
    pub solution: Vec<Digit>,
    puzzle: &'a Puzzle,
    model: &'a Model,
    watch: &'a Watch<'a>,
    /// Loaded when it is first needed.
    cores: Option<Cores<'a>>,
}

impl<'a> Path<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        model: &'a Model,
        solution: &Grid,
        watch: &'a Watch<'a>,
    ) -> Self {
        let (board, solution) = (Board::new(puzzle, model), solution.digits().flatten().collect());
        Self { board, solution, puzzle, model, watch, cores: None }
    }

    pub fn is_finished(&self) -> bool {
        self.board.open().next().is_none()
    }

    /// The next step by a named technique, if there is one.
    pub fn named_step(&mut self) -> Result<Option<Deduction>, SolveError> {
        self.watch.deadline.check()?;
        let found = techniques::ALL.iter().find_map(|technique| technique(&self.board));
        found.map(|found| self.take(found)).transpose()
    }

    /// The next step of any kind. The grid must not be finished.
    pub fn step(&mut self) -> Result<Deduction, SolveError> {
        self.watch.step("finding a step", self.board.open().count())?;
        let (easy, hard) = techniques::ALL.split_at(techniques::WITHOUT_MARKS);
        let named = |techniques: &[techniques::Technique]| {
            techniques.iter().find_map(|technique| technique(&self.board))
        };
        let mut found = named(easy);
        if found.is_none() && self.puzzle.rules().is_empty() {
            found = named(hard);
        }
        let found = match found {
            Some(found) => found,
            None => {
                let cores = match &mut self.cores {
                    Some(cores) => cores,
                    unloaded => unloaded.insert(Cores::new(self.puzzle, self.model, self.watch)?),
                };
                // What one rule says by itself comes before any pattern.
                match cores.of_one_rule(&self.board)?.or_else(|| named(hard)) {
                    Some(found) => found,
                    None => cores.smallest(&self.board, &self.solution)?,
                }
            }
        };
        self.take(found)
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
