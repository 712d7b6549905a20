//! The round trip to other SAT tools: DIMACS files, their answers, and proofs.

mod decode;
mod header;

use std::io::{self, Write};

pub use decode::{DecodeError, Decoded, decode};
use header::Header;

use crate::cnf::{ClauseSink, FormulaSize};
use crate::encode::{EncodeOptions, Formula, TooLarge};
use crate::model::lower;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::{DimacsWriter, write_drat};
use crate::stop::{Deadline, GaveUp};

/// Why no file was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The formula is past the size limit. Nothing was written.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Streams a puzzle's formula as a DIMACS file that [`decode`] can read back.
///
/// # Errors
/// If the formula is too large, or writing fails.
pub fn encode(
    puzzle: &Puzzle,
    options: &EncodeOptions,
    mut out: impl Write,
) -> Result<FormulaSize, EncodeError> {
    Ok(Export::new(puzzle, None, *options)?.write(&mut out)?)
}

/// The size of a puzzle's formula, even one that is too large to write.
pub(crate) fn measure(puzzle: &Puzzle, options: EncodeOptions) -> Result<FormulaSize, TooLarge> {
    let model = unhurried(lower(puzzle, Deadline::NEVER));
    Ok(unhurried(Formula::of_any_size(model, options.into(), Deadline::NEVER)?).size())
}

fn unhurried<T>(result: Result<T, GaveUp>) -> T {
    result.expect("there was no deadline")
}

/// A formula with its description.
pub(crate) struct Export {
    formula: Formula,
    header: Header,
    options: EncodeOptions,
}

impl Export {
    pub fn new(
        puzzle: &Puzzle,
        label: Option<&str>,
        options: EncodeOptions,
    ) -> Result<Self, TooLarge> {
        let model = unhurried(lower(puzzle, Deadline::NEVER));
        let formula = unhurried(Formula::new(model, options.into(), Deadline::NEVER)?);
        let (label, map) = (label.map(str::to_owned), formula.map().clone());
        Ok(Self {
            formula,
            options,
            header: Header { label, puzzle: puzzle.clone(), map, excluded: None },
        })
    }

    /// Ends the formula with the clause that rules out this solution, if there is one.
    pub fn excluding(mut self, solution: Option<&Grid>) -> Self {
        self.header.excluded = solution.cloned();
        self
    }

    fn write_clauses(&self, sink: &mut dyn ClauseSink) -> FormulaSize {
        let mut size = self.formula.write(sink);
        if let Some(solution) = &self.header.excluded {
            sink.add_clause(&self.formula.map().excluding(solution));
            size.clauses += 1;
        }
        size
    }

    /// The header must be exact, so the clauses are counted first and then made again.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<FormulaSize> {
        let size = self.write_clauses(&mut crate::cnf::Counting);
        self.header.write(self.options, out)?;
        let mut writer = DimacsWriter::new(out, size);
        self.write_clauses(&mut writer);
        writer.finish().map(|()| size)
    }

    /// Writes varisat's DRAT refutation of the formula. Returns `false` if it has a model.
    pub fn refute(
        &self,
        proof: &mut dyn Write,
        deadline: &Deadline,
    ) -> io::Result<Result<bool, GaveUp>> {
        write_drat(|sink| _ = self.write_clauses(sink), proof, deadline)
    }
}
