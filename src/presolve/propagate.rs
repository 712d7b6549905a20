//! Presolve for any model.
//!
//! Singles and subsets come from matching each group's variables to its digits, locked candidates
//! from overlapping groups, and fish from lattices. Each primitive prunes for itself.

use super::matching::keep_matchable;
use super::prune::prune;
use crate::model::{Crossing, GroupIndex, Groups, MOST_STEPS, Model, OverBudget, StepBudget, Var};
use crate::puzzle::{Digit, DigitSet};
use crate::stop::{Deadline, GaveUp};

/// Why no solution can exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Contradiction {
    /// No digit is left for the variable.
    NoDigit(Var),
    /// The full group has no variable left for the digit.
    NoPlace { group: GroupIndex, digit: Digit },
    /// These variables of a group have fewer digits between them than they need.
    HallSet { group: GroupIndex, vars: Vec<Var>, digits: DigitSet },
    /// In these base houses a digit fits only these cover houses, which are fewer.
    Fish { digit: Digit, base: Vec<GroupIndex>, cover: Vec<GroupIndex> },
    /// A primitive cannot hold.
    Primitive,
}

type Deduction = Result<(), Contradiction>;

/// What has changed since it was last looked at.
struct DirtySet {
    flags: Vec<bool>,
    count: usize,
}

impl DirtySet {
    fn all(count: usize) -> Self {
        Self { flags: vec![true; count], count }
    }

    fn set(&mut self, index: usize, is_dirty: bool) {
        let was_dirty = std::mem::replace(&mut self.flags[index], is_dirty);
        self.count = self.count + usize::from(is_dirty) - usize::from(was_dirty);
    }
}

pub(super) struct Propagator<'a> {
    model: &'a Model,
    groups: &'a Groups,
    domains: Vec<DigitSet>,
    constraints_of: Vec<Vec<usize>>,
    dirty_groups: DirtySet,
    dirty_constraints: DirtySet,
    /// Variables that are down to one digit, which their peers have yet to lose.
    singles: Vec<Var>,
    /// Once the automata have proved too large, they are left to the encoder to refuse.
    automata_fit: bool,
}

impl<'a> Propagator<'a> {
    pub fn new(model: &'a Model, domains: Vec<DigitSet>) -> Self {
        let mut constraints_of = vec![Vec::new(); domains.len()];
        for (index, constraint) in model.constraints().iter().enumerate() {
            constraint.primitive.vars().into_iter().for_each(|var| constraints_of[var].push(index));
        }
        Self {
            model,
            groups: model.groups(),
            singles: model.vars().filter(|&var| domains[var].len() <= 1).collect(),
            domains,
            constraints_of,
            dirty_groups: DirtySet::all(model.groups().all().len()),
            dirty_constraints: DirtySet::all(model.constraints().len()),
            automata_fit: true,
        }
    }

    /// Deduces to a fixed point, with the cheaper means first. `None` is a contradiction.
    pub fn run(mut self, deadline: &Deadline) -> Result<Option<Vec<DigitSet>>, GaveUp> {
        let mut result = self.place_singles();
        while result.is_ok() && self.dirty_groups.count + self.dirty_constraints.count > 0 {
            result = self.round(deadline);
            deadline.check()?;
        }
        Ok(result.is_ok().then_some(self.domains))
    }

    /// It stops anywhere once the deadline has passed.
    fn round(&mut self, deadline: &Deadline) -> Deduction {
        for group in 0..self.groups.all().len() {
            if self.dirty_groups.flags[group] && !deadline.has_passed() {
                self.match_group(group)?;
            }
        }
        if self.dirty_groups.count == 0 {
            self.prune_primitives(deadline)?;
        }
        if self.dirty_groups.count + self.dirty_constraints.count == 0 {
            self.lock_candidates();
            self.place_singles()?;
        }
        if self.dirty_groups.count + self.dirty_constraints.count == 0 {
            self.find_fish()?;
            self.place_singles()?;
        }
        Ok(())
    }

    /// Strikes out what the givens see, and then only looks.
    pub fn without_propagating(mut self) -> Option<Contradiction> {
        let given: Vec<_> = self.singles.iter().map(|&var| (var, self.domains[var])).collect();
        for (var, digit) in given {
            self.eliminate_from_peers(var, digit);
        }
        if let Some(var) = self.model.vars().find(|&var| self.domains[var].is_empty()) {
            return Some(Contradiction::NoDigit(var));
        }
        let groups = 0..self.groups.all().len();
        let no_place =
            groups.clone().filter(|&group| self.groups.is_full(group)).find_map(|group| {
                let absent = self
                    .vars(group)
                    .iter()
                    .fold(self.model.all_digits(), |rest, &var| rest - self.domains[var]);
                Some(Contradiction::NoPlace { group, digit: absent.lowest()? })
            });
        let hall_sets = groups.filter_map(|group| self.matchable(group).err());
        let size = |found: &Contradiction| {
            if let Contradiction::HallSet { vars, .. } = found { vars.len() } else { 0 }
        };
        no_place.or_else(|| hall_sets.min_by_key(size)).or_else(|| self.find_fish().err())
    }

