//! The model itself.

use std::borrow::Cow;

use super::groups::Groups;
use super::primitive::Primitive;
use super::var::Var;
use crate::puzzle::{Cell, DigitSet, RuleIndex};

pub(crate) struct Constraint {
    pub primitive: Primitive,
    /// The rules that it follows from, with the houses and nothing else.
    pub rules: Vec<RuleIndex>,
    /// It only helps the search: other constraints say as much.
    pub is_implied: bool,
    /// The variable that it gives a value, if it is no part of any one rule.
    pub defines: Option<Var>,
}

pub(crate) struct Model {
    domains: Vec<DigitSet>,
    /// Borrowed only for the 27 houses of the classic grid, which millions of puzzles share.
    groups: Cow<'static, Groups>,
    constraints: Vec<Constraint>,
    /// The first so many variables are the grid's cells.
    pub cells: usize,
    /// The extra cells of the unknowns: those that are shown, and those that are hidden.
    pub unknowns: [Vec<Cell>; 2],
    /// The rules that always hold, since others speak of what they declare.
    pub fixed_rules: Vec<RuleIndex>,
}

impl Model {
    pub fn new(domains: Vec<DigitSet>, groups: Groups) -> Self {
        Self::of(domains, Cow::Owned(groups))
    }

    pub(super) fn classic(domains: Vec<DigitSet>, houses: &'static Groups) -> Self {
        Self::of(domains, Cow::Borrowed(houses))
    }

    fn of(domains: Vec<DigitSet>, groups: Cow<'static, Groups>) -> Self {
        let (constraints, unknowns, fixed_rules) = Default::default();
        Self { cells: domains.len(), domains, groups, constraints, unknowns, fixed_rules }
    }

    pub fn add_group(&mut self, vars: Vec<Var>, rules: Vec<RuleIndex>) {
        self.groups.to_mut().add(vars, rules);
    }

    pub fn add(&mut self, primitive: Primitive, rules: Vec<RuleIndex>) {
        self.constraints.push(Constraint { primitive, rules, is_implied: false, defines: None });
    }

    pub fn add_implied(&mut self, primitive: Primitive, rules: Vec<RuleIndex>) {
        self.constraints.push(Constraint { primitive, rules, is_implied: true, defines: None });
    }

    pub(super) fn define(&mut self, var: Var, primitive: Primitive) {
        self.constraints.push(Constraint {
            primitive,
            rules: Vec::new(),
            is_implied: false,
            defines: Some(var),
        });
    }

    /// Says one of a constraint's leaves in another way.
    pub(super) fn restate(&mut self, (constraint, leaf): (usize, usize), primitive: Primitive) {
        *self.constraints[constraint].primitive.leaves_mut().swap_remove(leaf) = primitive;
    }

    pub fn all_digits(&self) -> DigitSet {
        DigitSet::up_to(self.groups.digits())
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + Clone + use<> {
        Var::all(self.domains.len())
    }

    /// The digits that each variable may take before anything is deduced.
    pub fn domains(&self) -> &[DigitSet] {
        &self.domains
    }

    /// The same with every digit for each cell, as an unsimplified formula has them.
    pub fn full_domains(&self) -> Vec<DigitSet> {
        let mut domains = self.domains.clone();
        domains[..self.cells].fill(self.all_digits());
        domains
    }

    pub fn is_cell(&self, var: Var) -> bool {
        var.index() < self.cells
    }

    pub fn groups(&self) -> &Groups {
        &self.groups
    }

    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// Whether it has only groups that hold every digit.
    pub fn is_plain(&self) -> bool {
        self.constraints.is_empty()
            && (0..self.groups.all().len()).all(|group| self.groups.is_full(group))
    }

    /// Whether some cells must hang together.
    pub fn has_graphs(&self) -> bool {
        let mut leaves = self.constraints.iter().flat_map(|it| it.primitive.leaves());
        leaves.any(|leaf| matches!(leaf, Primitive::Connected(_) | Primitive::Areas(_)))
    }

    /// Whether it is the 9x9 grid with its 27 houses and nothing more.
    pub fn is_classic(&self) -> bool {
        matches!(self.groups, Cow::Borrowed(_)) && self.constraints.is_empty()
    }
}
