//! Which literal says that a model's variable takes a digit.

use crate::cnf::{Assignment, Lit};
use crate::model::{Model, Var};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Shape};

/// Numbers the candidates variable by variable, and by rising digit within each. A variable with
/// one digit is settled and has no literal. One that is no cell and has two digits has one, which is true for the
/// higher. With every digit a candidate in every cell, this is the textbook numbering `(row * N + column) * N + digit`.
#[derive(Clone, Debug)]
pub(crate) struct VarMap {
    all_digits: DigitSet,
    domains: Vec<DigitSet>,
    /// For each variable, and once more at the end: how many literals come before it.
    before: Vec<u32>,
    /// These two as in the model.
    cells: usize,
    unknowns: [Vec<Cell>; 2],
}

impl VarMap {
    pub fn new(model: &Model, domains: Vec<DigitSet>) -> Self {
        let mut before = Vec::with_capacity(domains.len() + 1);
        let mut total = 0;
        before.push(total);
        for (k, digits) in domains.iter().enumerate() {
            total += match digits.len() as u32 {
                0 | 1 => 0,
                2 if k >= model.cells => 1,
                count => count,
            };
            before.push(total);
        }
        Self {
            all_digits: model.all_digits(),
            domains,
            before,
            cells: model.cells,
            unknowns: model.unknowns.clone(),
        }
    }

    /// The variables of the unknowns that are shown, or of those that are hidden.
    pub fn unknowns(&self, are_hidden: bool) -> impl Iterator<Item = Var> + '_ {
        let cells = self.unknowns[usize::from(are_hidden)].iter();
        cells.filter_map(|cell| Some(Var::at(self.cells + cell.extra_index()?)))
    }

    pub fn is_cell(&self, var: Var) -> bool {
        var.index() < self.cells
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
        let before = self.before[var] as usize;
        match self.before[var.index() + 1] as usize - before {
            0 => Lit::TRUE,
            1 => Lit::positive(before + 1).with_sign(rank == 1),
            _ => Lit::positive(before + rank + 1),
        }
    }

    /// That a variable of yes or no says yes.
    pub fn flag(&self, var: Var) -> Lit {
        self.lit(var, Digit::from_index(1))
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
        let [shown, hidden] = &self.unknowns;
        Grid::solution(shape, [shown, hidden], |index| self.digit(Var::at(index), assignment))
    }

    /// The clause that every solution but `solution` satisfies.
    pub fn excluding(&self, solution: &Grid) -> Vec<Lit> {
        let unknowns = self.unknowns(false).zip(solution.unknown_digits()[0].iter().copied());
        let lits = self
            .vars()
            .zip(solution.digits())
            .chain(unknowns)
            .filter_map(|(var, digit)| Some(!self.lit(var, digit?)));
        lits.filter(|&lit| lit != Lit::FALSE).collect()
    }
}
