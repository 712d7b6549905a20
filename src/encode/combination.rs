//! That the set of some cells' digits is one of a list of sets, as in a killer cage or on a renban.
//!
//! An auxiliary variable for each digit says that it is present. What the solver learns about those holds for
//! every arrangement inside the cage, which is what makes hard killers tractable.

use super::clauses::Clauses;
use super::meaning::Role;
use super::var_map::VarMap;
use crate::cnf::Lit;
use crate::model::Var;
use crate::puzzle::{Digit, DigitSet};

/// Up to this side there are few enough prime implicates to write them all.
const LARGEST_FOR_PRIMES: usize = 9;

/// The auxiliary variable that says the digit is in one of the variables.
pub(super) fn presence(out: &mut Clauses<'_>, map: &VarMap, vars: &[Var], digit: Digit) -> Lit {
    let places = vars.iter().map(|&var| map.lit(var, digit));
    out.shared_any_of(places.filter(|&lit| lit != Lit::FALSE).collect())
}

pub(super) fn write(out: &mut Clauses<'_>, map: &VarMap, vars: &[Var], sets: &[DigitSet]) {
    let fits = |set: &DigitSet| {
        let reach = vars.iter().map(|&var| map.domain(var) & *set);
        reach.clone().all(|digits| !digits.is_empty())
            && reach.fold(DigitSet::EMPTY, |all, digits| all | digits) == *set
    };
    let sets: Vec<DigitSet> = sets.iter().copied().filter(fits).collect();
    let digits = map.all_digits().into_iter();
    let present: Vec<Lit> = digits.map(|digit| presence(out, map, vars, digit)).collect();
    if present.len() <= LARGEST_FOR_PRIMES {
        let masks: Vec<u64> = sets.iter().map(|set| set.mask()).collect();
        write_primes(out, &present, &masks, Pattern::default());
    } else {
        write_selectors(out, &present, &sets);
    }
}

/// That some digits are present and some absent. Both fields are digit masks.
#[derive(Clone, Copy, Default)]
struct Pattern {
    decided: u64,
    present: u64,
}

/// Bans each least pattern that no set has, among those that extend `pattern` by higher digits.
/// Unit propagation then draws every conclusion about presence, with no further auxiliary variable.
fn write_primes(out: &mut Clauses<'_>, present: &[Lit], sets: &[u64], pattern: Pattern) {
    let occurs = |decided: u64| sets.iter().any(|set| (set ^ pattern.present) & decided == 0);
    if occurs(pattern.decided) {
        for digit in (u64::BITS - pattern.decided.leading_zeros()) as usize..present.len() {
            for bit in [0, 1 << digit] {
                let longer = Pattern {
                    decided: pattern.decided | 1 << digit,
                    present: pattern.present | bit,
                };
                write_primes(out, present, sets, longer);
            }
        }
        return;
    }
    let decided = (0..present.len()).filter(|digit| pattern.decided >> digit & 1 == 1);
    if decided.clone().all(|digit| occurs(pattern.decided ^ 1 << digit)) {
        out.add(decided.map(|digit| present[digit].with_sign(pattern.present >> digit & 1 == 0)));
    }
}

/// A further auxiliary variable for each set says that it is the one.
fn write_selectors(out: &mut Clauses<'_>, present: &[Lit], sets: &[DigitSet]) {
    let chosen = out.choice(sets.len(), |k| Role::Digits(sets[k]));
    out.add(chosen.iter().copied());
    for (digit, &present) in DigitSet::up_to(present.len()).into_iter().zip(present) {
        for (has, state) in [(true, present), (false, !present)] {
            let agreeing = || {
                sets.iter()
                    .zip(&chosen)
                    .filter(|(set, _)| set.contains(digit) == has)
                    .map(|(_, &lit)| lit)
            };
            agreeing().for_each(|chosen| out.add([!chosen, state]));
            out.add(agreeing().chain([!state]));
        }
    }
}
