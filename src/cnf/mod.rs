//! Literals, assignments and the sink that receives clauses: all that `encode` and `sat` share.

mod propagator;

use std::fmt;
use std::ops::{AddAssign, Not};

pub(crate) use propagator::Propagator;

use crate::stop::Deadline;

/// A variable or its negation, numbered as in DIMACS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit(i32);

impl Lit {
    /// A constant, for what presolve has settled. It never reaches a sink.
    pub const TRUE: Self = Self(i32::MAX);
    pub const FALSE: Self = Self(-i32::MAX);

    /// The positive literal of a variable, counting from 1.
    pub fn positive(variable: usize) -> Self {
        debug_assert!((1..i32::MAX as usize).contains(&variable));
        Self(variable as i32)
    }

    pub fn from_dimacs(number: i64) -> Option<Self> {
        (1..i32::MAX as u64).contains(&number.unsigned_abs()).then_some(Self(number as i32))
    }

    pub fn to_dimacs(self) -> i32 {
        self.0
    }

    pub fn variable(self) -> usize {
        self.0.unsigned_abs() as usize
    }

    pub fn is_constant(self) -> bool {
        self == Self::TRUE || self == Self::FALSE
    }

    pub fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// Its place in a table that has an entry for each literal.
    pub fn index(self) -> usize {
        2 * self.variable() + usize::from(self.is_positive())
    }

    pub fn with_sign(self, keep: bool) -> Self {
        if keep { self } else { !self }
    }
}

impl Not for Lit {
    type Output = Self;
    fn not(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The values that a solver gave to variables. Solvers may leave some out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Assignment(Vec<Option<bool>>);

impl Assignment {
    pub fn assign(&mut self, lit: Lit) {
        if self.0.len() <= lit.variable() {
            self.0.resize(lit.variable() + 1, None);
        }
        self.0[lit.variable()] = Some(lit.is_positive());
    }

    pub fn value(&self, lit: Lit) -> Option<bool> {
        let value = match lit {
            Lit::TRUE | Lit::FALSE => Some(true),
            _ => self.0.get(lit.variable()).copied().flatten(),
        };
        value.map(|value| value == lit.is_positive())
    }

    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        let lit = |(variable, value): (usize, &Option<bool>)| {
            value.map(|it| Lit::positive(variable).with_sign(it))
        };
        self.0.iter().enumerate().filter_map(lit)
    }

    /// Whether the literal holds when the variables that were left out are false.
    pub fn satisfies(&self, lit: Lit) -> bool {
        self.value(lit).unwrap_or(!lit.is_positive())
    }
}

impl FromIterator<Lit> for Assignment {
    fn from_iter<I: IntoIterator<Item = Lit>>(lits: I) -> Self {
        let mut model = Self::default();
        lits.into_iter().for_each(|lit| model.assign(lit));
        model
    }
}

/// How large a formula is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormulaSize {
    /// The number of variables, auxiliary ones included.
    pub variables: u64,
    /// The number of clauses.
    pub clauses: u64,
}

impl AddAssign for FormulaSize {
    fn add_assign(&mut self, other: Self) {
        self.variables += other.variables;
        self.clauses += other.clauses;
    }
}

/// Whatever receives a formula: a solver, a file or a counter.
pub(crate) trait ClauseSink {
    fn add_clause(&mut self, clause: &[Lit]);

    /// Says that the formula has this many variables, though its clauses may not mention all.
    fn declare_variables(&mut self, _count: u64) {}

    /// Says where a search might well branch: on which of these literals is the true one or, if there
    /// is only one, on whether it is true.
    fn declare_choice(&mut self, _lits: &[Lit]) {}

    /// Whether further clauses are of no use, after a failed write or a passed deadline.
    fn has_stopped(&mut self) -> bool {
        false
    }

    /// Whether the clauses are only counted, so that a group of known size can be left out.
    fn only_counts(&self) -> bool {
        false
    }
}

/// The sink for finding a formula's size.
pub(crate) struct Counting<'a>(pub &'a Deadline);

impl ClauseSink for Counting<'_> {
    fn add_clause(&mut self, _: &[Lit]) {}

    fn has_stopped(&mut self) -> bool {
        self.0.has_passed()
    }

    fn only_counts(&self) -> bool {
        true
    }
}

impl ClauseSink for Vec<Vec<Lit>> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.push(clause.to_vec());
    }
}

/// A formula held in memory, for work that needs it more than once.
#[derive(Default)]
pub(crate) struct ClauseList {
    lits: Vec<Lit>,
    lengths: Vec<u32>,
}

impl ClauseSink for ClauseList {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.lits.extend_from_slice(clause);
        self.lengths.push(clause.len() as u32);
    }
}

impl ClauseList {
    pub fn iter(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        self.lengths.iter().scan(&self.lits[..], |rest, &length| rest.split_off(..length as usize))
    }

    pub fn len(&self) -> usize {
        self.lengths.len()
    }

    /// A copy of all but the first `count`.
    pub fn after(&self, count: usize) -> Self {
        let lengths = self.lengths[count..].to_vec();
        let start = self.lits.len() - lengths.iter().map(|&it| it as usize).sum::<usize>();
        Self { lits: self.lits[start..].to_vec(), lengths }
    }

    pub fn lits_mut(&mut self) -> &mut [Lit] {
        &mut self.lits
    }

    /// Sends the clauses, or some of them if the deadline passes.
    pub fn send_until(&self, sink: &mut dyn ClauseSink, deadline: &Deadline) {
        let timely = self.iter().enumerate().take_while(|&(k, _)| deadline.check_at(k).is_ok());
        timely.for_each(|(_, clause)| sink.add_clause(clause));
    }
}
