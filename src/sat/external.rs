//! An external SAT solver behind the incremental interface.

use std::fs::File;
use std::io;
use std::path::Path;

use super::dimacs::DimacsWriter;
use super::program::{Folder, Program, local_fault};
use super::solver::{Decision, Effort, SatError, Solver};
use crate::cnf::{ClauseList, ClauseSink, FormulaSize, Lit};
use crate::stop::Deadline;

/// Keeps the clauses, since each answer takes a new process and a new file.
pub(super) struct External<'a> {
    program: &'a Program,
    deadline: Deadline,
    clauses: ClauseList,
    variables: u64,
    effort: Effort,
}

impl<'a> External<'a> {
    pub fn new(program: &'a Program, deadline: &Deadline) -> Self {
        Self {
            program,
            deadline: deadline.clone(),
            clauses: ClauseList::default(),
            variables: 0,
            effort: Effort::default(),
        }
    }

    /// Writes the clauses, and each assumption as a unit. Returns the number of variables.
    fn write_formula(&self, assumptions: &[Lit], path: &Path) -> io::Result<u64> {
        let clauses = self.clauses.iter().chain(assumptions.chunks(1));
        let variables = clauses.clone().flatten().map(|lit| lit.variable() as u64).max();
        let size = FormulaSize {
            variables: variables.unwrap_or(0),
            clauses: clauses.clone().count() as u64,
        };
        let mut writer = DimacsWriter::new(self.deadline.guard(File::create(path)?), size);
        for clause in clauses {
            if writer.has_stopped() {
                break;
            }
            writer.add_clause(clause);
        }
        writer.finish().map(|()| size.variables)
    }
}

impl ClauseSink for External<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clauses.add_clause(clause);
    }

    fn declare_variables(&mut self, count: u64) {
        self.variables = self.variables.max(count);
    }

    fn has_stopped(&mut self) -> bool {
        self.deadline.has_passed()
    }
}

impl Solver for External<'_> {
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables as usize)
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Decision, SatError> {
        self.effort = Effort::default();
        self.deadline.check()?;
        let folder = Folder::new()?;
        let written = self.write_formula(assumptions, &folder.formula());
        self.deadline.check()?;
        let variables = written.map_err(local_fault)?;
        let answer = self.program.run(&self.program.to_solve(), &folder, variables, &self.deadline);
        if self.program.wants_statistics {
            self.effort = folder.effort();
        }
        let refuted = || Decision::Unsatisfiable { core: assumptions.to_vec() };
        Ok(answer?.map_or_else(refuted, Decision::Satisfiable))
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
