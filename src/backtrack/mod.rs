//! The second solver. It shares no propagation code with the SAT path.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod board;
mod branching;
mod budget;
mod general;
mod groups;
mod implied;
mod mask;
mod propagation;
mod pruners;
mod sampling;
mod start;

pub(crate) use budget::{Budget, Found};
pub(crate) use sampling::Sampler;

use crate::puzzle::Puzzle;
use crate::stop::GaveUp;

/// Reports each solution once, until there is no other or `found` has had enough.
pub(crate) fn search(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
    found: Found<'_>,
) -> Result<(), GaveUp> {
    #[cfg(target_arch = "x86_64")]
    if let Some(result) = avx2::search(puzzle, budget, found) {
        return result;
    }
    general::search(puzzle, budget, found)
}
