//! A CNF file that someone else wrote.

use std::io::{BufRead, BufReader, Read};

use super::error::DecodeError;
use crate::cnf::{ClauseList, ClauseSink, FormulaSize};
use crate::formats::decompress::as_text;
use crate::sat::DimacsReader;

pub(crate) struct ForeignCnf {
    pub clauses: ClauseList,
    /// Where each clause starts.
    pub lines: Vec<u64>,
    /// What the header says, which may be wrong.
    pub declared: FormulaSize,
    /// The highest variable in any clause.
    pub highest: usize,
}

pub(crate) fn open(cnf: impl Read) -> Result<DimacsReader<impl BufRead>, DecodeError> {
    let text = as_text(cnf).map_err(|error| DecodeError::BadFormula(error.to_string()))?;
    Ok(DimacsReader::new(BufReader::new(text)))
}

#[cfg(feature = "cli")]
pub(crate) fn is_dimacs(text: impl Read) -> bool {
    open(text).is_ok_and(|mut reader| reader.size().is_ok())
}

impl ForeignCnf {
    pub fn read(cnf: impl Read) -> Result<Self, DecodeError> {
        let mut reader = open(cnf)?;
        let (declared, mut clauses, mut lines) =
            (reader.size()?, ClauseList::default(), Vec::new());
        reader.distrust_count();
        reader.read_with_lines(&mut |clause, line| {
            clauses.add_clause(clause);
            lines.push(line);
        })?;
        let highest = clauses.iter().flatten().map(|lit| lit.variable()).max().unwrap_or(0);
        Ok(Self { clauses, lines, declared, highest })
    }

    /// What is wrong with the header, if anything.
    pub fn miscount(&self) -> Option<String> {
        let (FormulaSize { variables, clauses }, found) = (self.declared, self.lines.len() as u64);
        let right = variables.max(self.highest as u64);
        ((right, found) != (variables, clauses)).then(|| format!(
            "the header is `p cnf {variables} {clauses}`, but should be `p cnf {right} {found}`; many solvers refuse such a file"
        ))
    }
}
