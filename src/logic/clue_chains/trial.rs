//! Follows a supposition, and keeps the cause of each change.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use crate::logic::board::{Board, Candidate};
use crate::logic::scope_solver::Reason;
use crate::model::{GroupIndex, MOST_STEPS, Model, StepBudget, Var};
use crate::presolve::{Kept, keep_matchable, prune};
use crate::puzzle::{Digit, DigitSet};
use crate::stop::{Deadline, GaveUp};

/// What can narrow several cells at once: a position among the model's constraints, or a group.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Narrower {
    Constraint(usize),
    Group(GroupIndex),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Supposed,
    /// This other cell has the digit.
    Seen(Var),
    OnlyPlace(GroupIndex, Digit),
    By(Narrower),
}

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub var: Var,
    pub gone: DigitSet,
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub(super) enum Contradiction {
    NoDigit(Var),
    NoPlace(GroupIndex, Digit),
    Broken(Narrower),
}

/// A trial that ended in a contradiction.
pub(super) struct Refutation {
    pub start: Vec<DigitSet>,
    pub changes: Vec<Change>,
    pub end: Contradiction,
}

pub(in crate::logic) struct Trials<'a> {
    pub(super) model: &'a Model,
    deadline: &'a Deadline,
    vars_of: Vec<Vec<Var>>,
    constraints_of: Vec<Vec<usize>>,
    /// What each has kept of the digits that it was given. Most trials ask the same again.
    known: HashMap<(Narrower, Vec<DigitSet>), Rc<Kept>>,
}

/// Past this, memory is worth more than the time that it saves.
const MOST_KNOWN: usize = 200_000;

struct Trial<'a> {
    domains: Vec<DigitSet>,
    changes: Vec<Change>,
    /// How many of the changes have been looked at for singles.
    seen: usize,
    /// The constraints, and then the groups, whose cells have changed.
    waiting: [VecDeque<Narrower>; 2],
    /// The only rules and houses that may be used.
    scope: Option<&'a [Reason]>,
}

impl<'a> Trials<'a> {
    pub fn new(model: &'a Model, deadline: &'a Deadline) -> Self {
        let mut vars_of = Vec::from_iter(model.constraints().iter().map(|it| it.primitive.vars()));
        let mut constraints_of = vec![Vec::new(); model.domains().len()];
        for (index, vars) in vars_of.iter_mut().enumerate() {
            vars.sort_unstable();
            vars.dedup();
            vars.iter().for_each(|&var| constraints_of[var].push(index));
        }
        Self { model, deadline, vars_of, constraints_of, known: HashMap::new() }
    }

    pub(super) fn vars(&self, narrower: Narrower) -> &[Var] {
        match narrower {
            Narrower::Constraint(index) => &self.vars_of[index],
            Narrower::Group(group) => &self.model.groups().all()[group].vars,
        }
    }

    pub(super) fn reason(&self, narrower: Narrower) -> Option<Reason> {
        match narrower {
            Narrower::Constraint(index) => {
                self.model.constraints()[index].rules.first().copied().map(Reason::Rule)
            }
            Narrower::Group(group) => Some(
                self.model.groups().all()[group]
                    .rules
                    .first()
                    .map_or(Reason::House(group), |&rule| Reason::Rule(rule)),
            ),
        }
    }

    pub(super) fn kept(&mut self, narrower: Narrower, domains: &mut [DigitSet]) -> Rc<Kept> {
        let key =
            (narrower, Vec::from_iter(self.vars(narrower).iter().map(|var| domains[var.index()])));
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let kept = Rc::new(match narrower {
            Narrower::Constraint(index) => {
                let (primitive, budget) = (
                    &self.model.constraints()[index].primitive,
                    &mut StepBudget::new(MOST_STEPS, self.deadline),
                );
                prune(primitive, domains, self.model.all_digits(), budget)
                    .unwrap_or(Some(Vec::new()))
            }
            Narrower::Group(_) => {
                let mut digits = key.1.clone();
                keep_matchable(&mut digits)
                    .ok()
                    .map(|_| self.vars(narrower).iter().copied().zip(digits).collect())
            }
        });
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert(key, kept.clone());
        kept
    }

