//! The clauses of a CNF file, which are kept in memory only if they are needed more than once.

use std::io::BufRead;

use crate::cnf::{ClauseList, ClauseSink};
use crate::sat::{DimacsError, DimacsReader};

pub(super) struct ClauseSource<R> {
    unread: Option<DimacsReader<R>>,
    kept: ClauseList,
}

impl<R: BufRead> ClauseSource<R> {
    pub fn new(reader: DimacsReader<R>) -> Self {
        Self { unread: Some(reader), kept: ClauseList::default() }
    }

    pub fn of(kept: ClauseList) -> Self {
        Self { unread: None, kept }
    }

    pub fn keep(&mut self) -> Result<&ClauseList, DimacsError> {
        self.unread.take().map(|reader| reader.read_clauses(&mut self.kept)).transpose()?;
        Ok(&self.kept)
    }

    /// Unless they were kept, the clauses are gone after this.
    pub fn send(&mut self, sink: &mut dyn ClauseSink) -> Result<(), DimacsError> {
        self.kept.iter().for_each(|clause| sink.add_clause(clause));
        self.unread.take().map_or(Ok(()), |reader| reader.read_clauses(sink))
    }
}
