//! An equation with its terms in groups of variables that differ, which tightens its bounds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::equation::Equation;
use super::groups::Groups;
use super::var::Var;

/// Variables of one weight that all differ.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WeightedGroup {
    pub weight: i64,
    pub vars: Vec<Var>,
}

/// The digits' indices, each times its weight, make the total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GroupedSum {
    pub parts: Vec<WeightedGroup>,
    pub total: i64,
}

/// The least and the most.
pub(crate) type Reach = (i64, i64);

impl WeightedGroup {
    /// What `count` of its variables can make, where the highest index is `top`.
    pub fn reach(&self, count: usize, top: i64) -> Reach {
        let (count, least) = (count as i64, (0..count as i64).sum::<i64>());
        let (a, b) = (self.weight * least, self.weight * (count * top - least));
        if self.weight > 0 { (a, b) } else { (b, a) }
    }
}

impl GroupedSum {
    /// Groups the cells of one weight that share a house, the largest group first.
    pub fn new(equation: &Equation, groups: &Groups) -> Self {
        let Equation { terms: mut rest, total } = equation.clone().normalized();
        let mut shares = BTreeMap::<_, Vec<Var>>::new();
        for &(weight, var) in &rest {
            groups
                .houses_of(var)
                .for_each(|house| shares.entry((weight, house)).or_default().push(var));
        }
        let mut parts = Vec::new();
        while let Some((&(weight, _), vars)) =
            shares.iter().max_by_key(|(_, vars)| vars.len()).filter(|(_, vars)| vars.len() > 1)
        {
            let part = WeightedGroup { weight, vars: vars.clone() };
            rest.retain(|(_, var)| !part.vars.contains(var));
            shares.values_mut().for_each(|vars| vars.retain(|var| !part.vars.contains(var)));
            parts.push(part);
        }
        parts.extend(
            rest.into_iter().map(|(weight, var)| WeightedGroup { weight, vars: vec![var] }),
        );
        // Heavy terms first leave the fewest totals open.
        parts.sort_by_key(|part| (Reverse(part.weight.abs()), part.vars[0]));
        Self { parts, total }
    }

    pub fn terms(&self) -> impl Iterator<Item = (i64, Var)> + '_ {
        self.parts.iter().flat_map(|part| part.vars.iter().map(|&var| (part.weight, var)))
    }

    pub fn reach(&self, top: i64) -> Reach {
        let parts = self.parts.iter().map(|part| part.reach(part.vars.len(), top));
        parts.fold((0, 0), |all, own| (all.0 + own.0, all.1 + own.1))
    }

    /// How far the total is from the nearer end of its reach.
    pub fn slack(&self, top: i64) -> i64 {
        let (least, most) = self.reach(top);
        (self.total - least).min(most - self.total)
    }

    /// After each term, what the later ones may still have to make: what they can reach, and the
    /// earlier ones can leave.
    pub fn remainders(&self, top: i64) -> Vec<Reach> {
        let (mut before, mut after, mut all) = ((0, 0), self.reach(top), Vec::new());
        for part in &self.parts {
            let (length, whole) = (part.vars.len(), part.reach(part.vars.len(), top));
            after = (after.0 - whole.0, after.1 - whole.1);
            for done in 1..=length {
                let (first, rest) = (part.reach(done, top), part.reach(length - done, top));
                let least = (after.0 + rest.0).max(self.total - before.1 - first.1);
                let most = (after.1 + rest.1).min(self.total - before.0 - first.0);
                all.push((least, most));
            }
            before = (before.0 + whole.0, before.1 + whole.1);
        }
        all
    }
}
