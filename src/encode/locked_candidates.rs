//! Locked candidates for a cage: if it has a digit, and a cell that sees part of it has that digit
//! too, then the cage has it in the other part.
//!
//! The houses imply these clauses, but only with them does unit propagation rule the digit out
//! for that cell.

use std::collections::{BTreeMap, BTreeSet};

use super::clauses::Clauses;
use super::combination::presence;
use super::meaning::Topic;
use super::options::Encoding;
use super::var_map::VarMap;
use crate::model::{Groups, Var};

/// The clauses of a cage grow with the square of the side.
const LARGEST_SIDE: usize = 9;

/// They belong to the triad encoding, which does the same for lines and boxes.
pub(super) fn write(out: &mut Clauses<'_>, map: &VarMap, groups: &Groups, cage: &[Var]) {
    if out.spec().encoding != Encoding::Triad || groups.digits() > LARGEST_SIDE {
        return;
    }
    let mut seen_by = BTreeMap::<Var, BTreeSet<Var>>::new();
    for &var in cage {
        for &peer in groups.houses_of(var).flat_map(|house| &groups.all()[house].vars) {
            seen_by.entry(peer).or_default().insert(var);
        }
    }
    seen_by.retain(|&peer, _| !cage.contains(&peer) && !map.is_settled(peer));
    for digit in map.all_digits() {
        out.about(Topic::LockedInCage(digit));
        let has_place = |var: &&Var| map.domain(**var).contains(digit);
        for (&peer, seen) in &seen_by {
            // For one place, the house's own clause says as much.
            if seen.iter().filter(has_place).count() > 1 {
                let present = presence(out, map, cage, digit);
                let unseen = cage.iter().filter(|var| !seen.contains(var));
                let elsewhere = unseen.map(|&var| map.lit(var, digit));
                out.add([!present, !map.lit(peer, digit)].into_iter().chain(elsewhere));
            }
        }
    }
}
