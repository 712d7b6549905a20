//! From a CNF file and a solver's answer back to verified grids.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;

use super::clause_source::ClauseSource;
use super::decoded::Decoded;
use super::diagnosis::{broken_clause, diagnose_grid, diagnose_refutation};
use super::dialect::Dialect;
use super::error::DecodeError;
use super::foreign::{ForeignCnf, Intended, Meaning, description, open};
use super::grouped_answer;
use super::header::Header;
use super::numbering::Numbering;
use crate::cnf::Assignment;
use crate::formats::decompress::as_text;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::{MOST_VARIABLES, SolverAnswer, read_answer};
use crate::solve::{Verdict, completed, or_unchecked};
use crate::stop::Deadline;

/// Turns a solver's `answer` to the file `cnf` back into grids. Either may be compressed with gzip or
/// xz. Unless [`encode`](crate::encode()) wrote the file, it is taken for an ordinary Sudoku in the
/// numbering that its clauses fit, with its positive unit clauses as the givens.
///
/// # Errors
/// If either text is unusable, the solver gave up, or its answer is false.
pub fn decode(cnf: impl BufRead, answer: impl BufRead) -> Result<Decoded, DecodeError> {
    decode_foreign(cnf, answer, None, None)
}

/// Does what [`decode`] does, under the rules of `blank` and in a `numbering`. Either may be `None`.
///
/// # Errors
/// As for [`decode`](crate::decode), and if the file's clauses fit another numbering.
pub fn decode_foreign<'a>(
    cnf: impl Read,
    answer: impl Read,
    blank: impl Into<Option<&'a Puzzle>>,
    numbering: impl Into<Option<Numbering>>,
) -> Result<Decoded, DecodeError> {
    let (blank, numbering, mut reader) = (blank.into(), numbering.into(), open(cnf)?);
    let answer = as_text(answer).map_err(|error| DecodeError::BadAnswer(error.to_string()))?;
    let (own, answer) = (description(&mut reader, numbering)?, BufReader::new(answer));
    let own = match own {
        Some(own) if own.dialect != Dialect::Cnf => {
            return grouped_answer::decode(own, reader, answer);
        }
        Some(own) if blank.is_none() && numbering.is_none() => {
            return decode_with(own, reader.size()?.variables, ClauseSource::new(reader), answer);
        }
        own => own,
    };
    let (label, excluded) = own.as_ref().map(|it| (it.label.clone(), it.excluded.clone())).unzip();
    let unknowns =
        own.as_ref().filter(|own| blank.is_none_or(|it| it.rules() == own.puzzle.rules()));
    let unknowns = unknowns.map(|own| own.unknowns.clone()).unwrap_or_default();
    let file = ForeignCnf::read(reader, Deadline::NEVER)?;
    let Meaning { puzzle, map, numbering, assumed, .. } =
        file.meaning(own, blank.map_or(Intended::Any, Intended::Rules), numbering)?;
    let variables = file.declared.variables.min(MOST_VARIABLES).max(file.highest as u64);
    let (shape, needed) = (puzzle.shape(), map.highest(puzzle.shape()) as u64);
    if variables < needed {
        return Err(DecodeError::BadFormula(format!(
            "its highest variable is {variables}, and a {} grid in the numbering {} has {needed}; \
             a formula that leaves out settled variables needs its givens as unit clauses",
            shape.size(),
            numbering.map_or("that it lists".to_owned(), |it| it.to_string())
        )));
    }
    let excluded = excluded.flatten().map(|grid| grid.reshaped(shape));
    let header =
        Header { label: label.flatten(), puzzle, map, unknowns, excluded, dialect: Dialect::Cnf };
    match decode_with(header, variables, ClauseSource::<&[u8]>::of(file.clauses), answer) {
        Ok(decoded) => Ok(Decoded { numbering, assumed, ..decoded }),
        Err(error) => Err(error.assuming(&assumed)),
    }
}

fn decode_with(
    mut header: Header,
    variables: u64,
    mut clauses: ClauseSource<impl BufRead>,
    answer: impl BufRead,
) -> Result<Decoded, DecodeError> {
    let whole = |known: Grid| or_unchecked(completed(&header.puzzle, known, Deadline::NEVER));
    let Ok(excluded) = header.excluded.take().map(whole).transpose() else {
        return Err(DecodeError::BadFormula("the grid that it excludes is no solution".to_owned()));
    };
    let mut solutions = Vec::from_iter(excluded.clone());
    header.excluded = excluded;
    let mut seen: HashSet<Grid> = solutions.iter().cloned().collect();
    let mut add = |model: &Assignment, is_last: bool| {
        if !is_last {
            clauses.keep()?;
        }
        let grid = checked_grid(&header, model, &mut clauses)?;
        solutions.extend(seen.insert(grid.clone()).then_some(grid));
        Ok::<_, DecodeError>(())
    };
    // Each model waits for the next, since only several need the clauses kept.
    let (mut waiting, mut result) = (None, Ok(()));
    let said = read_answer(answer, variables, &mut |model| {
        result = waiting.replace(model).map_or(Ok(()), |earlier| add(&earlier, false));
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    result?;
    waiting.map(|last| add(&last, true)).transpose()?;
    let is_refuted = said == SolverAnswer::Unsatisfiable;
    if is_refuted {
        diagnose_refutation(&header, &mut clauses)?;
    }
    let verdict = match &solutions[..] {
        [] => Verdict::Unsolvable,
        [only] if is_refuted => Verdict::Unique(only.clone()),
        [only] => Verdict::Solved(only.clone()),
        [first, second, ..] => Verdict::Multiple(first.clone(), second.clone()),
    };
    Ok(Decoded::new(header, verdict, solutions))
}

/// The grid of a model that keeps every clause and every rule.
fn checked_grid(
    header: &Header,
    model: &Assignment,
    clauses: &mut ClauseSource<impl BufRead>,
) -> Result<Grid, DecodeError> {
    if let Some(clause) = broken_clause(model, |sink| clauses.send(sink))? {
        return Err(DecodeError::wrong(format!("its model breaks clause {clause}")));
    }
    let grid = header.decode(model);
    let whole =
        completed(&header.puzzle, grid.clone(), Deadline::NEVER).map_err(DecodeError::wrong)?;
    whole.map_err(|faults| diagnose_grid(header, model, &grid, &faults))
}
