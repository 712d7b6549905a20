//! Gives a formula's variables new numbers, or constant values.

use crate::cnf::{Assignment, ClauseSink, Lit};

/// For each variable, from 1, the literal or the constant that takes its place.
#[derive(Clone, Debug)]
pub(crate) struct Renaming(Vec<Lit>);

impl Renaming {
    pub fn new(images: Vec<Lit>) -> Self {
        Self(images)
    }

    /// Numbers the variables that have no value densely, in their order.
    pub fn around(values: impl Iterator<Item = Option<bool>>) -> Self {
        let mut last = 0;
        let image = |value: Option<bool>| {
            last += usize::from(value.is_none());
            value.map_or_else(|| Lit::positive(last), |value| Lit::TRUE.with_sign(value))
        };
        Self(values.map(image).collect())
    }

    pub fn lit(&self, lit: Lit) -> Lit {
        if lit.is_constant() {
            lit
        } else {
            self.0[lit.variable() - 1].with_sign(lit.is_positive())
        }
    }

    pub fn then(&self, next: &Self) -> Self {
        Self(self.0.iter().map(|&lit| next.lit(lit)).collect())
    }

    /// The highest new number.
    pub fn highest(&self) -> usize {
        let images = self.0.iter().filter(|image| !image.is_constant());
        images.map(|image| image.variable()).max().unwrap_or(0)
    }

    /// Puts the clause under the new names in `renamed`, unless it is now true.
    pub fn clause(&self, clause: &[Lit], renamed: &mut Vec<Lit>) -> bool {
        renamed.clear();
        renamed.extend(clause.iter().map(|&lit| self.lit(lit)).filter(|&lit| lit != Lit::FALSE));
        !renamed.contains(&Lit::TRUE)
    }

    /// The values of the first `count` variables under their old names.
    pub fn restore(&self, assignment: &Assignment, count: usize) -> Assignment {
        let value = |lit: Lit| Some(lit.with_sign(assignment.value(self.lit(lit))?));
        (1..=count).map(Lit::positive).filter_map(value).collect()
    }
}

/// Hands clauses on under the new names, and counts those that are left.
pub(crate) struct Renamed<'a> {
    renaming: &'a Renaming,
    sink: &'a mut dyn ClauseSink,
    clauses: &'a std::cell::Cell<u64>,
    buffer: Vec<Lit>,
}

impl<'a> Renamed<'a> {
    pub fn new(
        renaming: &'a Renaming,
        sink: &'a mut dyn ClauseSink,
        clauses: &'a std::cell::Cell<u64>,
    ) -> Self {
        Self { renaming, sink, clauses, buffer: Vec::new() }
    }
}

impl ClauseSink for Renamed<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if self.renaming.clause(clause, &mut self.buffer) {
            self.clauses.set(self.clauses.get() + 1);
            self.sink.add_clause(&self.buffer);
        }
    }

    fn has_stopped(&mut self) -> bool {
        self.sink.has_stopped()
    }
}
