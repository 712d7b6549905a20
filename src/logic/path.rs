//! Takes the easiest step there is, again and again, and checks each against the solution.

use super::board::{Board, Candidate};
use super::chains;
use super::clue_chains;
use super::clues::Clues;
use super::deduction::Deduction;
use super::methods::{METHODS, Method};
use super::rating::Rating;
use super::smallest_core::Cores;
use crate::analyze::Context;
use crate::model::Model;
use crate::puzzle::{DigitSet, Grid, Puzzle};
use crate::solve::{SolveError, Verdict};
use crate::stop::GaveUp;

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
    /// The steps are all about digits, and the puzzle has the unknowns of these names.
    #[error("it has unknowns besides its digits ({})", .0.join(", "))]
    HasUnknowns(Vec<String>),
    /// Solving failed, or was stopped.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

pub(super) fn refuse_unknowns(puzzle: &Puzzle) -> Result<(), LogicError> {
    if puzzle.has_unknowns() {
        Err(LogicError::HasUnknowns(puzzle.unknown_names(|_| true)))
    } else {
        Ok(())
    }
}

pub(super) fn only_solution(puzzle: &Puzzle, context: &Context<'_>) -> Result<Grid, LogicError> {
    refuse_unknowns(puzzle)?;
    match context.solve(puzzle)?.verdict {
        Verdict::Unique(solution) => Ok(solution),
        Verdict::Unsolvable => Err(LogicError::Unsolvable),
        Verdict::Multiple(..) | Verdict::Solved(_) => Err(LogicError::Multiple),
        Verdict::Unknown(why, _) => Err(SolveError::from(why).into()),
    }
}

pub(super) struct SolvingPath<'a> {
    pub board: Board<'a>,
    /// For each cell, the digits that it has in some solution.
    possible: Vec<DigitSet>,
    /// Chains up to this rating are taken all at once, and not explained.
    pub enough: Option<Rating>,
    /// `None` without variant rules.
    pub clues: Option<Clues>,
    puzzle: &'a Puzzle,
    model: &'a Model,
    context: &'a Context<'a>,
    /// Loaded when it is first needed.
    cores: Option<Cores<'a>>,
}

/// The one digit of each cell.
pub(super) fn digits_of(solution: &Grid) -> Vec<DigitSet> {
    solution.digits().flatten().map(DigitSet::only).collect()
}

impl<'a> SolvingPath<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        model: &'a Model,
        possible: Vec<DigitSet>,
        context: &'a Context<'a>,
    ) -> Result<Self, SolveError> {
        refuse_unknowns(puzzle)
            .map_err(|error| GaveUp::NoAnswer(format!("{error}, and so no steps")))?;
        let board = Board::new(puzzle, model);
        let clues = (!model.constraints().is_empty())
            .then(|| Clues::new(puzzle, &board, &context.deadline))
            .transpose()?;
        Ok(Self { board, possible, enough: None, clues, puzzle, model, context, cores: None })
    }

    /// Whether each open cell has just the digits of the solutions, and more than one.
    pub fn is_finished(&self) -> bool {
        self.board
            .open()
            .all(|var| self.board.marks[var] == self.possible[var] && self.possible[var].len() > 1)
    }

    /// The easiest step by the methods that start at `hardest` or below. It may itself be harder.
    pub fn step_within(&mut self, hardest: Rating) -> Result<Option<Deduction>, SolveError> {
        self.context.deadline.check()?;
        for &(_, method) in METHODS.iter().take_while(|&&(lowest, _)| Rating(lowest) <= hardest) {
            if let Some(found) = self.find(method, hardest)? {
                return self.take(found).map(Some);
            }
        }
        Ok(None)
    }

    /// There is always one, unless the grid is finished.
    pub fn step(&mut self) -> Result<Deduction, SolveError> {
        self.step_within(Rating::HIGHEST)?.map_or_else(|| self.last_resort(), Ok)
    }

    /// The step where no method has one.
    pub fn last_resort(&mut self) -> Result<Deduction, SolveError> {
        self.context.step("finding a step", self.board.open().count())?;
        let is_false = |(var, digit): Candidate| !self.possible[var].contains(digit);
        let marks = self.false_marks();
        let chain = if self.clues.is_none() {
            chains::nested(&self.board, is_false, &self.context.deadline)?
        } else {
            let (cores, board, _) = self.cores()?;
            clue_chains::with_cases(&mut cores.trials, board, &marks)?
        };
        let found = match chain {
            Some(found) => found,
            None => self.cores().and_then(|(cores, board, _)| cores.smallest(board, marks))?,
        };
        self.take(found)
    }

    fn false_marks(&self) -> Vec<Candidate> {
        let mut marks = self.board.marks_among(self.board.open(), self.board.all_digits());
        marks.retain(|&(var, digit)| !self.possible[var].contains(digit));
        marks
    }

    fn find(&mut self, method: Method, hardest: Rating) -> Result<Option<Deduction>, SolveError> {
        match (method, &self.clues) {
            (Method::Pattern(find), _) => Ok(find(&self.board)),
            (Method::Cycles, _) => Ok(chains::alternating(&self.board, self.enough)),
            (Method::ForcingChains, _) => {
                Ok(chains::forcing(&self.board, self.enough, hardest, &self.context.deadline)?)
            }
            (_, None) => Ok(None),
            (Method::Clue(find), Some(clues)) => Ok(find(&self.board, clues)),
            (Method::ClueChains, _) => {
                let (marks, enough) = (self.false_marks(), self.enough);
                let (cores, board, _) = self.cores()?;
                Ok(clue_chains::find(&mut cores.trials, board, marks, enough)?)
            }
            (Method::OneRule, _) => self
                .cores()
                .and_then(|(cores, board, is_covered)| cores.of_one_rule(board, is_covered)),
            (Method::TwoRules, _) => {
                // A chain that cannot raise the grade is found far sooner.
                if self.enough >= Some(Rating(clue_chains::LOWEST))
                    && let Some(chain) = self.find(Method::ClueChains, hardest)?
                    && Some(chain.rating) <= self.enough
                {
                    return Ok(Some(chain));
                }
                self.cores().and_then(|(cores, board, _)| cores.of_two_rules(board))
            }
        }
    }

    fn cores(&mut self) -> Result<(&mut Cores<'a>, &Board<'a>, &[bool]), SolveError> {
        let cores = match &mut self.cores {
            Some(cores) => cores,
            unloaded => unloaded.insert(Cores::new(self.puzzle, self.model, self.context)?),
        };
        cores.writes_cases = self.enough.is_none();
        Ok((cores, &self.board, self.clues.as_ref().map_or(&[], |clues| &clues.is_covered)))
    }

    pub fn is_true(&self, found: &Deduction) -> bool {
        found.place.is_none_or(|(var, digit)| self.possible[var] == DigitSet::only(digit))
            && found.remove.iter().all(|&(var, digit)| !self.possible[var].contains(digit))
    }

    fn take(&mut self, found: Deduction) -> Result<Deduction, SolveError> {
        if !self.is_true(&found) {
            return Err(SolveError::Disagreement(format!(
                "a step by {} goes against the solution",
                found.technique
            )));
        }
        found.apply_to(&mut self.board);
        Ok(found)
    }
}
