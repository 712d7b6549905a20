//! The second solver. It shares no propagation code with the SAT path.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod board;
mod budget;
mod checks;
mod general;

pub(crate) use budget::{Budget, Found};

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
