//! What each primitive rules out by itself. With one digit left for each of its variables, it
//! rules out everything unless it holds.

use super::matching::keep_matchable;
use crate::model::{Diagram, OverBudget, Primitive, StepBudget, Var};
use crate::puzzle::DigitSet;

/// The digits that some variables may keep, or `None` if the primitive cannot hold.
pub(crate) type Kept = Option<Vec<(Var, DigitSet)>>;

/// An automaton's steps are taken from the budget. The domains are left as they were.
pub(crate) fn prune(
    primitive: &Primitive,
    domains: &mut [DigitSet],
    all_digits: DigitSet,
    budget: &mut StepBudget<'_>,
) -> Result<Kept, OverBudget> {
    Ok(match primitive {
        Primitive::Among(var, digits) => Some(vec![(*var, *digits)]),
        Primitive::Pair([a, b], allows) => {
            let (left, right) = (domains[a.index()], domains[b.index()]);
            let left = left.filter(|x| right.into_iter().any(|y| allows(x, y)));
            let right = right.filter(|y| left.into_iter().any(|x| allows(x, y)));
            Some(vec![(*a, left), (*b, right)])
        }
        Primitive::Combination(vars, sets) => combination(vars, sets, domains),
        Primitive::Cover(parts) => cover(&parts.concat(), domains, all_digits),
        Primitive::Automaton(automaton) => {
            let Diagram { layers, accepts } = automaton.unroll(domains, budget)?;
            let used = layers
                .iter()
                .map(|(var, steps)| (*var, steps.iter().map(|step| step.digit).collect()));
            accepts.then(|| used.collect())
        }
        Primitive::Any(branches) => any(branches, domains, all_digits, budget)?,
        Primitive::Connected(_) | Primitive::Areas(_) => {
            let is_open = primitive.vars().iter().any(|var| domains[var.index()].len() > 1);
            (is_open || primitive.holds(domains, all_digits)).then(Vec::new)
        }
    })
}

/// Rules out what every branch that may still hold rules out.
fn any(
    branches: &[Vec<Primitive>],
    domains: &mut [DigitSet],
    all_digits: DigitSet,
    budget: &mut StepBudget<'_>,
) -> Result<Kept, OverBudget> {
    let mut kept: Kept = None;
    for branch in branches {
        let mut before = Vec::new();
        let may_hold = narrow(branch, domains, all_digits, budget, &mut before);
        if let Ok(true) = may_hold {
            let kept = kept.get_or_insert_with(|| {
                before.iter().map(|&(var, _)| (var, DigitSet::EMPTY)).collect()
            });
            kept.iter_mut().for_each(|(var, digits)| *digits |= domains[var.index()]);
        }
        before.into_iter().rev().for_each(|(var, digits)| domains[var.index()] = digits);
        may_hold?;
    }
    Ok(kept)
}

/// Prunes with each primitive once, and notes each domain as it was before. Returns whether all of
/// them may hold.
fn narrow(
    primitives: &[Primitive],
    domains: &mut [DigitSet],
    all_digits: DigitSet,
    budget: &mut StepBudget<'_>,
    before: &mut Vec<(Var, DigitSet)>,
) -> Result<bool, OverBudget> {
    for primitive in primitives {
        let Some(kept) = prune(primitive, domains, all_digits, budget)? else { return Ok(false) };
        for (var, digits) in kept {
            let domain = &mut domains[var.index()];
            if *domain & digits != *domain {
                before.push((var, *domain));
                *domain &= digits;
            }
            if domain.is_empty() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Keeps the digits that some arrangement of some set uses.
pub(crate) fn combination(vars: &[Var], sets: &[DigitSet], domains: &[DigitSet]) -> Kept {
    let mut kept: Vec<_> = vars.iter().map(|&var| (var, DigitSet::EMPTY)).collect();
    let mut fits = false;
    for &set in sets {
        let mut usable: Vec<DigitSet> = vars.iter().map(|var| domains[var.index()] & set).collect();
        if keep_matchable(&mut usable).is_ok() {
            kept.iter_mut().zip(usable).for_each(|((_, kept), usable)| *kept |= usable);
            fits = true;
        }
    }
    fits.then_some(kept)
}

/// Gives a digit that has one place to that place.
fn cover(vars: &[Var], domains: &[DigitSet], all_digits: DigitSet) -> Kept {
    let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
    for var in vars {
        twice |= once & domains[var.index()];
        once |= domains[var.index()];
    }
    let only_place =
        |&var: &Var| Some((var, DigitSet::only((domains[var.index()] - twice).lowest()?)));
    (once == all_digits).then(|| vars.iter().filter_map(only_place).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cover_places_a_digit_that_has_one_place() {
        let (vars, all): (Vec<Var>, _) = (Var::all(3).collect(), DigitSet::up_to(3));
        let domains = |masks: [u64; 3]| masks.map(DigitSet::from_mask);
        let placed = vec![(vars[1], DigitSet::from_mask(0b100))];
        assert_eq!(cover(&vars, &domains([0b011, 0b111, 0b011]), all), Some(placed));
        assert_eq!(cover(&vars, &domains([0b011; 3]), all), None);
    }
}