    /// `None` if supposing these marks breaks nothing.
    pub(super) fn suppose(
        &mut self,
        board: &Board<'_>,
        marks: &[Candidate],
        scope: Option<&[Reason]>,
    ) -> Result<Option<Refutation>, GaveUp> {
        self.deadline.check()?;
        let mut start = self.model.domains().to_vec();
        Var::all(board.marks.len()).for_each(|var| start[var] = board.possible(var));
        let waiting = Default::default();
        let mut trial =
            Trial { domains: start.clone(), changes: Vec::new(), seen: 0, waiting, scope };
        let suppose =
            |&(var, digit): &Candidate| trial.keep(var, DigitSet::only(digit), Cause::Supposed);
        let result = marks.iter().try_for_each(suppose).and_then(|()| self.follow(&mut trial));
        Ok(result.err().map(|end| Refutation { start, changes: trial.changes, end }))
    }

    /// Takes the simplest means first, so that the chain is easy to follow.
    fn follow(&mut self, trial: &mut Trial<'_>) -> Result<(), Contradiction> {
        loop {
            while let Some(&change) = trial.changes.get(trial.seen) {
                trial.seen += 1;
                self.look_for_singles(trial, change)?;
            }
            let Some(narrower) = trial.waiting.iter_mut().find_map(VecDeque::pop_front) else {
                return Ok(());
            };
            let kept = self.kept(narrower, &mut trial.domains);
            for &(var, digits) in Option::as_ref(&kept).ok_or(Contradiction::Broken(narrower))? {
                trial.keep(var, digits, Cause::By(narrower))?;
            }
        }
    }

    fn look_for_singles(
        &self,
        trial: &mut Trial<'_>,
        Change { var, gone, .. }: Change,
    ) -> Result<(), Contradiction> {
        let (groups, scope) = (self.model.groups(), trial.scope);
        let may_use =
            |narrower| scope.zip(self.reason(narrower)).is_none_or(|(all, own)| all.contains(&own));
        for &index in &self.constraints_of[var] {
            let narrower = Narrower::Constraint(index);
            if may_use(narrower) && !trial.waiting[0].contains(&narrower) {
                trial.waiting[0].push_back(narrower);
            }
        }
        for &group in groups.of(var).iter().filter(|&&group| may_use(Narrower::Group(group))) {
            let (vars, own) = (&groups.all()[group].vars, trial.domains[var]);
            for &peer in vars.iter().filter(|&&peer| own.len() == 1 && peer != var) {
                trial.keep(peer, trial.domains[peer] - own, Cause::Seen(var))?;
            }
            for digit in gone.into_iter().filter(|_| groups.is_full(group)) {
                let mut places = vars.iter().filter(|&&place| trial.domains[place].contains(digit));
                match (places.next(), places.next()) {
                    (None, _) => return Err(Contradiction::NoPlace(group, digit)),
                    (Some(&place), None) => {
                        trial.keep(place, DigitSet::only(digit), Cause::OnlyPlace(group, digit))?
                    }
                    _ => {}
                }
            }
            if !trial.waiting[1].contains(&Narrower::Group(group)) {
                trial.waiting[1].push_back(Narrower::Group(group));
            }
        }
        Ok(())
    }
}

impl Trial<'_> {
    fn keep(&mut self, var: Var, digits: DigitSet, cause: Cause) -> Result<(), Contradiction> {
        let gone = self.domains[var] - digits;
        if !gone.is_empty() {
            self.domains[var] &= digits;
            self.changes.push(Change { var, gone, cause });
        }
        if self.domains[var].is_empty() { Err(Contradiction::NoDigit(var)) } else { Ok(()) }
    }
}
