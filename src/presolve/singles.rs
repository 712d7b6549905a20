//! The least presolve: naked and hidden singles in a plain model.

use crate::model::Model;
use crate::puzzle::DigitSet;

/// The domains that are left, or `None` if there is no solution.
pub(crate) fn place_singles(model: &Model) -> Option<Vec<DigitSet>> {
    let (mut domains, mut has_changed) = (model.domains().to_vec(), true);
    let mut open: Vec<_> =
        model.groups().all().iter().map(|group| (group.vars.clone(), model.all_digits())).collect();
    while std::mem::take(&mut has_changed) {
        // Each group keeps only its variables and digits that are still to be matched.
        for (vars, missing) in &mut open {
            vars.retain(|&var| {
                let is_placed = domains[var].single().is_some_and(|digit| missing.contains(digit));
                if is_placed {
                    *missing = *missing - domains[var];
                }
                !is_placed
            });
            let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
            for &var in &*vars {
                (once, twice) = (once | domains[var], twice | (once & domains[var]));
            }
            if once & *missing != *missing {
                return None;
            }
            for &var in &*vars {
                let left = domains[var] & *missing;
                let hidden = left - twice;
                if left.is_empty() || !hidden.is_empty() && hidden.single().is_none() {
                    return None;
                }
                let kept = if hidden.is_empty() { left } else { hidden };
                has_changed |= std::mem::replace(&mut domains[var], kept) != kept;
            }
        }
    }
    Some(domains)
}
