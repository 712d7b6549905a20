//! The triad encoding, after the "augmented" encoding in Tom Dillon's Tdoku.
//!
//! A triad is where a line crosses a box. A variable per triad and digit says that the digit is
//! in it, and each row, column and box takes the digit in exactly one of its triads. Unit
//! propagation then finds locked candidates.

use std::collections::BTreeMap;

use super::clauses::Clauses;
use super::meaning::Topic;
use super::var_map::VarMap;
use crate::cnf::Lit;
use crate::model::{Crossing, GroupIndex, Groups, Var};

/// Writes the houses that cross in triads, and returns them. The other groups are left to write.
pub(super) fn write(out: &mut Clauses<'_>, map: &VarMap, groups: &Groups) -> Vec<GroupIndex> {
    let crossings = groups.crossings().iter().filter(|crossing| !crossing.is_lattice);
    crossings.clone().for_each(|crossing| write_crossing(out, map, groups, crossing));
    crossings.flat_map(|crossing| [&crossing.base, &crossing.cover]).flatten().copied().collect()
}

fn write_crossing(out: &mut Clauses<'_>, map: &VarMap, groups: &Groups, crossing: &Crossing) {
    // A variable outside the cover is a triad of its own.
    let mut triads = BTreeMap::<(usize, Result<u8, Var>), Vec<Var>>::new();
    for (line, (&group, covered_by)) in crossing.base.iter().zip(&crossing.covered_by).enumerate() {
        for (&var, cover) in groups.all()[group].vars.iter().zip(covered_by) {
            if !map.is_settled(var) {
                triads.entry((line, cover.ok_or(var))).or_default().push(var);
            }
        }
    }
    for digit in map.all_digits() {
        if out.has_stopped() {
            return;
        }
        out.about(Topic::Triad(digit));
        let mut in_base = vec![Vec::new(); crossing.base.len()];
        let mut in_cover = vec![Vec::new(); crossing.cover.len()];
        for (&(line, cover), vars) in &triads {
            let lits = vars.iter().map(|&var| map.lit(var, digit));
            let triad = out.any_of(&lits.filter(|&lit| lit != Lit::FALSE).collect::<Vec<_>>());
            if triad != Lit::FALSE {
                in_base[line].push(triad);
                cover.into_iter().for_each(|cover| in_cover[usize::from(cover)].push(triad));
            }
        }
        // A box's lone triad is mostly the lone one of its line too, and is then said once.
        let is_new = |(_, triads): &(_, &Vec<Lit>)| triads.len() > 1 || !in_base.contains(triads);
        let houses = crossing
            .base
            .iter()
            .zip(&in_base)
            .chain(crossing.cover.iter().zip(&in_cover).filter(is_new));
        for (&house, triads) in houses.filter(|(_, triads)| !triads.is_empty()) {
            out.about(Topic::OneTriad(house, digit));
            out.exactly_one(triads);
        }
    }
}
