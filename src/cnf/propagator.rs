//! Unit propagation with two watched literals.

use std::ops::Range;

use super::{ClauseSink, Lit};

/// A formula, and the values that its unit clauses force.
#[derive(Default)]
pub(crate) struct Propagator {
    /// By literal.
    is_true: Vec<bool>,
    trail: Vec<Lit>,
    lits: Vec<Lit>,
    /// A clause's first two literals are watched. A deleted clause is empty.
    clauses: Vec<Range<usize>>,
    /// By literal: each clause that watches it, with another of its literals that may satisfy it.
    watches: Vec<Vec<(u32, Lit)>>,
    /// The same for clauses of two literals, which need no look at the clause.
    binaries: Vec<Vec<(u32, Lit)>>,
    /// By variable: the clause that gave it its value, unless it was assumed.
    reasons: Vec<Option<u32>>,
    /// The clause that was last found false.
    conflict: Option<u32>,
    is_refuted: bool,
}

/// A state to come back to.
#[derive(Clone, Copy)]
pub(crate) struct Level(usize);

impl Propagator {
    pub fn value(&self, lit: Lit) -> Option<bool> {
        [true, false]
            .into_iter()
            .find(|&value| self.is_true.get(lit.with_sign(value).index()) == Some(&true))
    }

    pub fn is_open(&self, lit: Lit) -> bool {
        self.is_true.get(lit.index() & !1..=lit.index() | 1).is_none_or(|both| both == [false; 2])
    }

    pub fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    fn make_room(&mut self, lits: &[Lit]) {
        let needed = lits.iter().map(|lit| 2 * lit.variable() + 2).max().unwrap_or(0);
        if needed > self.is_true.len() {
            self.is_true.resize(needed, false);
            self.watches.resize(needed, Vec::new());
            self.binaries.resize(needed, Vec::new());
            self.reasons.resize(needed / 2, None);
        }
    }

    /// Keeps what the known values leave of the clause, and returns its number if that is more than a unit.
    pub fn add(&mut self, clause: &[Lit]) -> Option<u32> {
        self.make_room(clause);
        if self.is_refuted || clause.iter().any(|lit| self.is_true[lit.index()]) {
            return None;
        }
        let start = self.lits.len();
        for &lit in clause {
            // The two that are watched must differ.
            let is_repeat = self.lits[start..] == [lit];
            if !self.is_true[(!lit).index()] && !is_repeat {
                self.lits.push(lit);
            }
        }
        match self.lits[start..] {
            [] => self.is_refuted = true,
            [unit] => {
                self.lits.pop();
                self.is_refuted = !self.assume(&[unit]);
            }
            [first, second, ref rest @ ..] => {
                let number = self.clauses.len() as u32;
                self.clauses.push(start..self.lits.len());
                let watches = if rest.is_empty() { &mut self.binaries } else { &mut self.watches };
                watches[first.index()].push((number, second));
                watches[second.index()].push((number, first));
                return Some(number);
            }
        }
        None
    }

    pub fn delete(&mut self, clause: u32) {
        if let both @ [_, _] = &self.lits[std::mem::take(&mut self.clauses[clause as usize])] {
            both.iter().for_each(|lit| self.binaries[lit.index()].retain(|it| it.0 != clause));
        }
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.clauses.iter().map(|range| &self.lits[range.clone()])
    }

    /// Shows `look` what follows from the assumptions; `None` if that is a conflict.
    pub fn assuming<T>(&mut self, assumptions: &[Lit], look: impl FnOnce(&Self) -> T) -> Option<T> {
        let level = self.level();
        let seen = (!self.is_refuted && self.assume(assumptions)).then(|| look(self));
        self.backtrack(level);
        seen
    }

    pub fn level(&self) -> Level {
        Level(self.trail.len())
    }

    pub fn backtrack(&mut self, Level(length): Level) {
        self.trail.drain(length..).for_each(|lit| self.is_true[lit.index()] = false);
    }

    /// Follows the last conflict back through the clauses that led to it, as far as the assumptions
    /// or the literals that are wanted.
    pub fn causes_of_conflict(&self, is_wanted: impl Fn(Lit) -> bool) -> Vec<Lit> {
        let (mut clauses, mut causes) = (Vec::from_iter(self.conflict), Vec::new());
        let mut is_seen = vec![false; self.reasons.len()];
        while let Some(clause) = clauses.pop() {
            for &lit in &self.lits[self.clauses[clause as usize].clone()] {
                match self.reasons[lit.variable()] {
                    _ if std::mem::replace(&mut is_seen[lit.variable()], true) => {}
                    Some(reason) if !is_wanted(lit) => clauses.push(reason),
                    _ => causes.push(!lit),
                }
            }
        }
        causes
    }

