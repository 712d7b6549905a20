//! A puzzle as a person has it part of the way: digits, and pencil marks in the other cells.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use crate::model::{GroupIndex, Groups, Model, Var};
use crate::puzzle::{Digit, DigitSet, HouseKind, Puzzle, RuleIndex, Shape};

pub(super) type Candidate = (Var, Digit);

/// A cell, and the digits that are left for it.
pub(super) type Left = (Var, DigitSet);

pub(super) struct Board<'a> {
    pub shape: Shape,
    pub groups: &'a Groups,
    /// A filled cell has none.
    pub marks: Vec<DigitSet>,
    filled: Vec<Option<Digit>>,
    /// The cells whose marks a person has had to write down, since the placed digits do not tell them.
    pub is_written: Vec<bool>,
    /// Those of the houses, which are the first groups.
    kinds: Vec<HouseKind>,
    /// Whether there is one solution, in which any two digits may change places so long as no group has one twice.
    pub may_use_uniqueness: bool,
    /// For each cell, unless there are more groups than bits.
    group_bits: Vec<u64>,
    /// For each group, the others with which it shares two cells or more.
    overlaps: OnceCell<Vec<Vec<GroupIndex>>>,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &Puzzle, model: &'a Model) -> Self {
        let bits = |var| model.groups().of(var).iter().map(|group| 1 << group).sum::<u64>();
        let mut board = Self {
            shape: puzzle.shape(),
            groups: model.groups(),
            marks: model.domains()[..model.cells].to_vec(),
            filled: vec![None; model.cells],
            is_written: model
                .domains()
                .iter()
                .map(|&digits| digits != model.all_digits())
                .collect(),
            kinds: puzzle.houses().iter().map(|house| house.kind).collect(),
            may_use_uniqueness: model.constraints().is_empty(),
            group_bits: model
                .vars()
                .filter(|_| model.groups().all().len() <= u64::BITS as usize)
                .map(bits)
                .collect(),
            overlaps: OnceCell::new(),
        };
        puzzle
            .givens()
            .filled()
            .for_each(|(cell, digit)| board.place((Var::of(puzzle.shape(), cell), digit)));
        board
    }

    pub fn place(&mut self, (var, digit): Candidate) {
        (self.marks[var], self.filled[var]) = (DigitSet::EMPTY, Some(digit));
        let digit = DigitSet::only(digit);
        for &group in self.groups.of(var) {
            self.cells(group).iter().for_each(|&peer| self.marks[peer] = self.marks[peer] - digit);
        }
    }

    pub fn eliminate(&mut self, (var, digit): Candidate) {
        self.is_written[var] = true;
        self.marks[var] = self.marks[var] - DigitSet::only(digit);
    }

    /// The rules by which digits on the board rule out some of these marks, where no house does.
    pub fn rules_against(&self, marks: impl Iterator<Item = Candidate>) -> BTreeSet<RuleIndex> {
        let rule_against = |(var, digit): Candidate| {
            let has_digit = |&&group: &&GroupIndex| {
                self.cells(group).iter().any(|&peer| self.filled[peer] == Some(digit))
            };
            // Houses come first, and follow from no rule.
            let group = self.groups.of(var).iter().find(has_digit)?;
            self.groups.all()[*group].rules.first().copied()
        };
        let has_rules = self.groups.all().len() > self.kinds.len();
        marks.take_while(|_| has_rules).filter_map(rule_against).collect()
    }

    /// The cell's digit, or its marks.
    pub fn possible(&self, var: Var) -> DigitSet {
        self.filled[var].map_or(self.marks[var], DigitSet::only)
    }

    pub fn digit(&self, var: Var) -> Option<Digit> {
        self.filled[var]
    }

    pub fn left_in(&self, vars: &[Var]) -> Vec<Left> {
        vars.iter().map(|&var| (var, self.marks[var])).collect()
    }

    pub fn open_among<'s>(&'s self, vars: &'s [Var]) -> impl Iterator<Item = Var> + Clone + 's {
        vars.iter().copied().filter(|&var| !self.marks[var].is_empty())
    }

    pub fn all_differ(&self, vars: &[Var]) -> bool {
        (1..vars.len()).all(|k| vars[..k].iter().all(|&other| self.sees(vars[k], other)))
    }

    pub fn all_digits(&self) -> DigitSet {
        DigitSet::up_to(self.groups.digits())
    }

    pub fn open(&self) -> impl Iterator<Item = Var> + Clone + '_ {
        Var::all(self.marks.len()).filter(|&var| !self.marks[var].is_empty())
    }

    /// The open cells that have this many marks.
    pub fn with_marks(&self, count: usize) -> impl Iterator<Item = Var> + Clone + '_ {
        self.open().filter(move |&var| self.marks[var].len() == count)
    }

    pub fn cells(&self, group: GroupIndex) -> &'a [Var] {
        &self.groups.all()[group].vars
    }

    pub fn open_in(&self, group: GroupIndex) -> impl Iterator<Item = Var> + Clone + '_ {
        self.open_among(self.cells(group))
    }

    /// `None` for the group of a rule.
    pub fn kind(&self, group: GroupIndex) -> Option<HouseKind> {
        self.kinds.get(group).copied()
    }

    pub fn is_box(&self, group: GroupIndex) -> bool {
        matches!(self.kind(group), Some(HouseKind::Box | HouseKind::Region))
    }

    /// Boxes come first, since that is where people look first.
    pub fn all_groups(&self) -> impl Iterator<Item = GroupIndex> + Clone + '_ {
        let all = 0..self.groups.all().len();
        all.clone()
            .filter(|&group| self.is_box(group))
            .chain(all.filter(|&group| !self.is_box(group)))
    }

    /// The groups that hold every digit.
    pub fn full_groups(&self) -> impl Iterator<Item = GroupIndex> + Clone + '_ {
        self.all_groups().filter(|&group| self.groups.is_full(group))
    }

    pub fn overlapping(&self, group: GroupIndex) -> &[GroupIndex] {
        let of_one = |group| {
            let met = self.cells(group).iter().flat_map(|&var| self.groups.of(var));
            let mut met: Vec<GroupIndex> = met.copied().filter(|&other| other != group).collect();
            met.sort_unstable();
            met.chunk_by(usize::eq).filter(|run| run.len() > 1).map(|run| run[0]).collect()
        };
        &self.overlaps.get_or_init(|| (0..self.groups.all().len()).map(of_one).collect())[group]
    }

    pub fn is_in(&self, var: Var, group: GroupIndex) -> bool {
        self.group_bits
            .get(var.index())
            .map_or_else(|| self.groups.of(var).contains(&group), |bits| bits >> group & 1 == 1)
    }

    pub fn sees(&self, a: Var, b: Var) -> bool {
        // A bit for each group is far quicker than their lists, where there are few enough.
        match self.group_bits.is_empty() {
            true => self.groups.separating(a, b).is_some(),
            false => a != b && self.group_bits[a] & self.group_bits[b] != 0,
        }
    }

    pub fn places(
        &self,
        group: GroupIndex,
        digit: Digit,
    ) -> impl Iterator<Item = Var> + Clone + '_ {
        self.cells(group).iter().copied().filter(move |&var| self.marks[var].contains(digit))
    }

    pub fn union(&self, vars: impl IntoIterator<Item = Var>) -> DigitSet {
        vars.into_iter().fold(DigitSet::EMPTY, |all, var| all | self.marks[var])
    }

    /// The marks of these digits in these cells.
    pub fn marks_among(
        &self,
        vars: impl IntoIterator<Item = Var>,
        digits: DigitSet,
    ) -> Vec<Candidate> {
        vars.into_iter()
            .flat_map(|var| (self.marks[var] & digits).into_iter().map(move |digit| (var, digit)))
            .collect()
    }

    /// The marks that go if one of these cells holds the digit.
    pub fn seen_by_all(&self, vars: &[Var], digit: Digit) -> Vec<Candidate> {
        let peers = self.groups.of(vars[0]).iter().flat_map(|&group| self.places(group, digit));
        peers
            .filter(|&peer| vars.iter().all(|&var| self.sees(peer, var)))
            .map(|peer| (peer, digit))
            .collect()
    }
}
