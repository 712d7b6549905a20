//! Puzzles and helpers for the unit tests.

pub mod strategies;

use std::ops::ControlFlow;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::backtrack::{self, Budget};
use crate::puzzle::{Grid, Puzzle};
use crate::stop::Deadline;

pub const INKALA: &str =
    "800000000003600000070090200050007000000045700000100030001000068008500010090000400";
pub const INKALA_SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
pub const SEVEN_SOLUTIONS: &str =
    "430000000020400000900081026004903052090568034803240600309850000206739185500020040";

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{error} in {text}"))
}

pub fn grid(text: &str) -> Grid {
    puzzle(text).into_givens()
}

/// Every solution, by the backtracker.
pub fn solutions(puzzle: &Puzzle) -> Vec<Grid> {
    let mut all = Vec::new();
    backtrack::search(puzzle, &mut Budget::until(Deadline::NEVER), &mut |grid| {
        all.push(grid);
        ControlFlow::Continue(())
    })
    .unwrap();
    all
}
