//! Deduction without search. It narrows a model's domains, and keeps every solution.

mod bands;
mod linear_bound;
mod matching;
mod propagate;
mod prune;
mod singles;
#[cfg(test)]
mod tests;

pub(crate) use matching::keep_matchable;
pub(crate) use propagate::Contradiction;
pub(crate) use prune::{Kept, combination as keep_arrangeable, prune};
pub(crate) use singles::place_singles;

use self::bands::Bands;
use self::propagate::Propagator;
use crate::model::Model;
use crate::puzzle::DigitSet;
use crate::stop::{Deadline, GaveUp};

/// The domains that are left, or `None` if there is no solution. The digit of a variable that
/// has only one is gone from the rest of its groups.
pub(crate) fn presolve(
    model: &Model,
    deadline: &Deadline,
) -> Result<Option<Vec<DigitSet>>, GaveUp> {
    Propagator::new(model, model.domains().to_vec()).run(deadline)
}

/// The same, and then the linear bound, for as long as it removes something. It takes some
/// milliseconds, so it is for puzzles that have proved hard.
pub(crate) fn presolve_and_bound(
    model: &Model,
    deadline: &Deadline,
) -> Result<Option<Vec<DigitSet>>, GaveUp> {
    let mut left = presolve_and_probe(model, deadline)?;
    while let Some(domains) = &mut left
        && linear_bound::narrow(model, domains, deadline)?
    {
        left = Propagator::new(model, std::mem::take(domains)).run(deadline)?;
    }
    Ok(left)
}

/// The same, but a classic 9x9 is also probed, which is both faster and stronger.
pub(crate) fn presolve_and_probe(
    model: &Model,
    deadline: &Deadline,
) -> Result<Option<Vec<DigitSet>>, GaveUp> {
    if model.is_classic() {
        return Ok(Bands::presolve(model.domains()).map(|bands| bands.domains()));
    }
    presolve(model, deadline)
}

/// A contradiction that a person can see on the grid, with no chain of deductions.
pub(crate) fn visible_contradiction(model: &Model) -> Option<Contradiction> {
    Propagator::new(model, model.domains().to_vec()).without_propagating()
}
