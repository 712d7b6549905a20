//! The formula that is being judged, beside the puzzle that it should state.

use std::cell::OnceCell;
use std::time::Duration;

use crate::analyze::Context;
use crate::cnf::{ClauseList, ClauseSink, Lit};
use crate::export::{Meaning, Numbering};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::sat::Solver;
use crate::solve::{SolveError, SolveOptions, Task, Verdict, run};
use crate::stop::Deadline;

/// Up to this many solutions are tried one by one.
const MOST_SOLUTIONS: u64 = 1000;
/// If there are several, and listing them takes longer than this, they count as too many.
const LISTING_TIME: Duration = Duration::from_secs(1);

pub(super) struct Formula<'a> {
    pub puzzle: &'a Puzzle,
    pub context: &'a Context<'a>,
    /// In the textbook numbering, with the auxiliary variables straight after the cells'.
    pub clauses: ClauseList,
    pub variables: usize,
    solutions: OnceCell<Result<Option<Vec<Grid>>, SolveError>>,
}

fn entry(names: &mut Vec<Option<Lit>>, lit: Lit) -> &mut Option<Lit> {
    names.resize(names.len().max(lit.variable() + 1), None);
    &mut names[lit.variable()]
}

impl<'a> Formula<'a> {
    /// What the map settles becomes unit clauses after the file's own.
    pub fn new(mut clauses: ClauseList, meaning: &'a Meaning, context: &'a Context<'a>) -> Self {
        let (Meaning { puzzle, map, .. }, shape) = (meaning, meaning.puzzle.shape());
        let mut names = Vec::<Option<Lit>>::new();
        let mut variables = shape.cell_count() * shape.side();
        let mut settled = Vec::new();
        for cell in shape.cells() {
            let mut choices = map.choices(shape, cell).into_iter().peekable();
            for digit in puzzle.all_digits() {
                let name = Numbering::Textbook.lit(shape, cell, digit);
                match choices.next_if(|&(other, _)| other == digit).map_or(Lit::FALSE, |it| it.1) {
                    lit if lit.is_constant() => settled.push(name.with_sign(lit == Lit::TRUE)),
                    lit => *entry(&mut names, lit) = Some(name),
                }
            }
        }
        for lit in clauses.lits_mut() {
            let auxiliary = || {
                variables += 1;
                Lit::positive(variables)
            };
            *lit =
                entry(&mut names, *lit).get_or_insert_with(auxiliary).with_sign(lit.is_positive());
        }
        settled.chunks(1).for_each(|unit| clauses.add_clause(unit));
        Self { puzzle, context, clauses, variables, solutions: OnceCell::new() }
    }

    /// Each digit of each cell, whatever the puzzle allows.
    pub fn candidates(&self) -> impl Iterator<Item = (Cell, Digit)> + use<> {
        let digits = self.puzzle.all_digits();
        self.puzzle
            .shape()
            .cells()
            .flat_map(move |cell| digits.into_iter().map(move |digit| (cell, digit)))
    }

    pub fn cell_variables(&self) -> usize {
        self.puzzle.shape().cell_count() * self.puzzle.shape().side()
    }

    pub fn lit(&self, cell: Cell, digit: Digit) -> Lit {
        Numbering::Textbook.lit(self.puzzle.shape(), cell, digit)
    }

    /// `None` for an auxiliary variable.
    pub fn candidate(&self, lit: Lit) -> Option<(Cell, Digit)> {
        let (shape, index) = (self.puzzle.shape(), lit.variable() - 1);
        (index < self.cell_variables())
            .then(|| (shape.cell_at(index / shape.side()), Digit::from_index(index % shape.side())))
    }

    /// Whether the grid alone makes the clause false, whatever the auxiliary variables are.
    pub fn is_false_in(&self, clause: &[Lit], grid: &Grid) -> bool {
        clause.iter().all(|&lit| {
            self.candidate(lit)
                .is_some_and(|(cell, digit)| (grid.get(cell) == Some(digit)) != lit.is_positive())
        })
    }

    pub fn load(&self, deadline: &Deadline) -> Box<dyn Solver + 'a> {
        let mut solver = self.context.solver.start(deadline);
        self.clauses.send_until(&mut *solver, deadline);
        solver.declare_variables(self.variables as u64);
        solver
    }

    /// All the puzzle's solutions, or `None` if they are too many to try.
    pub fn solutions(&self) -> Result<Option<&[Grid]>, SolveError> {
        let list = || {
            let (puzzle, mut grids) = (self.puzzle, Vec::new());
            let is_blank = puzzle.has_ordinary_rules()
                && !puzzle.has_pencil_marks()
                && puzzle.givens().filled().next().is_none();
            if is_blank && puzzle.shape().side() > 4 {
                return Ok(None);
            }
            match self.context.decide(puzzle, false)?.verdict {
                Verdict::Multiple(..) => {}
                verdict => return Ok(Some(Vec::from_iter(verdict.solution().cloned()))),
            }
            let soon = self.context.deadline.or_after(LISTING_TIME);
            let listed = run(
                Task::Answer,
                puzzle,
                &SolveOptions::default(),
                &soon,
                MOST_SOLUTIONS + 1,
                |grid| grids.push(grid.clone()),
            )?;
            Ok(listed.found.complete.then_some(grids))
        };
        self.solutions.get_or_init(list).as_ref().map(Option::as_deref).map_err(Clone::clone)
    }
}