    fn vars(&self, group: GroupIndex) -> &'a [Var] {
        &self.groups.all()[group].vars
    }

    fn keep(&mut self, var: Var, digits: DigitSet) {
        let kept = self.domains[var] & digits;
        if kept != self.domains[var] {
            self.domains[var] = kept;
            self.groups.of(var).iter().for_each(|&group| self.dirty_groups.set(group, true));
            self.constraints_of[var]
                .iter()
                .for_each(|&index| self.dirty_constraints.set(index, true));
            if kept.len() <= 1 {
                self.singles.push(var);
            }
        }
    }

    fn eliminate_from_peers(&mut self, var: Var, taken: DigitSet) {
        let Some(digit) = taken.lowest() else { return };
        for &group in self.groups.of(var) {
            for &peer in self.vars(group) {
                if peer != var && self.domains[peer].contains(digit) {
                    self.keep(peer, self.domains[peer] - taken);
                }
            }
        }
    }

    fn place_singles(&mut self) -> Deduction {
        while let Some(var) = self.singles.pop() {
            if self.domains[var].is_empty() {
                return Err(Contradiction::NoDigit(var));
            }
            self.eliminate_from_peers(var, self.domains[var]);
        }
        Ok(())
    }

    fn matchable(&self, group: GroupIndex) -> Result<Vec<DigitSet>, Contradiction> {
        let vars = self.vars(group);
        let mut domains: Vec<DigitSet> = vars.iter().map(|&var| self.domains[var]).collect();
        keep_matchable(&mut domains).map_err(|hall| Contradiction::HallSet {
            group,
            vars: hall.cells.iter().map(|&k| vars[k]).collect(),
            digits: hall.digits,
        })?;
        Ok(domains)
    }

    fn match_group(&mut self, group: GroupIndex) -> Deduction {
        for (&var, digits) in self.vars(group).iter().zip(self.matchable(group)?) {
            self.keep(var, digits);
        }
        self.dirty_groups.set(group, false);
        self.place_singles()
    }

    fn prune_primitives(&mut self, deadline: &Deadline) -> Deduction {
        let mut budget = StepBudget::new(if self.automata_fit { MOST_STEPS } else { 0 }, deadline);
        for (index, constraint) in self.model.constraints().iter().enumerate() {
            if !self.dirty_constraints.flags[index] || deadline.has_passed() {
                continue;
            }
            self.dirty_constraints.set(index, false);
            match prune(
                &constraint.primitive,
                &mut self.domains,
                self.model.all_digits(),
                &mut budget,
            ) {
                Ok(Some(kept)) => kept.into_iter().for_each(|(var, digits)| self.keep(var, digits)),
                Ok(None) => return Err(Contradiction::Primitive),
                Err(OverBudget::TooManySteps) => (self.automata_fit, budget.steps) = (false, 0),
                Err(OverBudget::GaveUp(_)) => break,
            }
            self.place_singles()?;
        }
        Ok(())
    }

    /// A digit that a full group has only where it overlaps another is nowhere else in that other.
    fn lock_candidates(&mut self) {
        // For each other group, how many variables it shares and their digits.
        let mut shared = vec![(0, DigitSet::EMPTY); self.groups.all().len()];
        for full in (0..shared.len()).filter(|&group| self.groups.is_full(group)) {
            let mut overlapped = Vec::new();
            for &var in self.vars(full) {
                for &other in self.groups.of(var).iter().filter(|&&other| other != full) {
                    shared[other] = (shared[other].0 + 1, shared[other].1 | self.domains[var]);
                    overlapped.push(other);
                }
            }
            for other in overlapped {
                let (count, digits) = std::mem::take(&mut shared[other]);
                if count > 1 {
                    self.lock(full, other, digits);
                }
            }
        }
    }

    fn lock(&mut self, full: GroupIndex, other: GroupIndex, shared: DigitSet) {
        let outside = self.vars(full).iter().filter(|&&var| !self.groups.of(var).contains(&other));
        let locked = outside.fold(shared, |locked, &var| locked - self.domains[var]);
        if locked.is_empty() {
            return;
        }
        for &var in self.vars(other) {
            if !self.groups.of(var).contains(&full) {
                self.keep(var, self.domains[var] - locked);
            }
        }
    }

    fn find_fish(&mut self) -> Deduction {
        let mut lattices = self.groups.crossings().iter().filter(|crossing| crossing.is_lattice);
        lattices.try_for_each(|lattice| self.match_base_to_cover(lattice))
    }

    /// A digit takes a different cover house in each base house: matching those finds every
    /// basic fish.
    fn match_base_to_cover(
        &mut self,
        Crossing { base, cover, covered_by, .. }: &Crossing,
    ) -> Deduction {
        // The matcher works on digit sets, so cover house k stands as the digit of index k.
        let groups = self.groups;
        let meetings = |k: usize| {
            let covers =
                covered_by[k].iter().flatten().map(|&cover| Digit::from_index(cover.into()));
            groups.all()[base[k]].vars.iter().copied().zip(covers)
        };
        let mut by_digit = vec![vec![DigitSet::EMPTY; base.len()]; groups.digits()];
        let all_meetings =
            (0..base.len()).flat_map(|k| meetings(k).map(move |meeting| (k, meeting)));
        for (k, (var, cover)) in all_meetings {
            self.domains[var]
                .into_iter()
                .for_each(|digit| by_digit[digit.index()][k].insert(cover));
        }
        for (digit, before) in self.model.all_digits().into_iter().zip(by_digit) {
            let mut after = before.clone();
            keep_matchable(&mut after).map_err(|hall| Contradiction::Fish {
                digit,
                base: hall.cells.iter().map(|&k| base[k]).collect(),
                cover: hall.digits.into_iter().map(|k| cover[k.index()]).collect(),
            })?;
            for k in (0..base.len()).filter(|&k| before[k] != after[k]) {
                for (var, _) in meetings(k).filter(|&(_, cover)| !after[k].contains(cover)) {
                    self.keep(var, self.domains[var] - DigitSet::only(digit));
                }
            }
        }
        Ok(())
    }
}
