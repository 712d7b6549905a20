//! The second solver. It shares no propagation code with the SAT path.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod board;
mod checks;
mod general;

use std::ops::ControlFlow;

use crate::deadline::Deadline;
use crate::puzzle::{Grid, Puzzle};

/// When a search must give up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub guesses: u64,
    pub deadline: Deadline,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// Every solution was reported.
    Exhausted,
    /// The caller had enough.
    Stopped,
    OutOfGuesses,
    TimedOut,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub end: End,
    pub guesses: u64,
}

impl Search {
    /// Runs a search that counts its guesses, and returns an error to end early.
    fn by(explore: impl FnOnce(&mut u64) -> Result<(), End>) -> Self {
        let mut guesses = 0;
        let end = explore(&mut guesses).err().unwrap_or(End::Exhausted);
        Self { end, guesses }
    }
}

pub(crate) type Found<'a> = &'a mut dyn FnMut(Grid) -> ControlFlow<()>;

impl Budget {
    /// Any number of guesses.
    pub fn until(deadline: Deadline) -> Self {
        Self { guesses: u64::MAX, deadline }
    }

    /// What a cross-check may spend: little beside the SAT solver's work on the same puzzle.
    pub fn for_checking(puzzle: &Puzzle, deadline: Deadline) -> Self {
        let guesses = match puzzle.shape().side() as u64 {
            ..=9 if puzzle.has_ordinary_rules() => 1_000_000,
            ..=16 => 5_000,
            side => side * side / 2,
        };
        Self { guesses, deadline }
    }

    /// More, for listing this many solutions.
    pub fn with_room_for(self, solutions: u64) -> Self {
        let further = solutions.saturating_sub(1).saturating_mul(20);
        Self { guesses: self.guesses.saturating_add(further), ..self }
    }

    /// Counts a guess, unless that would be one too many. Reads the clock once in `period`.
    #[inline]
    fn spend(&self, guesses: &mut u64, period: u64) -> Result<(), End> {
        if *guesses == self.guesses {
            return Err(End::OutOfGuesses);
        }
        if guesses.is_multiple_of(period) && self.deadline.has_passed() {
            return Err(End::TimedOut);
        }
        *guesses += 1;
        Ok(())
    }
}

/// Reports each solution once.
pub(crate) fn search(puzzle: &Puzzle, budget: Budget, found: Found<'_>) -> Search {
    #[cfg(target_arch = "x86_64")]
    if let Some(search) = avx2::search(puzzle, budget, found) {
        return search;
    }
    general::search(puzzle, budget, found)
}
