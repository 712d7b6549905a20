//! Which literal says that a model's variable takes a digit.

use crate::cnf::{Assignment, Lit};
use crate::model::Var;
use crate::puzzle::{Digit, DigitSet, Grid, Shape};

/// Numbers the candidates variable by variable, and by rising digit within each. A variable with
/// one digit is settled and has no literal. With every digit a candidate everywhere, this is the
/// textbook numbering `(row * N + column) * N + digit`.
#[derive(Clone, Debug)]
pub(crate) struct VarMap {
    all_digits: DigitSet,
    domains: Vec<DigitSet>,
    /// For each variable, and once more at the end: how many literals come before it.
    before: Vec<u32>,
}

impl VarMap {
    pub fn new(domains: Vec<DigitSet>, digits: usize) -> Self {
        let mut before = Vec::with_capacity(domains.len() + 1);
        let mut total = 0;
        before.push(total);
        for count in domains.iter().map(|digits| digits.len() as u32) {
            total += if count > 1 { count } else { 0 };
            before.push(total);
        }
        Self { all_digits: DigitSet::up_to(digits), domains, before }
    }

    pub fn textbook(vars: usize, digits: usize) -> Self {
        Self::new(vec![DigitSet::up_to(digits); vars], digits)
    }

    pub fn all_digits(&self) -> DigitSet {
        self.all_digits
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        Var::all(self.domains.len())
    }

    /// How many of the formula's variables stand for candidates. Auxiliary ones come after them.
    pub fn variables(&self) -> usize {
        self.before[self.domains.len()] as usize
    }

    pub fn domains(&self) -> &[DigitSet] {
        &self.domains
    }

    pub fn domain(&self, var: Var) -> DigitSet {
        self.domains[var]
    }

    pub fn is_settled(&self, var: Var) -> bool {
        self.before[var] == self.before[var.index() + 1]
    }

    fn nth(&self, var: Var, rank: usize) -> Lit {
        if self.is_settled(var) {
            return Lit::TRUE;
        }
        Lit::positive(self.before[var] as usize + rank + 1)
    }

    pub fn lit(&self, var: Var, digit: Digit) -> Lit {
        let domain = self.domain(var);
        if domain.contains(digit) { self.nth(var, domain.rank(digit)) } else { Lit::FALSE }
    }

    /// The variable's digits with their literals.
    pub fn choices(&self, var: Var) -> impl Iterator<Item = (Digit, Lit)> + '_ {
        let ranked = self.domain(var).into_iter().enumerate();
        ranked.map(move |(rank, digit)| (digit, self.nth(var, rank)))
    }

    /// The variable's one true digit, unless it has none or several.
    pub fn digit(&self, var: Var, assignment: &Assignment) -> Option<Digit> {
        if self.is_settled(var) {
            return self.domain(var).lowest();
        }
        let mut chosen = self.choices(var).filter(|&(_, lit)| assignment.satisfies(lit));
        chosen.next().filter(|_| chosen.next().is_none()).map(|(digit, _)| digit)
    }

    /// The grid in an assignment. A cell without its one digit stays blank for `verify` to catch.
    pub fn decode(&self, shape: Shape, assignment: &Assignment) -> Grid {
        Grid::from_digits(shape, self.vars().map(|var| self.digit(var, assignment)))
    }

    /// The clause that every solution but `solution` satisfies.
    pub fn excluding(&self, solution: &Grid) -> Vec<Lit> {
        let lits = self
            .vars()
            .zip(solution.digits())
            .filter_map(|(var, digit)| Some(!self.lit(var, digit?)));
        lits.filter(|&lit| lit != Lit::FALSE).collect()
    }
}
