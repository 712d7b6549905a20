//! The model itself.

use std::borrow::Cow;

use super::groups::Groups;
use super::primitive::Primitive;
use super::var::Var;
use crate::puzzle::{DigitSet, RuleIndex};

pub(crate) struct Constraint {
    pub primitive: Primitive,
    /// The rules that it follows from, with the houses and nothing else.
    pub rules: Vec<RuleIndex>,
    /// It only helps the search: other constraints say as much.
    pub is_implied: bool,
}

pub(crate) struct Model {
    domains: Vec<DigitSet>,
    /// Borrowed only for the 27 houses of the classic grid, which millions of puzzles share.
    groups: Cow<'static, Groups>,
    constraints: Vec<Constraint>,
}

impl Model {
    pub fn new(domains: Vec<DigitSet>, groups: Groups) -> Self {
        Self { domains, groups: Cow::Owned(groups), constraints: Vec::new() }
    }

    pub(super) fn classic(domains: Vec<DigitSet>, houses: &'static Groups) -> Self {
        Self { domains, groups: Cow::Borrowed(houses), constraints: Vec::new() }
    }

    pub fn add_group(&mut self, vars: Vec<Var>, rules: Vec<RuleIndex>) {
        self.groups.to_mut().add(vars, rules);
    }

    pub fn add(&mut self, primitive: Primitive, rules: Vec<RuleIndex>) {
        self.constraints.push(Constraint { primitive, rules, is_implied: false });
    }

    pub fn add_implied(&mut self, primitive: Primitive, rules: Vec<RuleIndex>) {
        self.constraints.push(Constraint { primitive, rules, is_implied: true });
    }

    /// Says the same in another way.
    pub(super) fn restate(&mut self, constraint: usize, primitive: Primitive) {
        self.constraints[constraint].primitive = primitive;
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

    /// Whether it is the 9x9 grid with its 27 houses and nothing more.
    pub fn is_classic(&self) -> bool {
        matches!(self.groups, Cow::Borrowed(_)) && self.constraints.is_empty()
    }
}
