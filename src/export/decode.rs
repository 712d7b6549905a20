//! From a CNF file and a solver's answer back to verified grids.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;

use super::cell_map::CellMap;
use super::clause_source::ClauseSource;
use super::diagnosis::{diagnose_grid, diagnose_refutation};
use super::dialect::Dialect;
use super::error::DecodeError;
use super::foreign::{ForeignCnf, open};
use super::header::Header;
use super::maxsat;
use super::misnumbering::misnumbering;
use super::numbering::Numbering;
use crate::cnf::{Assignment, ClauseSink, Lit};
use crate::formats::decompress::as_text;
use crate::puzzle::{Cell, Digit, Grid, Puzzle, verify};
use crate::sat::{MOST_VARIABLES, SolverAnswer, read_answer};
use crate::solve::Verdict;

/// What a solver's answer says about the puzzle in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// The puzzle that the file describes.
    pub puzzle: Puzzle,
    /// Its label, if it had one.
    pub label: Option<String>,
    /// The verdict. That a formula has no model is the solver's word, checked only as far as
    /// the backtracker's budget and two seconds of varisat go.
    pub verdict: Verdict,
    /// Every distinct solution, each verified.
    pub solutions: Vec<Grid>,
    /// For a WCNF file, the givens that the MaxSAT solver's grid does not keep. `puzzle` is without them.
    pub dropped: Vec<(Cell, Digit)>,
}

/// Turns a SAT solver's `answer` to the file `cnf`, which [`encode`](crate::encode()) wrote, back
/// into grids. Either may be compressed with gzip or xz.
///
/// # Errors
/// If either text is unusable, the solver gave up, or its answer is false.
pub fn decode(cnf: impl BufRead, answer: impl BufRead) -> Result<Decoded, DecodeError> {
    let mut reader = open(cnf)?;
    let header = Header::read(&mut reader)?;
    match header.dialect {
        Dialect::Cnf => {
            decode_with(header, reader.size()?.variables, ClauseSource::new(reader), answer)
        }
        Dialect::Wcnf => decode_maxsat(header, answer),
        Dialect::Gcnf => Err(DecodeError::BadFormula(
            "it is GCNF, whose answer is a list of groups and no grid; the file's comments say \
             what each group is"
                .to_owned(),
        )),
    }
}

fn answer_text(answer: impl Read) -> Result<impl BufRead, DecodeError> {
    as_text(answer).map(BufReader::new).map_err(|error| DecodeError::BadAnswer(error.to_string()))
}

fn decode_maxsat(header: Header, answer: impl Read) -> Result<Decoded, DecodeError> {
    let grid = maxsat::best_grid(&header, answer_text(answer)?)?;
    let mut givens = header.puzzle.givens().clone();
    let is_dropped = |&(cell, digit): &(Cell, Digit)| {
        grid.as_ref().is_some_and(|grid| grid.get(cell) != Some(digit))
    };
    let dropped: Vec<_> = givens.filled().filter(is_dropped).collect();
    dropped.iter().for_each(|&(cell, _)| givens.set(cell, None));
    let verdict = grid.clone().map_or(Verdict::Unsolvable, Verdict::Solved);
    Ok(Decoded {
        puzzle: header.puzzle.with_givens(givens),
        label: header.label,
        verdict,
        solutions: Vec::from_iter(grid),
        dropped,
    })
}

/// Does what [`decode`] does for a file that someone else wrote, under the rules of `blank`. Its unit clauses are
/// the givens.
///
/// # Errors
/// As for [`decode`](crate::decode).
pub fn decode_foreign(
    cnf: impl Read,
    answer: impl Read,
    blank: &Puzzle,
    numbering: Numbering,
) -> Result<Decoded, DecodeError> {
    let (ForeignCnf { clauses: kept, declared, highest, .. }, shape) =
        (ForeignCnf::read(cnf)?, blank.shape());
    let (map, slip) = (CellMap::Whole(numbering), misnumbering(&kept, blank, numbering));
    if highest < numbering.highest(shape) {
        let (name, side, needed) = (numbering.name(), shape.side(), numbering.highest(shape));
        let cause = format!(
            "its highest variable is {highest}, and a {side}x{side} grid in the {name} numbering \
             has {needed}"
        );
        return Err(DecodeError::BadFormula(
            slip.into_iter().chain([cause]).collect::<Vec<_>>().join("; "),
        ));
    }
    let units: HashSet<Lit> =
        kept.iter().filter(|clause| clause.len() == 1).map(|unit| unit[0]).collect();
    let given: HashMap<_, _> = map
        .variables(shape)
        .filter(|(lit, ..)| units.contains(lit))
        .map(|(_, cell, digit)| (cell, digit))
        .collect();
    let puzzle = blank.with_givens(Grid::from_fn(shape, |cell| given.get(&cell).copied()));
    let header = Header { label: None, puzzle, map, excluded: None, dialect: Dialect::Cnf };
    let variables = declared.variables.min(MOST_VARIABLES).max(highest as u64);
    match (decode_with(header, variables, ClauseSource::<&[u8]>::of(kept), answer), slip) {
        (Ok(decoded), _) if decoded.verdict != Verdict::Unsolvable => Ok(decoded),
        (_, Some(slip)) => Err(DecodeError::BadFormula(slip)),
        (result, None) => result,
    }
}

fn decode_with(
    header: Header,
    variables: u64,
    mut clauses: ClauseSource<impl BufRead>,
    answer: impl Read,
) -> Result<Decoded, DecodeError> {
    let mut solutions: Vec<Grid> = header.excluded.iter().cloned().collect();
    if solutions.iter().any(|known| verify(&header.puzzle, known).is_err()) {
        return Err(DecodeError::BadFormula("the grid that it excludes is no solution".to_owned()));
    }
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
    let said = read_answer(answer_text(answer)?, variables, &mut |model| {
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
    Ok(Decoded {
        puzzle: header.puzzle,
        label: header.label,
        verdict,
        solutions,
        dropped: Vec::new(),
    })
}

/// Finds the first clause that a model sets wholly false.
struct Falsified<'a> {
    model: &'a Assignment,
    seen: u64,
    first: Option<u64>,
}

impl ClauseSink for Falsified<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.seen += 1;
        if self.first.is_none() && clause.iter().all(|&lit| self.model.value(lit) == Some(false)) {
            self.first = Some(self.seen);
        }
    }
}

/// The grid of a model that keeps every clause and every rule.
fn checked_grid(
    header: &Header,
    model: &Assignment,
    clauses: &mut ClauseSource<impl BufRead>,
) -> Result<Grid, DecodeError> {
    let mut falsified = Falsified { model, seen: 0, first: None };
    clauses.send(&mut falsified)?;
    if let Some(clause) = falsified.first {
        return Err(DecodeError::wrong(format!("its model breaks clause {clause}")));
    }
    let grid = header.map.decode(header.puzzle.shape(), model);
    match verify(&header.puzzle, &grid) {
        Ok(()) => Ok(grid),
        Err(faults) => Err(diagnose_grid(header, model, &grid, &faults)),
    }
}
