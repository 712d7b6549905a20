//! The clauses of each primitive.

use super::clauses::Clauses;
use super::combination::{self, presence};
use super::diagram;
use super::too_large::{MOST_DIGIT_PAIRS, TooLarge};
use super::var_map::VarMap;
use crate::cnf::Lit;
use crate::model::{Diagram, MOST_STEPS, Model, Primitive, Var};
use crate::puzzle::Digit;

/// A digit with up to this many non-partners has each banned by a clause of its own.
const MOST_BANS: usize = 2;
/// Up to this many digits, a digit's partners are listed even then: it propagates sooner.
const LARGEST_FOR_SUPPORTS: usize = 16;

/// Refuses pairs of cells whose digits it would take minutes even to go through.
pub(super) fn check_pairs(model: &Model, map: &VarMap) -> Result<(), TooLarge> {
    let digit_pairs = |primitive: &Primitive| match primitive {
        Primitive::Pair([a, b], _) => (map.domain(*a).len() * map.domain(*b).len()) as u64,
        _ => 0,
    };
    match model.constraints().iter().map(|constraint| digit_pairs(&constraint.primitive)).sum() {
        ..=MOST_DIGIT_PAIRS => Ok(()),
        pairs => Err(TooLarge::digit_pairs(pairs)),
    }
}

/// For each of the model's constraints, its diagram if it is an automaton.
pub(super) fn unroll(model: &Model, map: &VarMap) -> Result<Vec<Option<Diagram>>, TooLarge> {
    let mut room = MOST_STEPS;
    let diagrams = model.constraints().iter().map(|constraint| match &constraint.primitive {
        Primitive::Automaton(automaton) => Ok(Some(automaton.unroll(map.domains(), &mut room)?)),
        _ => Ok(None),
    });
    diagrams.collect()
}

pub(super) fn write(
    out: &mut Clauses<'_>,
    map: &VarMap,
    primitive: &Primitive,
    diagram: Option<&Diagram>,
) {
    match primitive {
        Primitive::Among(var, digits) => {
            for digit in map.domain(*var) - *digits {
                out.add([!map.lit(*var, digit)]);
            }
        }
        Primitive::Pair([a, b], allows) => {
            supports(out, map, [*a, *b], allows);
            supports(out, map, [*b, *a], &|y, x| allows(x, y));
        }
        Primitive::Combination(vars, sets) => combination::write(out, map, vars, sets),
        Primitive::Cover(parts) => {
            for digit in map.all_digits() {
                let present: Vec<Lit> =
                    parts.iter().map(|vars| presence(out, map, vars, digit)).collect();
                out.add(present);
            }
        }
        Primitive::Automaton(_) => diagram::write(out, map, diagram.expect("it was unrolled")),
    }
}

/// The support encoding (Gent, "Arc Consistency in SAT"): a digit in `a` needs one of its
/// partners in `b`. Where it has few non-partners, banning those says the same in shorter clauses.
fn supports(
    out: &mut Clauses<'_>,
    map: &VarMap,
    [a, b]: [Var; 2],
    allows: &dyn Fn(Digit, Digit) -> bool,
) {
    for (x, here) in map.choices(a) {
        let (partners, others): (Vec<_>, Vec<_>) = map.choices(b).partition(|&(y, _)| allows(x, y));
        if others.len() <= MOST_BANS {
            others.iter().for_each(|&(_, there)| out.add([!here, !there]));
        }
        if !others.is_empty()
            && (others.len() > MOST_BANS || map.all_digits().len() <= LARGEST_FOR_SUPPORTS)
        {
            out.add(partners.iter().map(|&(_, there)| there).chain([!here]));
        }
    }
}
