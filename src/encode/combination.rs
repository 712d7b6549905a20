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
        let having = |digit| {
            sets.iter().rev().fold(0, |all, set| all << 1 | Sets::from(set.contains(digit)))
        };
        let bans = map
            .all_digits()
            .into_iter()
            .zip(present)
            .map(|(digit, lit)| [(lit, !having(digit)), (!lit, having(digit))]);
        write_primes(out, &Vec::from_iter(bans), &mut Vec::new(), (1 << sets.len()) - 1);
    } else {
        write_selectors(out, &present, &sets);
    }
}

/// A bit for each set. Nine digits have at most 126 sets of one size.
type Sets = u128;

/// Writes each least clause that all the sets satisfy, among those that extend `clause` by some of the
/// `rest`. A literal comes with the sets that do not satisfy it. Unit propagation then draws every
/// conclusion about presence, with no further auxiliary variable.
fn write_primes(
    out: &mut Clauses<'_>,
    rest: &[[(Lit, Sets); 2]],
    clause: &mut Vec<(Lit, Sets)>,
    all: Sets,
) {
    let failing = |skipped| {
        let others = clause.iter().enumerate().filter(|&(k, _)| k != skipped);
        others.fold(all, |sets, (_, literal)| sets & literal.1)
    };
    let left = failing(clause.len());
    if (0..clause.len()).any(|k| failing(k) == left) {
        return;
    } else if left == 0 {
        return out.add(clause.iter().map(|&(lit, _)| lit));
    }
    for (k, signs) in rest.iter().enumerate() {
        for &literal in signs.iter().filter(|literal| left & !literal.1 != 0) {
            clause.push(literal);
            write_primes(out, &rest[k + 1..], clause, all);
            clause.pop();
        }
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
