//! How far a search may go, and where it reports its solutions.

use std::ops::ControlFlow;

use crate::puzzle::{Grid, Puzzle};
use crate::stop::{Deadline, GaveUp};

/// Takes each solution, and says whether to go on.
pub(crate) type Found<'a> = &'a mut dyn FnMut(Grid) -> ControlFlow<()>;

/// When a search must give up, and what it has spent.
#[derive(Clone, Debug)]
pub(crate) struct Budget<'a> {
    pub deadline: &'a Deadline,
    allowed: u64,
    guesses: u64,
    /// Until this has passed, it may go on beyond what is allowed.
    overtime: Option<Deadline>,
}

impl<'a> Budget<'a> {
    pub fn of_guesses(allowed: u64, deadline: &'a Deadline) -> Self {
        Self { deadline, allowed, guesses: 0, overtime: None }
    }

    /// Any number of guesses.
    pub fn until(deadline: &'a Deadline) -> Self {
        Self::of_guesses(u64::MAX, deadline)
    }

    /// What a cross-check may spend: little beside the SAT solver's work on the same puzzle.
    pub fn for_checking(puzzle: &Puzzle, deadline: &'a Deadline) -> Self {
        let allowed = match puzzle.shape().side() as u64 {
            ..=9 if puzzle.has_ordinary_rules() => 1_000_000,
            ..=16 => 5_000,
            side => side * side / 2,
        };
        Self::of_guesses(allowed, deadline)
    }

    /// More, for a verdict that has no other evidence yet.
    pub fn for_confirming(puzzle: &Puzzle, deadline: &'a Deadline, overtime: Deadline) -> Self {
        let usual = Self::for_checking(puzzle, deadline);
        let allowed = match puzzle.shape().side() {
            ..=16 => usual.allowed.max(200_000),
            _ => usual.allowed,
        };
        Self { allowed, overtime: Some(overtime), ..usual }
    }

    /// More, for listing this many solutions.
    pub fn with_room_for(self, solutions: u64) -> Self {
        let further = solutions.saturating_sub(1).saturating_mul(20);
        Self { allowed: self.allowed.saturating_add(further), ..self }
    }

    /// The guesses made so far.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    pub fn is_spent(&self) -> bool {
        self.guesses >= self.allowed && self.overtime.as_ref().is_none_or(Deadline::has_passed)
    }

    /// Counts other work as so many guesses, unless it is too late for any.
    pub fn charge(&mut self, guesses: u64) -> Result<(), GaveUp> {
        self.spend(1)?;
        self.guesses += guesses;
        Ok(())
    }

    /// Counts a guess, unless that would be one too many. Reads the clock once in `period`.
    #[inline]
    pub(super) fn spend(&mut self, period: u64) -> Result<(), GaveUp> {
        if self.is_spent() {
            return Err(GaveUp::OutOfBudget);
        }
        if self.guesses.is_multiple_of(period) {
            self.deadline.check()?;
        }
        self.guesses += 1;
        Ok(())
    }
}
