//! Removes a formula's auxiliary variables by resolution, as Davis and Putnam do. The clauses that are
//! left have the same grids as models.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::formula::Formula;
use crate::cnf::{Lit, Propagator};
use crate::stop::GaveUp;

/// Work is counted in tests for subsumption, and a resolvent counts as this many.
const RESOLVENT: usize = 50;
/// The work that is allowed for each of the formula's clauses, and besides: about a second.
const WORK_PER_CLAUSE: usize = 1000;
const WORK: usize = 30_000_000;

struct Elimination<'a> {
    cell_variables: usize,
    /// The puzzle's own formula.
    rules: &'a mut Propagator,
    /// The clauses with an auxiliary variable, each sorted. One that has been resolved on is empty.
    open: Vec<Vec<Lit>>,
    /// By literal, for the auxiliary ones.
    occurrences: Vec<Vec<usize>>,
    /// The same, but each clause only under its last literal.
    ending_in: Vec<Vec<usize>>,
    work: usize,
    seen: HashSet<Vec<Lit>>,
    over_cells: Vec<Vec<Lit>>,
}

/// Clauses over the cells alone that follow from the formula, but not from `rules` by unit propagation.
/// With them comes whether they are all: whether each solution that keeps them has a model.
pub(super) fn clauses_in_doubt(
    formula: &Formula<'_>,
    rules: &mut Propagator,
) -> Result<(Vec<Vec<Lit>>, bool), GaveUp> {
    let (cell_variables, deadline) = (formula.cell_variables(), &formula.context.deadline);
    let (open, seen, over_cells) = Default::default();
    let occurrences = vec![Vec::new(); 2 * formula.variables + 2];
    let mut all = Elimination {
        cell_variables,
        rules,
        open,
        ending_in: occurrences.clone(),
        occurrences,
        work: 0,
        seen,
        over_cells,
    };
    for (k, clause) in formula.clauses.iter().enumerate() {
        deadline.check_at(k)?;
        all.add(clause.to_vec());
    }
    let allowed = all.work + WORK + WORK_PER_CLAUSE * all.open.len();
    let auxiliary = (cell_variables + 1..=formula.variables).map(Lit::positive);
    let mut cheapest: BinaryHeap<_> = auxiliary.map(|lit| Reverse((all.cost(lit), lit))).collect();
    while let Some(Reverse((estimate, lit))) = cheapest.pop() {
        deadline.check()?;
        match all.cost(lit) {
            cost if cost > estimate => cheapest.push(Reverse((cost, lit))),
            cost if all.work + cost * RESOLVENT > allowed => return Ok((all.over_cells, false)),
            cost => {
                all.work += cost * RESOLVENT;
                all.eliminate(lit);
            }
        }
    }
    Ok((all.over_cells, true))
}

impl Elimination<'_> {
    fn add(&mut self, mut clause: Vec<Lit>) {
        clause.sort_unstable_by_key(|lit| lit.index());
        clause.dedup();
        let (cells, auxiliary) =
            clause.split_at(clause.partition_point(|lit| lit.variable() <= self.cell_variables));
        let is_tautology = clause.windows(2).any(|pair| pair[0] == !pair[1]);
        // What holds in every solution by its cells alone cannot help to rule one out.
        if is_tautology || self.seen.contains(&clause) || self.rules.implies(cells) {
            return;
        }
        for lit in auxiliary {
            let others = &mut self.ending_in[lit.index()];
            others.retain(|&other| !self.open[other].is_empty());
            self.work += others.len();
            let is_part = |other: &[Lit]| {
                let mut rest = clause.iter();
                other.iter().all(|lit| rest.any(|own| own == lit))
            };
            if others.iter().any(|&other| is_part(&self.open[other])) {
                return;
            }
        }
        auxiliary.last().inspect(|lit| self.ending_in[lit.index()].push(self.open.len()));
        auxiliary.iter().for_each(|lit| self.occurrences[lit.index()].push(self.open.len()));
        self.seen.insert(clause.clone());
        if auxiliary.is_empty() { self.over_cells.push(clause) } else { self.open.push(clause) }
    }

    /// How many resolvents eliminating the variable makes.
    fn cost(&mut self, lit: Lit) -> usize {
        let count = |lit: Lit| {
            self.occurrences[lit.index()].retain(|&clause| !self.open[clause].is_empty());
            self.occurrences[lit.index()].len()
        };
        [lit, !lit].map(count).into_iter().product()
    }

    fn eliminate(&mut self, pivot: Lit) {
        let [with, without] = [pivot, !pivot].map(|lit| {
            let clauses = std::mem::take(&mut self.occurrences[lit.index()]).into_iter();
            clauses.map(|clause| std::mem::take(&mut self.open[clause])).collect::<Vec<_>>()
        });
        let resolvent = |a: &Vec<Lit>, b| {
            a.iter().chain(b).copied().filter(|lit| lit.variable() != pivot.variable()).collect()
        };
        let mut resolvents: Vec<Vec<Lit>> =
            with.iter().flat_map(|a| without.iter().map(move |b| resolvent(a, b))).collect();
        // Short ones go first, to subsume the others.
        resolvents.sort_by_key(Vec::len);
        resolvents.into_iter().for_each(|resolvent| self.add(resolvent));
    }
}
