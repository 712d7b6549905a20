//! All-different groups, and how they overlap.

use super::var::Var;
use crate::puzzle::RuleIndex;

/// A group's position in its model's list. A puzzle's houses come first, in their own order.
pub(crate) type GroupIndex = usize;

/// Variables that all differ. A group is full if it has one for each digit, and so holds them all.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub vars: Vec<Var>,
    /// The rules that it follows from. A house follows from none, and always holds.
    pub rules: Vec<RuleIndex>,
    /// Whether an earlier house already keeps some two of them apart.
    pub overlaps_earlier_house: bool,
}

/// Two families of full houses, such as rows and boxes. No two houses of one family overlap, and
/// the base has every variable of the cover.
#[derive(Clone, Debug)]
pub(crate) struct Crossing {
    pub base: Vec<GroupIndex>,
    pub cover: Vec<GroupIndex>,
    /// For each variable of each base house, the position in `cover` of the house that has it.
    pub covered_by: Vec<Vec<Option<u8>>>,
    /// Whether each base house meets each cover house in one variable, as rows do columns.
    pub is_lattice: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Groups {
    digits: usize,
    all: Vec<Group>,
    /// Rising.
    of_var: Vec<Vec<GroupIndex>>,
    crossings: Vec<Crossing>,
}

impl Groups {
    pub fn new(variables: usize, digits: usize) -> Self {
        Self { digits, all: Vec::new(), of_var: vec![Vec::new(); variables], crossings: Vec::new() }
    }

    /// Houses must come before the groups of rules.
    pub fn add(&mut self, vars: Vec<Var>, rules: Vec<RuleIndex>) -> GroupIndex {
        let index = self.all.len();
        let mut met: Vec<GroupIndex> = vars.iter().flat_map(|&var| self.houses_of(var)).collect();
        met.sort_unstable();
        let overlaps_earlier_house = met.windows(2).any(|pair| pair[0] == pair[1]);
        vars.iter().for_each(|&var| self.of_var[var].push(index));
        self.all.push(Group { vars, rules, overlaps_earlier_house });
        index
    }

    /// Says that two families make a [`Crossing`]. It changes no solution, but lets presolve find
    /// fish and the encoder make triads.
    pub fn cross(&mut self, base: Vec<GroupIndex>, cover: Vec<GroupIndex>) {
        debug_assert!(base.iter().chain(&cover).all(|&group| self.is_full(group)));
        let mut position = vec![None; self.of_var.len()];
        for (&group, k) in cover.iter().zip(0..=u8::MAX) {
            self.all[group].vars.iter().for_each(|&var| position[var] = Some(k));
        }
        let positions =
            |&group: &GroupIndex| self.all[group].vars.iter().map(|&var| position[var]).collect();
        let covered_by: Vec<Vec<Option<u8>>> = base.iter().map(positions).collect();
        let meets_each_once = |positions: &Vec<Option<u8>>| {
            let mut is_met = vec![false; cover.len()];
            positions
                .iter()
                .all(|k| k.is_some_and(|k| !std::mem::replace(&mut is_met[usize::from(k)], true)))
        };
        let is_lattice = cover.len() == self.digits && covered_by.iter().all(meets_each_once);
        self.crossings.push(Crossing { base, cover, covered_by, is_lattice });
    }

    /// How many digits there are.
    pub fn digits(&self) -> usize {
        self.digits
    }

    pub fn all(&self) -> &[Group] {
        &self.all
    }

    pub fn crossings(&self) -> &[Crossing] {
        &self.crossings
    }

    pub fn is_full(&self, group: GroupIndex) -> bool {
        self.all[group].vars.len() == self.digits
    }

    /// The houses that hold every digit.
    pub fn full_houses(&self) -> impl Iterator<Item = GroupIndex> + '_ {
        (0..self.all.len()).filter(|&group| self.all[group].rules.is_empty() && self.is_full(group))
    }

    pub fn of(&self, var: Var) -> &[GroupIndex] {
        &self.of_var[var]
    }

    pub fn houses_of(&self, var: Var) -> impl Iterator<Item = GroupIndex> + '_ {
        self.of(var).iter().copied().take_while(|&group| self.all[group].rules.is_empty())
    }

    pub fn share_house(&self, a: Var, b: Var) -> bool {
        a != b && self.houses_of(a).any(|house| self.of(b).contains(&house))
    }

    /// The first group that makes two variables differ, and so a house if any does.
    pub fn separating(&self, a: Var, b: Var) -> Option<GroupIndex> {
        self.of(a).iter().copied().find(|group| a != b && self.of(b).contains(group))
    }

    /// Whether a house before this group has all of these variables.
    pub fn earlier_house_has(&self, group: GroupIndex, vars: &[Var]) -> bool {
        let Some((&first, rest)) = vars.split_first() else { return false };
        let mut earlier = self.houses_of(first).take_while(|&house| house < group);
        earlier.any(|house| rest.iter().all(|&var| self.of(var).contains(&house)))
    }
}
