//! The clauses for each variable's digit, and for all-different groups.

use std::collections::HashSet;

use super::clauses::Clauses;
use super::meaning::Topic;
use super::options::{Depth, Encoding};
use super::var_map::VarMap;
use crate::cnf::Lit;
use crate::model::{GroupIndex, Groups, Var};
use crate::puzzle::{Digit, DigitSet};

/// Asking the sink whether it has stopped reads the clock, so it is asked once in this many.
const VARS_PER_CHECK: usize = 64;

pub(super) fn write_vars(out: &mut Clauses<'_>, map: &VarMap, groups: &Groups) {
    let (mut lits, unknowns) =
        (Vec::new(), HashSet::<Var>::from_iter(map.unknowns(false).chain(map.unknowns(true))));
    for (k, var) in map.vars().filter(|&var| !map.is_settled(var)).enumerate() {
        if k.is_multiple_of(VARS_PER_CHECK) && out.has_stopped() {
            return;
        }
        lits.clear();
        lits.extend(map.choices(var).map(|(_, lit)| lit));
        let is_flag = lits[0] == !lits[1];
        if map.is_cell(var) || unknowns.contains(&var) {
            out.declare_choice(&lits[usize::from(is_flag)..]);
        }
        if is_flag {
            continue;
        }
        out.about(Topic::SomeDigit(var));
        out.add(lits.iter().copied());
        // In a full house, a variable with two digits would leave another none.
        let is_implied = || groups.houses_of(var).any(|house| groups.is_full(house));
        if out.spec().encoding != Encoding::Minimal || !is_implied() {
            out.about(Topic::AtMostOneDigit(var));
            out.at_most_one(&lits);
        }
    }
}

/// The open variables of one group that can take one digit.
#[derive(Clone, Default)]
struct Places {
    vars: Vec<Var>,
    lits: Vec<Lit>,
}

/// Writes groups one at a time, with the same buffers for all.
pub(super) struct GroupWriter<'a> {
    map: &'a VarMap,
    groups: &'a Groups,
    by_digit: Vec<Places>,
    /// Whether it may leave out what an earlier house says.
    pub relies_on_houses: bool,
}

impl<'a> GroupWriter<'a> {
    pub fn new(map: &'a VarMap, groups: &'a Groups) -> Self {
        Self {
            map,
            groups,
            by_digit: vec![Places::default(); groups.digits()],
            relies_on_houses: true,
        }
    }

    pub fn write(&mut self, out: &mut Clauses<'_>, group: GroupIndex) {
        let vars = &self.groups.all()[group].vars;
        // A SAT solver would take exponential time to see this.
        if vars.len() > self.groups.digits() {
            out.about(Topic::TooFewDigits(group));
            return out.add([]);
        }
        // Without presolve, a variable that is no cell may be settled and still have its digit elsewhere.
        let settled = vars.iter().filter(|&&var| self.map.is_settled(var));
        let taken: DigitSet = settled.clone().flat_map(|&var| self.map.domain(var)).collect();
        if taken.len() < settled.count() {
            out.about(Topic::TooFewDigits(group));
            out.add([]);
        }
        for &var in vars.iter().filter(|&&var| !self.map.is_settled(var)) {
            for (digit, lit) in self.map.choices(var) {
                if taken.contains(digit) {
                    out.about(Topic::AtMostOnePlace(group, digit));
                    out.add([!lit]);
                    continue;
                }
                self.by_digit[digit.index()].vars.push(var);
                self.by_digit[digit.index()].lits.push(lit);
            }
        }
        let by_digit = self.map.all_digits().into_iter().zip(&mut self.by_digit);
        for (digit, places) in by_digit.filter(|(_, places)| !places.vars.is_empty()) {
            write_places(out, self.groups, group, digit, places, self.relies_on_houses);
            places.vars.clear();
            places.lits.clear();
        }
    }
}

fn write_places(
    out: &mut Clauses<'_>,
    groups: &Groups,
    index: GroupIndex,
    digit: Digit,
    Places { vars, lits }: &Places,
    relies_on_houses: bool,
) {
    let (options, group) = (out.spec(), &groups.all()[index]);
    // The textbook encodings let a box repeat what its rows and columns say. Otherwise each
    // clause comes once.
    let is_textbook =
        group.rules.is_empty() && options.presolve.is_none_or(|depth| depth == Depth::Singles);
    let skips_repeats = relies_on_houses && group.overlaps_earlier_house && !is_textbook;
    if skips_repeats && groups.earlier_house_has(index, vars) {
        return;
    }
    if groups.is_full(index) && matches!(options.encoding, Encoding::Extended | Encoding::Triad) {
        out.about(Topic::SomePlace(index, digit));
        out.add(lits.iter().copied());
    }
    out.about(Topic::AtMostOnePlace(index, digit));
    if !skips_repeats || !out.is_pairwise(lits.len()) {
        return out.at_most_one(lits);
    }
    for (a, b) in (0..vars.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        if !groups.earlier_house_has(index, &[vars[a], vars[b]]) {
            out.add([!lits[a], !lits[b]]);
        }
    }
}
