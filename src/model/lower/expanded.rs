//! The constraints that statements were expanded into, as primitives.

use super::rules::Lowering;
use crate::model::numbers::Numbers;
use crate::model::primitive::Primitive;
use crate::model::var::Var;
use crate::puzzle::{Calculation, Cell, Constraint};

/// Up to this many combinations, a test that needs a variable twice still reads it once.
const MOST_REMEMBERED: usize = 1 << 16;

impl Lowering<'_> {
    /// They include what the groups of any named rule would say.
    pub fn of_constraint(&self, constraint: &Constraint) -> Vec<Primitive> {
        vec![match constraint {
            Constraint::Rule(rule) => return self.in_branch(rule),
            Constraint::Clause(literals) => {
                let mut all = Vec::from_iter(
                    literals.iter().map(|&(cell, digits)| Primitive::Among(self.var(cell), digits)),
                );
                match all.len() {
                    1 => all.remove(0),
                    _ => Primitive::Any(all.into_iter().map(|only| vec![only]).collect()),
                }
            }
            Constraint::Sum(terms, total) => {
                let indices = self.indices(terms.iter().map(|&(_, cell)| cell));
                indices.weighted_sum(
                    terms.iter().map(|&(weight, cell)| (weight, self.var(cell))),
                    *total,
                )
            }
            Constraint::Test(test) => self.of_test(test.clone()),
            Constraint::Any(branches) => {
                let of_branch = |all: &Vec<Constraint>| {
                    all.iter().flat_map(|it| self.of_constraint(it)).collect()
                };
                Primitive::Any(branches.iter().map(of_branch).collect())
            }
            Constraint::Connected(graph) => Primitive::Connected(graph.map(|cell| self.var(cell))),
            Constraint::Areas(k) => {
                Primitive::Areas(self.puzzle.areas()[*k].map(|cell| self.var(cell)))
            }
        }]
    }

    /// Counts each digit of these cells as its index.
    fn indices(&self, cells: impl Iterator<Item = Cell>) -> Numbers {
        let widest = cells.map(|cell| self.puzzle.digits_of(cell).width()).max();
        Numbers { lowest: 0, highest: widest.unwrap_or(1) as i64 - 1 }
    }

    fn of_test(&self, test: std::sync::Arc<Calculation>) -> Primitive {
        let (indices, vars): (_, Vec<Var>) =
            (self.indices(test.cells.iter().copied()), self.vars(&test.cells));
        if let [a, b] = vars[..] {
            return indices.pair(a, b, move |x, y| test.passes(|place| [x, y][place]));
        }
        let mut sizes = test.cells.iter().map(|&cell| self.puzzle.digits_of(cell).len());
        let is_small = sizes
            .try_fold(1, |all: usize, size| all.checked_mul(size))
            .is_some_and(|all| all <= MOST_REMEMBERED);
        if is_small && test.reads.len() > vars.len() {
            let step = |_, so_far: &Vec<i64>, index| [[&so_far[..], &[index]].concat()];
            return indices.machine(vars, Vec::new(), Vec::len, step, move |all| {
                test.passes(|place| all[place])
            });
        }
        let (reader, reads) = (test.clone(), self.vars(&test.reads));
        let step =
            move |position, stack: &Vec<i64>, index| [reader.read(position, stack.clone(), index)];
        indices.machine(reads, test.start(), Vec::len, step, move |stack| test.accepts(stack))
    }
}