    /// Whether denying the clause leads to a conflict: reverse unit propagation, or RUP.
    pub fn implies(&mut self, clause: &[Lit]) -> bool {
        self.assuming(&clause.iter().map(|&lit| !lit).collect::<Vec<_>>(), |_| ()).is_none()
    }

    /// Each of these three returns whether there is no conflict. After one, it must backtrack.
    pub fn assume(&mut self, lits: &[Lit]) -> bool {
        self.make_room(lits);
        let mut next = self.trail.len();
        let mut holds = lits.iter().all(|&lit| self.assign(lit, None));
        while holds && let Some(&lit) = self.trail.get(next) {
            next += 1;
            let binaries = std::mem::take(&mut self.binaries[(!lit).index()]);
            holds = binaries.iter().all(|&(number, other)| self.assign(other, Some(number)));
            self.binaries[(!lit).index()] = binaries;
            holds = holds && self.visit_watchers(!lit);
        }
        holds
    }

    fn assign(&mut self, lit: Lit, reason: Option<u32>) -> bool {
        let is_false = self.is_true[(!lit).index()];
        if is_false {
            self.conflict = reason;
        } else if !std::mem::replace(&mut self.is_true[lit.index()], true) {
            self.reasons[lit.variable()] = reason;
            self.trail.push(lit);
        }
        !is_false
    }

    fn visit_watchers(&mut self, false_lit: Lit) -> bool {
        let (mut watchers, mut holds) =
            (std::mem::take(&mut self.watches[false_lit.index()]), true);
        watchers.retain_mut(|(number, other)| {
            if !holds || self.is_true[other.index()] {
                return true;
            }
            let [first, second, rest @ ..] = &mut self.lits[self.clauses[*number as usize].clone()]
            else {
                return false;
            };
            if *first == false_lit {
                std::mem::swap(first, second);
            }
            *other = *first;
            let open = rest.iter_mut().find(|lit| !self.is_true[(!**lit).index()] && *lit != first);
            if let Some(open) = open {
                std::mem::swap(second, open);
                self.watches[second.index()].push((*number, *first));
                return false;
            }
            holds = self.assign(*other, Some(*number));
            true
        });
        self.watches[false_lit.index()] = watchers;
        holds
    }
}

impl ClauseSink for Propagator {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.add(clause);
    }

    fn has_stopped(&mut self) -> bool {
        self.is_refuted
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Goes over all clauses until none is a unit.
    fn has_conflict(clauses: &[Vec<Lit>], mut known: Vec<Lit>) -> bool {
        loop {
            let unsatisfied =
                clauses.iter().filter(|clause| !clause.iter().any(|lit| known.contains(lit)));
            let mut open = unsatisfied.map(|clause| {
                clause.iter().filter(|&&lit| !known.contains(&!lit)).collect::<Vec<_>>()
            });
            match open.find(|open| open.iter().all(|lit| *lit == open[0])).as_deref() {
                None => return known.iter().any(|&lit| known.contains(&!lit)),
                Some([]) => return true,
                Some([unit, ..]) => known.push(**unit),
            }
        }
    }

    proptest! {
        #![proptest_config(crate::testing::strategies::cases(300))]
        #[test]
        fn it_finds_the_conflicts_that_plain_propagation_finds(
            numbers in prop::collection::vec(prop::collection::vec((1..7usize, any::<bool>()), 1..5), 4..24)
        ) {
            let lit = |&(variable, sign): &(usize, bool)| Lit::positive(variable).with_sign(sign);
            let all: Vec<Vec<Lit>> = numbers.iter().map(|clause| clause.iter().map(lit).collect()).collect();
            let ((questions, clauses), mut propagator) = (all.split_at(3), Propagator::default());
            clauses.iter().for_each(|clause| propagator.add_clause(clause));
            for assumed in questions {
                prop_assert_eq!(propagator.assuming(assumed, |_| ()).is_none(), has_conflict(clauses, assumed.clone()));
            }
        }
    }
}
